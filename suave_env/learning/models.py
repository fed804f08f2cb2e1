"""`model.zip`: a Stable-Baselines3 model. Loading one runs its author's code."""

import importlib.util
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from suave_env.engine.config.layers import to_tree
from suave_env.engine.errors import legible
from suave_env.engine.text import MB, parse_json
from suave_env.envs.arguments import ACTION_TYPES
from suave_env.envs.extras import InstallError, require
from suave_env.envs.worlds import Worlds
from suave_env.learning.archives import Archive, as_damage
from suave_env.learning.protocol import Fit

FIT_ATTRIBUTE = "suave_fit"
"""Set on a model before saving, so that the file says what it plays."""

MAX_BYTES = 512 * MB

_RECORD = "data"
_MAX_RECORD_BYTES = 64 * MB
_ACTION_TYPE_OF_SPACE = dict(zip(("MultiDiscrete", "Discrete", "Box"), ACTION_TYPES, strict=True))
_SB3, _CONTRIB = "stable_baselines3", "sb3_contrib"
_ALGORITHMS = (
    # A model does not name its algorithm. The first of these whose marks it all has is taken.
    (_CONTRIB, "RecurrentPPO", {"_last_lstm_states"}),
    (_CONTRIB, "RecurrentPPO", {"sb3_contrib.common.recurrent.policies"}),
    (_CONTRIB, "MaskablePPO", {"sb3_contrib.common.maskable.policies"}),
    (_CONTRIB, "MaskablePPO", {"sb3_contrib.common.maskable.buffers"}),
    (_CONTRIB, "TRPO", {"cg_max_steps"}),
    (_CONTRIB, "QRDQN", {"n_quantiles", "exploration_rate"}),
    (_CONTRIB, "TQC", {"top_quantiles_to_drop_per_net"}),
    (_CONTRIB, "CrossQ", {"target_entropy", "policy_delay"}),
    (_CONTRIB, "ARS", {"n_delta"}),
    (_SB3, "PPO", {"clip_range"}),
    (_SB3, "DQN", {"exploration_rate"}),
    (_SB3, "SAC", {"target_entropy"}),
    (_SB3, "TD3", {"policy_delay"}),
    (_SB3, "A2C", {"gae_lambda"}),
)


class SavedModel:
    """What a model's file says of itself, read without running anything."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._blaming():
            archive = Archive(path, MAX_BYTES)
            if archive.sizes.get(_RECORD, 0) > _MAX_RECORD_BYTES:
                raise ValueError(f"its record exceeds the limit of {_MAX_RECORD_BYTES // MB} MB")
            with as_damage():
                self._take(parse_json(archive.read(_RECORD).decode()))

    def _take(self, data: Any) -> None:
        classes = (data.get(key) or {} for key in ("policy_class", "rollout_buffer_class"))
        marks = {*data, *(each.get("__module__") for each in classes)}
        self._algorithm = next((each[:2] for each in _ALGORITHMS if each[2] <= marks), None)
        space = data["action_space"][":type:"].rpartition(".")[2].rstrip("'>")
        buffer = data.get("replay_buffer_class") or {}
        self._has_stock_buffer = "NStepReplayBuffer" in str(buffer.get("__init__"))
        self.fit = Fit.checked(to_tree(data[FIT_ATTRIBUTE])) if FIT_ATTRIBUTE in data else None
        own_script = {"action_type": _ACTION_TYPE_OF_SPACE.get(space, ACTION_TYPES[0])}
        if data["observation_space"].get("dtype") == "uint8":
            own_script["obs_type"] = "pixels"
        self.arguments: dict[str, Any] = self.fit.arguments if self.fit else own_script

    def load(self, worlds: Worlds, **kwargs: Any) -> Any:
        """The model, once it is known to fit these worlds. `kwargs` go to SB3's `load`."""
        if self.fit:
            self.fit.check(str(self.path), worlds)
        require("stable_baselines3", "train", f"Loading {self.path}")
        algorithm = self._algorithm_class()
        from stable_baselines3.common.vec_env import VecTransposeImage

        if self._has_stock_buffer:  # SB3 chooses this one itself, and warns if it finds it saved
            kwargs["custom_objects"] = {"replay_buffer_class": None}
        with self._blaming():
            try:
                model = algorithm.load(self.path, device="cpu", **kwargs)
            except Exception as error:  # it may be sound, and need a class of its author's
                cause = legible(repr(error), 300)
                raise ValueError(f"{algorithm.__name__}.load raised {cause}") from error
        seen: Any = worlds.observation_space()
        if worlds.interface.obs_type == "pixels":  # SB3 keeps an image's channels first
            seen = VecTransposeImage.transpose_space(seen)
        for what, own, given in (
            ("observation", model.observation_space, seen),
            ("action", model.action_space, worlds.actions.space()),
        ):
            if own != given:
                raise ValueError(
                    f"{self.path} has the {what} space {own}, and the game has {given}"
                )
        return model

    def _algorithm_class(self) -> Any:
        if self._algorithm is None:
            raise ValueError(
                f"{self.path} is from no algorithm of Stable-Baselines3 or sb3-contrib. "
                "Load it in a class of your own, and give that as my_bot.py:Bot"
            )
        module, name = self._algorithm
        if importlib.util.find_spec(module) is None:
            raise InstallError(f"{self.path} is a {name} model. Run: pip install sb3-contrib")
        return getattr(importlib.import_module(module), name)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            problem = f"{self.path} cannot be opened as a Stable-Baselines3 model: {error}"
            raise ValueError(problem) from error.__cause__
