"""Tiles, the glyphs of a map, and what a map needs to be played as each kind of room."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from suave_env.kit import Array, Glyphs, Key, MapError, Record, TextMap
from suave_env.parts.tiles import MAX_SIDE, Tile

MAX_MONSTERS = 64
MAX_PLACES = 8
MAX_BULBS = 4
MAX_PICKUPS = 128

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
PLACE = -5  # where a boss stands, or a storm's projectiles come from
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

GLYPHS = Glyphs(
    tiles={
        ".": "Floor", "#": "Wall", "!": "Wall with a torch", "C": "Crate", "E": "Crate with energy",
        "%": "Cracked wall", "^": "Spikes", "=": "Sandbags", "~": "Chasm",
    },
    marks={
        "@": "The hero", "X": "The exit", "*": "Orb of energy", "?": "Any of the level's monsters",
        "1": "Simple shot", "2": "Explosion shot", "3": "Death ray",
    },
    unique="@X",
    blank="""\
#####!#########!#####
#...................#
#...................#
#...................#
#...................#
#...................#
#.@...............X.#
#...................#
#...................#
#...................#
#...................#
#...................#
#####################
""",
)  # fmt: skip


class Room(IntEnum):
    """The kinds of room. The last four are the Sovereign's own, and it borrows the two lairs."""

    ARENA = 0
    EMISSARY = 1
    ARCHON = 2
    DUEL = 3
    LABYRINTH = 4
    STORM = 5
    GAUNTLET = 6


class Layout(Record):
    """A map as the rules read it."""

    width: int
    height: int
    glyphs: Annotated[Array[Tile], MAX_SIDE * MAX_SIDE]  # tiles and marks, row by row


ROOMS = tuple(room.name.lower() for room in Room)

BOSS_MAPS = {
    Room.EMISSARY: ("emissary", "map"),
    Room.ARCHON: ("archon", "map"),
    Room.DUEL: ("sovereign", "map"),
    Room.LABYRINTH: ("sovereign", "labyrinth"),
    Room.STORM: ("sovereign", "storm"),
    Room.GAUNTLET: ("sovereign", "gauntlet"),
}
"""The table and key of the config that name each room's map."""

_NAMES = {"@": "the hero's start", "X": "the exit", "B": "a boss's place", "O": "a bulb"}
_NONE, _ONE = range(1), range(1, 2)
_PLACES = range(1, MAX_PLACES + 1)
_WANTED = {
    Room.ARENA: {"X": _ONE},
    Room.EMISSARY: {"B": _ONE},
    Room.ARCHON: {"B": _ONE, "O": range(1, MAX_BULBS + 1)},
    Room.DUEL: {"B": _PLACES},
    Room.LABYRINTH: {"X": _ONE},
    Room.STORM: {"B": _PLACES},
    Room.GAUNTLET: {},
}
_MOST_LAID = MAX_PICKUPS // 2  # the rest is for what is dropped


@lru_cache(maxsize=256)
def layout_of(drawn: TextMap | None, kinds: tuple[tuple[str, int], ...]) -> Any:
    """The fields of its `Layout`. `kinds` pairs each letter with the number of a kind of enemy."""
    if drawn is None:  # the level has no such room
        return {}
    code_of = TILES | MARKS | {letter: FIRST_KIND - kind for letter, kind in kinds}
    codes = np.array([code_of[glyph] for _, glyph in drawn], np.int8)
    glyphs = np.pad(codes, (0, MAX_SIDE * MAX_SIDE - len(codes)))
    return {"width": drawn.width, "height": drawn.height, "glyphs": glyphs}


@lru_cache(maxsize=256)
def check_glyphs(drawn: TextMap, key: Key, letters: str) -> None:
    for error in glyph_errors(drawn, key, letters):
        raise error


@lru_cache(maxsize=256)
def check_room(drawn: TextMap, key: Key, letters: str, room: Room) -> None:
    for error in room_errors(drawn, key, letters, room):
        raise error


def glyph_errors(drawn: TextMap, key: Key, letters: str) -> Iterator[MapError]:
    """`letters` stand for enemies."""
    known = "".join([*TILES, *MARKS, letters])
    for spot, glyph in drawn:
        if glyph not in known:
            yield drawn.error(key, f"{glyph!r} is no tile. Valid: {' '.join(known)}", spot)
    for what, glyphs, most in (
        ("monsters", f"?{letters}", MAX_MONSTERS),
        ("pickups", "*123", _MOST_LAID),
    ):
        if len(found := drawn.find(glyphs)) > most:
            yield drawn.error(key, f"{len(found)} {what}; the limit is {most}", found[most])


def room_errors(drawn: TextMap, key: Key, letters: str, room: Room) -> Iterator[MapError]:
    yield from _mark_errors(drawn, key, room)
    if not drawn.find("@"):
        return
    start = drawn.find("@")[0]
    for flag, way, goals in (
        (STOPS_BODIES, "route", f"XO123?{letters}"),
        (STOPS_SHOTS, "line of fire", "B"),
    ):
        lasting = [glyph for glyph, tile in TILES.items() if tile & flag and not tile & BREAKS]
        reached = drawn.reached_from(start, lasting)
        for spot, glyph in drawn:
            if glyph in goals and spot not in reached:
                what = _NAMES.get(glyph, "a weapon" if glyph.isdigit() else "a monster")
                yield drawn.error(key, f"the hero has no {way} to {what} ({glyph})", spot)


def _mark_errors(drawn: TextMap, key: Key, room: Room) -> Iterator[MapError]:
    role = f"a map for the {room.name.lower()}"
    for glyph, name in _NAMES.items():
        wanted, found = ({"@": _ONE} | _WANTED[room]).get(glyph, _NONE), drawn.find(glyph)
        if len(found) < wanted[0]:
            yield drawn.error(key, f"{role} needs {name} ({glyph})")
        if len(found) > wanted[-1]:
            problem = f"one {glyph} too many ({name}): {role} takes {wanted[-1] or 'none'}"
            yield drawn.error(key, problem, found[wanted[-1]])
