"""Does `learned`, without limits, win easy levels of a sort that it never trained on?

These levels share no code with `generate_levels`, and are for testing only. They are scattered
rather than designed, as a newcomer's first maps are, and have few and weak enemies. Alchemist's are
kept only if small hops alone lead to each goal, by a rule of thumb and not by the route finder.
"""

import argparse
import random
import statistics
from collections.abc import Callable
from typing import Any

import suave_env
from suave_env.learning import seeds
from suave_env.learning.episodes import play_episodes

Tree = dict[str, Any]
Rows = list[list[str]]
Place = tuple[int, int]

WELL_PLAYED = 0.9


def suave(chance: random.Random) -> Tree:
    kinds = chance.sample(["grunt", "better_grunt", "berserker", "sniper"], chance.randint(1, 2))
    overrides = {
        "arena.width": chance.randint(600, 2000),
        "arena.height": chance.randint(500, 1400),
    }
    for kind in kinds:
        overrides[f"enemies.{kind}.hp"] = chance.randint(3, 30)
        overrides[f"enemies.{kind}.speed"] = chance.randint(0, 160)
    return {"enemies": kinds, "count": chance.randint(len(kinds), 4), "overrides": overrides}


def oblivion(chance: random.Random) -> Tree:
    count = chance.randint(1, 8)
    return {
        "enemies": chance.choices(["spryte", "sentry", "golem"], [3, 2, 1], k=chance.randint(1, 5)),
        "count": count,
        "group": chance.randint(1, min(3, count)),
        "interval": chance.randint(3, 12),
        "obstacles": chance.randint(0, 40),
        "carry": {"unspent": chance.randint(0, 3)},
        "time_limit": 300,
        "overrides": {"hero.class": chance.choice(["mage", "knight", "archer"])},
    }


def tenebris(chance: random.Random) -> Tree:
    """Straight lines of wall and clutter, thrown into a box."""
    width, height = chance.randint(12, 44), chance.randint(8, 26)
    rows = [
        ["." if 0 < x < width - 1 and 0 < y < height - 1 else "#" for x in range(width)]
        for y in range(height)
    ]
    for _ in range(chance.randint(0, width * height // 45)):
        glyph, (dx, dy) = chance.choice("######=~C^"), chance.choice([(1, 0), (0, 1)])
        x, y = chance.randint(1, width - 2), chance.randint(1, height - 2)
        for n in range(chance.randint(1, 2 if glyph in "C^" else 14)):
            if x + n * dx < width - 1 and y + n * dy < height - 1:
                rows[y + n * dy][x + n * dx] = glyph
    open_tiles = _places(rows, ".")
    start = chance.choice(open_tiles)
    reached = _flood(
        start, lambda x, y: [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], open_tiles
    )
    far = [each for each in reached if abs(each[0] - start[0]) + abs(each[1] - start[1]) > 6]
    if len(far) < 20:
        return tenebris(chance)
    marks = (
        "X" + "*" * chance.randint(0, 2) + "".join(chance.choices("ppphhr", k=chance.randint(1, 5)))
    )
    for glyph, (x, y) in zip("@" + marks, [start, *chance.sample(far, len(marks))], strict=True):
        rows[y][x] = glyph
    return {"arenas": [rows], "time_limit": 180}


def alchemist(chance: random.Random) -> Tree:
    """Bumpy ground with a few pits, under slabs and planks that float anywhere."""
    width, height = chance.randint(16, 60), chance.randint(9, 20)
    rows, ground = [["."] * width for _ in range(height)], height - 2
    for x in range(width):
        ground += chance.choice([-2, -1, -1, 1, 1, 2]) if chance.random() < 0.2 else 0
        ground = min(max(ground, height // 2 + 1), height - 1)
        for y in range(ground, height):
            rows[y][x] = "#"
    for left in chance.sample(range(3, width - 5), chance.randint(0, width // 14)):
        for x in range(left, left + chance.randint(1, 3)):
            for y in range(height):
                rows[y][x] = "~" if y == height - 1 else "."
    for _ in range(chance.randint(0, width * height // 70)):
        glyph, left, y = (
            chance.choice("==#"),
            chance.randrange(width),
            chance.randint(3, height - 3),
        )
        for x in range(left, min(width, left + chance.randint(2, 7))):
            rows[y][x] = glyph if rows[y][x] == "." else rows[y][x]
    stands = [(x, y) for x, y in _places(rows, ".") if y < height - 1 and rows[y + 1][x] in "#="]
    start = chance.choice(stands)
    reached = _flood(start, lambda x, y: _hops(rows, x, y), stands)
    far = [each for each in reached if abs(each[0] - start[0]) > 8]
    if len(reached) < len(stands) or len(far) < 8:
        return alchemist(chance)
    marks = "X" + chance.choice(["", "", "B", "BB"]) + "w" * chance.randint(0, 2)
    for glyph, (x, y) in zip("@" + marks, [start, *chance.sample(far, len(marks))], strict=True):
        rows[y][x] = glyph
    return {"segments": [rows], "time_limit": 120}


def _hops(rows: Rows, x: int, y: int) -> list[Place]:
    """A step, or a hop of up to three across and two up or down, through open air both ways."""

    def is_open(to_x: int, to_y: int) -> bool:
        top = min(y, to_y) - (abs(to_x - x) > 1)
        between = range(min(x, to_x), max(x, to_x) + 1)
        upright = [(x, row) for row in range(top, y)] + [(to_x, row) for row in range(top, to_y)]
        across = [(column, row) for column in between for row in range(top, min(y, to_y) + 1)]
        return all(row >= 0 and rows[row][column] != "#" for column, row in upright + across)

    near = ((x + dx, y + dy) for dx in range(-3, 4) for dy in range(-2, 3))
    return [(a, b) for a, b in near if 0 <= a < len(rows[0]) and b < len(rows) and is_open(a, b)]


def _places(rows: Rows, glyph: str) -> list[Place]:
    return [(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == glyph]


def _flood(
    start: Place, moves: Callable[[int, int], list[Place]], within: list[Place]
) -> list[Place]:
    reached, left = [start], set(within) - {start}
    for place in reached:  # which grows
        for other in moves(*place):
            if other in left:
                left.remove(other)
                reached.append(other)
    return reached


SOURCES = {source.__name__: source for source in (suave, tenebris, oblivion, alchemist)}
LEVEL = 100


def easy_level(game: str, seed: int) -> Any:
    level, maps = SOURCES[game](random.Random(seed)), {}
    for key in level.keys() & {"arenas", "segments"}:
        maps["maps"] = {"easy": "\n".join(map("".join, level[key][0]))}
        level[key] = ["easy"]
    return suave_env.load_config(game, {"levels": {LEVEL: level}} | maps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=SOURCES, default=[*SOURCES])
    parser.add_argument("--levels", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first level")
    parser.add_argument("--episodes", type=int, default=40)
    parser.add_argument("--agent", default="learned")
    args = parser.parse_args()
    for game in args.game:
        rates = {}
        for seed in range(args.first, args.first + args.levels):
            tests = seeds.for_testing(0, args.episodes)
            ends = play_episodes(args.agent, easy_level(game, seed), LEVEL, None, tests)
            rates[seed] = statistics.mean(end.outcome is suave_env.Outcome.WON for end in ends)
        weak = {seed: f"{rate:.0%}" for seed, rate in rates.items() if rate < WELL_PLAYED}
        print(
            f"{game}: at least {WELL_PLAYED:.0%} on {len(rates) - len(weak)} of {len(rates)} levels"
        )
        print(f"  the others, by seed: {weak}", flush=True)


if __name__ == "__main__":
    main()
