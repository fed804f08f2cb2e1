"""What an agent is, and what it needs from an environment."""

import fnmatch
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.config.sections import Section
from suave_env.engine.errors import GameError, shown, unknown
from suave_env.engine.ids import plain_name
from suave_env.engine.user_code import located
from suave_env.envs.worlds import Outputs, Worlds
from suave_env.learning.whole_episodes import Decider
from suave_env.registry import find


class Agent(Protocol):
    """Anything with Stable-Baselines3's `predict`, for one observation or a batch."""

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
    ) -> tuple[Any, Any]:
        """Choose an action, and return `(action, state)`.

        Args:
            observation: One observation, or a batch of them. A batch gets an action for each.
            state: For an agent with memory, the `state` that the previous call returned.
            episode_start: For an agent with memory, which of the episodes have just started.
            deterministic: Whether a policy takes its best action, or samples one.
        """


class BatchAgent(ABC):
    """An agent without memory, written for batches."""

    def __init__(self, worlds: Worlds) -> None:
        self._seen, self.fit = worlds.observation_space().shape or (), Fit.of(worlds)

    @abstractmethod
    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]: ...

    @abstractmethod
    def decider(self, worlds: Worlds, out: Outputs) -> Decider | None:
        """Its deterministic choices as a compiled loop, if they can be made in one."""

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
    ) -> tuple[NDArray[Any], Any]:
        try:
            rows = np.array(observation, np.float32, order="C")
        except (TypeError, ValueError):
            raise ValueError(f"an observation must be an array, not {shown(observation)}") from None
        is_batch = rows.shape[1:] == self._seen
        if not is_batch and rows.shape != self._seen:
            wanted = f"{self._seen}, with one more axis in front for a batch"
            raise ValueError(f"an observation must have the shape {wanted}, not {rows.shape}")
        if not np.isfinite(rows).all():
            raise ValueError("an observation must not hold NaN or infinity")
        actions = self._act(rows.reshape(-1, math.prod(self._seen)), deterministic)
        return (actions if is_batch else actions[0]), state


def ask(agent: Agent, name: str, observation: Any, state: Any, starting: Any) -> tuple[Any, Any]:
    """An agent's best action and its next state. A fault in it becomes a `ValueError`."""
    try:
        answer = agent.predict(observation, state=state, episode_start=starting, deterministic=True)
    except Exception as error:
        raise ValueError(f"{name}: predict raised {located(error)}") from error
    if not isinstance(answer, tuple) or len(answer) != 2:
        raise ValueError(f"{name}: predict must return the pair (actions, state)")
    return answer


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """If an action is refused, name the agent that chose it."""
    try:
        yield
    except GameError:
        raise
    except ValueError as error:
        raise ValueError(f"{name} returned a bad action: {error}") from None


class Fit(Section):
    """The environment that a policy was trained on, as it is stored with the policy."""

    env_id: str
    action_type: str
    obs_type: str
    frame_skip: int
    observation_names: tuple[str, ...]

    @classmethod
    def of(cls, worlds: Worlds) -> "Fit":
        return cls(
            env_id=find(worlds.level_table.stages[0].config.game).env_id,
            action_type=worlds.interface.action_type,
            obs_type=worlds.interface.obs_type,
            frame_skip=worlds.interface.frame_skip,
            observation_names=worlds.observation_names,
        )

    @property
    def arguments(self) -> dict[str, Any]:
        """For `gym.make`."""
        return self.model_dump(include={"action_type", "obs_type", "frame_skip"})

    def check(self, name: str, worlds: Worlds) -> None:
        """Raise `ValueError` unless the policy called `name` can drive these worlds."""
        given = Fit.of(worlds)
        if plain_name(self.env_id) != plain_name(given.env_id):
            raise ValueError(f"{name} was trained on {self.env_id}, and cannot play {given.env_id}")
        for key, needed in self.arguments.items():
            if needed != given.arguments[key]:
                raise ValueError(
                    f"{name} needs an environment made with {key}={needed!r}, "
                    f"not {given.arguments[key]!r}"
                )
        if self.observation_names != given.observation_names:
            raise ValueError(f"{name} was trained on other observations than {given.env_id} gives")


def worlds_of(env: Any) -> Worlds:
    """The worlds behind a single or batched environment, whatever wraps it."""
    inner = getattr(env, "unwrapped", env)
    try:
        worlds = inner._worlds if hasattr(inner, "_worlds") else inner.get_attr("_worlds")[0]
    except AttributeError:
        worlds = None
    if not isinstance(worlds, Worlds):
        raise ValueError(f"{shown(env)} is not an environment of one of these games")
    return worlds


def matching_entries(patterns: Iterable[str], worlds: Worlds) -> list[int]:
    """The indices of the observation's entries that match names such as `way.*`."""
    names, found = worlds.observation_names, set()
    for pattern in patterns:
        if not names:
            raise ValueError("only entries of the state observation can be hidden, not pixels")
        if not (matches := fnmatch.filter(names, str(pattern).strip().lower())):
            groups = dict.fromkeys(re.sub(r"\..*", ".*", name) for name in names)
            raise ValueError(unknown("entry of the observation", pattern, groups))
        found.update(matches)
    return [index for index, name in enumerate(names) if name in found]
