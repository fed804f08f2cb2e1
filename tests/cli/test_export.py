"""`suave export`, judged by what Minari loads."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

import minari
import numpy as np
import pytest
from making import suave

from suave_env import load_agent, load_replay
from suave_env.envs.replays.files import save_replay
from suave_env.registry import GAMES, newest

SAMPLES = Path(__file__).parents[1] / "samples"
BRIEF = "--level 1 --set levels.1.time_limit=1"


@pytest.fixture(autouse=True)
def _among_the_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "datasets"))
    for path in SAMPLES.glob("*/*.replay"):
        shutil.copy(path, tmp_path)


def check_repeats(dataset):
    """The recovered environment, given each episode's start and actions, gives its every step."""
    configs = dataset.env_spec.kwargs["config"]
    starts = dataset.storage.get_episode_metadata(range(len(dataset)))
    for episode, start in zip(dataset, starts, strict=True):
        own = {"config": configs[start["config"]]} if isinstance(configs, list) else {}
        env = dataset.recover_environment(**own)
        first, _ = env.reset(seed=start["seed"], options=start["options"])
        assert all(action in env.action_space for action in episode.actions)
        seen, rewards, terminations, _, infos = zip(*map(env.step, episode.actions), strict=True)
        assert np.array_equal(episode.observations, [first, *seen])
        assert episode.rewards.tolist() == list(rewards)
        assert episode.terminations.tolist() == list(terminations)
        assert episode.truncations.tolist() == [False] * (len(seen) - 1) + [not terminations[-1]]
        assert episode.infos["is_success"][-1] == infos[-1].get("is_success", False)


@pytest.mark.parametrize("game", [newest(name) for name in GAMES])
def test_an_agents_runs_hold_its_own_observations_and_actions(game):
    assert (
        suave(f"export ours/b-v0 --game {game} --agent learned --skill 0.5 --episodes 2 {BRIEF}")
        == 0
    )
    dataset = minari.load_dataset("ours/b-v0")
    assert (dataset.total_episodes, dataset.total_steps) == (2, 2 * 60 // 4)
    check_repeats(dataset)
    agent = load_agent("learned", dataset.recover_environment())
    chosen = [agent.predict(each, deterministic=True)[0] for each in dataset[1].observations[:-1]]
    assert np.array_equal(dataset[1].actions, chosen)


@pytest.mark.parametrize("name", ["bot", "tenebris", "oblivion", "alchemist"])
def test_a_replay_is_exact_with_its_carry_and_its_ending(name):
    assert suave(f"export run-v0 {name}.replay") == 0
    dataset = minari.load_dataset("run-v0")
    assert dataset.total_steps == load_replay(f"{name}.replay").ticks
    assert dataset[0].truncations[-1] == (name != "bot")  # the others were abandoned
    check_repeats(dataset)


def test_a_replay_can_take_the_usual_actions():
    assert suave("export run-v0 bot.replay --action-type multi_discrete --frame-skip 4") == 0
    dataset = minari.load_dataset("run-v0")
    assert np.array_equal(dataset[0].actions, load_replay("bot.replay").transitions().actions)
    assert dataset[0].actions[0] in dataset.recover_environment().action_space


def test_a_folder_of_runs_with_different_configs(capsys):
    assert suave(f"watch --agent idle {BRIEF} --save runs/deep/1.replay") == 0
    save_replay(load_replay("bot.replay"), Path("runs/2.replay"))
    assert suave("export run-v0 runs runs/2.replay") == 0
    assert "2 different configs" in capsys.readouterr().err
    dataset = minari.load_dataset("run-v0")
    players = [each["player"] for each in dataset.storage.get_episode_metadata([0, 1])]
    assert (len(dataset), players) == (2, ["scripted", "idle"])
    check_repeats(dataset)


def test_only_force_replaces_a_dataset_and_only_with_a_whole_one(capsys):
    run = load_replay("bot.replay")
    save_replay(replace(run, checksums=("0",) * len(run.checksums)), Path("changed.replay"))
    assert suave("export run-v0 tenebris.replay") == 0
    assert suave("export run-v0 bot.replay") == 2
    assert "add --force" in capsys.readouterr().err
    assert suave("export run-v0 bot.replay changed.replay --force") == 2
    assert "changed.replay cannot be exported" in capsys.readouterr().err
    assert minari.load_dataset("run-v0").env_spec.id == "Tenebris-v0"
    assert suave("export run-v0 bot.replay --force") == 0
    assert minari.load_dataset("run-v0").env_spec.id == "Suave-v0"
    assert [path.name for path in Path("datasets").iterdir()] == ["run-v0"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run-v0 bot.replay tenebris.replay", "tenebris.replay is of Tenebris-v0"),
        ("run-v0", "give replays or --agent"),
        ("run-v0 bot.replay --agent idle", "not both"),
        ("bot.replay", "give a dataset id"),
        ("run bot.replay", "such as suave/mine-v0"),
        ("../run-v0 bot.replay", "give a dataset id"),
        ("run-v0 gone.replay", "gone.replay"),
        ("run-v0 datasets", "holds no .replay files"),
        ("run-v0 scene.replay", "scene of a test"),
        ("run-v0 bot.replay --level 2", "go with --agent"),
        ("run-v0 bot.replay --frame-skip 0", "frame_skip"),
        ("run-v0 bot.replay --action-type discret", "discrete"),
        ("run-v0 --agent idle --frame-skip 2", "go with replays"),
        ("run-v0 --agent idle --level 9", "no level 9"),
        ("run-v0 --agent idle --seed -1", "seed"),
    ],
)
def test_bad_input_gives_one_message_and_no_dataset(arguments, cause, capsys):
    Path("datasets").mkdir()
    assert suave(f"export {arguments}") == 2
    [message] = capsys.readouterr().err.splitlines()
    assert cause in message
    assert list(Path("datasets").iterdir()) == []


@pytest.mark.parametrize("module", ["minari", "h5py"])
def test_without_the_extra_it_says_what_to_install(module, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, module, None)
    assert suave("export run-v0 bot.replay") == 2
    assert "[minari]" in capsys.readouterr().err
