"""Each game's `scene` helper takes the same arguments."""

from importlib import import_module

import pytest

from suave_env import Outcome, load_config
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


def test_a_misspelt_event_is_an_error(scene):
    result = scene().wait()
    assert result.of_kind("kill") == []
    with pytest.raises(ValueError, match="unknown event 'kil'; did you mean 'kill'"):
        result.of_kind("kil")


def test_a_stick_has_two_axes(scene):
    with pytest.raises(ValueError, match=r"each be \(x, y\)"):
        scene().act(move=(1,), aim=(0, 1, 0))


def test_a_failed_assertion_names_both_outcomes(scene):
    with pytest.raises(AssertionError, match=r"Outcome\.RUNNING.*Outcome\.WON"):
        assert scene().wait().info["outcome"] == Outcome.WON


@pytest.mark.parametrize(
    ("game", "place"),
    [
        ("alchemist", {"segment": 4}),
        ("alchemist", {"segment": 1, "drawn": None}),
        ("tenebris", {"arena": 2, "room": "arena"}),
        ("tenebris", {"arena": 3}),
        ("tenebris", {"arena": 1, "drawn": None}),
    ],
)
def test_a_scene_can_be_in_one_of_the_levels_own_rooms(game, place, scene):
    keys = {key: value for key, value in place.items() if key != "drawn"}
    assert scene(level=1, **place).describe() == Rehearsal(game, keys, level=1).describe()
