"""Configs whose numbers are shaken, so that a policy copes with a designer's changes."""

import random
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from stable_baselines3.common.callbacks import BaseCallback

import suave_env

STEPS_PER_DRAW = 2_000_000

Tree = dict[str, Any]


def shake(table: Tree, keys: Iterable[str], most: float, chance: random.Random) -> None:
    """Change each of these numbers by up to the share `most`."""
    for key in keys:
        table[key] = _scaled(table[key], chance.uniform(1 - most, 1 + most), chance)


def _scaled(value: Any, factor: float, chance: random.Random) -> Any:
    if isinstance(value, list):
        return sorted(_scaled(end, factor, chance) for end in value)
    if isinstance(value, int):
        return max(1, int(value * factor + chance.random()))
    return value * factor


class NewConfigs(BaseCallback):
    """Now and then, keeps the policy and replaces the configs, so that none is learned by heart."""

    def __init__(
        self, draw: Callable[[random.Random], Tree], count: int, seed: int, checkpoints: Path
    ) -> None:
        super().__init__()
        self.draw, self.count, self.checkpoints = draw, count, checkpoints
        self.chance, self.due = random.Random(seed), 0

    def _on_step(self) -> bool:
        if self.num_timesteps >= self.due:
            suave_env.export_policy(self.model, self.checkpoints / f"{self.due}.npz")
            self.due += STEPS_PER_DRAW
            configs = [self.draw(self.chance) for _ in range(self.count)]
            self.training_env.env_method("set_task", config=configs)
        return True
