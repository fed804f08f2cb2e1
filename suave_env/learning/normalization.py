"""Models that were trained under Stable-Baselines3's `VecNormalize`.

Its statistics are not in `model.zip`, and without them most of such a model's actions are wrong.
"""

import pickle
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from suave_env.engine.text import MB, read_bytes
from suave_env.learning.protocol import Agent

_MAX_BYTES = 64 * MB
_USUAL_NAMES = ("vecnormalize.pkl", "vec_normalize.pkl")


class NormalizedModel:
    """A model that takes the game's own observations. Its other attributes are the model's."""

    def __init__(self, model: Any, statistics: Any) -> None:
        self._model, self._statistics = model, statistics

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
    ) -> tuple[Any, Any]:
        seen = self._statistics.normalize_obs(np.asarray(observation))
        actions, state = self._model.predict(seen, state, episode_start, deterministic)
        return actions, state

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_model"), name)


def normalizes(env: Any) -> bool:
    """Whether `env` is wrapped in a `VecNormalize` that changes observations."""
    while env is not None:
        if vars(env).get("norm_obs"):
            return True
        env = vars(env).get("venv")
    return False


def saw_other_observations(model: Any) -> bool:
    """A model keeps its last observation. One outside the game's bounds came through a wrapper."""
    last = model._last_obs
    return isinstance(last, np.ndarray) and last.dtype.kind == "f" and np.abs(last).max() > 1


def as_trained(model: Any, path: Path, env: Any) -> Agent:
    """The model, given observations as it was in training. Raises `ValueError` if it cannot be."""
    is_certain = saw_other_observations(model)
    # On-policy models keep an original observation only under VecNormalize, and others always.
    was_wrapped = model._last_original_obs is not None and not hasattr(model, "replay_buffer")
    plain: Agent = model
    if normalizes(env):
        if model._last_obs is not None and not is_certain and model._last_original_obs is None:
            raise ValueError(f"{path} was trained without VecNormalize, which this environment has")
        return plain
    if not is_certain and not was_wrapped:
        return plain
    if file := statistics_beside(path):
        return NormalizedModel(model, _loaded(file, model))
    advice = f"save them beside it with env.save({str(path.with_name(_USUAL_NAMES[0]))!r})"
    if is_certain:
        raise ValueError(
            f"{path} was trained on rescaled observations, as VecNormalize gives, and would play "
            f"wrongly without those statistics: {advice}"
        )
    warnings.warn(
        f"{path} was trained under VecNormalize, which seems to have changed only its rewards. "
        f"To be sure that it plays as it was trained, its statistics are needed: {advice}",
        stacklevel=3,
    )
    return plain


def statistics_beside(model: Path) -> Path | None:
    """Where `CheckpointCallback`, RL Zoo or a script of one's own would have saved them."""
    checkpoint = re.sub(r"_(\d+_steps)$", r"_vecnormalize_\1", model.stem)
    own = [
        f"{stem}.pkl" for stem in (f"{model.stem}_vecnormalize", checkpoint) if stem != model.stem
    ]
    names = [*own, *(f"{model.stem}/{name}" for name in _USUAL_NAMES), *_USUAL_NAMES]
    return next(filter(Path.is_file, (model.parent / name for name in names)), None)


def _loaded(file: Path, model: Any) -> Any:
    try:
        statistics = pickle.loads(read_bytes(file, _MAX_BYTES))
        fits = statistics.observation_space.shape == model.observation_space.shape
        rescales = statistics.norm_obs
    except Exception as error:  # unpickling can raise anything
        raise ValueError(f"{file} cannot be opened as VecNormalize's statistics: {error}") from None
    if not fits or (saw_other_observations(model) and not rescales):
        raise ValueError(f"{file} holds the statistics of another model than the one beside it")
    return statistics
