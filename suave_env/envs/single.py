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
    """One game as a Gymnasium environment. `gym.make` returns it, for every game.

    If you have wrapped it, reach the methods that Gymnasium lacks through `env.unwrapped`.

    ```py
    env = gym.make("Suave-v0", level=4, skill="casual")
    observation, info = env.reset(seed=0)
    observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
    ```

    Args:
        game: The game. `gym.make` fills this in from the id.
        level: A level's number. With a list of numbers or "all", each reset draws one.
        config: A TOML path, a mapping of overrides, or a loaded config. With a list of these, each
            reset draws one.
        action_type: "multi_discrete", "discrete" or "continuous".
        obs_type: "state" for a `float32` vector from -1 to 1, or "pixels" for an 84 x 84 x 3
            `uint8` image.
        frame_skip: The ticks of 1/60 s in one step. The action is held, and rewards add up.
        skill: Adds human limits (reaction delay, lost inputs and aim error). A number from 0 to 1,
            a tier ("novice", "casual", "skilled" or "expert"), or `(low, high)` for each reset to
            draw from. None means no limits.
        render_mode: "human" for a window, or "rgb_array" for frames from `render`.
        uniform_info: Whether every step's `info` has the keys of an episode's last step.

    Attributes:
        observation_names (tuple[str, ...]): The name of each entry of the observation. It is empty
            for pixels.
    """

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
        """Start an episode, and return `(observation, info)`.

        Args:
            seed: Fixes this episode and those after it.
            options: For this episode alone: `level`, `scene` (an exact situation, in the form that
                `describe` returns) and `carry` (what the player brings from earlier levels).
        """
        seed, worlds = checked_seed(seed), self._worlds
        with worlds.guard:
            worlds.reset(worlds.everyone, [seed], checked_options(options, worlds.game))
            super().reset(seed=seed)
            worlds.look(worlds.everyone, self._out)
            observation, _, _, _, info = self._results()
        return observation, info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play `frame_skip` ticks, and return `(observation, reward, terminated, truncated, info)`.

        A win, a death and the level's time limit all set `terminated`. `info` has `level`, `hp`,
        `time_left`, `outcome`, the game's own keys, and a `reward_<term>` for each reward term. The
        last step adds `is_success`, `stats`, and after a win the game's `carry`, if it has one.

        Args:
            action: An element of `action_space`. Continuous values outside the box are clipped.

        Raises:
            ValueError: The action has NaN, a wrong shape or an index out of range. The world is
                left as it was.
            ResetNeeded: The episode has ended, or has not started.
        """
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
        """Return the picture as a 720 x 1280 x 3 array, if `render_mode` is "rgb_array"."""
        if self._rendering is None:
            gymnasium.logger.warn('render() needs render_mode="human" or "rgb_array" in make()')
            return None
        self._check_started()
        with self._worlds.guard.waiting():
            return self._rendering.frame(0)

    def close(self) -> None:
        """Close the window, if there is one."""
        if self._rendering is not None:
            self._rendering.close()

    def set_task(self, **changes: Any) -> None:
        """Change what is played from the next reset on, as a curriculum does.

        ```py
        env.unwrapped.set_task(level=[1, 2], skill=0.5)
        ```

        Args:
            **changes: Any of `level`, `skill` and `config`, as `gym.make` takes them.
        """
        with self._worlds.guard.waiting():
            self._worlds.set_task(self._worlds.everyone, changes)

    def clone_state(self) -> Snapshot:
        """Return an exact snapshot of the episode, random generators included, for `restore_state`.

        It can be pickled, but another release of this package may not be able to read it.
        """
        self._check_started()
        with self._worlds.guard.waiting():
            return self._worlds.snapshot(0)

    def restore_state(self, state: Snapshot) -> None:
        """Go back to a snapshot from `clone_state`. The same actions then give the same steps."""
        with self._worlds.guard:
            self._worlds.restore([0], [state])
            self._running = bool(self._worlds.slots[0]["running"])

    def describe(self) -> dict[str, Any]:
        """Return the world as JSON-ready data, in the form that `reset`'s `scene` option takes."""
        with self._worlds.guard.waiting():
            return world_view_of(self).describe()

    @property
    def events(self) -> list[GameEvent]:
        """What happened in the last step. Each event has `kind`, `tick`, `x`, `y` and `amount`."""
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
