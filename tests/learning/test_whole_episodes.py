"""Episodes played in one compiled loop are those of the agent's own `predict`."""

from itertools import pairwise

import gymnasium as gym
import numpy as np
import pytest

import suave_env
from suave_env.balance import balance
from suave_env.learning.episodes import play_episodes
from suave_env.learning.networks import Layer, Network
from suave_env.learning.policies import About, Policy
from suave_env.learning.protocol import Fit, worlds_of
from suave_env.registry import GAMES

SEEDS = range(20)  # more than play at once


def random_layers(sizes, chance):
    return [
        Layer(*(chance.normal(0, 0.3, shape).astype(np.float32) for shape in ((a, b), b)))
        for a, b in pairwise(sizes)
    ]


def step_by_step(name, config, **arguments):
    envs = gym.make_vec(GAMES[config.game].env_id, len(SEEDS), config=config, **arguments)
    agent, (seen, _) = suave_env.load_agent(name, envs), envs.reset(seed=0)
    returns, steps, running = np.zeros(len(SEEDS)), np.zeros(len(SEEDS)), np.ones(len(SEEDS), bool)
    while running.any():
        seen, rewards, ended, _, _ = envs.step(agent.predict(seen, deterministic=True)[0])
        returns, steps, running = returns + rewards * running, steps + running, running & ~ended
    return list(zip(returns, steps, strict=True))


def whole(name, config, skill=None):
    ends = play_episodes(str(name), config, 1, skill, SEEDS)
    return [(end.total_reward, end.slot["steps"]) for end in ends]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("agent", ["learned", "scripted", "random", "idle"])
def test_a_shipped_agent_plays_the_same_either_way(game, agent):
    config = suave_env.load_config(game, {"levels.1.time_limit": 12})
    assert whole(agent, config, "casual") == step_by_step(agent, config, skill="casual")


@pytest.mark.parametrize(
    ("action_type", "head", "activation", "sizes"),
    [
        ("multi_discrete", "categorical", "relu", [21]),
        ("multi_discrete", "categorical", "tanh", [64, 21]),
        ("discrete", "greedy", "relu", [257, 7, 33, 90]),
        ("continuous", "clipped", "relu", [30, 12]),
        ("continuous", "squashed", "relu", [30, 12]),
    ],
)
def test_any_policy_plays_the_same_either_way(action_type, head, activation, sizes, tmp_path):
    arguments, path = {"action_type": action_type, "frame_skip": 3}, tmp_path / "policy.npz"
    fit = Fit.of(worlds_of(gym.make("Suave-v0", **arguments)))
    about = About.checked({"fit": fit, "activation": activation, "head": head})
    Policy(about, random_layers([142, *sizes], np.random.default_rng(0))).save(path)
    config = suave_env.load_config("suave", {"levels.1.time_limit": 12, "levels.1.count": 12})
    played = whole(path, config)
    assert played == step_by_step(path, config, **arguments)
    assert len(set(played)) > 1


@pytest.mark.parametrize("seed", range(12))
def test_a_layer_adds_its_inputs_by_fours_whichever_are_zero(seed):
    chance = np.random.default_rng(seed)
    inputs, width = chance.integers(1, 70), chance.choice([1, 32, 33, 128, 129, 300])
    [(weights, bias)] = layers = random_layers([inputs, width], chance)
    rows = (chance.normal(size=(50, inputs)) * (chance.random((50, inputs)) < 0.5)).astype("f")
    terms, wanted = [rows[:, [i]] * weights[i] for i in range(inputs)], np.tile(bias, (50, 1))
    for i in range(0, inputs - 3, 4):
        wanted += (terms[i] + terms[i + 1]) + (terms[i + 2] + terms[i + 3])
    for term in terms[inputs - inputs % 4 :]:
        wanted += term
    assert np.array_equal(Network(layers).forward(rows, "relu"), wanted)


def test_an_episode_may_outlast_many_calls_of_the_loop():
    endless = {"levels.1.time_limit": 800, "player.hp": 100_000}
    assert balance(config=endless, level=1, agent="idle", episodes=2).timeouts.item() == 2
