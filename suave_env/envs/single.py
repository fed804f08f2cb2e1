"""One world as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from suave_env.envs.arguments import (
    Interface,
    checked_options,
    checked_seed,
    checked_switch,
    refuse_arguments,
)
from suave_env.envs.events import GameEvent
from suave_env.envs.rendering import Rendering, metadata_for
from suave_env.envs.snapshots import Snapshot
from suave_env.envs.specs import JsonSpec
from suave_env.envs.tasks import Task
from suave_env.envs.world_view import WorldView
from suave_env.envs.worlds import Worlds
from suave_env.registry import load_game

Observation = NDArray[Any]


class GameEnv(JsonSpec, gymnasium.Env[Observation, Any]):
    """What `gym.make` returns for every game. `docs/environment.md` describes it in full."""

    metadata = metadata_for(Interface())
    _uniform_info = False

    def __init__(
        self,
        game: str,
        *,
        level: Any = 1,
        config: Any = None,
        action_type: str = "multi_discrete",
        obs_type: str = "state",
        frame_skip: int = 4,
        skill: Any = None,
        render_mode: str | None = None,
        uniform_info: bool = False,
        **unexpected: Any,
    ) -> None:
        refuse_arguments(unexpected, "uniform_info", "max_episode_steps")
        self._uniform_info = checked_switch("uniform_info", uniform_info)
        interface = Interface(action_type, obs_type, frame_skip, render_mode)
        rules = load_game(game)
        self._worlds = Worlds(rules, interface, [Task(rules, level, config, skill, game)])
        self._rendering = Rendering(self._worlds) if render_mode else None
        self._running = False
        self._make_buffers()
        self.metadata = metadata_for(interface)
        self.render_mode = render_mode
        self.action_space = self._worlds.actions.space()
        self.observation_space = self._worlds.observation_space()
        self.observation_names = self._worlds.observation_names

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. The options `level`, `scene` and `carry` hold for this one alone."""
        seed, worlds = checked_seed(seed), self._worlds
        with worlds.guard:
            worlds.reset(worlds.everyone, [seed], checked_options(options, worlds.game))
            super().reset(seed=seed)
            worlds.look(worlds.everyone, self._out)
            observation, _, _, _, info = self._results()
        return observation, info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._running:
            state = "has ended" if self._worlds.started[0] else "has not started"
            raise ResetNeeded(f"the episode {state}: call reset() before step()")
        worlds = self._worlds
        lock = worlds.guard.lock
        if not lock.acquire(False):  # as `with worlds.guard`, which would cost 5% of a step
            worlds.guard.contend()
        try:
            self._command[0] = worlds.actions.decode_one(action)
            worlds.run_here(worlds.everyone, self._command, self._out, worlds.interface.frame_skip)
            return self._results()
        finally:
            lock.release()

    def render(self) -> Any:
        if self._rendering is None:
            gymnasium.logger.warn('render() needs render_mode="human" or "rgb_array" in make()')
            return None
        self._check_started()
        with self._worlds.guard.waiting():
            return self._rendering.frame(0)

    def close(self) -> None:
        if self._rendering is not None:
            self._rendering.close()

    def set_task(self, **changes: Any) -> None:
        """Change any of `level`, `skill` and `config`, from the next reset on."""
        with self._worlds.guard.waiting():
            self._worlds.set_task(self._worlds.everyone, changes)

    def clone_state(self) -> Snapshot:
        """An exact, picklable snapshot, random streams included. It is not a stored format."""
        self._check_started()
        with self._worlds.guard.waiting():
            return self._worlds.snapshot(0)

    def restore_state(self, state: Snapshot) -> None:
        with self._worlds.guard:
            self._worlds.restore([0], [state])
            self._running = bool(self._worlds.slots[0]["running"])

    def describe(self) -> dict[str, Any]:
        """The world as JSON-ready data, in the form that the `scene` option takes."""
        with self._worlds.guard.waiting():
            return world_view_of(self).describe()

    @property
    def events(self) -> list[GameEvent]:
        """What happened in the last step."""
        with self._worlds.guard.waiting():
            return self._worlds.world_view(0).events()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_out", "_row")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_buffers()

    def _make_buffers(self) -> None:
        self._command = np.zeros(1, np.int64)
        self._out = self._worlds.outputs()
        self._row = self._out.observations[0]
        self._info_keys: tuple[str, ...] = self._out.reports.dtype["info"].names or ()

    def _results(self) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reward, terminated, truncated, values = self._out.reports.item()
        info = dict(zip(self._info_keys, values))  # noqa: B905  (`strict` costs 5% of a step)
        self._running = not terminated
        if terminated or self._uniform_info:
            info |= self._worlds.ending(0, uniform=self._uniform_info)
        if self._rendering is not None:
            self._rendering.follow()
        return self._row.copy(), reward, terminated, truncated, info

    def _check_started(self) -> None:
        if not self._worlds.started[0]:
            raise ResetNeeded("there is no world yet: call reset() first")


def world_view_of(env: GameEnv) -> WorldView:
    """The environment's live world, for the package's own views and recorders."""
    env._check_started()
    return env._worlds.world_view(0)
