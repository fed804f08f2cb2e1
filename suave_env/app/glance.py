"""What every picture reads of one moment of the world."""

from typing import Any

from suave_env.app.drawing.thawing import thawed
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView


class Glance:
    """A game's subclass gives the records their types, and adds what its own drawing reads."""

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        self.world: Any = world_view.world
        self.params: Any = world_view.params
        self.config: Any = world_view.stage.config
        self.hero: Any = thawed(self.world.hero)
        self.level, self.tick, self.outcome = (
            world_view.stage.level,
            world_view.tick,
            world_view.outcome,
        )
        self.running = self.outcome is Outcome.RUNNING
        self.lag = lag if self.running else 0.0
        """The share of a tick by which whatever moves is drawn behind."""
