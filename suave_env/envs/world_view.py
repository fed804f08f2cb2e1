"""Reading one world from Python: its state, and what happened in its last step."""

import hashlib
import struct
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from suave_env.engine.clock import to_seconds
from suave_env.engine.default_rules import rules_of
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.engine.records import dtype_of
from suave_env.engine.scenes import describe
from suave_env.engine.shapes import Shape, Shapes, as_tuples
from suave_env.engine.stats import values_in
from suave_env.envs.events import GameEvent, events_in
from suave_env.envs.tasks import Stage


@dataclass(frozen=True)
class WorldView:
    """A read-only look at a live world. It is good until the world's next step or reset."""

    game: Game
    stage: Stage
    slot: Any
    params: Any

    @cached_property
    def world(self) -> Any:
        return self.slot["world"]

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.world["outcome"])

    @property
    def tick(self) -> int:
        return int(self.world["tick"])

    @property
    def total_reward(self) -> float:
        return float(self.slot["total_reward"])

    @property
    def progress(self) -> float:
        """How far the episode has got, by the game's own measure."""
        return self.stats().get(self.game.progress, to_seconds(self.tick))

    @property
    def command(self) -> int:
        """The packed command that the rules last saw, after the human limits."""
        return int(self.slot["inputs"]["delivered"])

    def events(self) -> list[GameEvent]:
        return events_in(self.game, self.world)

    def describe(self) -> dict[str, Any]:
        game, config = self.game, self.stage.config
        return (
            game.describe(self.world, config)
            if game.describe
            else describe(self.world, game.scene or game.world, config)
        )

    @property
    def size(self) -> tuple[float, float]:
        """The map's width and height."""
        width, height = rules_of(self.game).size(self.world, self.params)
        return float(width), float(height)

    @property
    def player(self) -> tuple[int | None, float, float]:
        """The player's HP, if the game has any, and place, which is the centre if it has none."""
        names = self.world.dtype["player"].names if "player" in self.world.dtype.names else None
        own = {
            name: self.world["player"][name] for name in ("hp", "x", "y") if name in (names or ())
        }
        x, y = (own[axis] if axis in own else self.size[n] / 2 for n, axis in enumerate("xy"))
        return int(own["hp"]) if "hp" in own else None, float(x), float(y)

    def shapes(self) -> list[Shape]:
        shapes = np.zeros(1, dtype_of(Shapes))[0]
        rules_of(self.game).draw(self.world, self.params, shapes)
        return as_tuples(shapes)

    def stats(self) -> dict[str, int | float]:
        return self.game.stats(self.world, self.stage.config)

    def checksum(self) -> str:
        own = self.game.checksum_values
        covered = own(self.world) if own else values_in(self.world, self.game.world)
        values = [float(value) + 0.0 for value in covered]  # no -0.0
        return hashlib.sha256(struct.pack(f"<{len(values)}d", *values)).hexdigest()[:8]
