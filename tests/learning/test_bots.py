"""`load_agent` with the bots that ship, and with a user's own."""

import math
import statistics
import sys

import gymnasium as gym
import numpy as np
import pytest

from suave_env import load_agent, load_config
from suave_env.learning.episodes import Pilot

BOTS = ["scripted", "random", "idle", "masher", "camper"]
ACTION_TYPES = ["multi_discrete", "discrete", "continuous"]
EASTWARD = """
import numpy as np

class Bot:
    def __init__(self, env):
        self.env = env

    def predict(self, obs, state=None, episode_start=None, deterministic=False):
        return np.array([1, 0, 0, 0]), state
"""


def episode(env, agent, seed):
    """The last `info`."""
    (observation, info), ended = env.reset(seed=seed), False
    while not ended:
        observation, _, ended, _, info = env.step(agent.predict(observation)[0])
    return info


@pytest.fixture
def env():
    return gym.make("Suave-v0")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder. What is imported from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    for name in ("my_bots", "my_bots.east", "neighbour"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("action_type", ACTION_TYPES)
def test_a_bot_drives_a_batch_and_a_single_environment_alike(name, action_type):
    envs = gym.make_vec("Suave-v0", num_envs=3, level=4, action_type=action_type)
    env = gym.make("Suave-v0", action_type=action_type)
    for_many, for_one = load_agent(name, envs, seed=0), load_agent(name, env, seed=0)
    observations, _ = envs.reset(seed=0)
    for _ in range(40):
        actions, state = for_many.predict(observations)
        singly = [for_one.predict(each, deterministic=True)[0] for each in observations]
        assert state is None
        assert envs.action_space.contains(actions)
        assert all(env.action_space.contains(action) for action in singly)
        assert name == "random" or np.array_equal(actions, singly)
        observations = envs.step(actions)[0]


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("action_type", ACTION_TYPES)
def test_scripted_wins_more_often_than_not_and_builds_its_bonus(level, action_type):
    envs = gym.make_vec("Suave-v0", num_envs=32, level=level, action_type=action_type)
    bot, (observations, _), firsts = load_agent("scripted", envs), envs.reset(seed=0), {}
    while len(firsts) < 32:
        observations, _, ended, _, info = envs.step(bot.predict(observations)[0])
        for i in np.flatnonzero(ended):
            firsts.setdefault(i, (info["is_success"][i], info["stats"]["peak_bonus"][i]))
    wins, peaks = zip(*firsts.values(), strict=True)
    assert sum(wins) > 16
    assert statistics.median(peaks) >= 9


@pytest.mark.parametrize("action_type", ACTION_TYPES)
@pytest.mark.parametrize(
    ("name", "walks", "swings"), [("idle", 0, False), ("camper", 0, True), ("masher", 260, True)]
)
def test_the_baselines_do_what_their_names_say(action_type, name, walks, swings):
    env = gym.make("Suave-v0", action_type=action_type).unwrapped
    foes = [{"kind": "grunt", "x": x, "y": y, "frozen": True} for x, y in [(1250, 30), (200, 360)]]
    (observation, _), kinds = env.reset(seed=0, options={"scene": {"enemies": foes}}), set()
    for _ in range(15):
        observation = env.step(load_agent(name, env).predict(observation)[0])[0]
        kinds |= {event.kind for event in env.events}
    player = env.describe()["player"]
    assert math.dist((player["x"], player["y"]), (640 - walks, 360)) < 0.01
    assert kinds == ({"swing"} if swings else set())
    assert not swings or player["aim_x"] == -1


def test_random_follows_its_seed_and_uses_every_action():
    env, rows = gym.make("Suave-v0", action_type="discrete"), 3000
    seen = np.zeros((rows, *env.observation_space.shape))
    first, again, other = (load_agent("random", env, seed=n).predict(seen)[0] for n in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    assert set(first.tolist()) == set(range(90))


@pytest.mark.parametrize("skill", [None, "casual"])
def test_a_recorded_agent_plays_the_environments_own_episode(skill):
    env = gym.make("Suave-v0", level=2, skill=skill)
    run = Pilot("scripted", load_config("suave"), 2, seed=7, skill=skill).play_out()
    info = episode(env, load_agent("scripted", env), seed=7)
    assert (run.stats, run.outcome) == (info["stats"], info["outcome"])
    assert run.seconds == pytest.approx(120 - info["time_left"])


def test_an_unknown_name_is_refused_with_the_nearest(env):
    with pytest.raises(ValueError, match=r"scriptd.*scripted"):
        load_agent("scriptd", env)


def test_a_bot_refuses_an_environment_that_it_cannot_drive(env):
    with pytest.raises(ValueError, match="not an environment of one of these games"):
        load_agent("scripted", gym.make("CartPole-v1"))
    with pytest.raises(ValueError, match="own observations"):
        load_agent("scripted", gym.wrappers.FrameStackObservation(env, 2))


@pytest.mark.parametrize("observation", [np.zeros(3), np.zeros((2, 2, 2)), "north", None])
def test_a_bad_observation_is_refused(env, observation):
    with pytest.raises(ValueError, match="an observation must"):
        load_agent("scripted", env).predict(observation)


def test_a_users_bot_loads_from_a_file_that_imports_its_neighbour(env, folder):
    (folder / "neighbour.py").write_text(EASTWARD)
    (folder / "my_bot.py").write_text("from neighbour import Bot")
    assert load_agent("my_bot.py:Bot", env).env is env


def test_a_users_bot_loads_from_a_module_in_the_working_folder(env, folder):
    (folder / "my_bots").mkdir()
    (folder / "my_bots" / "east.py").write_text(EASTWARD)
    assert load_agent("my_bots.east:Bot", env).env is env


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("gone.py:Bot", "", "no file gone.py"),
        ("gone.module:Bot", "", "No module named 'gone'"),
        ("my_bot.py:Bott", EASTWARD, "Bott.*Bot"),
        ("my_bot.py:Bot", "def (", "SyntaxError"),
        ("my_bot.py:Bot", "1 / 0", "ZeroDivisionError"),
        ("my_bot.py:Bot", "raise SystemExit(0)", "SystemExit"),
        ("my_bot.py:Bot", "class Bot: pass", r"Bot\(env\) raised TypeError"),
        ("my_bot.py:Bot", "Bot = lambda env: 3", "no predict"),
        ("my_bot.py", EASTWARD, "my_bot.py:Bot"),
    ],
)
def test_a_users_bot_that_cannot_load_is_refused_with_the_cause(env, folder, name, source, cause):
    (folder / "my_bot.py").write_text(source)
    with pytest.raises(ValueError, match=cause):
        load_agent(name, env)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("1 / 0", "predict raised ZeroDivisionError"),
        ("[1, 0, 0, 0]", "pair"),
        ("[9, 0, 0, 0], None", "bad action"),
        ("None, None", "bad action"),
    ],
)
def test_a_users_bot_that_answers_badly_is_named(folder, answer, cause):
    (folder / "my_bot.py").write_text(EASTWARD.replace("np.array([1, 0, 0, 0]), state", answer))
    with pytest.raises(ValueError, match=f"my_bot.py:Bot.*{cause}"):
        Pilot("my_bot.py:Bot", load_config("suave"), level=1, seed=0).step()


def test_a_users_bot_is_told_of_the_start_and_handed_back_its_state(folder):
    answer = "[1, 0, 0, 0], [*(state or []), bool(episode_start[0])]"
    source = EASTWARD.replace("np.array([1, 0, 0, 0]), state", answer)
    source = source.replace("return", "if state == [True, False]: raise KeyError\n        return")
    (folder / "my_bot.py").write_text(source)
    pilot = Pilot("my_bot.py:Bot", load_config("suave"), level=1, seed=0)
    with pytest.raises(ValueError, match="KeyError"):
        pilot.play_out()
    assert pilot.run.tick == 8
