"""Which leaps between a map's platforms can be made. Each is tried with the real rules."""

import math
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from suave_env.games.alchemist.controls import JUMP_BUTTON
from suave_env.games.alchemist.navigation.pilot import (
    BLOCK_LEAP,
    DASH_LEAP,
    DROP,
    JUMP,
    Situation,
    pilot,
)
from suave_env.games.alchemist.rules.movement import (
    LANDED,
    MOVEMENT_TABLES,
    can_dash,
    is_in_hazard,
    move,
)
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.terrain import AIR, HURTS, SOLID, footholds_of, plain_grid
from suave_env.games.alchemist.world import Motion
from suave_env.kit import Settings, TextMap, derived, quantise
from suave_env.parts.tiles import MAX_SIDE, cell_of, centre_of, has

Place = tuple[int, int]
Movement = tuple[tuple[str, tuple[tuple[str, Any], ...]], ...]
"""The params that decide a leap, by table and setting, in a form that can key a cache."""

_HOLD_TICKS = 4  # as an agent holds its actions
_LONGEST_TICKS = 240
_OFF_CENTRE, _CLEAR_OF_WALLS = (-0.25, 0.25), (-0.15, 0.15)
_COSTS = {DROP: 1, JUMP: 3, DASH_LEAP: 12, BLOCK_LEAP: 16}
# Without these, a map of a thousand ledges takes minutes. No shipped one comes near either.
_MOST_TRIES = 1000
_MOST_NEIGHBOURS = 32


def movement_of(config: Config) -> Movement:
    return tuple((name, _in_ticks(getattr(config, name))) for name in MOVEMENT_TABLES)


def _in_ticks(table: Settings) -> tuple[tuple[str, Any], ...]:
    """A table's scalar settings in the rules' units. Routes assume that every move is enabled."""
    members = vars(type(table)).items()
    values = {name: getattr(table, name) for name, each in members if isinstance(each, derived)}
    for name, field in type(table).model_fields.items():
        check, value = field.metadata[0], getattr(table, name)
        if not check.lengths:
            values[name] = check.to_rules(value) if check.to_rules else value
    return tuple((values | {"enabled": True}).items())


class Leap(NamedTuple):
    kind: int
    take_off: Place
    landing: Place

    @property
    def cost(self) -> int:
        """The cost in tiles of walking. Powers cost more, so routes use them only where needed."""
        (x, y), (to_x, to_y) = self.take_off, self.landing
        return _COSTS[self.kind] + abs(to_x - x) + abs(to_y - y) // 2


