"""Which triggers do what.

A trigger is a string: `key:w` is the key where a US keyboard has W, whatever the layout;
`mouse:1` is a mouse button, and `mouse:wheel_up` a notch of the wheel; `pad:a` is a gamepad
button, by its place on an Xbox pad.
"""

from collections.abc import Mapping

import pygame

Bindings = Mapping[str, tuple[str, ...]]

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
WASD_MOVES = {
    f"move_{way}": (f"key:{key}", f"pad:{way}") for way, key in zip(DIRECTIONS, "wsad", strict=True)
}
WASD_OR_ARROWS = {
    action: (key, f"key:{action.removeprefix('move_')}", pad)
    for action, (key, pad) in WASD_MOVES.items()
}
IJKL_AIM = {f"aim_{way}": (f"key:{key}",) for way, key in zip(DIRECTIONS, "ikjl", strict=True)}
"""Aim keys also hold the game's first button, so that nothing needs a mouse."""
WHEEL_UP, WHEEL_DOWN = WHEEL = ("mouse:wheel_up", "mouse:wheel_down")

RETRY = "retry_level"
IN_EVERY_GAME = {RETRY: ("key:r", "pad:back")}
RESERVED = ("key:escape", "key:f11", "pad:start")

_KEY_NAMES = {
    getattr(pygame, name): name.removeprefix("KSCAN_").lower()
    for name in sorted(dir(pygame), reverse=True)
    if name.startswith("KSCAN_")
}
_SYMBOLS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "return": "Enter"}
_SYMBOLS |= {"lshift": "Left Shift", "rshift": "Right Shift"}
_MOUSE_BUTTONS = {"1": "Left click", "2": "Middle click", "3": "Right click"} | {
    "wheel_up": "Wheel up",
    "wheel_down": "Wheel down",
}
_PRINTABLE_KEYCODES = range(33, 0x0E80)  # Latin to Thai


def key_trigger(scancode: int) -> str:
    return f"key:{_KEY_NAMES.get(scancode, scancode)}"


def is_pad(trigger: str) -> bool:
    return trigger.startswith("pad:")


def way_of(trigger: str, bindings: Bindings) -> str:
    """The direction in which a trigger moves the player, if it does."""
    return next((way for way in DIRECTIONS if trigger in bindings.get(f"move_{way}", ())), "")


def rebound(bindings: Bindings, action: str, trigger: str) -> dict[str, tuple[str, ...]]:
    """Bind `trigger` to `action`, in place of the action's other triggers on the same device.

    If that takes another action's only trigger, the two actions swap.
    """
    device = trigger.partition(":")[0]
    replaced = tuple(old for old in bindings[action] if old.startswith(device) and old != trigger)
    robs_a_key = not is_pad(trigger) and any(
        [old for old in triggers if not is_pad(old)] == [trigger]
        for other, triggers in bindings.items()
        if other != action
    )
    if robs_a_key and not replaced:  # the swap has to cross between keyboard and mouse
        replaced = tuple(old for old in bindings[action] if not is_pad(old))
    result = {}
    for other, triggers in bindings.items():
        kept = tuple(old for old in triggers if old != trigger and old not in replaced)
        if other == action:
            kept = (trigger, *kept)
        elif trigger in triggers and not any(is_pad(old) == is_pad(trigger) for old in kept):
            kept = replaced + kept
        result[other] = kept
    return result


def layout_letters() -> dict[str, str]:
    """What the active layout prints on each key."""
    # The wrapper looks keycodes up by scancode, so one that holds 0, 1, 2... reveals the layout.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {
        key_trigger(scancode): chr(keycode).upper()
        if len(chr(keycode).upper()) == 1
        else chr(keycode)
        for keycode in _PRINTABLE_KEYCODES
        if (scancode := scancode_of[keycode]) and chr(keycode).isprintable()
    }


def label(trigger: str, letters: Mapping[str, str]) -> str:
    device, _, name = trigger.partition(":")
    if device == "mouse":
        return _MOUSE_BUTTONS.get(name, f"Mouse {name}")
    if device == "pad":
        return _SYMBOLS.get(name) or (name.upper() if len(name) <= 2 else name.capitalize())
    return letters.get(trigger) or _SYMBOLS.get(name) or name.replace("_", " ").capitalize()
