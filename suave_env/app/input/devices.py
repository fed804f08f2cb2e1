"""What is held and what was just pressed, on any device."""

import math
import re
from typing import NamedTuple

import pygame

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Keycap
from suave_env.app.drawing.geometry import Area, Point
from suave_env.app.input.bindings import (
    DIRECTIONS,
    RETRY,
    WHEEL_DOWN,
    WHEEL_UP,
    Bindings,
    is_pad,
    key_trigger,
    label,
    layout_letters,
)
from suave_env.app.input.gamepads import Gamepads
from suave_env.app.window import Window

_WHEEL_BUTTONS = (4, 5)
_MOUSE_JITTER = 12  # points
_MEANINGS = {
    "accept": ("key:return", "key:kp_enter", "key:space", "pad:a"),
    "back": ("key:escape", "pad:b"),
    "pause": ("pad:start",),
    "click": ("mouse:1",),
    "full_screen": ("key:f11",),
} | {
    way: (f"key:{way}", f"key:{letter}", f"pad:{way}", f"pad:stick_{way}")
    for way, letter in zip(DIRECTIONS, "wsad", strict=True)
}
_MEANING_OF = {trigger: meaning for meaning, triggers in _MEANINGS.items() for trigger in triggers}
_MEANING_WHEN_TYPING = {
    trigger: meaning
    for trigger, meaning in _MEANING_OF.items()
    if not re.fullmatch(r"key:(.|space)", trigger)
} | {"key:backspace": "erase", "pad:x": "erase"}
_REPEATING = (*DIRECTIONS, "erase")
READING_ORDER = ("up", "left", "down", "right")
_MENU_KEYS = {
    "accept": ("key:return", "pad:a"),
    "back": ("key:escape", "pad:b"),
    "pause": ("key:escape", "pad:start"),
}


class Press(NamedTuple):
    """`meaning` is what it does in a menu, or "hover", or "interrupted" when play should stop.

    On a screen that takes text, it can also be "erase", or "typed" with the `text`.
    """

    meaning: str
    trigger: str = ""
    text: str = ""


