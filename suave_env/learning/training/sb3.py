"""Training with Stable-Baselines3: a new model, one from an exported policy, or a saved one."""

import io
from pathlib import Path
from typing import Any

import stable_baselines3
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.utils import LinearSchedule

from suave_env.engine.clock import to_seconds
from suave_env.engine.storage import write_atomically
from suave_env.envs.extras import make_sb3_vec
from suave_env.learning.export import export_policy
from suave_env.learning.models import FIT_ATTRIBUTE, SavedModel
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import Fit, worlds_of
from suave_env.learning.training.curves import Point
from suave_env.learning.training.learners import Watcher
from suave_env.learning.training.plan import LOGS, Plan
from suave_env.learning.training.recipes import FINE_TUNING, Settings, recipe_for

_CRITIC_FIRST = 0.1  # the share of a fine-tuning in which only the critic learns
_CRITIC_RATE, _CRITIC_EPOCHS = 2e-3, 8
_STEPS_PER_LOG = 50_000


class SB3Learner(BaseCallback):
    def __init__(self, plan: Plan, checkpoint: Path, seed: int, start: Policy | None) -> None:
        super().__init__()
        recipe = recipe_for(plan.algo, tuning=start is not None)
        arguments = start.about.fit.arguments if start else {"action_type": recipe.action_type}
        venv = make_sb3_vec(plan.game_config().game, recipe.worlds, **plan.task(), **arguments)
        self._path, self.worlds, self._is_tuning = checkpoint, worlds_of(venv), start is not None
        self.counted = self.worlds.everyone
        prepare_torch()
        if checkpoint.exists():
            self._model = SavedModel(checkpoint).load(self.worlds, env=venv)
            if "learning_starts" in recipe.settings:  # the replay buffer is not stored; refill it
                self._model.learning_starts = self.steps + recipe.settings["learning_starts"]
        else:
            self._model = new_model(plan.algo, venv, seed, start)
        self.curve: list[list[Any]] = getattr(self._model, "suave_curve", [])
        self._logged_at, self._points_logged = 0, len(self.curve)

    @property
    def steps(self) -> int:
        return int(self._model.num_timesteps)

    def learn(self, total: int, seed: int, watcher: Watcher) -> None:
        model, self._watcher = self._model, watcher
        model.env.seed(seed)
        model.set_logger(configure(str(self._path.with_name(LOGS)), ["tensorboard"]))
        callbacks = [self, CriticFirst()] if self._is_tuning else self
        try:
            model.learn(total - self.steps, callbacks, log_interval=None, reset_num_timesteps=False)
        finally:
            model.logger.close()

    def export(self, path: Path) -> None:
        export_policy(self._model, path)

    def save(self) -> None:
        self._model.suave_curve = self.curve
        self._model.save(packed := io.BytesIO())  # torch would hide the cause of a failed write
        write_atomically(self._path, packed.getvalue())

    def _on_step(self) -> bool:
        measure, ticks = self.worlds.game.progress, self.worlds.interface.frame_skip
        for info in filter(None, self.locals["infos"]):  # a running world's is empty
            episode = info["episode"]
            progress = info["stats"].get(measure, to_seconds(episode["l"] * ticks))
            self._watcher.note_episode(info["level"], episode["r"], progress)
        return True

    def _on_rollout_start(self) -> None:
        self._watcher.between_updates()
        if self.steps >= self._logged_at + _STEPS_PER_LOG:
            self._log()

    def _on_training_end(self) -> None:
        self._watcher.between_updates()
        self._log()

    def _log(self) -> None:
        for point in (Point(*row) for row in self.curve[self._points_logged :]):
            self.logger.record(f"eval/win_rate_level_{point.level}", point.win_rate)
        self._logged_at, self._points_logged = self.steps, len(self.curve)
        self._model.dump_logs()


def prepare_torch() -> None:
    torch.set_num_threads(1)  # the networks are too small to gain from more
    torch.distributions.Distribution.set_default_validate_args(False)


def new_model(algo: str, venv: Any, seed: int, start: Policy | None = None) -> Any:
    recipe = recipe_for(algo, tuning=start is not None)
    relu = start is None or start.about.activation == "relu"
    model = getattr(stable_baselines3, algo.upper())(
        "MlpPolicy",
        venv,
        learning_rate=_fine_tuning_rate
        if start
        else LinearSchedule(recipe.learning_rate, 0.0, 1.0),
        policy_kwargs={
            "net_arch": [len(layer.bias) for layer in start.layers[:-1]]
            if start
            else list(Settings().hidden),
            "activation_fn": torch.nn.ReLU if relu else torch.nn.Tanh,
        },
        seed=seed,
        device="cpu",
        **recipe.settings,
    )
    setattr(model, FIT_ATTRIBUTE, Fit.of(worlds_of(venv)).model_dump(mode="json"))
    if start:
        with torch.no_grad():
            for linear, layer in zip(_actor_of(model), start.layers, strict=True):
                linear.weight.copy_(torch.from_numpy(layer.weights.T))
                linear.bias.copy_(torch.from_numpy(layer.bias))
    return model


class CriticFirst(BaseCallback):
    """An exported policy has no critic, and a random one would teach it nonsense."""

    def _on_rollout_end(self) -> None:
        model: Any = self.model
        critic_only = _is_critic_only(1 - model.num_timesteps / model._total_timesteps)
        model.n_epochs = _CRITIC_EPOCHS if critic_only else FINE_TUNING.settings["n_epochs"]
        for linear in _actor_of(model):
            linear.requires_grad_(not critic_only)

    def _on_step(self) -> bool:
        return True


def _is_critic_only(remaining: float) -> bool:
    return remaining > 1 - _CRITIC_FIRST


def _fine_tuning_rate(remaining: float) -> float:
    return (
        _CRITIC_RATE
        if _is_critic_only(remaining)
        else FINE_TUNING.learning_rate * max(remaining, 0.0)
    )


def _actor_of(model: Any) -> list[Any]:
    return [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
