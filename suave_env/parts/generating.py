"""What level generators share: random choices for each level, and maps that are being drawn."""

import random
from collections.abc import Iterator

Place = tuple[int, int]
"""A column and a row."""

MAX_MAPPED_LEVELS = 250
"""With two maps each, this many stay within a config's limits on maps and tiles."""


class Dice(random.Random):
    """Random choices that lean toward the hard end as `difficulty` goes from 0 to 1."""

    difficulty = 0.0

    def chance(self, easy: float, hard: float | None = None) -> bool:
        return self.random() < self.blend(easy, easy if hard is None else hard)

    def blend(self, easy: float, hard: float) -> float:
        return easy + (hard - easy) * self.difficulty

    def about(self, easy: float, hard: float) -> int:
        """A whole number within a quarter of the blend, and never past either end."""
        value = round(self.blend(easy, hard) * self.uniform(0.75, 1.25))
        return round(min(max(value, min(easy, hard)), max(easy, hard)))

    def around(self, value: float, share: float) -> float:
        """A number within `share` of `value`, with the two digits that a person would write."""
        return float(f"{value * self.uniform(1 - share, 1 + share):.2g}")


def each_level(count: int, seed: int, difficulty: float | None) -> Iterator[tuple[str, Dice]]:
    """Yield each level's number and random generator. Neither depends on `count`."""
    for number in range(1, count + 1):
        dice = Dice(f"{seed} {number}")
        drawn = dice.random()
        dice.difficulty = drawn if difficulty is None else difficulty
        yield str(number), dice


def check_count(count: int) -> None:
    if count > MAX_MAPPED_LEVELS:
        raise ValueError(f"count must be at most {MAX_MAPPED_LEVELS} for a game with maps")


def as_text(tiles: dict[Place, str], blank: str, *, mirrored: bool = False) -> str:
    """The smallest map that holds these tiles."""
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*tiles, strict=True))
    columns = columns[::-1] if mirrored else columns
    return "".join("".join(tiles.get((x, y), blank) for x in columns) + "\n" for y in rows)
