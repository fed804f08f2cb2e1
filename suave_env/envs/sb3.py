"""The native batch as a Stable-Baselines3 `VecEnv`."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from suave_env.engine.errors import unknown
from suave_env.envs.arguments import checked_options, checked_seed
from suave_env.envs.batch import GameBatch
from suave_env.envs.worlds import Indices, Outputs
from suave_env.registry import id_of


class GameVecEnv(VecEnv):
    """Resets in the same step, and records episodes as SB3's `Monitor` would."""

    def __init__(
        self, env_id: str, num_envs: int, seed: int | None, full_info: bool, kwargs: dict[str, Any]
    ) -> None:
        if "autoreset_mode" in kwargs:
            raise TypeError("autoreset_mode cannot be set: an SB3 VecEnv resets in the same step")
        spec = gymnasium.spec(id_of(env_id))
        arguments = spec.kwargs | kwargs
        self._batch = GameBatch(
            num_envs=num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **arguments
        )
        self._batch.spec = replace(spec, kwargs=arguments)
        self._worlds = self._batch._worlds
        self._full_info = full_info or self._batch._uniform_info
        self._actions: Any = None
        self._start_time = time.time()
        batch = self._batch
        super().__init__(batch.num_envs, batch.single_observation_space, batch.single_action_space)
        self.metadata["render_fps"] = batch.metadata["render_fps"]
        self.observation_names = batch.observation_names
        if seed is not None:
            self.seed(checked_seed(seed))

    def reset(self) -> NDArray[Any]:
        worlds, out = self._worlds, self._worlds.outputs()
        seeds = [checked_seed(seed) for seed in self._seeds]
        options = [checked_options(each, self._worlds.game) for each in self._options]
        self._reset_options()
        with worlds.guard:
            if all(each == options[0] for each in options):
                worlds.reset(worlds.everyone, seeds, options[0])
            else:
                for i in range(self.num_envs):
                    worlds.reset(worlds.everyone[i : i + 1], seeds[i : i + 1], options[i])
            self._reset_seeds()
            worlds.look(worlds.everyone, out)
            self.reset_infos = self._infos(out, worlds.everyone)
            self._batch._show()
        return out.observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        with self._worlds.guard:
            out = self._batch._advance(self._actions)
            rewards, dones = out.reports["reward"].astype(np.float32), self._batch._ended.copy()
            infos = self._running_infos(out)
            ended = np.flatnonzero(dones)
            if len(ended):
                for i, info in zip(ended.tolist(), self._infos(out, ended), strict=True):
                    infos[i] = info | self._ending(i, out)
                self._batch._restart(ended, out)
                for i, info in zip(ended.tolist(), self._infos(out, ended), strict=True):
                    self.reset_infos[i] = info
            self._batch._show()
        return out.observations, rewards, dones, infos

    def close(self) -> None:
        self._batch.close()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self._batch.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        chosen = self._get_indices(indices)
        if attr_name == "events":
            with self._worlds.guard.waiting():
                return [self._worlds.world_view(i).events() for i in chosen]
        if attr_name == "event_counts":
            return list(self._batch.event_counts[list(chosen)])
        owner = self if attr_name in ("observation_space", "action_space") else self._batch
        return [getattr(owner, attr_name) for _ in chosen]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(
            f'the worlds have no attribute {attr_name!r} to set; use env_method("set_task", ...)'
        )

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: VecEnvIndices = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        worlds = self._worlds
        chosen = worlds.everyone[list(self._get_indices(indices))]
        if method_name == "set_task":
            if method_args:
                raise TypeError("set_task takes level=, skill= and config= by name")
            with worlds.guard.waiting():
                worlds.set_task(chosen, method_kwargs)
            return [None] * len(chosen)
        methods: dict[str, Any] = {
            "describe": lambda i: worlds.world_view(i).describe(),
            "clone_state": worlds.snapshot,
            "restore_state": lambda i, state: worlds.restore([i], [state]),
            "render": lambda i: self._batch._rendering and self._batch._rendering.frame(i),
        }
        if method_name not in methods:
            raise AttributeError(unknown("method", method_name, ["set_task", *methods]))
        self._batch._check_started()
        with worlds.guard.waiting():
            return [methods[method_name](i, *method_args, **method_kwargs) for i in chosen]

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def _running_infos(self, out: Outputs) -> list[dict[str, Any]]:
        if not self._full_info:
            return [{} for _ in range(self.num_envs)]
        infos = self._infos(out, self._worlds.everyone)
        return [info | {"TimeLimit.truncated": False} for info in infos]

    def _ending(self, index: int, out: Outputs) -> dict[str, Any]:
        slot = self._worlds.slots[index]
        return self._worlds.ending(index, uniform=self._batch._uniform_info) | {
            "episode": {
                "r": float(slot["total_reward"]),
                "l": int(slot["steps"]),
                "t": round(time.time() - self._start_time, 6),
            },
            "terminal_observation": out.observations[index].copy(),
            "TimeLimit.truncated": bool(out.reports[index]["truncated"]),
        }

    def _infos(self, out: Outputs, indices: Indices) -> list[dict[str, Any]]:
        records: Any = out.reports["info"][indices]
        infos = [dict(zip(records.dtype.names, values, strict=True)) for values in records.tolist()]
        if self._batch._uniform_info:
            for info, index in zip(infos, indices.tolist(), strict=True):
                info |= self._worlds.ending(index, uniform=True)
        return infos
