"""The benchmark: its fixed sets, its score, and `suave evaluate`."""

import gzip
import hashlib
import json
from itertools import product
from pathlib import Path

import gymnasium as gym
import numpy as np
import pandas as pd
import pytest
from scipy.stats import trim_mean

from suave_env import load_agent
from suave_env.benchmark import evaluate, load_levels
from suave_env.benchmark.level_sets import IDS, SETS, path_of
from suave_env.cli.main import main

pytestmark = pytest.mark.slow

DIGESTS = Path(__file__).parents[1] / "released" / "benchmark.json"


def suave(*words, status=0):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, words)))
    assert ended.value.code == status


def stored(game, levels):
    return gzip.decompress(path_of(game, levels).read_bytes())


class Standing:
    """It does nothing, and keeps the largest size of each entry that it has seen."""

    def __init__(self, action):
        self.action, self.largest = action, 0

    def predict(self, observation, state=None, episode_start=None, deterministic=False):
        self.largest = np.maximum(self.largest, np.abs(observation).max(axis=0))
        return np.array([self.action] * len(observation)), state


@pytest.mark.parametrize(("game", "levels"), list(product(IDS, SETS)))
def test_a_set_never_changes_and_loads_whole(game, levels):
    digests = json.loads(DIGESTS.read_text(encoding="utf-8"))
    assert hashlib.sha256(stored(game, levels)).hexdigest() == digests[f"{game}-{levels}"]
    config, own = load_levels(IDS[game], levels), json.loads(stored(game, levels))
    assert list(config.levels) == list(range(1, {"train": 201, "test": 101}[levels]))
    assert min(np.subtract(own["learned"], own["random"])) > 5


@pytest.mark.parametrize("game", ["tenebris", "alchemist"])
def test_no_test_level_has_a_map_of_a_training_level(game):
    def maps(levels):
        config = json.loads(stored(game, levels))["config"]
        lists = (level.get("arenas") or level["segments"] for level in config["levels"].values())
        return {str(config["maps"][name]) for names in lists for name in names}

    assert len(maps("test")) >= 100
    assert not maps("train") & maps("test")


@pytest.mark.parametrize("game", IDS)
def test_random_scores_0_and_learned_scores_1(game):
    zero, one = (evaluate(agent, game, episodes=1) for agent in ("random", "learned"))
    assert (zero.env_id, zero.scores.shape) == (IDS[game], (1, 100))
    assert zero.iqm == pytest.approx(0, abs=0.05)
    assert one.iqm == pytest.approx(1, abs=0.05)
    assert zero.win_rate < 0.1 < 0.9 < one.win_rate


def test_the_interval_is_as_wide_as_the_runs_differ():
    """Of two runs, a resample has the worse one twice in a quarter of all cases."""
    alone, both = (evaluate(runs, episodes=1) for runs in ("learned", ["random", "learned"]))
    assert both.scores[1].tolist() == alone.scores[0].tolist()
    assert both.iqm == pytest.approx(trim_mean(both.scores.ravel(), 0.25))
    assert both.low < 0.05 < 0.95 < both.high
    assert 0.95 < alone.low < alone.iqm < alone.high < 1.05


def test_a_seed_fixes_the_episodes():
    first, again, other = (evaluate("masher", episodes=1, seed=seed) for seed in (3, 3, 4))
    assert first == again != other


def test_an_object_plays_with_its_own_action_type_and_without_hidden_entries():
    agent, names = Standing(0), gym.make("Suave-v0").unwrapped.observation_names
    result = evaluate(agent, episodes=1, action_type="discrete", hide="Enemies.0.*")
    assert result.scores.tolist() == evaluate("idle", episodes=1).scores.tolist()
    seen = dict(zip(names, agent.largest, strict=True))
    assert not any(size for name, size in seen.items() if name.startswith("enemies.0."))
    assert seen["enemies.1.present"] == 1


def test_hiding_reaches_a_compiled_policy():
    assert evaluate("learned", episodes=1, hide=["enemies.*", "projectiles.*"]).iqm < 0.5


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"agent": []}, "the number of runs"),
        ({"agent": 3}, "has a predict method"),
        ({"game": "Tenebris-v0"}, "played on Tenebris-v1, not on Tenebris-v0"),
        ({"levels": "tset"}, "did you mean 'test'"),
        ({"episodes": 0}, "episodes must be"),
        ({"hide": "way.*"}, "entry of the observation 'way"),
        ({"agent": Standing(0), "obs_type": "pixels", "hide": "*"}, "not pixels"),
        ({"agent": Standing([99] * 4)}, "Standing returned a bad action"),
        ({"agent": "learned", "frame_skip": 2}, "frame_skip=4"),
    ],
)
def test_bad_input_is_named(arguments, said):
    with pytest.raises(ValueError, match=said):
        evaluate(**{"agent": "idle"} | arguments)


def test_the_runs_of_a_training_are_scored_together(tmp_path, capsys):
    run = tmp_path / "run"
    suave("train", "--algo=native", "--benchmark", "--game=oblivion", "--seeds=2", "--steps=1",
          "--episodes=1", f"--out={run}")  # fmt: skip
    assert " all " in capsys.readouterr().out
    assert pd.read_csv(run / "curves.csv").level.tolist() == list(range(1, 201))
    record = json.loads((run / "run.json").read_text(encoding="utf-8"))
    assert record["config"] == json.loads(json.dumps(load_levels("oblivion").to_dict()))

    suave("evaluate", "--agent", run, "--episodes=1")
    caption, _, _, row = capsys.readouterr().out.splitlines()[:4]
    result = evaluate(sorted(run.glob("run-*/policy.npz")), episodes=1)
    assert caption.startswith("Oblivion-v1, test levels")
    assert row.split()[1:3] == ["2", f"{result.iqm:z.2f}"]

    (run / "run.json").write_text(json.dumps(record | {"steps": 10**6}), encoding="utf-8")
    suave("evaluate", "--agent", run, status=2)
    assert "has not finished" in capsys.readouterr().err


def test_agents_get_a_row_each_unless_they_are_pooled(capsys):
    for pool, runs in (([], ["1", "1"]), (["--pool"], ["2"])):
        suave("evaluate", "--agent=idle", "--agent=masher", "--episodes=1", *pool)
        rows = [line.split() for line in capsys.readouterr().out.splitlines()[3:-1]]
        assert [row[-6] for row in rows] == runs


def test_bots_play_the_game_of_the_saved_agent_beside_them_and_all_are_checked_first(capsys):
    policy = Path(__file__).parents[2] / "suave_env/games/oblivion/policy.npz"
    suave("evaluate", "--agent", policy, "--agent=dasher", status=2)  # a bot of Suave's
    printed = capsys.readouterr()
    assert "unknown agent 'dasher'" in printed.err
    assert "%" not in printed.err + printed.out


def test_a_loaded_agent_brings_its_game_and_plays_no_other():
    agent = load_agent("camper", gym.make("Oblivion-v1", frame_skip=8))
    assert evaluate(agent, episodes=1) == evaluate("camper", "oblivion", episodes=1, frame_skip=8)
    with pytest.raises(ValueError, match="cannot play Suave-v0"):
        evaluate(agent, "suave")
