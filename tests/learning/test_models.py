"""Models from users' own scripts: under `VecNormalize`, and from sb3-contrib."""

import importlib.util
import json
import zipfile

import gymnasium as gym
import numpy as np
import pytest
import sb3_contrib
import stable_baselines3
from stable_baselines3.common.callbacks import CheckpointCallback
from stable_baselines3.common.vec_env import VecNormalize

import suave_env
from suave_env.balance import balance

pytestmark = pytest.mark.slow

SMALL = {
    "PPO": {"n_steps": 16, "batch_size": 64},
    "DQN": {"buffer_size": 200, "learning_starts": 1000},
}


def trained(algo, folder, *, normalized=True, **normalizing):
    venv = suave_env.make_sb3_vec("Suave-v0", 4, seed=0, action_type="discrete", level="all")
    venv = VecNormalize(venv, **normalizing) if normalized else venv
    model = getattr(stable_baselines3, algo)("MlpPolicy", venv, seed=0, device="cpu", **SMALL[algo])
    model.learn(128, CheckpointCallback(32, str(folder / "on"), save_vecnormalize=True))
    model.save(folder / "model.zip")
    return model, venv


@pytest.fixture
def envs():
    return gym.make_vec("Suave-v0", 50, action_type="discrete", level="all")


def actions(agent, observations):
    return agent.predict(observations, deterministic=True)[0].tolist()


@pytest.mark.parametrize("algo", SMALL)
@pytest.mark.parametrize(
    "name",
    ["vecnormalize.pkl", "vec_normalize.pkl", "model_vecnormalize.pkl", "model/vecnormalize.pkl"],
)
def test_a_normalized_model_is_refused_until_its_statistics_are_beside_it(
    algo, name, envs, tmp_path
):
    model, venv = trained(algo, tmp_path)
    with pytest.raises(ValueError, match=r"VecNormalize.*env\.save"):
        suave_env.load_agent(tmp_path / "model.zip", envs)
    (tmp_path / "model").mkdir()
    venv.save(tmp_path / name)
    agent, (raw, _) = suave_env.load_agent(tmp_path / "model.zip", envs), envs.reset(seed=0)
    assert actions(agent, raw) == actions(model, venv.normalize_obs(raw)) != actions(model, raw)
    assert actions(agent, raw[0]) == actions(agent, raw)[0]


def test_a_checkpoint_finds_its_own_statistics_also_in_a_study(envs, tmp_path):
    trained("PPO", tmp_path)
    path = tmp_path / "on" / "rl_model_128_steps.zip"
    assert len(actions(suave_env.load_agent(path, envs), envs.reset(seed=0)[0])) == 50

    def remove(*_):  # as on a worker with no shared disk
        for file in path.parent.iterdir():
            file.unlink()

    options = {"agent": path, "level": 1, "skill": [0, 0.5, 1], "episodes": 3, "threads": 1}
    assert balance(**options).equals(balance(**options, progress=remove))


def test_an_environment_that_normalizes_is_not_normalized_twice(tmp_path):
    model, venv = trained("PPO", tmp_path)
    venv.save(tmp_path / "vecnormalize.pkl")
    seen = venv.reset()
    assert actions(suave_env.load_agent(tmp_path / "model.zip", venv), seen) == actions(model, seen)


def test_an_agent_for_raw_observations_refuses_normalized_ones(tmp_path):
    trained("PPO", tmp_path, normalized=False)
    for name, kind in [
        ("learned", "multi_discrete"),
        ("masher", "discrete"),
        (tmp_path / "model.zip", "discrete"),
    ]:
        venv = VecNormalize(suave_env.make_sb3_vec("Suave-v0", action_type=kind))
        with pytest.raises(ValueError, match="VecNormalize"):
            suave_env.load_agent(name, venv)


@pytest.mark.parametrize("algo", SMALL)
def test_a_plain_model_ignores_another_models_statistics(algo, envs, tmp_path):
    trained(algo, tmp_path)[1].save(tmp_path / "vecnormalize.pkl")
    model, _ = trained(algo, tmp_path, normalized=False)
    raw, _ = envs.reset(seed=0)
    assert actions(suave_env.load_agent(tmp_path / "model.zip", envs), raw) == actions(model, raw)


def test_a_model_whose_rewards_alone_were_normalized_plays_raw(envs, tmp_path):
    (model, venv), (raw, _) = trained("PPO", tmp_path, norm_obs=False), envs.reset(seed=0)
    assert actions(suave_env.load_agent(tmp_path / "model.zip", envs), raw) == actions(model, raw)
    venv.save(tmp_path / "vecnormalize.pkl")
    assert actions(suave_env.load_agent(tmp_path / "model.zip", envs), raw) == actions(model, raw)


