"""Each game's `scene` helper takes the same arguments."""

from importlib import import_module

import pytest

from suave_env import load_config
from suave_env.registry import GAMES
from suave_env.testing import Rehearsal


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def scene(game):
    return import_module(f"suave_env.games.{game}.testing").scene


def test_a_config_is_a_path_a_mapping_or_a_loaded_one(game, scene, tmp_path):
    (path := tmp_path / "mine.toml").write_text("levels.1.time_limit = 7", encoding="utf-8")
    for config in (path, str(path), {"Levels": {1: {"time_limit": 7}}}, load_config(game, path)):
        assert scene(config=config).wait(seconds=1).info["time_left"] == 6


def test_a_level_must_be_in_the_config(scene):
    assert scene(level=99, config={"levels.99.like": 1}).wait().info["level"] == 99
    with pytest.raises(ValueError, match="there is no level 99"):
        scene(level=99)


def test_time_does_not_run_backwards(scene):
    with pytest.raises(ValueError, match="0 or more"):
        scene().wait(seconds=-5)


def test_the_length_of_a_step_is_not_the_callers_to_choose(game):
    with pytest.raises(TypeError, match="unknown argument 'frame_skip'"):
        Rehearsal(game, frame_skip=4)