class Devices:
    """Keys are tracked by scancode from events, since `get_pressed` follows the layout."""

    def __init__(self, window: Window) -> None:
        pygame.key.stop_text_input()  # or an input method would swallow keys
        pygame.key.set_repeat(350, 70)
        self._window = window
        self._letters = layout_letters()
        self._mouse: Point | None = None
        self._mouse_idle = False  # from a press on a pad, until the mouse has really moved
        self._mouse_rest: Point | None = None
        self.gamepads = Gamepads()
        self._keys_held: set[str] = set()  # and mouse buttons
        self.latest_first: list[str] = []
        """Every trigger that has been pressed, the most recent first."""
        self.on_pad = False
        self.focused = True
        self._text_field: Area | None = None
        self.composing = ""
        """The text that an input method (IME) is still composing."""

    @property
    def held(self) -> set[str]:
        return self._keys_held | self.gamepads.held

    @property
    def cursor(self) -> Point:
        """In the screen's units."""
        return (WIDTH, HEIGHT / 2) if self._mouse is None else self._window.locate(self._mouse)

    def label(self, trigger: str) -> str:
        return label(trigger, self._letters)

    def type_into(self, field: Area | None) -> None:
        """Start text input in `field`, or stop it with None. Letters are then only text."""
        if field == self._text_field:
            return
        self._text_field, self.composing = field, ""
        if field:
            pygame.key.set_text_input_rect(self._window.place_of(field))
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def take(self, event: pygame.Event) -> list[Press]:
        match event.type:
            case pygame.TEXTEDITING if self._text_field:
                self.composing = event.text
            case pygame.TEXTINPUT if self._text_field:
                self.composing = ""
                return [Press("typed", text=event.text)]
            case pygame.KEYDOWN if self.composing:  # the key is the input method's
                return []
            case pygame.KEYDOWN | pygame.KEYUP:
                return self._change(key_trigger(event.scancode), event.type == pygame.KEYDOWN)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if (
                event.button not in _WHEEL_BUTTONS
            ):
                self._mouse = event.pos
                return self._change(f"mouse:{event.button}", event.type == pygame.MOUSEBUTTONDOWN)
            case pygame.MOUSEMOTION:
                self._mouse = event.pos
                return [] if self._is_jitter(event.pos) else [Press("hover")]
            case pygame.MOUSEWHEEL if event.y:
                return self._turn(event.y)
            case pygame.KEYMAPCHANGED:
                self._letters = layout_letters()
            case pygame.WINDOWFOCUSGAINED:
                self.focused = True
            case pygame.WINDOWFOCUSLOST:  # the releases will go to another window
                self.focused = False
                self._keys_held.clear()
                self.gamepads.release()
                return [Press("interrupted")]
            case pygame.JOYDEVICEADDED:
                self.gamepads.plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                if self.gamepads.unplug(event.instance_id) and self.on_pad:
                    self.on_pad = False
                    return [Press("interrupted")]
        return [self._press(trigger) for trigger in self.gamepads.take(event)]

    def _is_jitter(self, position: Point) -> bool:
        """A mouse that only trembles on the desk must not take the aim or a menu from a pad."""
        self._mouse_rest = self._mouse_rest or position
        if math.dist(position, self._mouse_rest) > _MOUSE_JITTER:
            self._mouse_idle = False
        return self._mouse_idle

    def _turn(self, notches: int) -> list[Press]:
        """Play counts every notch. A menu moves by one row, however fast the wheel spins."""
        meaning, trigger = ("up", WHEEL_UP) if notches > 0 else ("down", WHEEL_DOWN)
        self.on_pad = False
        return [Press(meaning, trigger)] + [Press("", trigger)] * (abs(notches) - 1)

    def _change(self, trigger: str, down: bool) -> list[Press]:
        """A key or a mouse button went down or up."""
        if not down:
            self._keys_held.discard(trigger)
            return []
        if trigger in self._keys_held:  # it repeats, but only to move through a menu or to erase
            meaning = self._meaning(trigger)
            return [Press(meaning)] if meaning in _REPEATING else []
        self._keys_held.add(trigger)
        return [self._press(trigger)]

    def _press(self, trigger: str) -> Press:
        self.latest_first = [trigger, *(each for each in self.latest_first if each != trigger)]
        self.on_pad = self._mouse_idle = is_pad(trigger)
        self._mouse_rest = self._mouse
        return Press(self._meaning(trigger), trigger)

    def _meaning(self, trigger: str) -> str:
        return (_MEANING_WHEN_TYPING if self._text_field else _MEANING_OF).get(trigger, "")


def keycaps(action: str, bindings: Bindings, devices: Devices) -> list[str]:
    """The words of a caption that name the keys for an action, on the device in use.

    `action` is a button, `move`, `aim`, or one of `accept`, `back`, `pause` and `retry`. Write
    `button:back` for a button whose name may be one of those.
    """

    def labels(name: str) -> list[str]:
        own = RETRY if name == "retry" else name
        triggers = _MENU_KEYS.get(name) or bindings.get(own.removeprefix("button:"), ())
        return [Keycap(devices.label(each)) for each in triggers if is_pad(each) == devices.on_pad]

    def stick(name: str) -> list[str]:
        return [cap for way in READING_ORDER for cap in labels(f"{name}_{way}")[:1]]

    if action == "move":
        return [Keycap("Left stick")] if devices.on_pad else stick("move")
    if action == "aim":
        return [Keycap("Right stick" if devices.on_pad else "Mouse")]
    caps = labels(action)[:2]
    if caps == [devices.label("key:lshift"), devices.label("key:rshift")]:
        return [Keycap("Shift")]
    if action == "attack" and stick("aim"):
        return [*caps[:1], "or", Keycap(" ".join(stick("aim")))]
    return [caps[0], "or", caps[1]] if len(caps) == 2 else caps
