"""Training that clones a game's `scripted` bot, and then improves on it with PPO.

It suits games whose levels are too long to stumble through. Each episode draws a config, a level
and a skill.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from shaking import Tree
from stages import WORLDS, finish, learn, new_ppo, new_worlds, saved_by, start

import suave_env
from suave_env.learning.training.ppo import PPO
from suave_env.learning.training.recipes import NATIVE_FINE_TUNING

UNLIMITED_WORLDS = 40
CONFIGS = 60
MEMORY = 400_000  # of the teacher's answers
BATCH = 1024

CLONING = replace(NATIVE_FINE_TUNING, muon_rate=0.02, adam_rate=2e-3, entropy_weight=0.0)
IMPROVING = replace(
    NATIVE_FINE_TUNING, rollout_steps=128, entropy_weight=0.004, adam_rate=6e-4, critic_first=0.04
)


@dataclass(frozen=True)
class Recipe:
    env_id: str
    draw_config: Callable[[random.Random], Tree]
    cloning_steps: int
    ppo_steps: int
    gamma: float


def clone(pupil: PPO, envs: Any, teacher: Any, steps: int) -> None:
    """The pupil plays, and learns what the teacher would have done in its place (DAgger).

    An entropy weight keeps its choices open, for PPO to explore. Without one, it plays as it will
    be used.
    """
    chance, (observations, _) = np.random.default_rng(0), envs.reset()
    seen = np.zeros((MEMORY, observations.shape[1]), np.float32)
    answers = np.zeros((MEMORY, *envs.single_action_space.shape), np.int64)
    for done in range(0, steps, WORLDS):
        answer, _ = teacher.predict(observations, deterministic=True)
        rows = np.arange(done, done + WORLDS) % MEMORY
        seen[rows], answers[rows] = observations, answer
        taught = chance.random((WORLDS, 1)) > 3 * done / steps
        own = pupil.act(observations, deterministic=pupil.settings.entropy_weight == 0)
        observations, *_ = envs.step(np.where(taught, answer, own))
        if done // WORLDS % 2 == 0:
            batch = chance.integers(min(done + WORLDS, MEMORY), size=BATCH)
            pupil.imitate(seen[batch], answers[batch], done / steps)


def drawn_worlds(recipe: Recipe, seed: int, configs: int, unlimited: int = UNLIMITED_WORLDS) -> Any:
    chance = random.Random(seed)
    return new_worlds(
        recipe.env_id, unlimited, [recipe.draw_config(chance) for _ in range(configs)]
    )


def main(recipe: Recipe, description: str | None) -> argparse.Namespace:
    args = start(description, recipe.env_id, CONFIGS)
    envs = drawn_worlds(recipe, args.seed, args.configs)
    if not saved_by("clone", args).exists():
        pupil = new_ppo(envs, replace(CLONING, entropy_weight=0.1), 2 * args.seed)
        teacher = suave_env.load_agent("scripted", envs)
        clone(pupil, envs, teacher, round(recipe.cloning_steps * args.share))
        finish(pupil, "clone", args)
    if not saved_by("ppo", args).exists():
        settings = replace(IMPROVING, gamma=recipe.gamma)
        ppo = new_ppo(envs, settings, 2 * args.seed + 1, saved_by("clone", args))
        learn(ppo, "ppo", recipe.ppo_steps, recipe.draw_config, args)
    return args
