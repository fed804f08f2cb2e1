"""The scripts in `agents/` and `experiments/`, run as a user would, with tiny budgets."""

import re
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
from stable_baselines3 import PPO

import suave_env  # noqa: F401

ROOT = Path(__file__).parent.parent


def run(script, *arguments, cwd):
    command = [sys.executable, ROOT / script, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_train_ppo_trains_saves_and_prints_a_win_rate_for_each_level(tmp_path):
    out = run("agents/train_ppo.py", "--steps=1", "--episodes=2", "--out=model.zip", cwd=tmp_path)
    assert re.findall(r"^level (\d): [\d.]+% wins$", out, re.MULTILINE) == list("12345")
    env = gym.make("Suave-v0")
    action, _ = PPO.load(tmp_path / "model.zip", device="cpu").predict(env.reset(seed=0)[0])
    assert action in env.action_space


def test_throughput_prints_a_figure_for_each_case(tmp_path):
    out = run(
        "experiments/throughput.py", "--rounds=1", "--seconds=0.05", "--skip-start", cwd=tmp_path
    )
    cases = re.findall(r"^(.+?) +[\d,]+ steps/s +[\d.]+ x CartPole$", out, re.MULTILINE)
    assert cases == ["CartPole-v1", "One environment", "Batch of 1,024"]