def test_another_runs_statistics_under_the_usual_name_are_refused(envs, tmp_path):
    trained("PPO", tmp_path, epsilon=0.1)[1].save(tmp_path / "vecnormalize.pkl")
    trained("PPO", tmp_path)
    with pytest.raises(ValueError, match=r"may be another model's.*model_vecnormalize\.pkl"):
        suave_env.load_agent(tmp_path / "model.zip", envs)


@pytest.mark.parametrize("algo", SMALL)
def test_observations_clipped_to_the_games_own_bounds_are_noticed(algo, envs, tmp_path):
    trained(algo, tmp_path, clip_obs=1.0)
    with pytest.raises(ValueError, match="VecNormalize"):
        suave_env.load_agent(tmp_path / "model.zip", envs)


@pytest.mark.parametrize("algo", SMALL)
def test_a_model_that_was_saved_again_uses_the_statistics_named_for_it(algo, envs, tmp_path):
    (model, venv), path = trained(algo, tmp_path), tmp_path / "model.zip"
    type(model).load(path, env=venv, device="cpu").save(path)
    venv.save(tmp_path / "vecnormalize.pkl")
    with pytest.raises(ValueError, match="may be another model's"):
        suave_env.load_agent(path, envs)
    venv.save(tmp_path / "model_vecnormalize.pkl")
    raw, _ = envs.reset(seed=0)
    assert actions(suave_env.load_agent(path, envs), raw) == actions(model, venv.normalize_obs(raw))


def test_damaged_statistics_are_named(envs, tmp_path):
    trained("PPO", tmp_path)
    (tmp_path / "vecnormalize.pkl").write_bytes(b"cut")
    with pytest.raises(ValueError, match=r"vecnormalize\.pkl cannot be opened"):
        suave_env.load_agent(tmp_path / "model.zip", envs)


def test_a_normalized_model_is_not_exported_after_loading_either(envs, tmp_path):
    trained("PPO", tmp_path)
    model = stable_baselines3.PPO.load(tmp_path / "model.zip", device="cpu")
    with pytest.raises(ValueError, match="unwrapped"):
        suave_env.export_policy(model, tmp_path / "policy.npz", envs)


@pytest.mark.parametrize(
    ("algo", "policy", "action_type", "settings"),
    [
        ("RecurrentPPO", "MlpLstmPolicy", "multi_discrete", {}),
        ("MaskablePPO", "MlpPolicy", "discrete", {}),
        ("TRPO", "MlpPolicy", "multi_discrete", {}),
        ("QRDQN", "MlpPolicy", "discrete", {"buffer_size": 10}),
        ("TQC", "MlpPolicy", "continuous", {"buffer_size": 10}),
        ("CrossQ", "MlpPolicy", "continuous", {"buffer_size": 10}),
        ("ARS", "MlpPolicy", "continuous", {"zero_policy": False}),
    ],
)
def test_a_model_of_sb3_contrib_plays(algo, policy, action_type, settings, tmp_path):
    env, path = gym.make("Suave-v0", action_type=action_type), tmp_path / "model.zip"
    model = getattr(sb3_contrib, algo)(policy, env, seed=0, device="cpu", **settings)
    model.save(path)
    agent, (seen, _) = suave_env.load_agent(path, env), env.reset(seed=0)
    assert type(agent) is type(model)
    assert np.array_equal(actions(agent, seen), actions(model, seen))
    table = balance(config={"levels.1.time_limit": 1}, agent=path, level=1, skill=1, episodes=2)
    assert table["episodes"][0] == 2


def test_a_sound_model_that_cannot_be_loaded_is_not_called_damaged(envs, tmp_path, monkeypatch):
    path = tmp_path / "model.zip"
    sb3_contrib.TRPO("MlpPolicy", gym.make("SuaveDiscrete-v0"), device="cpu").save(path)
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: None if name == "sb3_contrib" else find_spec(name)
    )
    with pytest.raises(ImportError, match=r"TRPO model.*pip install sb3-contrib"):
        suave_env.load_agent(path, envs)
    with zipfile.ZipFile(path) as archive:
        data = json.loads(archive.read("data"))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("data", json.dumps({key: data[key] for key in data if "space" in key}))
    with pytest.raises(ValueError, match="no algorithm of Stable-Baselines3 or sb3-contrib"):
        suave_env.load_agent(path, envs)
