"""Digests of seeded play, which show that a released id still gives its episodes bit for bit.

`python tests/digests.py ID` records a new id in `released/`. It never replaces a record.
"""

import hashlib
import json
import struct
import sys
from itertools import product
from pathlib import Path

import gymnasium as gym
import numpy as np

import suave_env

RECORD = Path(__file__).with_name("released")
ACTION_TYPES = ("multi_discrete", "discrete", "continuous")
OBS_TYPES = ("state", "pixels")
SKILLS = {"no limits": None, "limits": (0.3, 1.0)}
RANDOM_STEPS = 400


def random_actions(space, seed):
    """Each is held for a while, so that the player gets somewhere."""
    random = np.random.RandomState(seed)  # NumPy promises never to change this generator
    actions = []
    while len(actions) < RANDOM_STEPS:
        if isinstance(space, gym.spaces.Box):
            action = random.uniform(-1.2, 1.2, space.shape)
        else:
            action = random.randint(space.nvec if space.shape else space.n)
        actions += [action] * random.randint(1, 12)
    return actions


def digest_of(env, level, actions):
    digest = hashlib.sha256(env.reset(seed=level)[0].tobytes())
    for action in actions:
        observation, reward, terminated, truncated, info = env.step(action)
        digest.update(observation.tobytes())
        digest.update(struct.pack("<d??b", reward, terminated, truncated, info["outcome"]))
        if terminated:
            digest.update(env.reset()[0].tobytes())
    return digest.hexdigest()[:16]


def digests(env_id):
    """Random play seldom leaves the first room, so a trained agent's actions are played too."""
    found = {}
    with np.load(RECORD / f"{env_id}.npz") as trained:
        for level, limits, obs_type, action_type in product(
            suave_env.load_config(env_id).levels, SKILLS, OBS_TYPES, ACTION_TYPES
        ):
            arguments = {"obs_type": obs_type, "action_type": action_type, "skill": SKILLS[limits]}
            env = gym.make(env_id, level=level, **arguments)
            case = f"level {level}, {limits}"
            plays = {action_type: random_actions(env.action_space, level)}
            if action_type == "multi_discrete":
                plays["trained"] = trained[case]
            for name, actions in plays.items():
                found[f"{case}, {obs_type}, {name}"] = digest_of(env, level, actions)
    return found


def trained_actions(env_id, level, skill):
    env = gym.make(env_id, level=level, skill=skill)
    agent, (observation, _) = suave_env.load_agent("learned", env), env.reset(seed=level)
    actions, terminated = [], False
    while not terminated:
        actions.append(agent.predict(observation, deterministic=True)[0])
        observation, _, terminated, _, _ = env.step(actions[-1])
    return np.array(actions, np.uint8)


def record(env_id):
    if (path := RECORD / f"{env_id}.json").exists():
        sys.exit(f"{env_id} is released, so its record stays as it is")
    actions = {
        f"level {level}, {limits}": trained_actions(env_id, level, SKILLS[limits])
        for level, limits in product(suave_env.load_config(env_id).levels, SKILLS)
    }
    np.savez_compressed(path.with_suffix(".npz"), **actions)
    path.write_text(json.dumps(digests(env_id), indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    record(sys.argv[1])
