"""Models that were trained under Stable-Baselines3's `VecNormalize`.

Its statistics are not in `model.zip`, and without them most of such a model's actions are wrong.
"""

import pickle
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np

from suave_env.engine.text import MB, read_bytes
from suave_env.learning.protocol import Agent, worlds_of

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


def saw_raw_observations(model: Any, names: Sequence[str]) -> bool | None:
    """Judged by the last observation, which a model keeps. None if that does not tell."""
    last = model._last_obs
    if not isinstance(last, np.ndarray) or last.dtype.kind != "f":
        return None if last is None else True
    flags = last[..., [place for place, name in enumerate(names) if name.endswith(".present")]]
    if np.abs(last).max() > 1 or not np.isin(flags, (0, 1)).all():
        return False
    return True if flags.size or not _was_wrapped(model) else None


def as_trained(model: Any, path: Path, env: Any) -> Agent:
    """The model, given observations as it was in training. Raises `ValueError` if it cannot be."""
    is_raw, plain = (
        saw_raw_observations(model, worlds_of(env).observation_names),
        cast(Agent, model),
    )
    if is_raw and normalizes(env):
        raise ValueError(f"{path} was trained on raw observations, but VecNormalize changes these")
    if is_raw or normalizes(env):
        return plain
    file, own = statistics_beside(path), path.with_name(f"{path.stem}_vecnormalize.pkl")
    if file is None:
        if is_raw is None and not _was_wrapped(model):
            return plain
        raise ValueError(
            f"{path} was trained under VecNormalize or another wrapper that changes observations, "
            f"and would play wrongly without it. Save its statistics with env.save({str(own)!r})"
        )
    statistics = _loaded(file, model)
    is_named_for_it = file.parent != path.parent or file.name not in _USUAL_NAMES
    is_best = path.stem == "best_model"  # EvalCallback's, which is older than the statistics
    if not (is_named_for_it or is_best or _were_saved_together(model, statistics)):
        raise ValueError(
            f"{file} may be another model's. If it is {path.name}'s, name it {own.name}"
        )
    if is_raw is False and not statistics.norm_obs:
        raise ValueError(f"{file} holds the statistics of another model than {path}")
    return NormalizedModel(model, statistics)


def statistics_beside(model: Path) -> Path | None:
    """Where `CheckpointCallback`, RL Zoo or a script of one's own would have saved them."""
    checkpoint = re.sub(r"_(\d+_steps)$", r"_vecnormalize_\1", model.stem)
    own = [
        f"{stem}.pkl" for stem in (f"{model.stem}_vecnormalize", checkpoint) if stem != model.stem
    ]
    names = [*own, *(f"{model.stem}/{name}" for name in _USUAL_NAMES), *_USUAL_NAMES]
    zoos = model.parent.glob("*-v[0-9]/vecnormalize.pkl") if model.stem == "best_model" else ()
    return next(filter(Path.is_file, (*(model.parent / name for name in names), *zoos)), None)


def _was_wrapped(model: Any) -> bool:
    """On-policy models keep an original observation only under VecNormalize, and others always."""
    return model._last_original_obs is not None and not hasattr(model, "replay_buffer")


def _were_saved_together(model: Any, statistics: Any) -> bool:
    last, seen = model._last_obs, statistics.normalize_obs(statistics.old_obs)
    return np.shape(last) == np.shape(seen) and np.allclose(last, seen, atol=1e-5)


def _loaded(file: Path, model: Any) -> Any:
    try:
        statistics = pickle.loads(read_bytes(file, _MAX_BYTES))
        fits = statistics.observation_space.shape == model.observation_space.shape
    except Exception as error:  # unpickling can raise anything
        raise ValueError(f"{file} cannot be opened as VecNormalize's statistics: {error}") from None
    if not fits:
        raise ValueError(f"{file} holds the statistics of another game's model")
    return statistics
