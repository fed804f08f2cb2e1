"""Filling an arena: obstacles that leave every tile within reach, then all that stands in it."""

from collections.abc import Callable, Collection, Iterator
from itertools import product

from suave_env.games.tenebris.generator.floors import Floor
from suave_env.parts.generating import Dice, Place, as_text

_LEAST_FLOOR = 80
_SAFE_STEPS = 8  # from the start to the nearest monster
_TILES_PER_MONSTER = 9
_OBSTACLES = {
    "C": [(1, 1), (2, 1), (1, 2)],
    "E": [(1, 1)],
    "^": [(1, 1), (2, 1), (2, 2), (3, 2)],
    "=": [(1, 3), (1, 5), (1, 8), (4, 1), (7, 1)],
    "~": [(2, 2), (3, 2), (2, 4), (5, 3)],
}
"""The widths and heights in which each tile is laid."""


def furnished(
    dice: Dice, draw_floor: Callable[[Dice], Floor], kinds: dict[str, float], threat: float
) -> str:
    """Generate a map. `kinds` has each letter's threat, and the monsters total about `threat`."""
    floor = Floor()
    while len(floor) < _LEAST_FLOOR:
        drawn = draw_floor(dice)
        floor = set(_steps_from(dice.choice(sorted(drawn)), drawn)) if drawn else floor
    tiles = _walls(dice, floor)
    _lay_obstacles(dice, floor, tiles)
    start = _far_from(dice, dice.choice(sorted(floor)), floor)
    tiles |= dict.fromkeys(floor, ".") | {start: "@", _far_from(dice, start, floor): "X"}
    steps = _steps_from(start, floor)
    free = [place for place in steps if tiles[place] == "."]
    dice.shuffle(free)
    far = [place for place in free if steps[place] >= _SAFE_STEPS]
    monsters = zip(
        far[: len(floor) // _TILES_PER_MONSTER], _monsters(dice, kinds, threat), strict=False
    )
    tiles |= dict(monsters)
    pickups = "*" * dice.randint(2, 3 + len(floor) // 150) + dice.choice(["", "", "1", "2", "3"])
    tiles |= dict(
        zip((each for each in reversed(free) if tiles[each] == "."), pickups, strict=False)
    )
    return as_text(tiles, "#", mirrored=dice.chance(0.5))


def _beside(place: Place) -> list[Place]:
    x, y = place
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def _steps_from(start: Place, floor: Collection[Place]) -> dict[Place, int]:
    """The steps from `start` to each tile that it reaches, the nearest first."""
    steps, waiting = {start: 0}, [start]
    for place in waiting:  # which grows
        for other in _beside(place):
            if other in floor and other not in steps:
                steps[other] = steps[place] + 1
                waiting.append(other)
    return steps


def _far_from(dice: Dice, place: Place, floor: Floor) -> Place:
    return dice.choice(list(_steps_from(place, floor))[-len(floor) // 10 :])


def _walls(dice: Dice, floor: Floor) -> dict[Place, str]:
    """The walls around the floor. Some have a torch, and a thin one may be cracked."""
    walls = {}
    for place in sorted({other for each in floor for other in _beside(each)} - floor):
        left, right, above, below = (other in floor for other in _beside(place))
        if ((left and right) or (above and below)) and dice.chance(0.06):
            walls[place] = "%"
        else:
            walls[place] = "!" if (above or below) and place[0] % 7 == 0 else "#"
    return walls


def _lay_obstacles(dice: Dice, floor: Floor, tiles: dict[Place, str]) -> None:
    """Move some tiles from `floor` to `tiles` as obstacles: crates, and a few other sorts."""
    theme = ["C", "E", "E", *dice.sample("^^==~", dice.randint(1, 3))]
    for _ in range(len(floor) // dice.randint(25, 60)):
        glyph, (left, top) = dice.choice(theme), dice.choice(sorted(floor))
        width, height = dice.choice(_OBSTACLES[glyph])
        margin = int(glyph == "^")  # nobody has to brush past spikes
        covered, kept_clear = (
            set(product(range(left - n, left + width + n), range(top - n, top + height + n)))
            for n in (0, margin)
        )
        rest = floor - covered
        if (not margin or kept_clear <= floor) and len(_steps_from(min(rest), rest)) == len(rest):
            tiles |= dict.fromkeys(covered & floor, glyph)
            floor -= covered


def _monsters(dice: Dice, kinds: dict[str, float], threat: float) -> Iterator[str]:
    """Monster glyphs that add up to `threat`. A `?` is drawn anew in each episode."""
    while threat > 0:
        letter = dice.choice(list(kinds))
        threat -= kinds[letter]
        yield "?" if dice.chance(0.25) else letter
