"""What a training run needs of an algorithm, and the native one in that form."""

import io
import json
from pathlib import Path
from typing import Annotated, Any, Protocol

import numpy as np
from pydantic import Field

from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import number, whole
from suave_env.engine.storage import parse_stored, write_atomically
from suave_env.envs.batch import GameBatch
from suave_env.envs.world_view import WorldView
from suave_env.envs.worlds import Indices, Worlds
from suave_env.learning.policies import Policy, arrays_in
from suave_env.learning.protocol import Fit, matching_entries, worlds_of
from suave_env.learning.training.curriculum import CurriculumPPO
from suave_env.learning.training.curves import Point
from suave_env.learning.training.plan import Plan
from suave_env.learning.training.ppo import PPO
from suave_env.learning.training.recipes import NATIVE_FINE_TUNING, WITH_CURRICULUM, Settings

FORMAT = 1

_Count = Annotated[int, whole(0, 10**15)]
_Positive = Annotated[int, whole(1, 10**15)]
_Real = Annotated[float, number(-1e30, 1e30)]
_Mean = _Real | None
_StoredPoint = tuple[_Count, _Real, _Positive, _Positive, _Count, _Real, _Mean, _Mean, _Mean]


class _About(Section):
    fit: Fit
    steps: _Count
    curve: Annotated[tuple[_StoredPoint, ...], Field(min_length=1, fail_fast=True)]

    @property
    def points(self) -> list[Point]:
        return [Point(*row) for row in self.curve]


class Watcher(Protocol):
    def note_episode(self, level: int, total_reward: float, progress: float) -> None:
        """One that ended in training."""

    def between_updates(self) -> None:
        """Also after the last."""


class Learner(Protocol):
    """It goes on from its checkpoint, if that exists."""

    worlds: Worlds
    curve: list[list[Any]]
    """The checkpoint carries the curve so far, so the two always agree."""

    @property
    def steps(self) -> int: ...

    @property
    def counted(self) -> Indices:
        """The worlds whose episodes belong in the learning curves."""

    def learn(self, total: int, seed: int, watcher: Watcher) -> None: ...

    def export(self, path: Path) -> None: ...

    def save(self) -> None: ...


class NativeLearner:
    def __init__(
        self, plan: Plan, checkpoint: Path, seed: int, start: Policy | None, threads: int
    ) -> None:
        kind, settings = (CurriculumPPO, WITH_CURRICULUM) if plan.curriculum else (PPO, Settings())
        settings, self._path = NATIVE_FINE_TUNING if start else settings, checkpoint
        arguments = plan.task() | (start.about.fit.arguments if start else {})
        self.worlds = worlds_of(GameBatch(plan.game_config().game, settings.worlds, **arguments))
        masked = matching_entries(plan.hide, self.worlds)
        self._ppo = kind(self.worlds, settings, seed, start, threads, masked)
        if isinstance(self._ppo, CurriculumPPO) and plan.generated_levels:
            self._ppo.add_generated_levels(plan.generated_levels, seed)
        self.curve: list[list[Any]] = []
        if self._path.exists():
            try:
                self._restore(arrays_in(self._path), plan.levels)
            except ValueError as error:
                raise ValueError(f"{self._path} cannot be opened: {error}") from None

    @property
    def steps(self) -> int:
        return self._ppo.steps

    @property
    def counted(self) -> Indices:
        return np.flatnonzero(self._ppo.counts)

    def learn(self, total: int, seed: int, watcher: Watcher) -> None:
        def note(end: WorldView) -> None:
            watcher.note_episode(end.stage.level, end.total_reward, end.progress)

        self._ppo.reset(seed)
        while self.steps < total:
            self._ppo.improve(self.steps / total, note)
            watcher.between_updates()

    def export(self, path: Path) -> None:
        self._ppo.policy().save(path)

    def save(self) -> None:
        fit = Fit.of(self.worlds).model_dump(mode="json")
        about = json.dumps({"format": FORMAT, "fit": fit, "steps": self.steps, "curve": self.curve})
        packed = io.BytesIO()
        np.savez(packed, *self._ppo.state, about=np.frombuffer(about.encode(), np.uint8))
        write_atomically(self._path, packed.getvalue())

    def _restore(self, arrays: dict[str, Any], levels: tuple[int, ...]) -> None:
        text = arrays.pop("about", np.zeros(0)).tobytes().decode(errors="replace")
        about = _About.checked(parse_stored(text, FORMAT))
        about.fit.check("it", self.worlds)
        if any(point.level not in levels or point.wins > point.episodes for point in about.points):
            raise ValueError("its learning curve is not that of this run")
        if [each.shape for each in arrays.values()] != [each.shape for each in self._ppo.state]:
            raise ValueError("it is for other actions than the game has now")
        if not all(each.dtype.kind in "fi" and np.isfinite(each).all() for each in arrays.values()):
            raise ValueError("it holds something other than finite numbers")
        for own, saved in zip(self._ppo.state, arrays.values(), strict=True):
            own[...] = saved
        self._ppo.steps, self.curve = about.steps, list(map(list, about.curve))
