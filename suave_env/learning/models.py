"""`model.zip`: a Stable-Baselines3 model. Loading one runs its author's code."""

from pathlib import Path
from typing import Any

from suave_env.engine.syntax import parse_json
from suave_env.engine.text import MB
from suave_env.envs.arguments import ACTION_TYPES
from suave_env.envs.extras import require
from suave_env.envs.worlds import Worlds
from suave_env.learning.archives import DAMAGED, read_members
from suave_env.learning.protocol import Fit

FIT_ATTRIBUTE = "suave_fit"
"""Set on a model before saving, so that the file says what it plays."""

MAX_BYTES = 512 * MB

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
        try:
            record = read_members(path, MAX_BYTES, only=["data"]).get("data", b"")
        except ValueError as fault:
            raise self._refusal(str(fault)) from None
        if len(record) > _MAX_RECORD_BYTES:
            raise self._refusal(f"its record exceeds the limit of {_MAX_RECORD_BYTES // MB} MB")
        try:
            data = parse_json(record.decode())
            self.algorithm = next(name for key, name in _KEY_OF_ALGORITHM.items() if key in data)
            space = data["action_space"][":type:"].rpartition(".")[2].rstrip("'>")
            buffer = data.get("replay_buffer_class") or {}
            self._has_stock_buffer = "NStepReplayBuffer" in str(buffer.get("__init__"))
            self.fit = Fit.checked(data[FIT_ATTRIBUTE]) if FIT_ATTRIBUTE in data else None
            own_script = {"action_type": _ACTION_TYPE_OF_SPACE.get(space, ACTION_TYPES[0])}
            if data["observation_space"].get("dtype") == "uint8":
                own_script["obs_type"] = "pixels"
            self.arguments: dict[str, Any] = self.fit.arguments if self.fit else own_script
        except (ValueError, LookupError, TypeError, AttributeError, StopIteration):
            raise self._refusal(DAMAGED) from None

    def load(self, worlds: Worlds, **kwargs: Any) -> Any:
        """The model, once it is known to fit these worlds. `kwargs` go to SB3's `load`."""
        if self.fit:
            self.fit.check(str(self.path), worlds)
        require("stable_baselines3", "train", f"Loading {self.path}")
        import stable_baselines3
        from stable_baselines3.common.vec_env import VecTransposeImage

        if self._has_stock_buffer:  # SB3 chooses this one itself, and warns if it finds it saved
            kwargs["custom_objects"] = {"replay_buffer_class": None}
        try:
            model = getattr(stable_baselines3, self.algorithm).load(
                self.path, device="cpu", **kwargs
            )
        except Exception as fault:  # unpickling can raise anything
            raise self._refusal(DAMAGED) from fault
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

    def _refusal(self, cause: str) -> ValueError:
        return ValueError(f"{self.path} cannot be opened as a Stable-Baselines3 model: {cause}")
