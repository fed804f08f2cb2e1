"""The lab checks its own player, and says when it cannot be trusted."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playing import run_python

import suave_env
from suave_env.balance import balance, compare, sweep, tune
from suave_env.engine.commands import MOVES

pytestmark = pytest.mark.slow

HALLWAY = """
from pathlib import Path
from typing import Annotated

from suave_env import kit
from suave_env.kit import Command, Outcome, Signal, rule

Place = Annotated[float, kit.number(-100, 2000)]


class Sprint(kit.Settings):
    enabled: kit.Switch = True


class Level(kit.BaseLevel):
    door: Place = 900


class Reward(kit.BaseReward):
    step: kit.Weight = 0.002


class Config(kit.GameConfig[Level]):
    sprint: Sprint
    reward: Reward


class World(kit.BaseWorld):
    player: kit.Spot
    earned: Reward


class Observation(kit.BaseObservation):
    door: Signal
    cannot_sprint: Signal


@rule
def reset(world: World, params: Config) -> None:
    world.player.x, world.player.y = kit.uniform(world.rng, 600.0, 680.0), 360.0


@rule
def tick(world: World, command: Command, params: Config) -> None:
    before = abs(world.player.x - params.level.door)
    world.player.x = kit.clamp(world.player.x + 5 * kit.movement(command)[0], 0.0, 1280.0)
    world.earned.step += before - abs(world.player.x - params.level.door)
    if abs(world.player.x - params.level.door) < 20:
        world.outcome = Outcome.WON


@rule
def observe(world: World, params: Config, seen: Observation) -> None:
    seen.door = kit.softsign(params.level.door - world.player.x, 20.0)
    seen.cannot_sprint = 0.0 if params.sprint.enabled else 1.0


@rule
def scripted(seen: Observation) -> Command:
    return kit.quantise(1.0 if seen.door > 0 else -1.0, 0.0, 0.0, 0.0, 0)


