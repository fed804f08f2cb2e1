"""The native learner: its gradients against torch's, and `suave train --algo native`."""

import os
import shutil
import signal
import sys
import threading
from dataclasses import replace
from itertools import repeat
from pathlib import Path

import gymnasium as gym
import numpy as np
import pandas as pd
import pytest
import torch
from playing import run_python

import suave_env
from suave_env.balance import compare
from suave_env.cli.main import main
from suave_env.engine.records import leaf_names
from suave_env.envs import worlds
from suave_env.learning.episodes import play_episodes
from suave_env.learning.networks import Layer
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import worlds_of
from suave_env.learning.training import trainer
from suave_env.learning.training.mlp import Mlp, Optimiser
from suave_env.learning.training.ppo import PPO, Samples
from suave_env.learning.training.recipes import NATIVE_FINE_TUNING, Settings

pytestmark = pytest.mark.slow

QUICK = ["--level=1", "--episodes=4", "--set=levels.1.time_limit=2"]
SIZES = [9, 8, 2, 2]
SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "native"


def train(out, *arguments, status=0):
    with pytest.raises(SystemExit) as ended:
        main(["train", "--algo=native", f"--out={out}", *arguments])
    assert ended.value.code == status
    return out


def weights(out):
    return Policy.load(out / "policy.npz").layers[0].weights


def small_ppo(settings, start=None, threads=2):
    own = worlds_of(gym.make_vec("Suave-v0", 16, level="all"))
    return PPO(own, replace(settings, hidden=(24, 12), minibatch=128), 0, start, threads)


def in_torch(network, seen):
    parameters = [torch.tensor(each, requires_grad=True) for each in network.parameters]
    values = torch.tensor(seen)
    for depth in range(0, len(parameters), 2):
        values = getattr(torch, network.activation)(values) if depth else values
        values = values @ parameters[depth] + parameters[depth + 1]
    return parameters, values


@pytest.mark.parametrize(
    ("settings", "activation"),
    [(Settings(), "relu"), (Settings(), "tanh"), (NATIVE_FINE_TUNING, "relu")],
)
def test_the_gradients_are_those_of_ppos_loss(settings, activation):
    ppo, chance, count = small_ppo(settings), np.random.default_rng(0), 300
    for network in ppo._networks:
        network.activation = activation
        for each in network.parameters:
            each[:] = chance.normal(0, 0.2, each.shape)
    seen = chance.uniform(-1, 1, (count, 142)).astype(np.float32)
    nets = [in_torch(network, seen) for network in ppo._networks]
    choices = [
        torch.distributions.Categorical(logits=each) for each in nets[0][1][:, :21].split(SIZES, 1)
    ]
    actions = chance.integers(SIZES, size=(count, 4))
    log_probs = sum(each.log_prob(torch.tensor(actions[:, n])) for n, each in enumerate(choices))
    noise, advantages, returns = chance.normal(0, [[0.3], [1], [1]], (3, count)).astype(np.float32)
    old = log_probs.detach().numpy() + noise
    ratio, gain = (log_probs - torch.tensor(old)).exp(), torch.tensor(advantages)
    assert 0.2 < ((ratio - 1).abs() > 0.2).float().mean() < 0.8
    loss = -torch.min(ratio * gain, ratio.clamp(0.8, 1.2) * gain)
    loss -= settings.entropy_weight * sum(each.entropy() for each in choices)
    loss += 0.5 * (nets[-1][1][:, -1] - torch.tensor(returns)) ** 2
    loss.mean().backward()

    taken = actions + np.array([0, 9, 17, 19])
    ours = ppo.gradients(Samples(seen, taken, old, advantages, returns))
    for n, (parameters, _) in enumerate(nets):
        for own, wanted in zip(ours[n], parameters, strict=True):
            np.testing.assert_allclose(own, wanted.grad, rtol=1e-3, atol=1e-6)


def test_adam_is_torchs_and_muon_steps_along_every_direction_alike():
    chance = np.random.default_rng(0)
    network = Mlp([Layer(np.zeros((30, 20)), np.zeros(20)), Layer(np.zeros((20, 3)), np.zeros(3))])
    ours, bias = Optimiser(network, muon_rate=0.5, adam_rate=0.01), torch.zeros(20)
    theirs = torch.optim.Adam([bias], 0.01)
    for _ in range(5):
        gradient = chance.normal(size=20).astype(np.float32)
        bias.grad = torch.tensor(gradient)
        theirs.step()
        ours.update(1, gradient, 1.0)
    np.testing.assert_allclose(network.parameters[1], bias, rtol=1e-4, atol=1e-7)
    gradient = (chance.normal(size=(30, 20)) * np.geomspace(1, 20, 20)).astype(np.float32)
    ours.update(0, gradient, 1.0)
    left, _, right = np.linalg.svd(gradient, full_matrices=False)
    along_each = np.diag(left.T @ network.parameters[0] @ right.T) / -0.5
    assert along_each.min() > 0.6
    assert along_each.max() < 1.25


def test_actions_are_drawn_by_their_chances_and_the_export_takes_the_likeliest(tmp_path):
    ppo, envs = small_ppo(Settings()), gym.make_vec("Suave-v0", 200, level="all")
    chances = np.arange(1, 10) / 45
    ppo._networks[0].parameters[-1][:9] = np.log(chances)
    ppo._networks[0].parameters[-2][:, :9] = 0
    ppo._networks[0].parameters[-2][:, 9:] *= 100
    seen = envs.reset(seed=0)[0]
    moves = ppo.act(np.tile(seen, (200, 1)))[:, 0]
    np.testing.assert_allclose(np.bincount(moves) / len(moves), chances, atol=0.008)
    ppo.policy().save(tmp_path / "policy.npz")
    exported = suave_env.load_agent(tmp_path / "policy.npz", envs).predict(seen, deterministic=True)
    assert len(np.unique(exported[0], axis=0)) > 3
    assert exported[0].tolist() == ppo.act(seen, deterministic=True).tolist()


