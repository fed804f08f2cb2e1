"""The tiles, and the glyphs that a map is drawn with."""

# What a tile does.
STOPS_BODIES = 1
STOPS_SHOTS = 2
BREAKS = 4
HURTS = 8
HOLDS_ENERGY = 16
VARIANT = 32  # the second of two tiles that work alike
LIT = 64  # a boss is about to strike here

FLOOR = 0
WALL = STOPS_BODIES | STOPS_SHOTS
TORCH = WALL | VARIANT
CRATE = WALL | BREAKS
ENERGY_CRATE = CRATE | HOLDS_ENERGY
CRACKED_WALL = CRATE | VARIANT
SPIKE = WALL | HURTS
SANDBAG = STOPS_BODIES
CHASM = SANDBAG | VARIANT

TILES = {
    ".": FLOOR,
    "#": WALL,
    "!": TORCH,
    "C": CRATE,
    "E": ENERGY_CRATE,
    "%": CRACKED_WALL,
    "^": SPIKE,
    "=": SANDBAG,
    "~": CHASM,
}

# Marks say what starts on a tile of floor. They count down from -1, clear of every tile.
START = -1
EXIT = -2
ORB = -3
ANY_MONSTER = -4
PLACE = -5  # where a boss stands, or a storm's bolts come from
BULB = -6
FIRST_WEAPON = -7
FIRST_KIND = -10

MARKS = {
    "@": START,
    "X": EXIT,
    "*": ORB,
    "?": ANY_MONSTER,
    "B": PLACE,
    "O": BULB,
    "1": FIRST_WEAPON,
    "2": FIRST_WEAPON - 1,
    "3": FIRST_WEAPON - 2,
}
