"""`suave train`, with tiny budgets."""

import importlib.util
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import stats

import suave_env
from suave_env.cli.main import main

pytestmark = pytest.mark.slow

QUICK = ["--level=1", "--episodes=4", "--set=levels.1.time_limit=2"]
SAMPLE = Path(__file__).parent.parent / "samples" / "format-1" / "run.json"


@pytest.fixture
def train(tmp_path, capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(["train", f"--out={tmp_path}", *arguments])
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return run


def weights(path):
    with np.load(path) as file:
        return file["weights_0"]


@pytest.mark.parametrize(
    ("algo", "action_type"),
    [
        ("ppo", "multi_discrete"),
        ("a2c", "multi_discrete"),
        ("dqn", "discrete"),
        ("sac", "continuous"),
    ],
)
def test_each_algorithm_trains_and_leaves_everything_behind(algo, action_type, train, tmp_path):
    printed = train(f"--algo={algo}", "--steps=11000", "--seed=7", *QUICK)
    assert "Wins" in printed.out
    assert "steps" in printed.err
    record = json.loads((tmp_path / "run.json").read_text())
    assert (record["algo"], record["seed"], record["config"]["levels"]["1"]["time_limit"]) == (
        algo,
        7,
        2,
    )
    assert record["versions"]["suave"] == suave_env.__version__
    curve = pd.read_csv(tmp_path / "curves.csv")
    assert curve["steps"].iloc[-1] >= 11000
    assert sorted(int(path.stem) for path in (tmp_path / "checkpoints").iterdir()) == list(
        curve["steps"]
    )
    with Image.open(tmp_path / "curves.png") as plot:
        assert plot.width > 800
    assert b"eval/win_rate_level_1" in next((tmp_path / "tensorboard").iterdir()).read_bytes()
    env = gym.make("Suave-v0", action_type=action_type)
    seen = env.reset(seed=0)[0]
    exported, saved = (
        suave_env.load_agent(tmp_path / name, env).predict(seen, deterministic=True)[0]
        for name in ("policy.npz", "model.zip")
    )
    assert exported == pytest.approx(saved, abs=1e-4)


def test_a_seed_fixes_the_result_and_only_force_overwrites_it(train, tmp_path):
    train("--steps=1", *QUICK)
    first = weights(tmp_path / "policy.npz")
    (tmp_path / "notes.txt").write_text("mine")
    assert "--force" in train("--steps=1", "--seed=1", *QUICK, status=2).err
    train("--steps=1", "--force", *QUICK)
    assert (weights(tmp_path / "policy.npz") == first).all()
    train("--steps=1", "--force", "--seed=1", *QUICK)
    assert (weights(tmp_path / "policy.npz") != first).any()
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_several_seeds_report_their_mean_and_students_interval(train, tmp_path):
    easy = ["--set=enemies.grunt.hp=1", "--set=levels.1.count=1", "--set=levels.1.time_limit=4"]
    printed = train(
        "--steps=20000",
        "--seeds=3",
        "--level=1",
        "--episodes=40",
        "--agent=learned",
        "--skill=novice",
        *easy,
    )
    rates = [
        pd.read_csv(tmp_path / f"run-{n}" / "curves.csv")["win_rate"].iloc[-1] for n in (1, 2, 3)
    ]
    last = pd.read_csv(tmp_path / "curves.csv").iloc[-1]
    margin = stats.t.ppf(0.975, 2) * stats.sem(rates)
    assert 0 < np.mean(rates) < 1
    assert [last["win_low"], last["win_rate"], last["win_high"]] == pytest.approx(
        np.clip(np.mean(rates) + np.array([-margin, 0, margin]), 0, 1), abs=1e-4
    )
    assert "across 3 runs" in printed.out
    assert (weights(tmp_path / "run-1/policy.npz") != weights(tmp_path / "run-2/policy.npz")).any()


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot send these signals to one process")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_goes_on_from_its_last_checkpoint(stop, train, tmp_path):
    command = [
        sys.executable,
        "-m",
        "suave_env",
        "train",
        f"--out={tmp_path}",
        "--steps=160000",
        *QUICK,
    ]
    default_sigint = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=default_sigint
    ) as process:
        while not (tmp_path / "policy.npz").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.Signals[stop])
        said = process.stderr.read()
    assert "Traceback" not in said
    assert ("--resume" in said) == (stop == "SIGINT")
    first = tmp_path / "checkpoints" / "16384.npz"  # a tenth of the run, in whole updates
    written_at = first.stat().st_mtime_ns
    train("--resume")
    steps = list(pd.read_csv(tmp_path / "curves.csv")["steps"])
    assert (steps[0], steps[-1], len(steps)) == (16384, 163840, 10)
    assert first.stat().st_mtime_ns == written_at


