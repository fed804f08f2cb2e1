"""The default controls. The arrow, Vim and WASD layouts all work at once."""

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

SCHEMES = tuple(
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
