"""Strategies that never react to a threat: a pattern of moves, a simple aim, a rhythm of buttons.

Where one heads for the goal or aims at it, it takes the direction from the game's `masher`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.clock import to_seconds
from suave_env.engine.commands import COMPASS, FULL_TILT, Command, pack, quantise_aim
from suave_env.engine.errors import shown
from suave_env.engine.game import Game
from suave_env.engine.records import dtype_of
from suave_env.envs.arguments import Interface
from suave_env.envs.worlds import Outputs, Worlds
from suave_env.learning.bots import press_nothing
from suave_env.learning.protocol import BatchAgent
from suave_env.learning.whole_episodes import Decider

PREFIX = "mindless "
ARGUMENTS = {"action_type": "continuous"}
"""Since a person can hold any buttons at once."""

MOVES = STAND, RUSH, CIRCLE, SHUTTLE, WALK = "stand", "rush", "circle", "shuttle", "walk"
AIMS = AT_TARGET, AHEAD, SPINNING, FIXED = "target", "ahead", "spinning", "fixed"
NEVER, HELD = (0, 1), (1, 1)
"""A rhythm is (steps down, steps in all)."""

_NAME = re.compile(
    rf"{PREFIX}({'|'.join(MOVES)}) ([0-7]) (-?[1-9]\d?\d?) ({'|'.join(AIMS)})"
    r"((?: \d\d?\d?/[1-9]\d?\d?)*)"
)
_ACROSS, _DOWN = {1: "right", -1: "left"}, {1: "down", -1: "up"}
_STICKS = FULL_TILT * np.array(COMPASS)
_AS_MASHER, _AS_MOVE = FULL_TILT + 1, FULL_TILT + 2  # in place of a stick's x


@dataclass(frozen=True)
class Strategy:
    move: str
    direction: int
    """In which it sets off, or aims. Each is an index of `COMPASS`."""
    leg: int
    """The steps between two turns. Below 0, a circle goes anticlockwise."""
    aim: str
    rhythms: tuple[tuple[int, int], ...]
    """Of each button."""

    @property
    def name(self) -> str:
        """What `load_agent` calls it."""
        rhythms = (f"{down}/{steps}" for down, steps in self.rhythms)
        return PREFIX + " ".join(
            [self.move, str(self.direction), str(self.leg), self.aim, *rhythms]
        )

    @classmethod
    def named(cls, name: str, game: Game) -> Self:
        if not (parts := _NAME.fullmatch(name)) or parts[5].count("/") != len(
            game.controls.buttons
        ):
            raise ValueError(f"{shown(name)} is no mindless strategy of {game.name}")
        rhythms = ((int(down), int(steps)) for down, steps in re.findall(r"(\d+)/(\d+)", parts[5]))
        return cls(parts[1], int(parts[2]), int(parts[3]), parts[4], tuple(rhythms))

    def with_rhythm(self, button: int, rhythm: tuple[int, int]) -> Self:
        return replace(self, rhythms=(*self.rhythms[:button], rhythm, *self.rhythms[button + 1 :]))

    def described(self, game: Game) -> str:
        """Such as "walk straight at the goal, and hold jab"."""
        controls, (x, y) = game.controls, COMPASS[self.direction]
        way = " and ".join(filter(None, [_DOWN.get(y), _ACROSS.get(x)]))
        moves = {
            STAND: "stand still",
            RUSH: "walk straight at the goal or the nearest enemy",
            CIRCLE: f"walk in a circle every {_seconds(len(COMPASS) * abs(self.leg))}",
            SHUTTLE: f"walk {way} and back, turning every {_seconds(abs(self.leg))}",
            WALK: f"keep walking {way}",
        }
        aims = {AT_TARGET: "aim at the target", SPINNING: "spin the aim", FIXED: f"aim {way}"}
        said = [moves[self.move]] * controls.moves + [aims.get(self.aim, "")] * controls.aims
        for rhythm in sorted(set(self.rhythms) - {NEVER}):
            own = (
                b for b, its in zip(controls.buttons, self.rhythms, strict=True) if its == rhythm
            )
            buttons, (down, steps) = " + ".join(own), rhythm
            length = f" for {_seconds(down)}" if down > 1 else ""
            tap = f"press {buttons}{length} every {_seconds(steps)}"
            said.append(f"hold {buttons}" if down >= steps else tap)
        *first, last = filter(None, said + ["press nothing"] * (set(self.rhythms) <= {NEVER}))
        return f"{', '.join(first)}, and {last}" if first else last

    def tables(self) -> tuple[NDArray[np.int64], ...]:
        """The move at each step of its pattern, the aim likewise, and the rhythms."""
        turns = np.sign(self.leg) * np.arange(len(COMPASS))
        legs = {
            CIRCLE: turns,
            SHUTTLE: turns[::4],
            WALK: turns[:1],
            SPINNING: turns,
            FIXED: turns[:1],
        }
        special = {STAND: 0, RUSH: _AS_MASHER, AT_TARGET: _AS_MASHER, AHEAD: _AS_MOVE}

        def sticks(kind: str, steps: int) -> NDArray[np.int64]:
            if kind in special:
                return np.array([[special[kind], 0]], np.int64)
            return np.repeat(_STICKS[(self.direction + legs[kind]) % len(COMPASS)], steps, axis=0)

        rhythms = np.array(self.rhythms, np.int64).reshape(-1, 2)
        return sticks(self.move, abs(self.leg)), sticks(self.aim, 1), rhythms


def is_named(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def _seconds(steps: int) -> str:
    return f"{to_seconds(steps * Interface().frame_skip):.2g} s"


class MindlessBot(BatchAgent):
    """Its `state` counts each world's steps."""

    def __init__(self, strategy: Strategy, worlds: Worlds) -> None:
        super().__init__(worlds)
        if (worlds.interface.action_type, worlds.interface.obs_type) != ("continuous", "state"):
            raise ValueError("a mindless strategy needs continuous actions and obs_type='state'")
        self._tables, self._game, self._actions = strategy.tables(), worlds.game, worlds.actions
        self._steps: Any = 0

    def decider(self, worlds: Worlds, out: Outputs) -> Decider:
        return Decider(
            "mindless", _loop_of(self._game), (out.records, worlds.slots["steps"], *self._tables)
        )

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
    ) -> tuple[NDArray[Any], Any]:
        self._steps = np.where(
            False if episode_start is None else episode_start, 0, 0 if state is None else state
        )
        return super().predict(observation)[0], self._steps + 1

    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]:
        records = observations.reshape(-1).view(dtype_of(self._game.observation))
        commands, everyone = np.zeros(len(records), np.int64), np.arange(len(records))
        _loop_of(self._game)(everyone, commands, records, commands + self._steps, *self._tables)
        return self._actions.nearest(commands)


@cache
def _loop_of(game: Game) -> Callable[..., None]:
    masher = game.bots.get("masher", press_nothing)

    def mindless(
        indices: Any,
        commands: Any,
        observations: Any,
        steps: Any,
        moves: Any,
        aims: Any,
        rhythms: Any,
    ) -> None:
        for n in range(len(indices)):
            lead, step, buttons = masher(observations[indices[n]]), steps[indices[n]], 0
            x, y = moves[step % len(moves), 0], moves[step % len(moves), 1]
            aim_x, aim_y = aims[step % len(aims), 0], aims[step % len(aims), 1]
            if x == _AS_MASHER:
                x, y = lead.move_x, lead.move_y
            if aim_x == _AS_MASHER:
                aim_x, aim_y = lead.aim_x, lead.aim_y
            elif aim_x == _AS_MOVE:
                aim_x, aim_y = x, y
            for button in range(len(rhythms)):
                buttons |= int(step % rhythms[button, 1] < rhythms[button, 0]) << button
            aim_x, aim_y = quantise_aim(float(aim_x), float(aim_y))
            commands[indices[n]] = pack(Command(x, y, aim_x, aim_y, buttons))

    return game.compiled(mindless)
