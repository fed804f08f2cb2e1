"""The keycaps that stand for an action, on the device in use and in the active layout."""

from suave_env.app.drawing.captions import Keycap
from suave_env.app.input.bindings import Bindings, is_pad
from suave_env.app.input.devices import Devices

READING_ORDER = ("up", "left", "down", "right")
_MENU_KEYS = {
    "accept": ("key:return", "pad:a"),
    "back": ("key:escape", "pad:b"),
    "retry": ("key:r", "pad:back"),
}


def keycaps(action: str, bindings: Bindings, devices: Devices) -> list[str]:
    """`action` is a button, `move`, or a menu's `accept`, `back` or `retry`."""

    def labels(name: str) -> list[str]:
        triggers = _MENU_KEYS.get(name) or bindings.get(name, ())
        return [Keycap(devices.label(each)) for each in triggers if is_pad(each) == devices.on_pad]

    def stick(name: str) -> list[str]:
        return [cap for way in READING_ORDER for cap in labels(f"{name}_{way}")[:1]]

    if action == "move":
        return [Keycap("Left stick")] if devices.on_pad else stick("move")
    caps = labels(action)[:2]
    if caps == [devices.label("key:lshift"), devices.label("key:rshift")]:
        return [Keycap("Shift")]
    if action == "attack" and stick("aim"):
        return [*caps[:1], "or", Keycap(" ".join(stick("aim")))]
    return [caps[0], "or", caps[1]] if len(caps) == 2 else caps
