"""Optional dependencies, and the environments that need one."""

import importlib.util
from typing import TYPE_CHECKING, Any


class InstallError(ImportError):
    """A dependency is missing or broken. The message gives the command that mends it."""


def require(module: str, extra: str, purpose: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise InstallError(
            f'{purpose} needs the "{extra}" extra. In your copy of the project, run: '
            f'pip install ".[{extra}]"'
        )


if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv


def make_sb3_vec(
    env_id: str,
    num_envs: int = 1,
    seed: int | None = None,
    *,
    full_info: bool = False,
    **kwargs: Any,
) -> "VecEnv":
    """Make a batch of environments as a Stable-Baselines3 `VecEnv`. It needs the `train` extra.

    Args:
        env_id: A game's id, such as `"Suave-v0"`.
        num_envs: How many worlds the batch has.
        seed: The seed of the first reset. World i gets `seed + i`.
        full_info: Whether to fill `info` at every step. By default it is empty until a world's
            episode ends, because filling it takes longer than playing the step.
        **kwargs: Arguments of `gym.make_vec`, such as `level`, `config` and `skill`.
    """
    require("stable_baselines3", "train", "make_sb3_vec")
    from suave_env.envs.sb3 import GameVecEnv

    return GameVecEnv(env_id, num_envs, seed, full_info, kwargs)
