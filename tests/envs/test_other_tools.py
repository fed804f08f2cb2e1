"""What other libraries ask of an environment. `experiments/other_tools.py` runs the real ones."""

from collections import UserDict, UserList
from importlib import import_module

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode
from playing import brief, exactly, finish, play, run_python
from stable_baselines3.common.monitor import Monitor

import suave_env
from suave_env.balance import balance
from suave_env.registry import load_game

VARIANTS = {
    "Discrete": {"action_type": "discrete"},
    "Continuous": {"action_type": "continuous"},
    "Pixels": {"obs_type": "pixels"},
}


def foreign(value):
    """As OmegaConf holds it: sequences and mappings that are no lists or dicts."""
    if isinstance(value, dict):
        return UserDict({key: foreign(each) for key, each in value.items()})
    return UserList(map(foreign, value)) if isinstance(value, list | tuple) else value


def played(env, **reset):
    return exactly([env.reset(**{"seed": 0} | reset), *play(env, 40)])


def keys_of(info):
    return {
        key: keys_of(each) if isinstance(each, dict) else type(each) for key, each in info.items()
    }


@pytest.mark.parametrize("size", [{}, {"num_envs": 2}])
def test_an_unknown_keyword_is_refused_in_pythons_own_words(make, size):
    with pytest.raises(TypeError, match="unexpected keyword argument 'frameskip'") as refusal:
        make(frameskip=1, **size)
    assert "did you mean 'frame_skip'" in str(refusal.value)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_batch_says_how_it_resets(make, mode):
    assert make(num_envs=2, autoreset_mode=mode.value).autoreset_mode is mode


@pytest.mark.slow
def test_nothing_is_loaded_for_drawing_until_a_frame_is_asked_for(env_id):
    script = """
        import sys
        import gymnasium as gym, suave_env
        for make in (gym.make, gym.make_vec):
            env = make(sys.argv[1], render_mode="rgb_array")
            env.reset(seed=0)
            env.step(env.action_space.sample())
        print("pygame" in sys.modules, env.render()[0].any())
    """
    assert run_python(script, env_id) == "False True\n"