def test_one_thread_learns_the_very_same_as_two():
    one, two = (small_ppo(Settings(), threads=threads) for threads in (1, 2))
    before = one.state[3].copy()
    for ppo in (one, two):
        for done in (0, 0.3, 0.6):
            ppo.improve(done)
    assert not np.array_equal(before, one.state[3])
    assert all(map(np.array_equal, one.state, two.state))


def test_it_learns_level_1_without_torch(tmp_path):
    script = """
        import sys
        sys.modules["torch"] = sys.modules["stable_baselines3"] = None
        from suave_env.cli.main import main
        main("train --algo native --level 1 --steps 600000 --episodes 50 --out .".split())
    """
    run_python(script, cwd=tmp_path)
    curve = pd.read_csv(tmp_path / "curves.csv")
    assert curve.win_rate.iloc[0] < 0.5 < 0.9 < curve.win_rate.iloc[-1]
    assert curve.sampled_return.dropna().iloc[-1] > curve.sampled_return.dropna().iloc[0]
    assert sorted(int(path.stem) for path in tmp_path.glob("checkpoints/*")) == list(curve.steps)
    assert (tmp_path / "curves.png").exists()


def test_seeds_repeat_and_differ(tmp_path):
    both = train(tmp_path / "both", "--steps=1", "--seeds=2", *QUICK)
    alone = train(tmp_path / "alone", "--steps=1", *QUICK)
    assert np.array_equal(weights(both / "run-1"), weights(alone))
    assert not np.array_equal(weights(both / "run-2"), weights(alone))
    assert pd.read_csv(both / "curves.csv").runs.tolist() == [2]


def test_a_stored_run_goes_on_from_its_checkpoint(tmp_path):
    out = Path(shutil.copytree(SAMPLE, tmp_path / "run"))
    train(out, "--resume")
    kept = weights(out)
    train(out, "--resume", "--steps=9000")
    assert pd.read_csv(out / "curves.csv").steps.tolist() == [8192, 16384]
    assert np.corrcoef(kept.ravel(), weights(out).ravel())[0, 1] > 0.95
    assert not np.array_equal(kept, weights(out))


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", "policy.npz"])
def test_a_damaged_checkpoint_is_named_and_the_policy_kept(content, tmp_path, capsys):
    kept = weights(train(tmp_path, "--steps=1", *QUICK))
    damage = (tmp_path / content).read_bytes() if isinstance(content, str) else content
    (tmp_path / "learner.npz").write_bytes(damage)
    train(tmp_path, "--resume", status=2)
    assert "learner.npz cannot be opened" in capsys.readouterr().err
    assert np.array_equal(weights(tmp_path), kept)


def test_a_checkpoint_for_other_observations_is_refused(tmp_path, capsys, monkeypatch):
    kept = weights(train(tmp_path, "--steps=1", *QUICK))
    monkeypatch.setattr(worlds, "leaf_names", lambda record: list(leaf_names(record))[::-1])
    train(tmp_path, "--resume", status=2)
    assert "trained on other observations" in capsys.readouterr().err
    assert np.array_equal(weights(tmp_path), kept)


def test_a_nan_in_an_observation_is_blamed_on_the_game():
    ppo = small_ppo(Settings())
    ppo.out.rows[3, 20] = np.nan
    with pytest.raises(ValueError, match=r"game\.py:\d+: an observation or a reward is NaN"):
        ppo.improve(0)


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot signal one thread")
def test_ctrl_c_does_not_wait_for_the_rest_of_a_test(tmp_path, monkeypatch, request):
    def endless(*arguments):
        end = next(play_episodes(*arguments))
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return repeat(end)

    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may ignore it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    monkeypatch.setattr(trainer, "play_episodes", endless)
    monkeypatch.setattr(os, "_exit", sys.exit)
    train(tmp_path, "--steps=1", *QUICK, status=130)


def test_fine_tuning_teaches_the_critic_first_and_keeps_a_good_policy_good(tmp_path):
    train(tmp_path, "--agent=learned", "--steps=170000", "--level=4", "--episodes=40")
    shipped = weights(Path(suave_env.__file__).parent / "games" / "suave")
    first = min(tmp_path.glob("checkpoints/*"), key=lambda path: int(path.stem))
    assert np.array_equal(Policy.load(first).layers[0].weights, shipped)
    assert not np.array_equal(weights(tmp_path), shipped)
    assert pd.read_csv(tmp_path / "curves.csv").win_rate.iloc[-1] >= 0.95


def test_retraining_gives_one_result_on_any_threads():
    options = {"level": 2, "skill": "casual", "episodes": 30, "retrain": 40_000}
    one, two = (compare(config={"player.hp": 9}, threads=n, **options) for n in (1, 2))
    assert one.agent.tolist() == ["learned", "learned retrained"]
    assert one.equals(two)
    assert "cannot show whether players would adapt" in one.attrs["findings"][-1]


def test_curves_tell_a_run_that_clears_a_segment_from_one_that_stands(tmp_path):
    options = ["--game=alchemist", "--level=1", "--set=levels.1.time_limit=25", "--episodes=4"]
    good, new = (
        pd.read_csv(train(tmp_path / name, *options, *own) / "curves.csv").iloc[-1]
        for name, own in {"a": ["--agent=learned", "--steps=1"], "b": ["--steps=1"]}.items()
    )
    assert good.win_rate == new.win_rate == new.progress == 0
    assert good.progress >= 1
