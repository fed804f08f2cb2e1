"""Exported policies and saved models as agents."""

import gc
import io
import json
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import stable_baselines3
import torch
from playing import run_python

import suave_env

ALGORITHMS = [
    ("PPO", "multi_discrete"),
    ("PPO", "discrete"),
    ("PPO", "continuous"),
    ("A2C", "multi_discrete"),
    ("DQN", "discrete"),
    ("SAC", "continuous"),
]
SHIPPED = Path(suave_env.__file__).parent / "games" / "suave" / "policy.npz"
SAMPLE = Path(__file__).parent.parent / "samples" / "format-1" / "policy.npz"


def opinionated(algo, action_type, **kwargs):
    """An untrained model with weights large enough that its actions depend on what it sees."""
    venv = suave_env.make_sb3_vec("Suave-v0", 2, action_type=action_type)
    small = {"buffer_size": 10} if algo in ("DQN", "SAC") else {}
    model = getattr(stable_baselines3, algo)(
        "MlpPolicy", venv, seed=0, device="cpu", **small, **kwargs
    )
    for parameter in model.policy.parameters():
        torch.nn.init.normal_(parameter, std=0.12)
    return model


def observations(count=2000):
    envs = gym.make_vec("Suave-v0", num_envs=count // 10, level="all")
    envs.reset(seed=0)
    envs.action_space.seed(0)
    return np.concatenate([envs.step(envs.action_space.sample())[0] for _ in range(100)][::10])


def rewritten(tmp_path, change):
    """The shipped policy after `change(arrays, about)`."""
    with np.load(SHIPPED) as file:
        arrays = dict(file)
    about = json.loads(arrays["about"].tobytes())
    change(arrays, about)
    arrays["about"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez(tmp_path / "policy.npz", **arrays)
    return tmp_path / "policy.npz"


@pytest.mark.slow
@pytest.mark.parametrize(("algo", "action_type"), ALGORITHMS)
def test_an_exported_policy_acts_as_its_model_does(algo, action_type, tmp_path):
    model, env, seen = (
        opinionated(algo, action_type),
        gym.make("Suave-v0", action_type=action_type),
        observations(),
    )
    suave_env.export_policy(model, tmp_path / "policy.npz")
    model.save(tmp_path / "model.zip")
    wanted = model.predict(seen, deterministic=True)[0]
    assert len(np.unique(wanted, axis=0)) > 3
    for name in ("policy.npz", "model.zip"):
        agent = suave_env.load_agent(tmp_path / name, env, seed=0)
        same = np.isclose(agent.predict(seen, deterministic=True)[0], wanted, atol=1e-4)
        assert same.reshape(len(seen), -1).all(axis=1).mean() >= 0.999
        assert agent.predict(seen[0])[0] in env.action_space


def test_sampled_actions_follow_the_models_probabilities(tmp_path):
    model, seen = opinionated("PPO", "discrete"), observations()[:1]
    suave_env.export_policy(model, tmp_path / "policy.npz")
    agent = suave_env.load_agent(tmp_path / "policy.npz", model.get_env(), seed=1)
    drawn = np.bincount(agent.predict(seen.repeat(20_000, axis=0))[0], minlength=90) / 20_000
    wanted = model.policy.get_distribution(torch.from_numpy(seen)).distribution.probs[0]
    assert drawn == pytest.approx(wanted.detach().numpy(), abs=0.006)


def test_a_seed_fixes_sampled_actions():
    env, seen = gym.make("Suave-v0"), observations(200)
    first, again, other = (
        suave_env.load_agent("learned", env, seed=s).predict(seen)[0] for s in (1, 1, 2)
    )
    assert (first == again).all()
    assert (first != other).any()


def test_an_action_does_not_depend_on_the_batch_it_is_in():
    agent, seen = suave_env.load_agent("learned", gym.make("Suave-v0")), observations(500)
    alone = [agent.predict(row, deterministic=True)[0] for row in seen]
    assert (agent.predict(seen, deterministic=True)[0] == alone).all()


@pytest.mark.slow
def test_the_learned_policy_is_small_and_needs_neither_torch_nor_pickle():
    assert SHIPPED.stat().st_size < 500_000
    with np.load(SHIPPED, allow_pickle=False) as file:
        assert {file[name].dtype.name for name in file} == {"uint8", "float32"}
    script = """
        import sys, gymnasium, suave_env
        env = gymnasium.make("Suave-v0")
        env.step(suave_env.load_agent("learned", env).predict(env.reset(seed=0)[0])[0])
        print("torch" in sys.modules)
    """
    assert run_python(script).strip() == "False"


def wins(level, skill, episodes=200):
    envs = gym.make_vec("Suave-v0", num_envs=episodes, level=level, skill=skill)
    agent, (seen, _), outcomes = (
        suave_env.load_agent("learned", envs),
        envs.reset(seed=10**6),
        np.zeros(episodes),
    )
    while (running := outcomes == suave_env.Outcome.RUNNING).any():
        seen, _, _, _, info = envs.step(agent.predict(seen, deterministic=True)[0])
        outcomes[running] = info["outcome"][running]
    return np.mean(outcomes == suave_env.Outcome.WON)


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_learned_wins_every_level_without_limits(level):
    assert wins(level, None) >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize("level", [2, 4, 5])
def test_the_skill_dial_parts_novice_from_expert(level):
    assert wins(level, "expert") - wins(level, "novice") >= 0.4


def test_a_policy_of_format_1_opens():
    """The sample has one layer, whose biases favour: move 3, aim 5, attack, no dash."""
    env = gym.make("Suave-v0")
    action, _ = suave_env.load_agent(SAMPLE, env).predict(env.reset(seed=0)[0], deterministic=True)
    assert action.tolist() == [3, 5, 1, 0]


@pytest.mark.parametrize("name", ["policy.npz", "model.zip"])
@pytest.mark.parametrize("share", [0, 0.5, 0.999])
def test_a_truncated_file_is_named(name, share, tmp_path):
    content = SHIPPED.read_bytes()
    if name == "model.zip":
        opinionated("PPO", "multi_discrete").save(packed := io.BytesIO())
        content = packed.getvalue()
    (tmp_path / name).write_bytes(content[: int(len(content) * share)])
    with pytest.raises(ValueError, match=f"{name} cannot be opened.*cut short"):
        suave_env.load_agent(tmp_path / name, gym.make("Suave-v0"))


@pytest.mark.parametrize("name", ["policy.npz", "model.zip"])
def test_a_missing_file_is_named(name, tmp_path):
    with pytest.raises(ValueError, match=f"{name}.*No such file"):
        suave_env.load_agent(tmp_path / name, gym.make("Suave-v0"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _, about: about["fit"].update(env_id="Other-v0"), "trained on Other-v0"),
        (lambda _, about: about["fit"]["observation_names"].reverse(), "other observations"),
        (lambda _, about: about.update(format=2), "newer release"),
        (lambda _, about: about.update(head="squashed"), "do not fit the action space"),
        (lambda arrays, _: arrays.pop("bias_1"), "layer 1 is missing"),
        (lambda arrays, _: arrays["bias_0"].fill(np.nan), "finite numbers"),
        (lambda arrays, _: arrays.update(bias_0=np.array([print], object)), "damaged"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(change, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        suave_env.load_agent(rewritten(tmp_path, change), gym.make("Suave-v0"))


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [
        ({"action_type": "discrete"}, "action_type='multi_discrete'"),
        ({"frame_skip": 1}, "frame_skip=4"),
    ],
)
def test_a_policy_says_which_environment_it_needs(arguments, needed):
    with pytest.raises(ValueError, match=needed):
        suave_env.load_agent("learned", gym.make("Suave-v0", **arguments))


def test_a_model_for_other_spaces_is_refused(tmp_path):
    stable_baselines3.PPO("MlpPolicy", "CartPole-v1", device="cpu").save(tmp_path / "model.zip")
    with pytest.raises(ValueError, match="has the observation space"):
        suave_env.load_agent(tmp_path / "model.zip", gym.make("Suave-v0"))


def test_a_policy_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "policy.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("weights_0.npy", bytes(65 << 20))
    with pytest.raises(ValueError, match="limit of 64 MB"):
        suave_env.load_agent(tmp_path / "policy.npz", gym.make("Suave-v0"))


def test_a_network_that_cannot_be_exported_says_why(tmp_path):
    model = opinionated("PPO", "discrete", policy_kwargs={"activation_fn": torch.nn.GELU})
    with pytest.raises(ValueError, match="ReLU or Tanh"):
        suave_env.export_policy(model, tmp_path / "policy.npz")
    assert not (tmp_path / "policy.npz").exists()


def test_a_wrapper_that_changes_the_actions_is_refused():
    env = gym.make("Suave-v0", action_type="continuous")
    with pytest.raises(ValueError, match="needs the game's own actions"):
        suave_env.load_agent(
            "scripted", gym.wrappers.RescaleAction(env, np.float32(0), np.float32(1))
        )


def test_an_observation_with_nan_is_refused():
    env = gym.make("Suave-v0")
    with pytest.raises(ValueError, match="NaN"):
        suave_env.load_agent("learned", env).predict(np.full(env.observation_space.shape, np.nan))


def test_a_fault_in_a_users_bot_gives_its_line(tmp_path):
    (tmp_path / "bot.py").write_text("class Bot:\n    def __init__(self, env):\n        [][9]\n")
    with pytest.raises(ValueError, match=r"IndexError.* at .*bot.py:3"):
        suave_env.load_agent(f"{tmp_path}/bot.py:Bot", gym.make("Suave-v0"))


def test_two_threads_can_load_a_policy_at_once():
    """Python 3.11's parser fails if a collection lets another thread into it."""
    env = gym.make("Suave-v0")

    def load(depth):
        return load(depth - 1) if depth else [suave_env.load_agent("learned", env) for _ in "12345"]

    thresholds = gc.get_threshold()
    gc.set_threshold(5, 10**6)
    gc.callbacks.append(lambda *_: time.sleep(0))
    try:
        with ThreadPoolExecutor(2) as pool:
            assert all(pool.map(load, (0, 3)))
    finally:
        gc.callbacks.pop()
        gc.set_threshold(*thresholds)
