"""The keycaps that stand for an action, on the device in use and in the active layout."""

from collections.abc import Sequence

from suave_env.app.drawing.captions import Keycap
from suave_env.app.input.bindings import Bindings, is_pad, way_of
from suave_env.app.input.devices import Devices

_READING_ORDER = ("up", "left", "down", "right")
_MENU_KEYS = {
    "accept": ("key:return", "pad:a"),
    "back": ("key:escape", "pad:b"),
    "retry": ("key:r", "pad:back"),
}


def in_use(bindings: Bindings, schemes: Sequence[set[str]], devices: Devices) -> Bindings:
    """Without the keys of the schemes that the player did not last move by, where others remain."""
    moves = (trigger for trigger in devices.latest_first if way_of(trigger, bindings))
    used = next((scheme for move in moves for scheme in schemes if move in scheme), None)
    unused = set[str]().union(*schemes) - (used or next(iter(schemes), set()))

    def narrowed(triggers: tuple[str, ...]) -> tuple[str, ...]:
        kept = tuple(each for each in triggers if each not in unused)
        return triggers if all(map(is_pad, kept)) else kept

    return {action: narrowed(triggers) for action, triggers in bindings.items()}


def keycaps(action: str, bindings: Bindings, devices: Devices) -> list[str]:
    """`action` is a button, `move`, or a menu's `accept`, `back` or `retry`."""

    def labels(name: str) -> list[str]:
        triggers = _MENU_KEYS.get(name) or bindings.get(name, ())
        return [Keycap(devices.label(each)) for each in triggers if is_pad(each) == devices.on_pad]

    def stick(name: str) -> list[str]:
        return [cap for way in _READING_ORDER for cap in labels(f"{name}_{way}")[:1]]

    if action == "move":
        return [Keycap("Left stick")] if devices.on_pad else stick("move")
    caps = labels(action)[:2]
    if caps == [devices.label("key:lshift"), devices.label("key:rshift")]:
        return [Keycap("Shift")]
    if action == "attack" and stick("aim"):
        return [*caps[:1], "or", Keycap(" ".join(stick("aim")))]
    return [caps[0], "or", caps[1]] if len(caps) == 2 else caps
