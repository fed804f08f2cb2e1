"""The shapes of arenas. Each function gives the tiles of floor; the rest is wall."""

from collections.abc import Callable
from itertools import pairwise, product

from suave_env.parts.generating import Dice, Place

Floor = set[Place]


def _box(left: int, top: int, width: int, height: int) -> Floor:
    return set(product(range(left, left + width), range(top, top + height)))


def _turned(dice: Dice, floor: Floor) -> Floor:
    return {(y, x) for x, y in floor} if dice.chance(0.3) else floor


def hall(dice: Dice) -> Floor:
    """One room with cut corners, and rows of pillars."""
    width, height = dice.randint(16, 40), dice.randint(10, 22)
    cut, side, gap = dice.randint(0, 3), dice.randint(1, 2), dice.randint(4, 7)
    floor = {
        (x, y)
        for x, y in _box(0, 0, width, height)
        if min(x, width - 1 - x) + min(y, height - 1 - y) >= cut
    }
    for x, y in product(range(3, width // 2 - side, gap), range(2, height // 2 - side, gap)):
        if dice.chance(0.75):
            for left, top in product((x, width - x - side), (y, height - y - side)):
                floor -= _box(left, top, side, side)
    return floor


def chamber(dice: Dice) -> Floor:
    """A small room, with little space to back away."""
    return _turned(dice, _box(0, 0, dice.randint(11, 22), dice.randint(6, 10)))


def rooms(dice: Dice) -> Floor:
    """A grid of rooms of different sizes, with passages between some neighbours."""
    across, down = dice.randint(2, 4), dice.randint(1, 3)
    width, height = dice.randint(8, 12), dice.randint(7, 10)
    floor, centres = Floor(), {}
    for column, row in product(range(across), range(down)):
        own_width, own_height = dice.randint(5, width - 1), dice.randint(4, height - 1)
        left = column * width + dice.randint(0, width - 1 - own_width)
        top = row * height + dice.randint(0, height - 1 - own_height)
        floor |= _box(left, top, own_width, own_height)
        centres[column, row] = left + (own_width - 1) // 2, top + (own_height - 1) // 2
    for one, other in _links(dice, across, down, loops=0.3):
        (x, y), (to_x, to_y), side = centres[one], centres[other], dice.choice([1, 2, 2, 3])
        floor |= _box(min(x, to_x), y, abs(to_x - x) + side, side)
        floor |= _box(to_x, min(y, to_y), side, abs(to_y - y) + side)
    return floor


def cave(dice: Dice) -> Floor:
    """Noise, smoothed by a cellular automaton."""
    every = sorted(_box(0, 0, dice.randint(22, 48), dice.randint(14, 30)))
    floor = {place for place in every if dice.chance(0.6)}
    for _ in range(4):
        floor = {(x, y) for x, y in every if len(floor & _box(x - 1, y - 1, 3, 3)) >= 5}
    return floor


def maze(dice: Dice) -> Floor:
    lane = dice.choice([2, 2, 3, 4])
    pitch = lane + 1
    across, down = dice.randint(16, 38) // pitch, dice.randint(11, 23) // pitch
    floor = Floor()
    for (x, y), (to_x, to_y) in _links(dice, across, down, loops=0.15):
        floor |= _box(x * pitch, y * pitch, (to_x - x) * pitch + lane, (to_y - y) * pitch + lane)
    return floor


def corridors(dice: Dice) -> Floor:
    """Lanes side by side, each of which opens into the next."""
    length, edges = dice.randint(9, 30), [0]
    for _ in range(dice.randint(2, 7)):
        edges.append(edges[-1] + dice.randint(3, 7))
    floor = Floor()
    for number, (top, below) in enumerate(pairwise(edges)):
        floor |= _box(0, top, length, below - top - 1)
        if number:
            door, inset = dice.randint(1, 3), dice.choice([0, 0, 1, 3])
            floor |= _box(inset if number % 2 else length - door - inset, top - 1, door, 1)
    return {(y, x) for x, y in floor} if edges[-1] > length else floor


def tunnel(dice: Dice) -> Floor:
    """One long way, which winds and swells."""
    floor, x, y, length = Floor(), 0, 0, dice.randint(30, 52)
    while x < length:
        width, height = dice.randint(3, 8), dice.choice([2, 3, 3, 4, 6, 8])
        top = y - dice.randrange(height - 1)
        floor |= _box(x, top, width + 1, height)
        x, y = x + width, min(max(dice.randint(top, top + height - 2), -8), 8)
    return _turned(dice, floor)


def _links(dice: Dice, across: int, down: int, loops: float) -> list[tuple[Place, Place]]:
    """Pairs of neighbours in a grid: a spanning tree by Kruskal's method, and some loops."""
    cells = sorted(_box(0, 0, across, down))
    pairs = [
        ((x, y), other) for x, y in cells for other in ((x + 1, y), (x, y + 1)) if other in cells
    ]
    dice.shuffle(pairs)
    group, links = {cell: cell for cell in cells}, []
    for one, other in pairs:
        if group[one] != group[other] or dice.chance(loops):
            old, new = group[one], group[other]
            group = {cell: new if own == old else own for cell, own in group.items()}
            links.append((one, other))
    return links


FLOORS: dict[str, Callable[[Dice], Floor]] = {
    style.__name__: style for style in (hall, chamber, rooms, cave, maze, corridors, tunnel)
}
