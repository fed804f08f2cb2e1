"""One training run, from its start or its last checkpoint to its end."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import fmean

from suave_env.engine.outcome import Outcome
from suave_env.engine.storage import write_atomically
from suave_env.learning import seeds
from suave_env.learning.episodes import play_episodes
from suave_env.learning.policies import Policy
from suave_env.learning.training.curves import Point
from suave_env.learning.training.learners import Learner, NativeLearner
from suave_env.learning.training.plan import CHECKPOINTS, POLICY, Plan
from suave_env.learning.training.recipes import NATIVE

_FEWEST_CHECKPOINTS = 10
_MOST_STEPS_BETWEEN = 1_000_000
_EPISODES_ON_THE_WAY = 40
_NATIVE_EPISODES_ON_THE_WAY = 10  # with more, its tests would take as long as its training
_MOST_LEVELS_IN_FULL = 10  # more levels share as many episodes


class Trainer:
    def __init__(
        self, plan: Plan, run: int, folder: Path, report: Callable[[float, str], None], threads: int
    ) -> None:
        self._plan, self._run, self._folder, self._report = plan, run, folder, report
        self._config, self._threads = plan.game_config(), threads
        self._between = min(plan.steps / _FEWEST_CHECKPOINTS, _MOST_STEPS_BETWEEN)
        self._sampled: dict[int, list[tuple[float, float]]] = defaultdict(list)

    def train(self, start: Policy | None) -> list[Point]:
        """Train until the plan's steps are done. Returns the learning curve."""
        plan, levels = self._plan, len(self._plan.levels)
        learner = self._learner = self._open(start)
        self._points = [Point(*row) for row in learner.curve]
        spent = max((point.seconds for point in self._points), default=0.0)
        self._started = time.monotonic() - spent
        if learner.steps < plan.steps:
            seed = seeds.for_training(plan.seed, self._run, len(self._points) // levels)
            learner.learn(plan.steps, seed, self)
        else:  # the rules may have changed since its last test
            learner.export(self._folder / POLICY)
            self._points[-levels:] = self._tested(self._folder / POLICY, self._points[-levels:])
        return self._points

    def note_episode(self, level: int, total_reward: float, progress: float) -> None:
        self._sampled[level].append((total_reward, progress))

    def between_updates(self) -> None:
        plan, steps = self._plan, self._learner.steps
        last = self._points[-1].steps if self._points else 0
        if steps >= plan.steps:
            self._checkpoint(plan.episodes)
        elif steps // self._between > last // self._between:
            usual = _NATIVE_EPISODES_ON_THE_WAY if plan.algo == NATIVE else _EPISODES_ON_THE_WAY
            affordable = max(1, _MOST_LEVELS_IN_FULL * usual // len(plan.levels))
            self._checkpoint(min(usual, affordable, plan.episodes))
        latest = self._points[-len(plan.levels) :]
        tested = f", {fmean(point.win_rate for point in latest):.0%} wins" if latest else ""
        self._report(min(1.0, steps / plan.steps), f"{steps:,} steps{tested}")

    def _open(self, start: Policy | None) -> Learner:
        plan, policy = self._plan, self._folder / POLICY
        checkpoint, seed = self._folder / plan.checkpoint, seeds.for_learner(plan.seed, self._run)
        if policy.exists() and not checkpoint.exists():
            raise ValueError(
                f"{checkpoint} is gone, so this run cannot go on. To keep what it "
                f"learned, start a new one with --agent {policy}"
            )
        if plan.algo == NATIVE:
            return NativeLearner(plan, checkpoint, seed, start, self._threads)
        from suave_env.learning.training.sb3 import SB3Learner

        return SB3Learner(plan, checkpoint, seed, start)

    def _checkpoint(self, episodes: int) -> None:
        learner, seconds = self._learner, round(time.monotonic() - self._started, 1)
        learner.export(policy := self._folder / CHECKPOINTS / f"{learner.steps}.npz")
        self._note_long_episodes()
        points = [
            self._with_sampled(Point(learner.steps, seconds, level, episodes))
            for level in self._plan.levels
        ]
        self._points += self._tested(policy, points)
        learner.curve = [list(point) for point in self._points]
        learner.save()
        write_atomically(self._folder / POLICY, policy.read_bytes())

    def _note_long_episodes(self) -> None:
        """Count those that outlasted the whole interval as they stand, or quick wins would rule."""
        worlds, last = self._learner.worlds, self._points[-1].steps if self._points else 0
        interval = (self._learner.steps - last) // len(worlds.slots)
        counted = self._learner.counted
        for index in counted[worlds.slots["steps"][counted] >= interval].tolist():
            now = worlds.world_view(index)
            self.note_episode(now.stage.level, now.total_reward, now.progress)

    def _with_sampled(self, point: Point) -> Point:
        """With the means of the episodes of training since the last checkpoint."""
        if not (ended := self._sampled.pop(point.level, None)):
            return point
        total_reward, progress = map(fmean, zip(*ended, strict=True))
        return point._replace(sampled_return=total_reward, sampled_progress=progress)

    def _tested(self, policy: Path, points: list[Point]) -> list[Point]:
        stop = threading.Event()
        with ThreadPoolExecutor(self._threads) as pool:
            try:
                return list(pool.map(partial(self._test, policy, stop), points))
            finally:  # or Ctrl-C would wait for all of their episodes
                stop.set()

    def _test(self, policy: Path, stop: threading.Event, point: Point) -> Point:
        """The point, with what the policy scores on its level."""
        plan, test_seeds = self._plan, seeds.for_testing(self._plan.seed, point.episodes)
        ends = play_episodes(str(policy), self._config, point.level, plan.skill, test_seeds)
        ends = takewhile(lambda _: not stop.is_set(), ends)
        wins, returns, progress = zip(
            *((end.outcome is Outcome.WON, end.total_reward, end.progress) for end in ends),
            strict=True,
        )
        return point._replace(wins=sum(wins), mean_return=fmean(returns), progress=fmean(progress))
