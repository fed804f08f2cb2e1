"""Many worlds as a Gymnasium vector environment, with one compiled call per step."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from suave_env.engine.config.values import is_list
from suave_env.engine.errors import shown, unknown
from suave_env.envs import infos
from suave_env.envs.arguments import (
    Interface,
    as_array,
    checked_count,
    checked_options,
    checked_seed,
    checked_switch,
    refuse_arguments,
)
from suave_env.envs.events import GameEvent, count_events, event_names
from suave_env.envs.rendering import Rendering, metadata_for
from suave_env.envs.snapshots import Snapshot
from suave_env.envs.specs import JsonSpec
from suave_env.envs.tasks import Task
from suave_env.envs.worlds import NO_STEP_LIMIT, Indices, Outputs, Worlds
from suave_env.registry import load_game

MAX_WORLDS = 100_000
MAX_THREADS = 1024

Observations = NDArray[Any]
T = TypeVar("T")


class GameBatch(JsonSpec, VectorEnv[Observations, Any, NDArray[Any]]):
    """Many worlds of one game as a Gymnasium vector environment. `gym.make_vec` returns it.

    One compiled call steps them all. World i of a batch seeded s plays exactly as a single
    environment seeded s + i.

    ```py
    envs = gym.make_vec("Suave-v0", num_envs=1024, level="all")
    observations, info = envs.reset(seed=0)
    ```

    Args:
        game: The game. `gym.make_vec` fills this in from the id.
        num_envs: How many worlds, up to 100,000.
        level: As for `gym.make`. Each world draws its own from a list or "all".
        config: As for `gym.make`.
        action_type: As for `gym.make`.
        obs_type: As for `gym.make`.
        frame_skip: As for `gym.make`.
        skill: As for `gym.make`.
        render_mode: "human" shows the first world in a window. With "rgb_array", `render` returns a
            frame of each.
        num_threads: The most threads to step with. Each needs 1,000 worlds, or 400 with pixels. It
            never changes a result.
        autoreset_mode: When an ended world is reset: "NextStep", "SameStep" or "Disabled", or
            Gymnasium's `AutoresetMode`.
        max_episode_steps: The number of steps after which an episode is truncated.
        uniform_info: Whether every step's `info` has the keys of an episode's last step. This makes
            a batch many times slower.

    Attributes:
        observation_names (tuple[str, ...]): The name of each entry of one world's observation. It
            is empty for pixels.
    """

    _uniform_info = False

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        level: Any = 1,
        config: Any = None,
        action_type: str = "multi_discrete",
        obs_type: str = "state",
        frame_skip: int = 4,
        skill: Any = None,
        render_mode: str | None = None,
        num_threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        uniform_info: bool = False,
        **unexpected: Any,
    ) -> None:
        refuse_arguments(
            unexpected,
            "num_envs",
            "num_threads",
            "autoreset_mode",
            "max_episode_steps",
            "uniform_info",
        )
        self._uniform_info = checked_switch("uniform_info", uniform_info)
        interface = Interface(action_type, obs_type, frame_skip, render_mode)
        self.num_envs = checked_count("num_envs", num_envs, MAX_WORLDS)
        self._mode = _checked_mode(autoreset_mode)
        max_steps = NO_STEP_LIMIT if max_episode_steps is None else max_episode_steps
        rules = load_game(game)
        self._worlds = Worlds(
            rules,
            interface,
            [Task(rules, level, config, skill, game)] * self.num_envs,
            checked_count("max_episode_steps", max_steps, NO_STEP_LIMIT),
            checked_count("num_threads", num_threads, MAX_THREADS),
        )
        self._rendering = Rendering(self._worlds) if render_mode else None
        self._ended = np.zeros(self.num_envs, np.bool_)
        self.metadata = metadata_for(interface) | {"autoreset_mode": self._mode}
        self.render_mode = render_mode
        self.single_action_space = self._worlds.actions.space()
        self.single_observation_space = self._worlds.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.observation_names = self._worlds.observation_names

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, dict[str, Any]]:
        """Start an episode in every world, and return `(observations, info)`.

        Args:
            seed: One number, from which world i gets `seed + i`, or a list with a seed for each.
            options: `level`, `scene` and `carry`, as for a single environment. `reset_mask`, an
                array of booleans, resets only some of the worlds.
        """
        worlds, options = self._worlds, checked_options(options, self._worlds.game, "reset_mask")
        seeds, mask = self._checked_seeds(seed), self._checked_mask(options.get("reset_mask"))
        if not (mask | worlds.started).all():
            raise ResetNeeded("the first reset() must reset every world")
        indices = worlds.everyone[mask]
        with worlds.guard:
            worlds.reset(indices, [seeds[i] for i in indices], options)
            super().reset(seed=seeds[0])
            self._ended[indices] = False
            out = worlds.outputs()
            worlds.look(worlds.everyone, out)
            self._show()
            info = infos.from_records(out.reports["info"], mask)
            return out.observations, self._made_uniform(info, mask) if self._uniform_info else info

    def step(
        self, actions: Any
    ) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Step every world, and return `(observations, rewards, terminated, truncated, info)`.

        `info` has an array for each key, and under `_key` a mask of the worlds that have that key.

        Args:
            actions: One action for each world.

        Raises:
            ValueError: An action has NaN, a wrong shape or an index out of range. Every world is
                left as it was.
        """
        with self._worlds.guard:
            out = self._advance(actions)
            reports = out.reports
            rewards, terminated = reports["reward"].copy(), reports["terminated"].copy()
            truncated = reports["truncated"].copy()
            (ended,) = self._ended.nonzero()
            extra: dict[str, Any] = {}
            if len(ended):
                extra = self._endings(ended)
                if self._mode is AutoresetMode.SAME_STEP:
                    extra = self._final_info(out, ended, extra)
                    self._restart(ended, out)
            self._show()
            info = infos.from_records(reports["info"]) | extra
            if self._uniform_info:
                info = self._made_uniform(info, self._worlds.started)
        return out.observations, rewards, terminated, truncated, info

    @property
    def autoreset_mode(self) -> AutoresetMode:
        """When an ended world is reset. It is also in `metadata`."""
        return self._mode

    def render(self) -> Any:
        """Return a tuple with a picture of each world, if `render_mode` is "rgb_array"."""
        if self._rendering is None:
            gymnasium.logger.warn('render() needs render_mode="human" or "rgb_array" in make_vec()')
            return None
        self._check_started()
        return self._of_each(self._rendering.frame)

    def close_extras(self, **kwargs: Any) -> None:
        """Stop the threads and close the window. Gymnasium's `close` calls this."""
        self._worlds.threads.close()
        if self._rendering is not None:
            self._rendering.close()

    def set_task(self, **changes: Any) -> None:
        """Change what is played, from each world's next reset on, as a curriculum does.

        Args:
            **changes: Any of `level`, `skill` and `config`, as `gym.make_vec` takes them.
        """
        with self._worlds.guard.waiting():
            self._worlds.set_task(self._worlds.everyone, changes)

    def clone_state(self) -> tuple[Snapshot, ...]:
        """Return an exact, picklable snapshot of each world, for `restore_state`."""
        self._check_started()
        return self._of_each(self._worlds.snapshot)

    def restore_state(self, state: Sequence[Snapshot]) -> None:
        """Put the worlds back to snapshots from `clone_state`. Give one for each world."""
        if not is_list(state) or len(state) != self.num_envs:
            raise ValueError(f"a batch needs one state for each of its {self.num_envs} worlds")
        with self._worlds.guard:
            self._worlds.restore(range(self.num_envs), state)
            self._ended = ~self._worlds.slots["running"]

    def describe(self) -> tuple[dict[str, Any], ...]:
        """Return each world as JSON-ready data, in the form that `reset`'s `scene` option takes."""
        self._check_started()
        return self._of_each(lambda i: self._worlds.world_view(i).describe())

    @property
    def events(self) -> tuple[list[GameEvent], ...]:
        """The last step's events, as a list for each world. `event_counts` is much faster."""
        return self._of_each(lambda i: self._worlds.world_view(i).events())

    @property
    def event_counts(self) -> NDArray[np.int64]:
        """The last step's events, counted: a row for each world, a column for each kind."""
        with self._worlds.guard.waiting():
            return count_events(self._worlds.game, self._worlds.slots)

    @property
    def event_names(self) -> tuple[str, ...]:
        """The kinds of event that the game has, in the order of the columns of `event_counts`."""
        return event_names(self._worlds.game)

    def _of_each(self, read: Callable[[int], T]) -> tuple[T, ...]:
        with self._worlds.guard.waiting():
            return tuple(map(read, range(self.num_envs)))

    def _advance(self, actions: Any) -> Outputs:
        """Step the running worlds, and start those that ended in the step before."""
        self._check_started()
        worlds, (waiting,) = self._worlds, self._ended.nonzero()
        if len(waiting) and self._mode is AutoresetMode.DISABLED:
            raise ResetNeeded(f"world {waiting[0]} has ended: reset it with a reset_mask")
        commands, out = worlds.actions.decode_batch(actions, self.num_envs), worlds.outputs()
        worlds.step(worlds.everyone, commands, out)
        if len(waiting):
            self._restart(waiting, out)
        self._ended = out.reports["terminated"] | out.reports["truncated"]
        return out

    def _restart(self, indices: Indices, out: Outputs) -> None:
        self._worlds.next_episode(indices)
        self._worlds.look(indices, out)
        self._ended[indices] = False

    def _endings(self, indices: Indices) -> dict[str, Any]:
        endings = [self._worlds.ending(i, uniform=self._uniform_info) for i in indices.tolist()]
        return infos.from_dicts(endings, indices, self.num_envs)

    def _made_uniform(self, info: dict[str, Any], mask: NDArray[np.bool_]) -> dict[str, Any]:
        """`info` with the keys of a last step, and in same-step mode those of a reset."""
        own = self._endings(self._worlds.everyone)
        if self._mode is AutoresetMode.SAME_STEP and "final_info" not in info:
            nobody = np.zeros(self.num_envs, np.bool_)
            info |= {"final_info": infos.masked(info | own, nobody), "_final_info": nobody}
            info |= {"final_obs": np.full(self.num_envs, None), "_final_obs": nobody.copy()}
        return info | infos.masked(own, mask)

    def _final_info(self, out: Outputs, ended: Indices, endings: dict[str, Any]) -> dict[str, Any]:
        last_seen = [{"final_obs": out.observations[i].copy()} for i in ended]
        return infos.from_dicts(last_seen, ended, self.num_envs) | {
            "final_info": infos.from_records(out.reports["info"], self._ended) | endings,
            "_final_info": self._ended.copy(),
        }

    def _show(self) -> None:
        if self._rendering is not None:
            self._rendering.follow()

    def _check_started(self) -> None:
        if not self._worlds.started[0]:
            raise ResetNeeded("there are no worlds yet: call reset() first")

    def _checked_seeds(self, seed: Any) -> list[int | None]:
        if as_array(seed).ndim == 0:
            first = checked_seed(seed)
            return [None if first is None else first + i for i in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"a list of seeds needs {self.num_envs} entries, not {len(seed)}")
        return [checked_seed(each) for each in seed]

    def _checked_mask(self, given: Any) -> NDArray[np.bool_]:
        mask = np.ones(self.num_envs, np.bool_) if given is None else as_array(given)
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {shown(given)}")
        return mask


def _checked_mode(given: object) -> AutoresetMode:
    spelling = str(getattr(given, "value", given)).replace("_", "").lower()
    for mode in AutoresetMode:
        if mode.value.lower() == spelling:
            return mode
    raise ValueError(unknown("autoreset_mode", given, (mode.value for mode in AutoresetMode)))
