"""A stretch of ground, laid from left to right, one obstacle after another.

Every obstacle can be passed both ways, so that no goal is lost by going past it. Rows count up
from the bottom here, and `ground` is the row in which the player stands.
"""

from collections.abc import Callable
from copy import copy

from suave_env.parts.generating import Dice, Place

LOWEST = 3
HEADROOM = 7  # over the highest ground
_MOST_MISFITS = 4
_JUMP, _BLOCK_JUMP = 3, 6


class Stretch:
    def __init__(self, dice: Dice, highest: int, *, has_door: bool = False) -> None:
        """`has_door` says that the map has its one switch already."""
        self.dice, self.highest, self.has_door = dice, highest, has_door
        self.tiles: dict[Place, str] = {}
        self.width, self.ground = 0, dice.randint(LOWEST, min(highest, LOWEST + 2))
        self.peak = 0
        """The highest that `ground` has been."""
        self.trend = 0.0
        """From -1 for a descent to 1 for a climb."""
        self._floors: list[list[Place]] = []
        self._air: list[Place] = []

    @property
    def top(self) -> int:
        return self.highest + HEADROOM

    def lay(self, width: int, obstacles: dict[Callable[["Stretch"], None], float]) -> None:
        """Add obstacles, drawn by their weights, until the stretch is this wide."""
        misfits = 0
        while misfits < _MOST_MISFITS:
            before = {key: copy(value) for key, value in vars(self).items() if key != "dice"}
            self.dice.choices(list(obstacles), list(obstacles.values()))[0](self)
            self.flat(max(1, self.dice.about(4, 2) + self.dice.randint(-1, 1)))
            if self.width > width:
                vars(self).update(before)
                misfits += 1
        self.flat(width - self.width)

    def populate(self) -> None:
        """Add enemies and items. Enemies stay off the ends of a floor, where the player lands."""
        dice = self.dice
        for floor in self._floors:
            if len(floor) >= 4 and dice.chance(0.2, 0.9):
                self._put(dice.choice(floor[1:-1]), dice.choice("wwwdsn"[: dice.about(4, 6)]))
            if dice.chance(0.15, 0.1):
                self._put(dice.choice(floor), dice.choice("++++HB"))
        for place in self._air:
            if dice.chance(-0.05, 0.45):
                self._put(place, dice.choice("mh"))

    def move_to_any_floor(self, glyph: str) -> None:
        """Move a mark from its quiet ground to a floor nearby, as in a ruin."""
        [place] = (at for at, each in self.tiles.items() if each == glyph)
        near = [at for floor in self._floors for at in floor if abs(at[0] - place[0]) < 12]
        if near and self.tiles[new := self.dice.choice(near)] == ".":
            self.tiles |= {place: ".", new: glyph}

    def flat(self, width: int, *, is_quiet: bool = False) -> None:
        places = [(self.width + n, self.ground) for n in range(width)]
        if places and not is_quiet:
            is_joined = self._floors and self._floors[-1][-1] == (self.width - 1, self.ground)
            self._floors.append([*(self._floors.pop() if is_joined else []), *places])
        for _ in places:
            self._column("#" * self.ground)

    def mark(self, glyph: str) -> None:
        """Add the start or a goal, with ground on each side that stays free of enemies."""
        self.flat(5, is_quiet=True)
        self.tiles[self.width - 3, self.ground] = glyph

    def meadow(self) -> None:
        self.flat(self.dice.randint(3, 8))

    def step(self) -> None:
        self._shift(self.dice.randint(1, _JUMP))

    def stairs(self) -> None:
        rise = self._rise(self.dice.randint(1, 2))
        for _ in range(self.dice.randint(2, 3)):
            self.ground = min(max(self.ground + rise, LOWEST), self.highest)
            self.flat(self.dice.randint(1, 3))

    def pillars(self) -> None:
        for n in range(self.dice.randint(1, 2)):
            self.flat(self.dice.randint(2, 4) * n)
            height = self.dice.randint(1, _JUMP)
            for _ in range(self.dice.randint(1, 2)):
                self._column("#" * (self.ground + height))

    def trench(self) -> None:
        """A dip with a safe floor."""
        depth = min(self.dice.randint(1, _JUMP), self.ground - 1)
        self.ground -= depth
        self.flat(self.dice.randint(1, 6))
        self.ground += depth

    def gap(self) -> None:
        rise = self.dice.choice([0, 0, 1, 2])
        self._pit(max(1, self.dice.about(2, 4) - rise // 2))
        self._shift(rise)

    def stones(self) -> None:
        """Planks or stacks of rock across a wide pit."""
        are_planks = self.dice.chance(0.6)
        for _ in range(self.dice.randint(1, 2)):
            self._pit(self.dice.about(1.6, 3))
            self._shift(self.dice.choice([0, 0, 1, 2]))
            for _ in range(max(1, self.dice.about(3, 1.4))):
                self._column(
                    "~~".ljust(self.ground - 1, ".") + "=" if are_planks else "#" * self.ground
                )
        self._pit(2)

    def rubble(self) -> None:
        """Broken ground, under what is left of a roof."""
        left = self.width
        for _ in range(self.dice.randint(3, 6)):
            self._shift(self.dice.randint(1, 2))
            self.flat(self.dice.randint(1, 3))
        for _ in range(self.dice.randint(0, 3)):
            x, y = self.dice.randrange(left, self.width), self.ground + self.dice.randint(1, 5)
            glyph = self.dice.choice("#=")
            for n in range(self.dice.randint(1, 5)):
                self._put((x + n, y), glyph)

    def tunnel(self) -> None:
        height = self.dice.randint(1, 3)
        self.flat(1)
        for _ in range(self.dice.randint(2, 7)):
            self._column(("#" * self.ground + "." * height).ljust(self.top, "#"))
        self.flat(1)

    def ledge(self) -> None:
        """A plank overhead, with a prize or a sniper on it."""
        self.flat(6)
        row = self.ground + _JUMP - 1
        self.tiles |= {(self.width - n, row): "=" for n in (3, 4, 5)}
        self.tiles[self.width - 4, row + 1] = self.dice.choice("++HBBn")

    def task(self) -> None:
        """Something to take or destroy before the gateway opens."""
        self.mark(self.dice.choice("BBtt"))

    def block_gate(self) -> None:
        """A cliff that a jump alone does not reach, or else a wall as high."""
        self.flat(2)
        height, before = self.dice.randint(_JUMP + 1, _BLOCK_JUMP - 1), self.ground
        self._shift(height)
        if abs(self.ground - before) < height:
            self.ground = before
            for _ in range(2):
                self._column("#" * min(before + height, self.top - 2))
        self.flat(2)

    def dash_gate(self) -> None:
        """A pit too wide to jump, under wards that forbid blocks."""
        self.flat(2)
        self._pit(self.dice.about(5.6, 7), ":")
        self.flat(2)

    def shot_gate(self) -> None:
        """A door, with its switch up in the air or behind a grate."""
        if self.has_door:
            return self.gap()
        self.flat(7, is_quiet=True)
        if self.dice.chance(0.3):
            self.tiles |= {(self.width - n, self.ground + 2): "%" for n in (1, 2, 3)}
        self.switch(self.width - 2)
        return self.door()

    def switch(self, column: int) -> None:
        self.tiles[column, self.ground + self.dice.randint(3, 5)], self.has_door = "S", True

    def door(self) -> None:
        self.flat(1, is_quiet=True)
        self._column(("#" * self.ground + "DDD").ljust(self.top, "#"))
        self.flat(1, is_quiet=True)

    def _rise(self, height: int) -> int:
        """`height`, `-height` or 0, depending on the trend and on the room above and below."""
        can_rise, can_fall = self.ground + height <= self.highest, self.ground - height >= LOWEST
        rises = self.dice.uniform(-1, 1) < self.trend if can_rise and can_fall else can_rise
        if self.trend * (1 if rises else -1) < -0.5 or not (can_rise or can_fall):
            return 0
        return height if rises else -height

    def _shift(self, height: int) -> None:
        self.ground += self._rise(height)

    def _pit(self, width: int, filling: str = ".") -> None:
        self._air.append((self.width + width // 2, self.ground + self.dice.randint(2, 4)))
        for _ in range(width):
            self._column("~~".ljust(min(self.ground + 5, self.top), filling))

    def _column(self, glyphs: str) -> None:
        self.tiles |= {
            (self.width, row): each for row, each in enumerate(glyphs.ljust(self.top, "."))
        }
        self.width, self.peak = self.width + 1, max(self.peak, self.ground)

    def _put(self, place: Place, glyph: str) -> None:
        if self.tiles.get(place) == ".":
            self.tiles[place] = glyph