def test_drawing_costs_nothing_after_the_episode_that_was_drawn(make, monkeypatch):
    env = make(render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    env.reset(seed=0)
    with monkeypatch.context() as patch:
        patch.setattr("suave_env.app.monitor.Monitor.follow", lambda *_: pytest.fail("followed"))
        finish(env)
        env.reset(seed=0)
    assert np.array_equal(env.render(), first)


@pytest.mark.parametrize("size", [{}, {"num_envs": 2}])
def test_any_sequence_or_mapping_stands_for_a_list_or_a_dict(make, env_id, size):
    whole = brief(env_id).to_dict()
    arguments = {
        "level": [1, 2],
        "skill": [0.2, 0.9],
        "config": [whole, {"levels": whole["levels"]}],
    }
    plain, other = make(**arguments, **size), make(**foreign(arguments), **size)
    assert played(other) == played(plain)
    for env, given in ((plain, arguments), (other, foreign(arguments))):
        env.unwrapped.set_task(**given | {"level": given["level"][1:]})
    assert played(other) == played(plain)


def test_and_so_in_a_scene_a_carry_and_a_list_of_seeds(make, env_id):
    env = make(uniform_info=True)
    carry = env.reset(seed=0)[1].get("carry")
    play(env, 8)
    options = {"scene": env.unwrapped.describe(), "carry": carry, "level": [1]}
    assert played(env, options=foreign(options)) == played(env, options=options)
    envs = make(num_envs=2)
    assert played(envs, seed=foreign([5, 3])) == played(envs, seed=[5, 3])


@pytest.mark.slow
def test_and_so_in_a_study_and_a_test(env_id):
    options = {"level": [1, 2], "agent": ["idle", "masher"], "skill": [0.5, "none"], "episodes": 1}
    tables = [balance(env_id, brief(env_id), **each) for each in (options, foreign(options))]
    assert tables[0].equals(tables[1])
    scene = import_module(f"suave_env.games.{load_game(env_id).name}.testing").scene
    limited = scene(config=foreign({"levels": {1: {"time_limit": 7}}}))
    assert limited.act(move=foreign([1, 0]), seconds=1).info["time_left"] == 6


def test_a_vast_range_is_refused_at_once(make):
    with pytest.raises(ValueError, match="limit"):
        make(level=range(1, 10**12))
    with pytest.raises(suave_env.ConfigError, match="limit"):
        make(config={"levels.1.target.casual": range(10**12)})


def test_uniform_info_has_the_same_keys_at_every_step_and_changes_nothing_else(make, env_id):
    plain, uniform = make(level="all"), make(level="all", uniform_info=True)
    ours, usual = ([env.reset(seed=0), *play(env)] for env in (uniform, plain))
    assert all(keys_of(each[-1]) == keys_of(ours[0][-1]) for each in ours)
    assert ("carry" in ours[0][-1]) == (env_id != "Suave-v0")
    for own, each in zip(ours, usual, strict=True):
        assert exactly(own[:-1]) == exactly(each[:-1])
        assert own[-1] | each[-1] == own[-1]
        assert own[-1]["is_success"] == (own[-1]["outcome"] == suave_env.Outcome.WON)


def test_uniform_stats_cover_the_kinds_of_every_config():
    env = gym.make("Suave-v0", config=[{}, {"enemies.turret.like": "sniper"}], uniform_info=True)
    assert all(env.reset(seed=n)[1]["stats"]["damage_from_turret"] == 0 for n in range(8))


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_uniform_info_in_a_batch(make, mode):
    envs = make(num_envs=3, level="all", autoreset_mode=mode, uniform_info=True)
    single = make(level="all", uniform_info=True)
    infos = [each[-1] for each in (envs.reset(seed=0), *play(envs))]
    assert all(keys_of(info) == keys_of(infos[0]) for info in infos)
    assert all(info["_stats"].all() and info["_is_success"].all() for info in infos)
    stats = single.reset(seed=0)[1]["stats"]
    assert {key: infos[0]["stats"][key][0] for key in stats} == stats
    assert mode == "NextStep" or any(info["_final_info"].any() for info in infos)
    assert mode == "NextStep" or not infos[0]["final_info"]["_stats"].any()


def test_sb3s_monitor_logs_a_truncated_episode(make, env_id):
    env = Monitor(make(uniform_info=True, max_episode_steps=2), info_keywords=("is_success",))
    env.reset(seed=0)
    assert finish(env)[-1][-1]["episode"]["is_success"] is False
    venv = suave_env.make_sb3_vec(env_id, seed=0, uniform_info=True)
    venv.reset()
    assert venv.step([venv.action_space.sample()])[-1][0]["is_success"] is False


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_an_id_stands_for_its_arguments(env_id, variant):
    own_id = env_id.replace("-v", f"{variant}-v")
    for factory in (gym.make, gym.make_vec):
        assert played(factory(own_id)) == played(factory(env_id, **VARIANTS[variant]))
    venv, env = suave_env.make_sb3_vec(own_id), gym.make(own_id)
    assert (venv.action_space, venv.observation_space) == (env.action_space, env.observation_space)
    assert suave_env.load_config(own_id) == suave_env.load_config(env_id)


@pytest.mark.parametrize("factory", [gym.make, gym.make_vec])
def test_a_spec_is_stored_as_json_whatever_the_arguments(factory, env_id, tmp_path):
    (path := tmp_path / "mine.toml").write_text("levels.1.time_limit = 1", encoding="utf-8")
    configs = foreign([brief(env_id), path, {"levels": {2: {"time_limit": np.float64(1)}}}])
    env = factory(env_id, config=configs, level=np.arange(1, 3), frame_skip=np.int64(8))
    assert played(factory(EnvSpec.from_json(env.spec.to_json()))) == played(env)


def test_a_stored_spec_does_not_bring_back_levels_that_its_config_lacks():
    config = suave_env.generate_levels("suave", 2, seed=0)
    env = gym.make("Suave-v0", config=config, level="all", max_episode_steps=3)
    assert played(gym.make(EnvSpec.from_json(env.spec.to_json()))) == played(env)
    assert env.spec.kwargs["config"] == config


def test_a_plain_spec_equals_its_stored_copy(env_id):
    spec = gym.make(env_id, level=2).spec
    assert EnvSpec.from_json(spec.to_json()) == spec
