"""`model.zip`: a Stable-Baselines3 model. Loading one runs its author's code."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from suave_env.engine.config.layers import to_tree
from suave_env.engine.syntax import parse_json
from suave_env.engine.text import MB
from suave_env.envs.arguments import ACTION_TYPES
from suave_env.envs.extras import require
from suave_env.envs.worlds import Worlds
from suave_env.learning.archives import Archive, as_damage
from suave_env.learning.protocol import Fit

FIT_ATTRIBUTE = "suave_fit"
"""Set on a model before saving, so that the file says what it plays."""

MAX_BYTES = 512 * MB

_RECORD = "data"
_MAX_RECORD_BYTES = 64 * MB
_ACTION_TYPE_OF_SPACE = dict(zip(("MultiDiscrete", "Discrete", "Box"), ACTION_TYPES, strict=True))
_KEY_OF_ALGORITHM = {
    "clip_range": "PPO",
    "exploration_rate": "DQN",
    "target_entropy": "SAC",
    "policy_delay": "TD3",
    "gae_lambda": "A2C",
}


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
        self.algorithm = next(name for key, name in _KEY_OF_ALGORITHM.items() if key in data)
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
        import stable_baselines3
        from stable_baselines3.common.vec_env import VecTransposeImage

        if self._has_stock_buffer:  # SB3 chooses this one itself, and warns if it finds it saved
            kwargs["custom_objects"] = {"replay_buffer_class": None}
        with self._blaming(), as_damage():
            model = getattr(stable_baselines3, self.algorithm).load(
                self.path, device="cpu", **kwargs
            )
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

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except ValueError as fault:
            problem = f"{self.path} cannot be opened as a Stable-Baselines3 model: {fault}"
            raise ValueError(problem) from fault.__cause__