def test_resume_can_add_steps_and_change_nothing_else(train, tmp_path):
    train("--steps=1", *QUICK)
    assert "cannot change the run's algo" in train("--resume", "--algo=dqn", status=2).err
    assert "cannot change the run's config" in train("--resume", "--set=player.hp=3", status=2).err
    train("--resume", "--steps=9000", *QUICK)
    assert list(pd.read_csv(tmp_path / "curves.csv")["steps"]) == [8192, 16384]


def test_a_record_of_format_1_resumes(train, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "run.json")
    train("--resume")
    assert list(pd.read_csv(tmp_path / "curves.csv")[["steps", "level", "episodes"]].iloc[-1]) == [
        8192,
        2,
        3,
    ]


def test_fine_tuning_starts_from_the_policy(train, tmp_path):
    train("--agent=learned", "--steps=30000", "--level=1", "--episodes=20")
    assert pd.read_csv(tmp_path / "curves.csv")["win_rate"].min() >= 0.9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--algo=pop"], "did you mean 'ppo'"),
        (["--steps=0"], "steps: 0 is not allowed"),
        (["--seeds=0"], "seeds: 0 is not allowed"),
        (["--seed=-1"], "seed: -1 is not allowed"),
        (["--level=9"], "there is no level 9"),
        (["--level=one"], "--level must be a number"),
        (["--skill=casul"], "did you mean 'casual'"),
        (["--agent=scripted"], "`learned` or a policy.npz"),
        (["--agent=learned", "--algo=dqn"], "only ppo and native can"),
        (["--resume"], "no run to resume"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(arguments, cause, train, tmp_path):
    said = train(*arguments, status=2).err
    assert cause in said
    assert said.count("\n") == 1
    assert not list(tmp_path.glob("run*"))


def test_without_the_extra_the_message_gives_the_install_command(train, monkeypatch):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util,
        "find_spec",
        lambda name: None if name == "stable_baselines3" else find_spec(name),
    )
    assert 'pip install ".[train]"' in train(status=2).err


def test_force_removes_only_what_a_run_wrote(train, tmp_path):
    mine = [tmp_path / "checkpoints" / "thesis.pt", tmp_path / "tensorboard" / "notes.txt"]
    for path in mine:
        path.parent.mkdir()
        path.write_text("mine")
    train("--steps=1", *QUICK)
    train("--steps=1", "--force", *QUICK)
    assert [path.read_text() for path in mine] == ["mine", "mine"]


def test_someone_elses_model_is_never_replaced(train, tmp_path):
    (tmp_path / "model.zip").write_text("mine")
    assert "choose another --out" in train("--steps=1", "--force", *QUICK, status=2).err
    assert (tmp_path / "model.zip").read_text() == "mine"


def test_resuming_without_the_model_keeps_the_policy(train, tmp_path):
    train("--steps=1", *QUICK)
    (tmp_path / "model.zip").unlink()
    before = (tmp_path / "policy.npz").read_bytes()
    assert "--agent" in train("--resume", "--steps=9000", status=2).err
    assert (tmp_path / "policy.npz").read_bytes() == before


def test_a_file_in_the_way_is_named(train, tmp_path):
    (tmp_path / "file").touch()
    assert "file is a file, where a folder" in train(f"--out={tmp_path}/file/run", status=2).err


@pytest.mark.parametrize("second", ["train --force", "train --resume", "balance --force"])
def test_a_folder_in_use_is_refused(second, train, tmp_path, monkeypatch):
    from suave_env.learning.training import runs

    carry_out, tries = runs.carry_out, []

    def after_a_rival(*arguments):
        command = [sys.executable, "-m", "suave_env", *second.split(), f"--out={tmp_path}"]
        tries.append(subprocess.run(command, capture_output=True, text=True, check=False))
        return carry_out(*arguments)

    monkeypatch.setattr(runs, "carry_out", after_a_rival)
    train("--steps=1", *QUICK)
    assert tries[0].returncode == 2
    assert tries[0].stderr == f"suave: another study is running in {tmp_path}, or a training run\n"
    assert json.loads((tmp_path / "run.json").read_text())["steps"] == 1


def test_resuming_a_finished_run_tests_it_under_todays_rules(train, monkeypatch):
    from suave_env.learning.training import trainer

    assert "100.0%" not in train("--steps=1", *QUICK).out
    play, easy = (
        trainer.play_episodes,
        {"levels.1.count": 1, "player.hp": 1000, "enemies.grunt.hp": 1},
    )
    config = suave_env.load_config("suave", easy)
    monkeypatch.setattr(
        trainer, "play_episodes", lambda _, __, *rest: play("masher", config, *rest)
    )
    assert "100.0%" in train("--resume").out


def test_an_id_that_names_an_action_type_is_refused(train):
    assert "--game Suave-v0" in train("--game=SuaveContinuous-v0", status=2).err
