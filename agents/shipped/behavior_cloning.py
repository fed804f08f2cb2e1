"""Training that clones a game's `scripted` bot, and then improves on it with PPO.

It suits games whose levels are too long to stumble through. Each episode draws a config, a level
and a skill.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from shaking import Tree
from stable_baselines3 import PPO
from stages import WORLDS, learn, new_ppo, new_worlds, saved_by, start

import suave_env

UNLIMITED_WORLDS = 40
CONFIGS = 60
MEMORY = 400_000  # of the teacher's answers
BATCH = 1024


@dataclass(frozen=True)
class Recipe:
    env_id: str
    draw_config: Callable[[random.Random], Tree]
    cloning_steps: int
    ppo_steps: int
    gamma: float

    @property
    def stages(self) -> list[tuple[str, int, float]]:
        """Name, steps, and first learning rate. A random critic would teach the clone nonsense."""
        return [("critic", 1_000_000, 2e-3), ("ppo", self.ppo_steps, 6e-4)]


def clone(model: PPO, teacher: Any, steps: int, *, softness: float) -> None:
    """The pupil plays, and learns what the teacher would have done in its place (DAgger).

    `softness` keeps its choices open, for PPO to explore. Without it, it plays as it will be used.
    """
    venv: Any = model.env
    policy = model.policy
    optimiser = torch.optim.Adam(policy.parameters(), 2e-3)
    seen = torch.zeros(MEMORY, len(venv.observation_names))
    answers = torch.zeros(MEMORY, len(venv.action_space.nvec), dtype=torch.long)
    observations = venv.reset()
    for done in range(0, steps, WORLDS):
        answer, _ = teacher.predict(observations, deterministic=True)
        rows = torch.arange(done, done + WORLDS) % MEMORY
        seen[rows], answers[rows] = torch.from_numpy(observations), torch.from_numpy(answer)
        taught = np.random.random((WORLDS, 1)) > 3 * done / steps
        own, _ = model.predict(observations, deterministic=softness == 0)
        observations, *_ = venv.step(np.where(taught, answer, own))
        if done // WORLDS % 2 == 0:
            batch = torch.randint(min(done + WORLDS, MEMORY), (BATCH,))
            choices: Any = policy.get_distribution(seen[batch])
            loss = -(choices.log_prob(answers[batch]) + softness * choices.entropy()).mean()
            optimiser.param_groups[0]["lr"] = 2e-3 * (1.05 - done / steps)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()


def new_model(recipe: Recipe, learning_rate: float, seed: int, configs: int) -> PPO:
    chance = random.Random(seed)
    drawn = [recipe.draw_config(chance) for _ in range(configs)]
    venv = new_worlds(recipe.env_id, UNLIMITED_WORLDS, drawn)
    settings = {"n_steps": 128, "batch_size": 4096, "gamma": recipe.gamma, "ent_coef": 0.004}
    return new_ppo(venv, learning_rate, seed, **settings)


def train(recipe: Recipe, stage: int, args: argparse.Namespace) -> None:
    """One stage, from the model that the one before it saved."""
    name, steps, learning_rate = recipe.stages[stage]
    seed = args.seed * len(recipe.stages) + stage
    model = new_model(recipe, learning_rate, seed, args.configs)
    if stage:
        model.set_parameters(str(saved_by(recipe.stages[stage - 1][0], args)))
    else:
        teacher = suave_env.load_agent("scripted", model.env)
        clone(model, teacher, round(recipe.cloning_steps * args.share), softness=0.1)
        for actor in (model.policy.mlp_extractor.policy_net, model.policy.action_net):
            actor.requires_grad_(False)
    learn(model, name, steps, recipe.draw_config, seed, args)


def main(recipe: Recipe, description: str | None) -> argparse.Namespace:
    args = start(description, recipe.env_id, CONFIGS)
    for stage, (name, _, _) in enumerate(recipe.stages):
        if not saved_by(name, args).exists():
            train(recipe, stage, args)
    return args
