"""The samples that no test of their own part opens, and the names that stored files get."""

import re

import gymnasium as gym
import pytest
from files.sampled import CONFIGS, SAMPLES, replay_of

from suave_env import load_agent, load_config, load_replay
from suave_env.app import replay_folder
from suave_env.app.settings import Settings
from suave_env.app.stores import Shelf
from suave_env.registry import DEFAULT_GAME, GAMES

CARRIED = {
    "tenebris": ("experience", 275),
    "oblivion": ("score", 1234),
    "alchemist": ("max_hp", 60),
}


@pytest.mark.parametrize("game", GAMES)
def test_a_users_config_adds_a_level(game):
    shipped = load_config(game).levels
    assert set(load_config(game, CONFIGS / f"{game}.toml").levels) == {*shipped, len(shipped) + 1}


@pytest.mark.parametrize("game", [game for game in GAMES if game != DEFAULT_GAME])
def test_a_replay_with_a_carry_plays_as_it_was_recorded(game):
    replay, (key, value) = load_replay(replay_of(game)), CARRIED[game]
    assert (replay.game, replay.ticks, replay.carry[key]) == (game, 150, value)
    assert replay.parts_at() is None


def test_a_tuned_config():
    config = load_config("suave", SAMPLES / "tuned.toml")
    assert config.for_level(1).enemies["grunt"].dmg == (2, 2)


@pytest.mark.slow
def test_a_model():
    env = gym.make("Suave-v0")
    action, _ = load_agent(SAMPLES / "model.zip", env).predict(env.reset()[0], deterministic=True)
    assert action.tolist() == [1, 1, 1, 1]


def test_stored_files_get_names_that_windows_and_macos_take(suave_home):
    for game in GAMES:
        for _ in range(2):
            replay_folder.keep(load_replay(replay_of(game)))
            Shelf(suave_home / game / "saves", Settings, pytest.fail).add(Settings())
    names = [path.name for path in suave_home.rglob("*") if path.is_file()]
    assert len(names) == 4 * len(GAMES)
    assert [name for name in names if not re.fullmatch(r"\d{4}[a-z\d_-]+\.[a-z]+", name)] == []
