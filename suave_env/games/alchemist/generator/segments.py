"""The kinds of segment. Each function draws one map, which leads left or right."""

from collections.abc import Callable

from suave_env.games.alchemist.generator.stretches import HEADROOM, LOWEST, Stretch
from suave_env.parts.generating import Dice, Place, as_text

Obstacles = dict[Callable[[Stretch], None], float]

_PLAIN: Obstacles = {
    Stretch.meadow: 2,
    Stretch.step: 2,
    Stretch.stairs: 1,
    Stretch.pillars: 2,
    Stretch.trench: 1,
    Stretch.rubble: 1,
    Stretch.tunnel: 0.7,
    Stretch.ledge: 1,
    Stretch.task: 0.6,
}
_GATES = (Stretch.block_gate, Stretch.dash_gate, Stretch.shot_gate)
_SHAFT = 5  # the width of a tower's stairs


def _obstacles(dice: Dice, gates: float = 0.8) -> Obstacles:
    pits: Obstacles = {Stretch.gap: dice.blend(1.5, 12), Stretch.stones: dice.blend(1, 12)}
    return _PLAIN | pits | dict.fromkeys(_GATES, gates * dice.blend(0.5, 1.5))


def _drawn(dice: Dice, tiles: dict[Place, str], blank: str = ".") -> str:
    upright = {(x, -y): glyph for (x, y), glyph in tiles.items()}
    return as_text(upright, blank, mirrored=dice.chance(0.5))


def _outdoors(dice: Dice, stretch: Stretch, obstacles: Obstacles) -> str:
    stretch.lay(max(stretch.width, dice.randint(dice.about(30, 56), 59)), obstacles)
    stretch.mark("X")
    if dice.chance(0.3):
        stretch.move_to_any_floor("X")
    stretch.populate()
    below_sky = stretch.peak + HEADROOM
    return _drawn(dice, {at: each for at, each in stretch.tiles.items() if at[1] < below_sky})


def run(dice: Dice, gates: float = 0.8) -> str:
    stretch = Stretch(dice, highest=dice.randint(LOWEST + 2, LOWEST + 7))
    stretch.mark("@")
    return _outdoors(dice, stretch, _obstacles(dice, gates))


def gates(dice: Dice) -> str:
    return run(dice, gates=8)


def ruin(dice: Dice) -> str:
    stretch = Stretch(dice, highest=dice.randint(LOWEST + 2, LOWEST + 6))
    stretch.mark("@")
    return _outdoors(dice, stretch, _obstacles(dice) | {Stretch.rubble: 20})


def climb(dice: Dice, trend: float = 1.0) -> str:
    stretch = Stretch(dice, highest=dice.randint(12, 18))
    stretch.trend, stretch.ground = trend, LOWEST if trend > 0 else stretch.highest
    stretch.mark("@")
    slopes: Obstacles = {Stretch.step: 6, Stretch.stairs: 4, Stretch.block_gate: 2}
    return _outdoors(dice, stretch, _obstacles(dice) | slopes)


def descent(dice: Dice) -> str:
    return climb(dice, trend=-1.0)


def switchback(dice: Dice) -> str:
    """The start lies in the middle, and what opens the way on lies behind it."""
    stretch, obstacles = Stretch(dice, highest=LOWEST + dice.randint(2, 5)), _obstacles(dice)
    errand = dice.choice("SSBt")
    if errand == "S":
        stretch.flat(6, is_quiet=True)
        stretch.switch(dice.randint(1, 3))
    else:
        stretch.mark(errand)
    stretch.lay(dice.randint(12, 30), obstacles)
    stretch.mark("@")
    if errand == "S":
        stretch.meadow()
        stretch.door()
    return _outdoors(dice, stretch, obstacles)


def tower(dice: Dice) -> str:
    """Storeys that lead left and right by turns, up or down, with planks for stairs."""
    width, storeys = dice.randint(26, 40), dice.randint(2, 3)
    first, last = dice.choice([("@", "X"), ("@", "X"), ("X", "@")])
    tiles: dict[Place, str] = {}
    stairs: dict[Place, str] = {}
    base, has_door = 0, False
    for storey in range(storeys):
        stretch = Stretch(dice, highest=LOWEST + 1, has_door=has_door or first == "X")
        stretch.ground = LOWEST
        stretch.mark(first if storey == 0 else ".")
        stretch.flat(1, is_quiet=True)
        stretch.lay(width - _SHAFT, _obstacles(dice))
        stretch.mark(last if storey == storeys - 1 else ".")
        stretch.populate()
        columns = range(width)[:: -1 if storey % 2 else 1]
        tiles |= {(columns[x], base + 1 + y): each for (x, y), each in stretch.tiles.items()}
        floor, base = base + stretch.ground, base + LOWEST + 2 + HEADROOM
        if storey < storeys - 1:
            stairs |= _stairs(dice, columns[-_SHAFT:], floor, base + LOWEST)
        has_door = has_door or stretch.has_door
    return _drawn(dice, tiles | stairs | {(-1, 0): "#", (width, base): "#"}, "#")


def _stairs(dice: Dice, columns: range, floor: int, next_floor: int) -> dict[Place, str]:
    """A shaft between the top rows of two floors, with planks on each side by turns."""
    tiles = {(x, y): "." for x in columns for y in range(floor + 1, next_floor + 1)}
    row, side = next_floor, 1
    while row > floor:
        tiles |= {(x, row): "=" for x in columns[::side][: dice.about(3.4, 2)]}
        row, side = row - dice.randint(2, 3), -side
    return tiles


SEGMENTS: dict[str, Callable[[Dice], str]] = {
    style.__name__: style for style in (run, climb, descent, switchback, tower, gates, ruin)
}