class LeapTester:
    """Tries leaps by running the movement rules on plain objects, which needs no compiling."""

    def __init__(self, drawn: TextMap, movement: Movement, *, doors_open: bool) -> None:
        self.grid = plain_grid(drawn, doors_open=doors_open)
        self._params: Any = SimpleNamespace(
            **{name: SimpleNamespace(**dict(table)) for name, table in movement}
        )
        self._height = self._params.jump.speed**2 / (2 * self._params.jump.gravity)
        self.rise = int(self._height - 0.15)
        """The whole tiles that a jump gains."""
        self._tried: dict[Leap, bool] = {}
        self._landings: dict[Leap, list[Place | None]] = {}
        self.platforms: list[list[Place]] = []
        for x, y in footholds_of(drawn):
            if not self._has(x, y, SOLID):
                if not self.platforms or self.platforms[-1][-1] != (x - 1, y):
                    self.platforms.append([])
                self.platforms[-1].append((x, y))
        self.footholds = {each for platform in self.platforms for each in platform}
        self.leaps_to: dict[Place, list[Leap]] = {}
        for leap in self._candidates():
            self.leaps_to.setdefault(leap.landing, []).append(leap)

    def can_make(self, leap: Leap) -> bool:
        """Whether a leap lands. After `_MOST_TRIES` tests, any further candidate is assumed to."""
        if leap not in self._tried and len(self._tried) < _MOST_TRIES:
            self._tried[leap] = all(self._lands(leap, offset) for offset in _OFF_CENTRE)
        return self._tried.get(leap, True)

    def landings(self, leap: Leap) -> list[Place | None]:
        """Where tries of a leap really end. None is a fall, or a leap beyond `_MOST_TRIES`."""
        if leap not in self._landings and len(self._landings) < _MOST_TRIES:
            self._landings[leap] = [self._landing(leap, offset) for offset in _CLEAR_OF_WALLS]
        return self._landings.get(leap, [None])

    def every_leap_to(self, landing: Place) -> Iterator[Leap]:
        """The leaps to `landing` from every foothold in range, not only the usual ones."""
        for platform in self.platforms:
            for x, y in () if landing in platform else platform:
                kinds = self._kinds_for(abs(landing[0] - x), y - landing[1])
                yield from (Leap(kind, (x, y), landing) for kind in kinds)

    def is_open(self, x: int, y: int) -> bool:
        return not self._has(x, y, SOLID | HURTS)

    def _has(self, x: int, y: int, flags: int) -> bool:
        return has(self.grid, cell_of(self.grid, x, y), flags)

    def _candidates(self) -> Iterator[Leap]:
        """The leaps worth trying: from a platform's ends, and from below or above the other's."""
        for source, target in _near_pairs(self.platforms):
            (left, y), (right, _) = source[0], source[-1]
            (to_left, to_y), (to_right, _) = target[0], target[-1]
            columns = {
                min(max(x, left), right) for x in (to_left - 1, to_left, to_right, to_right + 1)
            }
            for x in sorted(columns):
                beyond = {x, x - (x == left), x + (x == right)} if to_y > y else {x}
                for to_x in sorted({min(max(each, to_left), to_right) for each in beyond}):
                    kinds = self._kinds_for(abs(to_x - x), y - to_y)
                    yield from (Leap(kind, (x, y), (to_x, to_y)) for kind in kinds)

    def _kinds_for(self, across: int, up: int) -> Iterator[int]:
        """The kinds of leap that could cover this distance in open air."""
        dashed = self._params.dash.speed * self._params.dash.duration
        if up < 0 and across <= self._reach(-up, jumps=False) + 1:
            yield DROP
        if up <= self._height and across <= self._reach(self._height - up):
            yield JUMP
        elif up <= self._height and across <= self._reach(self._height - up) + dashed:
            yield DASH_LEAP
        if self._height < up <= self._height + self.rise and across <= 3:
            yield BLOCK_LEAP

    def _reach(self, fall: float, *, jumps: bool = True) -> float:
        jump = self._params.jump
        ticks = math.sqrt(2 * fall / jump.fall_gravity) + jumps * jump.speed / jump.gravity
        reach: float = ticks * self._params.run.speed
        return reach

    def _lands(self, leap: Leap, offset: float) -> bool:
        """Whether he ends beside the landing, on its platform and not across a gap from it."""
        end, (x, y) = self._landing(leap, offset), leap.landing
        is_near = end in ((x - 1, y), (x, y), (x + 1, y))
        return is_near and any(leap.landing in each and end in each for each in self.platforms)

    def _landing(self, leap: Leap, offset: float) -> Place | None:
        kind, (x, y), (to_x, to_y) = leap
        if kind == BLOCK_LEAP:  # it is a jump from the block that he makes at the top of another
            is_roofed = not all(self.is_open(x, y - up) for up in range(self.rise + 1))
            if is_roofed or self._has(x, y - self.rise + 1, ~AIR):
                return None
            kind, y = JUMP, y - self.rise
        player: Any = SimpleNamespace(**dict.fromkeys(get_type_hints(Motion), 0))
        player.x, player.y, player.grounded, player.mana = x + 0.5 + offset, y + 1.0, True, 1.0
        player.footing = start = cell_of(self.grid, x, y)
        for tick in range(_LONGEST_TICKS):
            if tick % _HOLD_TICKS == 0:
                is_ready = kind != DASH_LEAP or can_dash(player, self._params)
                aims = x + 0.5 - player.x, to_x + 0.5 - player.x, to_y + 1.0 - player.y
                holds_jump = player.buttons & JUMP_BUTTON != 0
                state = player.vx, player.vy, player.grounded, holds_jump, is_ready
                move_x, move_y, buttons = pilot(Situation(kind, True, *aims, *state))
                command = quantise(move_x, move_y, 0.0, 0.0, buttons)
            done = move(player, command, self.grid, self._params)
            is_stalled = player.grounded and tick > _LONGEST_TICKS // 10
            if is_in_hazard(player, self.grid) or player.y > max(y, to_y) + 1.5:
                return None
            if done & LANDED or player.footing != start or is_stalled:
                x_end, y_end = centre_of(self.grid, player.footing)
                return int(x_end), int(y_end)
        return None


def _near_pairs(platforms: list[list[Place]]) -> Iterator[tuple[list[Place], list[Place]]]:
    """Each platform paired with each of its nearest neighbours, in both orders."""
    left, right, y = np.array([(each[0][0], each[-1][0], each[0][1]) for each in platforms]).T
    gap = np.maximum(0, np.maximum(left - right[:, None], left[:, None] - right))
    nearest = np.argsort(gap + abs(y - y[:, None]), axis=1, kind="stable")
    is_near = np.zeros(gap.shape, np.bool_)
    np.put_along_axis(is_near, nearest[:, 1 : _MOST_NEIGHBOURS + 1], True, axis=1)
    for source, target in np.argwhere((is_near | is_near.T) & (gap <= MAX_SIDE // 4)).tolist():
        yield platforms[source], platforms[target]
