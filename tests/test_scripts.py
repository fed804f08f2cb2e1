"""The scripts in `agents/` and `experiments/`, run as a user would, with tiny budgets."""

import re
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import pytest
from stable_baselines3 import PPO

import suave_env
from suave_env.registry import GAMES

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent


def run(script, *arguments, cwd):
    command = [sys.executable, script if script == "-m" else ROOT / script, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_train_ppo_trains_saves_and_prints_a_win_rate_for_each_level(tmp_path):
    out = run("agents/train_ppo.py", "--steps=1", "--episodes=2", "--out=model.zip", cwd=tmp_path)
    assert re.findall(r"^level (\d): [\d.]+% wins$", out, re.MULTILINE) == list("12345")
    env = gym.make("Suave-v0")
    action, _ = PPO.load(tmp_path / "model.zip", device="cpu").predict(env.reset(seed=0)[0])
    assert action in env.action_space


def test_training_split_adds_up(tmp_path):
    out = run("experiments/training_split.py", "--steps=1", cwd=tmp_path)
    shares = [float(share) for share in re.findall(r"([\d.]+)%", out)]
    assert (len(shares), round(sum(shares))) == (3, 100)


def test_my_bot_beats_level_1(tmp_path):
    assert run("agents/my_bot.py", cwd=tmp_path).startswith("won")


def test_the_curriculum_adds_a_level_at_each_promotion(tmp_path):
    out = run("agents/curriculum.py", "--rounds=3", "--steps=1", "--promote-at=0", cwd=tmp_path)
    assert re.findall(r"levels 1 to (\d)", out) == ["1", "2", "3"]


def test_ppo_from_scratch_trains_without_sb3(tmp_path):
    assert "16,384 steps" in run("agents/ppo_from_scratch.py", "--steps=17000", cwd=tmp_path)
    assert "stable_baselines3" not in (ROOT / "agents/ppo_from_scratch.py").read_text()


def test_a_clone_acts_as_its_replay_does(tmp_path):
    run("-m", "suave_env", "watch", "--agent=scripted", "--save=0.replay", cwd=tmp_path)
    run("agents/clone_replays.py", "0.replay", "--epochs=300", "--episodes=1", cwd=tmp_path)
    clone = suave_env.load_agent(tmp_path / "run-cloned/policy.npz", gym.make("Suave-v0"))
    shown = suave_env.load_replay(tmp_path / "0.replay").transitions()
    actions, _ = clone.predict(shown.observations, deterministic=True)
    assert (actions == shown.actions).mean() > 0.9


@pytest.mark.parametrize("game", GAMES)
def test_each_games_training_script_exports_a_policy(tmp_path, game):
    tiny = ["--share=0.0001", "--configs=3", "--out=."]
    run(f"agents/shipped/train_{game}.py", *tiny, cwd=tmp_path)
    env = gym.make(GAMES[game].env_id)
    agent = suave_env.load_agent(tmp_path / "policy.npz", env)
    assert agent.predict(env.reset(seed=0)[0])[0] in env.action_space


@pytest.mark.parametrize(
    "line",
    [
        "throughput.py --rounds=1 --seconds=0.01 --warm-up=1 --skip-start",
        "skill_dial.py --episodes=2",
        "record_wins.py wins --each enemies.grunt.moves circle",
        "stand_ins.py --game=suave --players=1 --runs=1 --episodes=2",
        "generalisation.py --game=suave --levels=3 --candidates=20 --steps=1 --episodes=20",
        "easy_levels.py --levels=1 --episodes=1",
        "mirrored_levels.py --game=alchemist --agent=masher --episodes=1",
        "frame_time.py --minutes=0.02",
        "par_times.py --game=tenebris --episodes=12",
        "endless_runs.py --game=suave --skill=novice --runs=1",
        "editor_speed.py --game=suave --edits=1",
        "suave_findings.py --episodes=2",
    ],
)
def test_an_experiment_runs_and_gives_figures(line, tmp_path):
    assert re.search(r"\d", run(*f"experiments/{line}".split(), cwd=tmp_path))
