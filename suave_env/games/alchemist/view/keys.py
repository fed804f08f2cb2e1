"""The default controls. The arrow, Vim and WASD layouts all work at once."""

from suave_env.app.input.bindings import Bindings, is_pad, way_of
from suave_env.app.input.devices import Devices

BINDINGS = {
    "move_up": ("key:up", "key:k", "key:w", "pad:up"),
    "move_down": ("key:down", "key:j", "key:s", "pad:down"),
    "move_left": ("key:left", "key:h", "key:a", "pad:left"),
    "move_right": ("key:right", "key:l", "key:d", "pad:right"),
    "jump": ("key:space", "pad:a"),
    "jab": ("key:z", "key:i", "pad:x"),
    "roll": ("key:c", "key:p", "pad:b"),
    "shot": ("key:lshift", "key:rshift", "pad:rb", "pad:rt"),
    "block": ("key:x", "key:o", "pad:y"),
    "dash": ("key:v", "key:u", "pad:lb", "pad:lt"),
}

_SCHEMES = tuple(
    {f"key:{key}" for key in keys.split()}
    for keys in ("up down left right z c x v", "k j h l z c x v", "w s a d i p o u")
)

ACTION_NAMES = {
    "move_up": "Up (its keys also jump)",
    "move_down": "Down",
    "shot": "Ranged attack",
    "block": "Create block",
    "dash": "Forward dash",
}


def in_use(bindings: Bindings, devices: Devices) -> Bindings:
    """Without the keys of the schemes that the player did not last move by, where others remain."""
    moves = (trigger for trigger in devices.latest_first if way_of(trigger, bindings))
    used = next((scheme for move in moves for scheme in _SCHEMES if move in scheme), _SCHEMES[0])
    unused = set[str]().union(*_SCHEMES) - used

    def narrowed(triggers: tuple[str, ...]) -> tuple[str, ...]:
        kept = tuple(each for each in triggers if each not in unused)
        return triggers if all(map(is_pad, kept)) else kept

    return {action: narrowed(triggers) for action, triggers in bindings.items()}
