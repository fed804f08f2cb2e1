"""Playing a run tick by tick, and keeping it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.actions import Commands
from suave_env.envs.first_start import env_at_once
from suave_env.envs.replays.replay import Replay
from suave_env.envs.single import world_view_of
from suave_env.envs.world_view import WorldView


class Recorder:
    """One episode of the registered environment, with `frame_skip=1`."""

    def __init__(
        self,
        config: GameConfig,
        level: int,
        seed: int,
        carry: Mapping[str, Any] | None = None,
        scene: Mapping[str, Any] | None = None,
        **arguments: Any,
    ) -> None:
        """`arguments` are `gym.make`'s. Actions are continuous unless they say otherwise.

        With `is_observed=False`, as for a person, `observation` need not be filled in.
        """
        arguments = {"action_type": "continuous"} | arguments | {"frame_skip": 1}
        self.env = env_at_once(config.game, level=level, config=config, **arguments)
        self.observation, _ = self.env.reset(seed=seed, options={"carry": carry, "scene": scene})
        self.world_view: WorldView = world_view_of(self.env)
        self.seed, self._carry, self._scene = seed, carry, scene
        self.finished = False
        self.carry_on: dict[str, Any] | None = None
        """What the player takes into the next level, once this one is won."""
        self._commands: list[int] = []
        self._checksums: list[str] = []

    @property
    def tick(self) -> int:
        return len(self._commands)

    @property
    def commands(self) -> Commands:
        """Those that the rules have seen so far, packed."""
        return np.array(self._commands, np.int64)

    def step(self, action: Any) -> None:
        self.observation, _, self.finished, _, info = self.env.step(action)
        self.carry_on = info.get("carry")
        self._commands.append(self.world_view.command)
        if self.tick % TICKS_PER_SECOND == 0:
            self._checksums.append(self.world_view.checksum())

    def idle(self) -> None:
        """One tick with nothing pressed. Its actions must be continuous."""
        self.step([0.0] * (4 + len(self.world_view.game.controls.buttons)))

    def replay(self, player: str, *, assisted: bool = False) -> Replay:
        """The run so far."""
        world_view = self.world_view
        last = [world_view.checksum()] if self.tick % TICKS_PER_SECOND else []
        return Replay(
            config=world_view.stage.whole_config,
            level=world_view.stage.level,
            seed=self.seed,
            carry=self._carry,
            player=player,
            assisted=assisted,
            outcome=world_view.outcome,
            stats=world_view.stats(),
            checksums=(*self._checksums, *last),
            _commands=self.commands,
            scene=self._scene,
        )
