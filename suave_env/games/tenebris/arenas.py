"""What a map needs to be played as each kind of room."""

from functools import lru_cache

from suave_env.games.tenebris.terrain import BREAKS, MARKS, STOPS_BODIES, STOPS_SHOTS, TILES
from suave_env.games.tenebris.world import MAX_BULBS, MAX_MONSTERS, MAX_PICKUPS, MAX_PLACES, Room
from suave_env.kit import Key, TextMap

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
def check_glyphs(drawn: TextMap, key: Key, letters: str) -> None:
    """`letters` stand for monsters."""
    known = "".join([*TILES, *MARKS, letters])
    for spot, glyph in drawn:
        if glyph not in known:
            raise drawn.error(key, f"{glyph!r} is no tile. Valid: {' '.join(known)}", spot)
    for what, glyphs, most in (
        ("monsters", f"?{letters}", MAX_MONSTERS),
        ("pickups", "*123", _MOST_LAID),
    ):
        if len(found := drawn.find(glyphs)) > most:
            raise drawn.error(key, f"{len(found)} {what}; the limit is {most}", found[most])


@lru_cache(maxsize=256)
def check_room(drawn: TextMap, key: Key, letters: str, room: Room) -> None:
    _check_marks(drawn, key, room)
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
                raise drawn.error(key, f"the hero has no {way} to {what} ({glyph})", spot)


def _check_marks(drawn: TextMap, key: Key, room: Room) -> None:
    role = f"a map for the {room.name.lower()}"
    for glyph, name in _NAMES.items():
        wanted, found = ({"@": _ONE} | _WANTED[room]).get(glyph, _NONE), drawn.find(glyph)
        if len(found) < wanted[0]:
            raise drawn.error(key, f"{role} needs {name} ({glyph})")
        if len(found) > wanted[-1]:
            problem = f"one {glyph} too many ({name}): {role} takes {wanted[-1] or 'none'}"
            raise drawn.error(key, problem, found[wanted[-1]])
