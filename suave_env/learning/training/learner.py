"""Making a Stable-Baselines3 model: new, or from an exported policy."""

from typing import Any

import stable_baselines3
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.utils import LinearSchedule

from suave_env.learning.models import FIT_ATTRIBUTE
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import Fit, worlds_of
from suave_env.learning.training.recipes import FINE_TUNING, HIDDEN_LAYERS, recipe_for

_CRITIC_FIRST = 0.1  # the share of a fine-tuning in which only the critic learns
_CRITIC_RATE, _CRITIC_EPOCHS = 2e-3, 8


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
            else HIDDEN_LAYERS,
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
