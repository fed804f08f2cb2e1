"""Freeing a policy of Alchemist from its ruts.

In training it samples its actions, and so slips out of a rut in which its likeliest action would
keep it for good. So its best checkpoint is cloned, with `scripted` as the teacher wherever it is
stuck.
"""

import argparse
import math
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
from behavior_cloning import CLONING, Recipe, clone, drawn_worlds
from stages import WORLDS, finish, new_ppo, saved_by

import suave_env

TRIAL_EPISODES, TRIAL_STEPS = 100, 1800
CLONING_STEPS = 4_000_000
PATIENCE = 40  # steps without progress
PROGRESS = ("level.segments_left", "level.goals_left", "goal.hp_share", "way.steps")


class Chaperoned:
    """The policy, except that `scripted` answers for a world until that gets further than ever."""

    def __init__(self, policy: Path, envs: Any) -> None:
        self._policy = suave_env.load_agent(policy, envs)
        self._scripted = suave_env.load_agent("scripted", envs)
        self._columns = [envs.observation_names.index(name) for name in PROGRESS]
        self._best, self._waited = np.zeros((WORLDS, len(PROGRESS))), np.zeros(WORLDS)

    def predict(self, observations: Any, deterministic: bool) -> tuple[Any, None]:
        left = observations[:, self._columns]
        has_other_goal = (left[:, :-1] != self._best[:, :-1]).any(axis=1)
        is_new = has_other_goal | (left[:, -1] < self._best[:, -1])
        self._best[is_new], self._waited = left[is_new], np.where(is_new, 0, self._waited + 1)
        own, _ = self._policy.predict(observations, deterministic=deterministic)
        taught, _ = self._scripted.predict(observations)
        return np.where(self._waited[:, np.newaxis] > PATIENCE, taught, own), None


def wins(policy: Path, skill: str | None, args: argparse.Namespace) -> int:
    episodes = math.ceil(TRIAL_EPISODES * args.share)
    envs = gym.make_vec("Alchemist-v0", episodes, level="all", skill=skill)
    agent, (observations, _) = suave_env.load_agent(policy, envs), envs.reset(seed=args.seed)
    won, running = 0, np.ones(episodes, bool)
    for _ in range(math.ceil(TRIAL_STEPS * args.share)):
        actions, _ = agent.predict(observations, deterministic=True)
        observations, _, ended, _, info = envs.step(actions)
        won += int((running & (info["outcome"] == suave_env.Outcome.WON)).sum())
        running &= ~ended
    return won


def unstick(recipe: Recipe, args: argparse.Namespace) -> None:
    checkpoints = sorted(args.out.glob("ppo/checkpoints/*.npz"))
    best = max(checkpoints, key=lambda each: wins(each, None, args) + wins(each, "expert", args))
    envs = drawn_worlds(recipe, args.seed, 3 * args.configs, unlimited=WORLDS // 3)
    pupil = new_ppo(envs, CLONING, args.seed, saved_by("ppo", args))
    clone(pupil, envs, Chaperoned(best, envs), round(CLONING_STEPS * args.share))
    finish(pupil, "unstuck", args)
