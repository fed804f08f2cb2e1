"""Reading one world from Python: its state, and what happened in its last step."""

import hashlib
import struct
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from suave_env.engine.clock import to_seconds
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.envs.tasks import Stage


class GameEvent(NamedTuple):
    """Something that happened. `tick` counts from 1, and `amount` depends on `kind`."""

    kind: str
    tick: int
    x: float
    y: float
    amount: float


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
    def command(self) -> int:
        """The packed command that the rules last saw, after the human limits."""
        return int(self.slot["inputs"]["delivered"])

    def events(self) -> list[GameEvent]:
        world = self.world
        logged = world["events"][: world["event_count"]].tolist()
        return [GameEvent(self.game.events(kind).name.lower(), *rest) for kind, *rest in logged]

    def describe(self) -> dict[str, Any]:
        time_left = to_seconds(self.world["ticks_left"])
        return self.game.describe(self.world, self.stage.config) | {"time_left": time_left}

    def stats(self) -> dict[str, int | float]:
        return dict(self.game.stats(self.world, self.stage.config))

    def checksum(self) -> str:
        values = [float(value) + 0.0 for value in self.game.checksum_values(self.world)]  # no -0.0
        return hashlib.sha256(struct.pack(f"<{len(values)}d", *values)).hexdigest()[:8]
