"""Generated levels."""

import gymnasium as gym
import pytest

import suave_env


@pytest.mark.parametrize("count", [1, 3, 30, 1000])
def test_there_are_as_many_levels_as_asked_for_and_all_are_of_new_kinds(count):
    config, shipped = suave_env.generate_levels("suave", count, 0), suave_env.load_config("suave")
    assert list(config.levels) == list(range(1, count + 1))
    for level in config.levels.values():
        assert not level.target
        assert all(config.enemies[kind] not in shipped.enemies.values() for kind in level.enemies)


@pytest.mark.parametrize("seed", range(20))
def test_every_generated_level_starts_with_each_of_its_kinds(seed):
    config = suave_env.generate_levels("suave", 10, seed)
    env = gym.make("Suave-v0", config=config).unwrapped
    for number, level in config.levels.items():
        env.reset(seed=0, options={"level": number})
        assert {enemy["kind"] for enemy in env.describe()["enemies"]} == set(level.enemies)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("suave", 0, 0), "count must be a whole number from 1 to 1000"),
        (("suave", 1001, 0), "count must be a whole number from 1 to 1000"),
        (("suave", 3, -1), "seed must be a whole number"),
        (("suave", 3, None), "needs a seed"),
        (("swave", 3, 0), "did you mean 'suave'"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        suave_env.generate_levels(*arguments)
