"""Random maps, from a few tiles to the largest, and from empty to choked."""

from collections.abc import Callable
from random import Random

from soaking.values import draw_count
from suave_env.engine.config.maps import ColumnRow, TextMap
from suave_env.games.alchemist import segments, terrain
from suave_env.games.alchemist import world as alchemist
from suave_env.games.tenebris import terrain as ground
from suave_env.parts.tiles import MAX_SIDE

Rows = list[list[str]]

_SIDES = range(3, MAX_SIDE)


def draw_room(usual: str, letters: str, random: Random) -> str:
    """For Tenebris: the kind of room that `usual` is, with every mark where the hero can go."""
    rows = _scatter("".join(ground.TILES), random)
    start = random.randrange(len(rows[0])), random.randrange(len(rows))
    lasting = [glyph for glyph, tile in ground.TILES.items() if tile and not tile & ground.BREAKS]
    spots = sorted(_parsed(rows).reached_from(start, lasting) - {start})
    marks = "X" * usual.count("X")
    marks += "B" * (
        draw_count(1, ground.MAX_PLACES, random) if usual.count("B") > 1 else "B" in usual
    )
    marks += _some("O", ground.MAX_BULBS - 1, random) + "O" if "O" in usual else ""
    marks += _some(f"?{letters}", ground.MAX_MONSTERS, random)
    marks += _some("*123", ground.MAX_PICKUPS // 2, random)
    _put("@", [start], rows, random)
    _put(marks, spots, rows, random)
    return str(_parsed(rows))


def draw_segment(_usual: str, letters: str, random: Random) -> str:
    """For Alchemist. Nothing says that it can be won."""
    rows = _scatter("".join(terrain.TILES), random, most=40)
    rows[-1] = random.choices("#####=~.", k=len(rows[0]))
    _put(
        _some("#%D", len(rows[0]) // 3, random), segments.footholds_of(_parsed(rows)), rows, random
    )
    on_ground = "@" + random.choice("XU") + _some("B", 3, random)
    on_ground += random.choice(["", "EP" + _some("P", alchemist.MAX_PORTALS - 1, random)])
    _put(on_ground, segments.footholds_of(_parsed(rows)), rows, random)
    few = random.sample(letters, draw_count(1, len(letters), random))
    anywhere = "S" + "".join(few) + _some(few[0], alchemist.MAX_FOES - len(few), random)
    anywhere += _some("+HG", alchemist.MAX_ITEMS - 3, random)
    free = _parsed(rows).find(".:")
    standing = sorted(set(free).intersection(segments.footholds_of(_parsed(rows))))
    _put(anywhere, random.choice([free, standing]), rows, random)
    return str(_parsed(rows))


def _scatter(tiles: str, random: Random, most: int = MAX_SIDE * MAX_SIDE) -> Rows:
    """Floor or air, with up to `most` runs of other tiles."""
    width, height = (random.choice([2, MAX_SIDE, *random.choices(_SIDES, k=4)]) for _ in "xy")
    rows = [["."] * width for _ in range(height)]
    for _ in range(draw_count(0, min(most, width * height // 4), random)):
        row, left, glyph = random.choice(rows), random.randrange(width), random.choice(tiles)
        for column in range(left, min(width, left + random.choice([1, 1, 2, 6]))):
            row[column] = glyph
    return rows


def _some(glyphs: str, most: int, random: Random) -> str:
    return "".join(random.choices(glyphs, k=draw_count(0, most, random)))


def _put(marks: str, spots: list[ColumnRow], rows: Rows, random: Random) -> None:
    """As many of the first marks as there is room for."""
    for mark, (column, row) in zip(marks, random.sample(spots, len(spots)), strict=False):
        rows[row][column] = mark


def _parsed(rows: Rows) -> TextMap:
    return TextMap(tuple(map("".join, rows)), "", ())


MAP_DRAWERS: dict[str, Callable[[str, str, Random], str]] = {
    "tenebris": draw_room,
    "alchemist": draw_segment,
}
