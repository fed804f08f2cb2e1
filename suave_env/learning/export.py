"""From a Stable-Baselines3 model to `policy.npz`."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from suave_env.learning.networks import Layer
from suave_env.learning.normalization import normalizes, saw_raw_observations
from suave_env.learning.policies import About, Head, Policy
from suave_env.learning.protocol import Fit, worlds_of

_ACTIVATIONS = {"ReLU": "relu", "Tanh": "tanh"}


def export_policy(model: Any, path: str | os.PathLike[str], env: Any = None) -> None:
    """Save a Stable-Baselines3 model as a `policy.npz`, which `load_agent` runs without PyTorch.

    Args:
        model: A PPO, A2C, DQN or SAC model with an `MlpPolicy` of ReLU or Tanh layers.
        path: The file to write.
        env: The environment that the model plays. It is needed only if the model has none.

    Raises:
        ValueError: The network is of another kind, or was trained on pixels or on wrapped spaces.
    """
    env = model.get_env() if env is None else env
    if env is None:
        raise ValueError("this model has no environment: pass the one that it plays as env=")
    worlds = worlds_of(env)
    if worlds.interface.obs_type != "state":
        raise ValueError("a model that plays from pixels cannot be exported; use its model.zip")
    spaces = (worlds.observation_space(), worlds.actions.space())
    if (
        (model.observation_space, model.action_space) != spaces
        or normalizes(model.get_env())
        or normalizes(env)
        or saw_raw_observations(model, worlds.observation_names) is False
    ):
        raise ValueError("only a model trained on the game's own, unwrapped spaces can be exported")
    hidden, last, head = _parts(model.policy)
    kinds = {type(module).__name__ for module in hidden[1::2]}
    if len(kinds) > 1 or not kinds <= _ACTIVATIONS.keys() or getattr(model, "use_sde", False):
        raise ValueError("only plain ReLU or Tanh networks, without gSDE, can be exported")
    activation = _ACTIVATIONS[kinds.pop()] if kinds else "relu"
    about = About.checked({"fit": Fit.of(worlds), "activation": activation, "head": head})
    Policy(about, [*map(_layer, hidden[::2]), last]).save(Path(path))


def _parts(policy: Any) -> tuple[list[Any], Layer, Head]:
    """The hidden modules, which alternate between linear and activation, and the last layer."""
    kind = type(policy).__name__
    actor = {"DQNPolicy": "q_net", "SACPolicy": "actor", "ActorCriticPolicy": None}
    if kind not in actor:
        raise ValueError(
            f"only the MlpPolicy of PPO, A2C, DQN or SAC can be exported, not a {kind}"
        )
    network = getattr(policy, actor[kind] or "", policy)
    if type(network.features_extractor).__name__ != "FlattenExtractor":
        raise ValueError("a policy with its own features extractor cannot be exported")
    if kind == "DQNPolicy":
        *hidden, values = network.q_net
        return hidden, _layer(values), "greedy"
    if kind == "SACPolicy":
        return (
            list(network.latent_pi),
            _beside(_layer(network.mu), _layer(network.log_std)),
            "squashed",
        )
    hidden, last = list(policy.mlp_extractor.policy_net), _layer(policy.action_net)
    if not hasattr(policy, "log_std"):
        return hidden, last, "categorical"
    deviations = Layer(np.zeros_like(last.weights), _array(policy.log_std))
    return hidden, _beside(last, deviations), "clipped"


def _layer(linear: Any) -> Layer:
    return Layer(np.ascontiguousarray(_array(linear.weight).T), _array(linear.bias))


def _beside(left: Layer, right: Layer) -> Layer:
    return Layer(np.hstack([left.weights, right.weights]), np.hstack([left.bias, right.bias]))


def _array(tensor: Any) -> Any:
    return tensor.detach().cpu().numpy().astype(np.float32)
