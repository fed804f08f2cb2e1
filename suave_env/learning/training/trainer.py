"""One training run, from its start or its last checkpoint to its end."""

import io
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure

from suave_env.engine.outcome import Outcome
from suave_env.engine.storage import write_atomically
from suave_env.envs.extras import make_sb3_vec
from suave_env.learning import seeds
from suave_env.learning.episodes import play_episodes
from suave_env.learning.export import export_policy
from suave_env.learning.models import SavedModel
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import worlds_of
from suave_env.learning.training.curves import Point, write_curves
from suave_env.learning.training.learner import CriticFirst, new_model, prepare_torch
from suave_env.learning.training.plan import Plan
from suave_env.learning.training.recipes import recipe_for

MODEL, POLICY, CHECKPOINTS, LOGS = "model.zip", "policy.npz", "checkpoints", "tensorboard"

_FEWEST_CHECKPOINTS = 10
_MOST_STEPS_BETWEEN = 1_000_000
_EPISODES_ON_THE_WAY = 40
_STEPS_PER_LOG = 50_000


class Trainer(BaseCallback):
    """`model.zip` is the checkpoint. It carries the curve so far, so the two always agree."""

    def __init__(
        self, plan: Plan, run: int, folder: Path, report: Callable[[float, str], None]
    ) -> None:
        super().__init__()
        self._plan, self._run, self._folder, self._report = plan, run, folder, report
        self._config = plan.game_config()
        self._between = min(plan.steps / _FEWEST_CHECKPOINTS, _MOST_STEPS_BETWEEN)
        self._points: list[Point] = []
        self._logged_at = 0

    def train(self, start: Policy | None) -> list[Point]:
        """Train until the plan's steps are done. Returns the learning curve."""
        plan, model = self._plan, self._model(start)
        self._points = [Point(*row) for row in getattr(model, "suave_curve", [])]
        self._started = time.monotonic() - max(
            (point.seconds for point in self._points), default=0.0
        )
        if model.num_timesteps < plan.steps:
            model.env.seed(
                seeds.for_training(plan.seed, self._run, len(self._points) // len(plan.levels))
            )
            model.set_logger(configure(str(self._folder / LOGS), ["tensorboard"]))
            try:
                model.learn(
                    plan.steps - model.num_timesteps,
                    [self, CriticFirst()] if start else self,
                    log_interval=None,
                    reset_num_timesteps=False,
                )
            finally:
                model.logger.close()
        else:  # the rules may have changed since its last test
            export_policy(model, self._folder / POLICY)
            last = self._points[-len(plan.levels) :]
            self._points[-len(last) :] = [self._test(self._folder / POLICY, each) for each in last]
        write_curves([self._points], self._folder)
        return self._points

    def _model(self, start: Policy | None) -> Any:
        plan, recipe = self._plan, recipe_for(self._plan.algo, tuning=start is not None)
        arguments = start.about.fit.arguments if start else {"action_type": recipe.action_type}
        venv = make_sb3_vec(
            plan.game,
            recipe.worlds,
            level=plan.levels,
            config=self._config,
            skill=plan.skill,
            **arguments,
        )
        prepare_torch()
        if not (self._folder / MODEL).exists():
            if (self._folder / POLICY).exists():
                raise ValueError(
                    f"{self._folder / MODEL} is gone, so this run cannot go on. To keep what it "
                    f"learned, start a new one with --agent {self._folder / POLICY}"
                )
            return new_model(plan.algo, venv, seeds.for_learner(plan.seed, self._run), start)
        model = SavedModel(self._folder / MODEL).load(worlds_of(venv), env=venv)
        if "learning_starts" in recipe.settings:  # the replay buffer is not stored, so refill it
            model.learning_starts = model.num_timesteps + recipe.settings["learning_starts"]
        return model

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        steps, last = self.model.num_timesteps, self._points[-1].steps if self._points else 0
        if steps // self._between > last // self._between:
            self._checkpoint(min(_EPISODES_ON_THE_WAY, self._plan.episodes))
        if steps >= self._logged_at + _STEPS_PER_LOG:
            self._logged_at = steps
            self.model.dump_logs()
        latest = self._points[-len(self._plan.levels) :]
        tested = f", {np.mean([point.win_rate for point in latest]):.0%} wins" if latest else ""
        self._report(steps / self._plan.steps, f"{steps:,} steps{tested}")

    def _on_training_end(self) -> None:
        self._checkpoint(self._plan.episodes)
        self.model.dump_logs()

    def _checkpoint(self, episodes: int) -> None:
        policy = self._folder / CHECKPOINTS / f"{self.model.num_timesteps}.npz"
        export_policy(self.model, policy)
        for level in self._plan.levels:
            seconds = round(time.monotonic() - self._started, 1)
            point = self._test(policy, Point(self.model.num_timesteps, seconds, level, episodes))
            self.logger.record(f"eval/win_rate_level_{level}", point.win_rate)
            self._points.append(point)
        self.model.suave_curve = [list(point) for point in self._points]  # type: ignore[attr-defined]
        self.model.save(packed := io.BytesIO())  # torch would hide the cause of a failed write
        write_atomically(self._folder / MODEL, packed.getvalue())
        export_policy(self.model, self._folder / POLICY)

    def _test(self, policy: Path, point: Point) -> Point:
        """The point, with what the policy scores on its level."""
        plan, wins, total = self._plan, 0, 0.0
        test_seeds = seeds.for_testing(plan.seed, point.episodes)
        for end in play_episodes(str(policy), self._config, point.level, plan.skill, test_seeds):
            wins += end.outcome is Outcome.WON
            total += float(end.slot["total_reward"])
        return point._replace(wins=wins, mean_return=total / point.episodes)
