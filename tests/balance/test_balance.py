"""`balance`, its files, and `--check`."""

import json
import re
from pathlib import Path

import gymnasium as gym
import pandas as pd
import pytest
from playing import run_python

import suave_env
from suave_env.balance import balance
from suave_env.registry import load_game

SAMPLES = Path(__file__).parent.parent / "samples" / "format-1"
BOTS = {"scripted", "random", "idle", "masher", "camper", "dasher", "circler"}
STATEFUL = """
import numpy as np

class Bot:
    def __init__(self, env):
        pass

    def predict(self, seen, state=None, episode_start=None, deterministic=False):
        steps = 0 if np.all(episode_start) else state + 1
        return np.broadcast_to([1 + steps // 20 % 8, 0, 1, 0], (*seen.shape[:-1], 4)), steps
"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    table = balance(level=[1, 4], episodes=12, out=out)
    return (
        table,
        pd.read_csv(out / "episodes.csv"),
        json.loads((out / "summary.json").read_text()),
        out,
    )


@pytest.mark.slow
def test_it_covers_the_tiers_the_bots_and_the_mechanics(study):
    table, _, summary, _ = study
    for level in (1, 4):
        rows = table[table["level"] == level]
        assert list(rows[rows["agent"] == "learned"]["skill"]) == [0, 0.35, 0.7, 1]
        assert set(rows[rows["skill"].isna()]["agent"]) == BOTS
        assert {row["mechanic"] for row in summary["mechanics"] if row["level"] == level} == {
            "dash",
            "parry",
            "near_miss",
        }
    assert [row["level"] for row in summary["ratings"]] == [1, 4]


def test_the_summary_adds_up_from_the_episodes(study):
    _, episodes, summary, _ = study
    assert (
        " ".join(episodes.columns[:10])
        == "game level agent skill seed outcome seconds steps return hp"
    )
    assert (summary["format"], summary["version"]) == (1, suave_env.__version__)
    assert suave_env.load_config("suave", summary["config"]) == suave_env.load_config("suave")
    assert re.fullmatch("[0-9a-f]{64}", summary["agents"][0]["sha256"])
    for row in summary["rows"]:
        same_skill = (
            episodes["skill"].isna() if row["skill"] is None else episodes["skill"] == row["skill"]
        )
        own = episodes[
            (episodes["level"] == row["level"]) & (episodes["agent"] == row["agent"]) & same_skill
        ]
        counts = [(own["outcome"] == outcome).sum() for outcome in ("won", "died", "timeout")]
        assert [row["wins"], row["deaths"], row["timeouts"]] == counts
        assert sum(counts) == row["episodes"] == own["seed"].nunique() == 12
        assert row["win_low"] <= row["win_rate"] == row["wins"] / 12 <= row["win_high"]


def test_a_mechanic_that_is_off_never_happens(study):
    episodes = study[1]
    for mechanic, stat in (("dash", "dashes"), ("parry", "parries"), ("near_miss", "near_misses")):
        assert (
            episodes[episodes["variant"] == f"without {mechanic}"][stat].max()
            == 0
            < episodes[stat].max()
        )


@pytest.mark.parametrize("agent", ["learned", "random", "masher"])
def test_a_row_is_the_episode_that_the_environment_gives(agent, study):
    row = study[1].query("agent == @agent and level == 4").iloc[5]
    env = gym.make("Suave-v0", level=4, skill=None if pd.isna(row["skill"]) else row["skill"])
    player, (seen, _), rewards, done = (
        suave_env.load_agent(agent, env),
        env.reset(seed=int(row["seed"])),
        [],
        False,
    )
    while not done:
        seen, reward, done, _, info = env.step(player.predict(seen, deterministic=True)[0])
        rewards.append(reward)
    assert (row["steps"], row["hp"], row["return"]) == (
        len(rewards),
        info["hp"],
        pytest.approx(sum(rewards), abs=1e-6),
    )
    assert {key: row[key] for key in info["stats"]} == info["stats"]


@pytest.mark.slow
def test_any_row_can_be_watched_again(study, suave):
    _, episodes, _, out = study
    for _, row in episodes.groupby("agent").tail(1).iterrows():
        printed = suave(f"watch {out}/episodes.csv --row {row['row']} --save again.replay --force")
        replay = suave_env.load_replay("again.replay")
        assert (replay.result, replay.stats["swings"], printed.err) == (
            row["outcome"],
            row["swings"],
            "",
        )
    assert "no row 99999" in suave(f"watch {out}/episodes.csv --row 99999", 2).err
    assert "go together" in suave(f"watch {out}/episodes.csv", 2).err


def test_a_study_of_format_1_can_be_watched(suave):
    suave(f"watch {SAMPLES}/episodes.csv --row 1 --save again.replay")
    again, row = (
        suave_env.load_replay("again.replay"),
        pd.read_csv(SAMPLES / "episodes.csv").iloc[1],
    )
    assert (again.result, round(again.seconds, 3)) == (row["outcome"], row["seconds"])


def test_the_replays_of_losses_are_losses(study):
    typical, worst = (
        suave_env.load_replay(study[3] / f"losses/level-4-{kind}.replay")
        for kind in ("typical", "worst")
    )
    assert {typical.result, worst.result} <= {"died", "timeout"}
    assert worst.transitions().rewards.sum() <= typical.transitions().rewards.sum()


@pytest.mark.slow
def test_results_do_not_depend_on_how_many_episodes_are_batched(tmp_path):
    for episodes in (3, 405):
        balance(
            config={"levels.2.time_limit": 6},
            level=2,
            agent=[load_game("suave").policy, "random"],
            skill="casual",
            episodes=episodes,
            out=tmp_path / str(episodes),
        )
    few, many = (
        pd.read_csv(tmp_path / name / "episodes.csv").drop(columns="row") for name in ("3", "405")
    )
    assert few.equals(many.groupby("agent").head(3).reset_index(drop=True))


@pytest.mark.slow
def test_two_seeds_share_no_episode(suave):
    for seed in (0, 1):
        suave(f"balance --level 1 --agent idle --episodes 30 --seed {seed}")
    first, second = (set(pd.read_csv(f"reports/balance-{n}/episodes.csv")["seed"]) for n in (1, 2))
    assert not first & second


def test_named_agents_and_skills_are_all_that_play():
    table = balance(level=1, agent=["learned", "masher"], skill=["novice", "none"], episodes=2)
    assert table[["agent", "skill"]].fillna(-1).to_numpy().tolist() == [
        ["learned", 0],
        ["learned", -1],
        ["masher", 0],
        ["masher", -1],
    ]
    assert table.attrs["mechanics"] == []


@pytest.mark.slow
def test_a_users_bot_keeps_its_state_and_is_only_rerun_when_named(suave):
    Path("bot.py").write_text(STATEFUL, encoding="utf-8")
    suave("balance --level 2 --agent bot.py:Bot --episodes 5 --out study")
    assert (
        "add --agent bot.py:Bot" in suave("watch study/episodes.csv --row 4 --save a.replay", 2).err
    )
    assert suave("watch study/episodes.csv --row 4 --save a.replay --agent bot.py:Bot").err == ""


def test_an_agents_bad_action_is_named(suave):
    Path("bot.py").write_text(STATEFUL.replace("1 + steps", "9 + steps"), encoding="utf-8")
    assert (
        "returned a bad action: entry 0" in suave("balance --agent bot.py:Bot --episodes 2", 2).err
    )


def test_a_level_that_a_baseline_wins_is_flagged():
    table = balance(config={"enemies.grunt.hp": 1}, level=1, agent=["masher", "idle"], episodes=30)
    assert [each for each in table.attrs["findings"] if "cheap" in each] == [
        "There is a cheap way to win level 1: masher wins 100%."
    ]


@pytest.mark.parametrize(
    ("changes", "rating"),
    [
        ({"enemies.grunt.hp": 1, "player.hp": 500}, "below 0"),
        ({"player.hp": 1, "levels.1.count": 14}, "above 1"),
    ],
)
def test_a_rating_off_the_scale_says_so(changes, rating):
    assert (
        balance(config=changes, level=1, agent="learned", episodes=10).attrs["ratings"][0]["rating"]
        == rating
    )


def test_check_exits_1_on_a_miss_and_0_otherwise(suave):
    check = (
        "balance --check --level 1 --agent scripted --episodes 20 --set levels.1.target.scripted="
    )
    assert "Targets met: 1 of 1" in suave(check + "[0.5,1]").out
    assert "MISSED" in suave(check + "[0,0.5]", 1).out


def test_check_adds_episodes_until_the_interval_is_inside():
    # With no losses, Wilson's lower end is n / (n + 3.84): above 0.95 from n = 73.
    easy = {"levels.1.target.scripted": [0.95, 1], "enemies.grunt.hp": 1}
    row = balance(config=easy, check=True, level=1, agent="scripted", episodes=10).iloc[0]
    assert (row["episodes"], row["met"], row["decided"]) == (80, True, True)


@pytest.mark.slow
def test_check_goes_by_the_estimate_at_its_cap_and_says_so():
    never = {"levels.1.target.idle": [0, 0], "levels.1.time_limit": 0.1}
    table = balance(config=never, check=True, level=1, agent="idle")
    assert table[["episodes", "met", "decided"]].to_numpy().tolist() == [[3200, True, False]]
    assert "cap of 3200 episodes, so it goes by the estimate" in table.attrs["findings"][-1]


@pytest.mark.slow
def test_only_force_replaces_a_study(suave):
    line = "balance --level 1 --agent idle --episodes 2 --out study"
    suave(line)
    before = Path("study/episodes.csv").read_bytes()
    assert "--force" in suave(f"{line} --seed 1", 2).err
    assert Path("study/episodes.csv").read_bytes() == before
    suave(f"{line} --seed 1 --force")
    assert Path("study/episodes.csv").read_bytes() != before


@pytest.mark.slow
def test_retraining_shows_both_results_and_its_rows_can_be_watched(suave):
    suave("balance --level 1 --skill expert --episodes 2 --retrain 1 --out study")
    assert list(pd.read_csv("study/episodes.csv")["agent"].unique()) == [
        "learned",
        "learned retrained",
    ]
    assert suave("watch study/episodes.csv --row 3 --save a.replay").err == ""


@pytest.mark.slow
def test_a_study_needs_no_torch_and_no_pygame(tmp_path):
    script = """
        import sys
        from suave_env.balance import balance
        balance(level=1, skill="novice", episodes=2, out="study")
        print(sorted({"torch", "pygame", "distributed"} & set(sys.modules)))
    """
    assert run_python(script, cwd=tmp_path).strip() == "[]"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("balance --level 9", "there is no level 9"),
        ("balance --episodes 0", "episodes must be a whole number"),
        ("balance --agent scriptd", "did you mean 'scripted'"),
        ("balance --skill 2", "skill must be from 0 to 1"),
        ("balance --seed -1", "seed must be a whole number"),
        ("balance --check --agent idle", "nothing to check"),
        ("compare --set player.hpp=3", "did you mean 'hp'"),
        ("compare --baseline gone.toml", "gone.toml: cannot be read"),
        ("sweep --vary player.hpp=1:3", "did you mean 'player.hp'"),
        ("sweep --vary player.hp=3:1", "LOW:HIGH"),
        ("sweep --vary player.hp=1:3:0", "LOW:HIGH"),
        ("sweep --vary player.hp=0:3", "player.hp: 0 is not allowed"),
        ("sweep --vary player.hp=1:1e9:1", "at most 400 points"),
        ("tune --free player.hpp", "did you mean 'player.hp'"),
        ("tune --free enemies.boss.hp --level 1", "the levels [1] do not use it"),
        ("tune --free reward.win", "it is how levels are measured"),
        ("tune --free player.hp=9:3", "KEY=LOW:HIGH"),
        (
            "tune --free player.hp --level 6 --set levels.6.enemies=[grunt] --set levels.6.count=1",
            "no target",
        ),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(line, cause, suave):
    said = suave(line, 2).err
    assert cause in said
    assert said.count("\n") == 1
    assert not list(Path().iterdir())


def test_a_misspelt_keyword_is_named():
    with pytest.raises(TypeError, match="did you mean 'episodes'"):
        balance(episode=3)


@pytest.mark.slow
def test_two_modules_with_one_class_name_keep_their_own_results(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for bot in ("scripted", "idle"):
        source = f"import suave_env\ndef Bot(env): return suave_env.load_agent({bot!r}, env)"
        (tmp_path / f"as_{bot}.py").write_text(source)
    wins = balance(agent=["as_scripted:Bot", "as_idle:Bot"], level=1, episodes=3)["wins"]
    assert wins[0] > wins[1] == 0


@pytest.mark.slow
def test_a_running_study_keeps_its_folder(suave):
    line = "balance --level 1 --agent idle --episodes 1"

    def meanwhile(*_):
        assert "another study is running" in suave(f"{line} --out reports/balance-1", 2).err
        assert "balance-2" in suave(line).out

    balance(level=2, agent="idle", episodes=1, out="reports/balance-1", progress=meanwhile)
    assert [pd.read_csv(f"reports/balance-{n}/episodes.csv")["level"][0] for n in (1, 2)] == [2, 1]


@pytest.mark.slow
def test_a_forced_study_that_fails_leaves_the_old_one_whole(suave):
    suave("balance --level 2 --agent idle --episodes 2 --out study")
    before = {path: path.read_bytes() for path in Path("study").rglob("*") if path.is_file()}
    Path("bot.py").write_text(STATEFUL.replace("1 + steps", "9 + steps"), encoding="utf-8")
    suave("balance --agent bot.py:Bot --episodes 2 --out study --force", 2)
    assert {path: path.read_bytes() for path in before} == before
    assert "--force" in suave("balance --level 2 --agent idle --out study", 2).err


def test_each_rated_agent_has_its_column():
    table = balance(level=1, agent=["idle", "masher"], skill=[0, 0.35, 0.7, 1], episodes=1)
    assert table.attrs["tables"][0][0][-3:-1] == ["rating, idle", "rating, masher"]
