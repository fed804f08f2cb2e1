"""A new id has other defaults. A plain name keeps meaning -v0."""

import pickle

import gymnasium as gym
import pytest

import suave_env
from suave_env import ConfigError, load_config
from suave_env.games.oblivion.testing import scene

NEWER = ["Tenebris", "Oblivion", "Alchemist"]


@pytest.mark.parametrize("title", NEWER)
def test_a_plain_name_means_the_first_version(title):
    assert load_config(title) == load_config(f"{title}-v0")
    assert load_config(title).game == title.lower()
    assert load_config(f"{title}-v1").game == f"{title.lower()}-v1"


@pytest.mark.parametrize("title", NEWER)
@pytest.mark.parametrize("variant", ["", "Discrete", "Continuous", "Pixels"])
def test_both_versions_have_the_same_spaces_and_neither_warns(title, variant):
    old, new = (gym.make(f"{title}{variant}-v{n}") for n in (0, 1))
    assert (old.observation_space, old.action_space) == (new.observation_space, new.action_space)
    assert old.unwrapped.observation_names == new.unwrapped.observation_names
    assert (old.spec.version, new.spec.version) == (0, 1)


def test_a_config_names_the_defaults_that_it_is_laid_on():
    changes = {"levels.1.time_limit": 77}
    expected = load_config("Oblivion-v1", changes)
    assert load_config("oblivion", changes | {"game": "Oblivion-v1"}) == expected
    assert load_config("oblivion", expected.to_dict()) == expected
    assert load_config("oblivion", expected) == expected


@pytest.mark.parametrize(
    ("asked", "named"),
    [("Oblivion-v1", "oblivion"), ("Oblivion-v1", "Oblivion-v0"), ("Oblivion-v0", "Oblivion-v1")],
)
def test_two_different_versions_are_refused(asked, named):
    with pytest.raises(ConfigError, match=r"a config for Oblivion-v\d, not Oblivion-v\d"):
        load_config(asked, {"game": named})


def test_a_version_from_a_later_release_is_refused():
    with pytest.raises(ConfigError, match="this release has no 'Oblivion-v7'"):
        load_config("oblivion", {"game": "Oblivion-v7"})


def test_generated_levels_are_of_the_version_asked_for():
    assert suave_env.generate_levels("Oblivion-v1", 1, 0).game == "oblivion-v1"


def test_the_test_helpers_take_an_id_of_their_own_game():
    scene(game="Oblivion-v1")
    with pytest.raises(ValueError, match="these helpers are for oblivion"):
        scene(game="Tenebris-v1")


@pytest.mark.parametrize(("asked", "other"), [(0, 1), (1, 0)])
def test_an_id_never_plays_another_versions_config(asked, other):
    theirs = f"Oblivion-v{other}"
    for config in (load_config(theirs), {"game": theirs}):
        with pytest.raises(ConfigError, match=f"a config for {theirs}"):
            gym.make(f"Oblivion-v{asked}", config=config)


@pytest.mark.parametrize("title", NEWER)
def test_a_newer_version_can_be_rewound_and_copied(title):
    env = gym.make(f"{title}-v1").unwrapped
    env.reset(seed=0)
    state, twin = env.clone_state(), pickle.loads(pickle.dumps(env))
    action = env.action_space.sample()
    expected = env.step(action)[0]
    env.restore_state(state)
    assert (env.step(action)[0] == expected).all()
    assert (twin.step(action)[0] == expected).all()


@pytest.mark.parametrize("title", NEWER)
def test_a_newer_version_names_the_fault_in_a_scene(title):
    with pytest.raises(ValueError, match=r"scene: .*did you mean 'hero'"):
        gym.make(f"{title}-v1").reset(options={"scene": {"heros": {}}})