POLICY = Path(__file__).with_name("policy.npz")
GAME = kit.Game(
    name="hallway",
    config=Config,
    world=World,
    controls=kit.controls(moves=True),
    reset=reset,
    tick=tick,
    observe=observe,
    bots={"scripted": scripted},
    policy=POLICY if POLICY.exists() else None,
    training_steps=150_000,
    defaults={
        "levels.1": {"time_limit": 12, "target": {"expert": [0.9, 1]}},
        "levels.2": {"like": 1, "door": 300},
        "levels.3": {"like": 1, "door": 1500},
    },
)
"""
RIGHT, LEFT, WALLED_OFF = 1, 2, 3


@pytest.fixture(scope="module")
def hallway(tmp_path_factory):
    """A game whose policy walks right wherever the door is, and stands if it cannot sprint."""
    folder = tmp_path_factory.mktemp("hallway")
    (game := folder / "hallway.py").write_text(HALLWAY, encoding="utf-8")
    train = f"train --game {game} --algo native --steps 1 --episodes 1 --out {folder / 'run'}"
    run_python(f"from suave_env.cli.main import main; main({train.split()!r})")
    arrays = dict(np.load(folder / "run" / "policy.npz"))
    for name in ("weights_0", "weights_1"):
        arrays[name][:, 0] = 0
    arrays["weights_2"][:] = arrays["bias_2"][:] = arrays["bias_0"][0] = arrays["bias_1"][0] = 0
    arrays["weights_0"][-1, 0] = arrays["weights_1"][0, 0] = 1
    arrays["bias_2"][MOVES.index((1, 0))], arrays["weights_2"][0, 0] = 1, 2
    np.savez(folder / "policy.npz", **arrays)
    return str(game)


def by_level(table, column="reliability"):
    return {level: set(rows[column]) for level, rows in table.groupby("level")}


@pytest.fixture(scope="module")
def study(hallway, tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    return balance(hallway, episodes=30, out=out), out


def test_each_level_gets_its_reliability_in_every_file(study):
    table, out = study
    wanted = {RIGHT: {"good"}, LEFT: {"retrained"}, WALLED_OFF: {"no_win_found"}}
    rows = pd.DataFrame(json.loads((out / "summary.json").read_bytes())["rows"])
    episodes = pd.read_csv(out / "episodes.csv").query("variant == 'as given'")
    assert by_level(table) == by_level(rows) == by_level(episodes) == wanted
    assert [row["level"] for row in table.attrs["ratings"]] == [RIGHT, LEFT]


def test_a_fine_tuned_copy_is_measured_saved_and_can_be_watched(study, suave, hallway):
    table, out = study
    assert table.query("level == @LEFT and skill == 1")["win_rate"].item() >= 0.9
    (doubt,) = (
        each
        for each in table.attrs["doubts"]
        if (each["level"], each["variant"]) == (LEFT, "as given")
    )
    copy = balance(hallway, level=LEFT, agent=out / doubt["policy"], skill="expert", episodes=30)
    assert copy["wins"].item() == table.query("level == @LEFT and skill == 1")["wins"].item()
    episodes = pd.read_csv(out / "episodes.csv")
    row = episodes.query("level == @LEFT and skill == 1 and outcome == 'won'")["row"].iloc[0]
    printed = suave(f"watch {out}/episodes.csv --row {row} --game {hallway} --save row.replay")
    assert ("learned: won" in printed.out, printed.err) == (True, "")


def test_a_collapse_without_a_mechanic_that_was_never_used_is_mended(study):
    row = next(each for each in study[0].attrs["mechanics"] if each["level"] == RIGHT)
    assert (row["reliability"], row["verdict"]) == ("retrained", "no clear change")


def test_no_win_found_leads_and_says_how_far_the_best_try_got(study):
    table, out = study
    lead = table.attrs["findings"][0]
    assert lead.startswith("Level 3: no win was found")
    assert "near the right side" in lead
    assert "no proof" in lead
    assert suave_env.load_replay(out / "losses" / "level-3-furthest.replay").result != "won"
    assert "the try that got furthest" in (out / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("option", [{"retrain": 0}, {"agent": "learned"}])
def test_without_fine_tuning_the_checks_stay_on(hallway, tmp_path, option):
    table = balance(hallway, level=LEFT, episodes=10, out=tmp_path, **option)
    assert by_level(table) == {LEFT: {"poor"}}
    assert not table.attrs["ratings"]
    assert table.attrs["findings"][0].startswith("Level 2 cannot be rated")
    assert suave_env.load_replay(tmp_path / "wins" / "level-2.replay").result == "won"
    assert not (tmp_path / "retrained").exists()


def test_an_agent_that_is_named_is_measured_as_it_is(hallway):
    policy = Path(hallway).with_name("policy.npz")
    table = balance(hallway, level=LEFT, agent=policy, skill="expert", episodes=10)
    assert table[["wins", "reliability"]].to_numpy().tolist() == [[0, "good"]]


@pytest.mark.parametrize("doubt", [f"--level {LEFT} --retrain 0", f"--level {WALLED_OFF}"])
def test_a_doubt_fails_a_check_and_tune_changes_nothing(suave, hallway, doubt):
    any_rate = " ".join(f"--set levels.{level}.target.expert=[0,1]" for level in (2, 3))
    assert "NOT JUDGED" in suave(f"balance --game {hallway} --check {doubt} {any_rate}", 1).out
    printed = suave(f"tune --game {hallway} {doubt} --free levels.*.door=700:1000 --out fix", 1)
    assert "Nothing was changed" in printed.out
    assert json.loads(Path("fix/summary.json").read_bytes())["changes"] == []


def test_compare_and_sweep_draw_no_conclusion_from_a_poor_player(hallway):
    options = {"level": RIGHT, "skill": "expert", "episodes": 20, "retrain": 0}
    table = compare(hallway, {"levels.1.door": 300}, **options)
    assert table[["verdict", "reliability"]].to_numpy().tolist() == [["cannot tell", "poor"]]
    table = sweep(hallway, vary={"levels.1.door": [300, 900, 1000]}, **options)
    assert list(table["reliability"]) == ["poor", "good", "good"]
    assert "no clear effect" in table.attrs["findings"][1]


def test_a_copy_comes_from_the_cache_and_does_not_depend_on_threads(hallway, monkeypatch):
    monkeypatch.setenv("SUAVE_CACHE_MB", "20")
    options, notes = {"level": LEFT, "skill": "casual", "episodes": 20}, []
    first = balance(hallway, threads=1, **options)
    again = balance(hallway, progress=lambda _, note: notes.append(note), **options)
    monkeypatch.setenv("SUAVE_CACHE_MB", "0")
    assert first.equals(again)
    assert first.equals(balance(hallway, threads=2, **options))
    assert not any("fine-tuning" in note for note in notes)


def test_a_level_that_is_just_very_hard_is_not_poor():
    config = {"player.hp": 1, "levels.4.count": 16}
    table = balance("suave", config, level=4, skill="expert", episodes=20, retrain=0)
    assert table["win_rate"].item() < 0.3
    assert table["reliability"].item() == "good"
    assert "hard even without limits" in table.attrs["findings"][0]


def test_the_search_finds_a_win_that_takes_blocks(tmp_path):
    rows = ["." * 34] * 5 + [".X" + "." * 29 + "@..", "#" * 6 + "." * 15 + "#" * 13]
    chasm = "\n".join([*rows, rows[-1].replace(".", "~")])
    config = {"maps.chasm": chasm, "levels.5": {"segments": ["chasm"], "time_limit": 20}}
    balance("alchemist", config, level=5, skill="expert", episodes=5, retrain=0, out=tmp_path)
    assert suave_env.load_replay(tmp_path / "wins" / "level-5.replay").result == "won"


def test_tune_takes_the_copy_that_the_lab_fine_tuned(hallway):
    table = tune(hallway, free="levels.2.door", level=LEFT, episodes=40)
    assert (table.attrs["reached"], table.attrs["changes"]) == (True, [])
    assert table["reliability"].item() == "retrained"


def test_both_sides_of_a_comparison_get_the_same_copy(hallway, tmp_path):
    compare(hallway, {"levels.2.door": 200}, level=LEFT, skill="casual", episodes=10, out=tmp_path)
    agents = json.loads((tmp_path / "summary.json").read_bytes())["agents"]
    assert [each["variant"] for each in agents] == ["baseline", "changed"]
    assert agents[0]["file"] == agents[1]["file"] is not None


def test_a_policy_from_retrain_is_judged_on_its_own(hallway):
    options = {"agent": "learned", "skill": "expert", "episodes": 10, "retrain": 1}
    assert list(balance(hallway, level=LEFT, **options)["reliability"]) == ["poor", "poor"]


def test_the_rewards_do_not_decide_whether_the_player_is_stuck():
    sparse = {f"reward.{term}": 0 for term in ("damage", "heal", "hurt")}
    config = sparse | {"levels.1.time_limit": 5}
    table = balance("suave", config, level=1, skill="casual", episodes=10, retrain=0)
    assert table["reliability"].item() == "good"
