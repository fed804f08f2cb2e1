"""On Heartless, no way of leaving a run gives a fresh start."""

import shutil

import pytest
from files.sampled import SAMPLES

from suave_env import load_config
from suave_env.app.stores import StoredFile
from suave_env.engine.progression import Start
from suave_env.games.tenebris.view.campaign import KeptRun, TenebrisCampaign, Underway
from suave_env.learning.episodes import Pilot

STINGING = {"tiles.spike_damage": 60, "tiles.spike_interval": 0.5}


def wounded(start):
    game = start(STINGING)
    game.choose("New Game", "Heartless")
    game.hold("a", lambda: game.hero["hp"] < 100)
    game.hold("d", lambda: game.hero["x"] > 2.5)
    return game


def taken_up(start):
    game = start(STINGING)
    game.choose("Levels", "1")
    return game


def test_the_run_cannot_be_restarted(start):
    game = wounded(start)
    run = game.run
    game.key("r")
    game.frames(60)
    game.key("r", down=False)
    game.tap("escape", "r")
    game.choose("Restart Level")
    assert game.run is run
    assert "cannot be restarted" in game.words


@pytest.mark.parametrize("leave", ["go_home", "close_window"])
def test_a_run_that_is_left_goes_on_from_that_moment_and_counts_once(start, saves, leave):
    game = wounded(start)
    game.frames(5)
    left_at = game.scene
    getattr(game, leave)()
    game = taken_up(start)
    assert (game.scene, "paused" in game.words) == (left_at, True)
    game.choose("Continue")
    game.die()
    [save] = saves()
    totals = save["statistics"]
    assert (save["over"], totals["damage_taken"], totals["abandoned"]) == (True, 100, 0)


def test_killing_the_process_takes_no_hit_back(start, suave_home, tmp_path_factory):
    game, as_killed = wounded(start), tmp_path_factory.mktemp("killed")
    shutil.copytree(suave_home, as_killed, dirs_exist_ok=True)
    game.close_window()
    shutil.rmtree(suave_home)
    shutil.copytree(as_killed, suave_home)
    assert taken_up(start).hero["hp"] == 40


def test_no_other_level_can_be_played_meanwhile(start):
    game = start()
    game.choose("New Game", "Heartless")
    game.win()
    game.choose("Next level")
    game.go_home()
    game.choose("Levels", "1")
    assert "finish that run first" in game.words
    game.choose("2")
    game.choose("Continue")
    game.win()
    game.go_home()
    game.choose("Levels", "1")
    assert game.playing


def test_a_window_that_is_behind_cannot_play_on(start, quick_config):
    game = wounded(start)
    game.tap("escape")
    other = TenebrisCampaign(lambda: quick_config, print, designing=False)
    other.resume(*other.latest_first()[0])
    later = other.kept_run.model_copy(update={"ticks": other.kept_run.ticks + 1})
    assert other.keep_run(later, in_place_of=other.kept_run)
    game.choose("Continue")
    other.refresh(1)
    assert ("New Game" in game.labels, other.kept_run) == (True, later)


def test_a_run_that_no_longer_replays_starts_afresh_and_says_so(start):
    wounded(start).close_window()
    game = start(STINGING | {"tiles.spike_damage": 1})
    game.choose("Levels", "1")
    assert (game.hero["hp"], "starts afresh" in game.words) == (100, True)


def test_deleting_the_game_deletes_its_run(start, suave_home):
    game = wounded(start)
    game.go_home()
    game.choose("Load Game")
    game.tap("delete")
    game.choose("Yes")
    assert not list((suave_home / "tenebris").rglob("*.json"))


@pytest.mark.parametrize(("difficulty", "is_over"), [("heartless", True), ("champion", False)])
def test_waiting_out_the_clock_ends_the_game_too(start, saves, difficulty, is_over):
    rules = load_config("Tenebris-v1").to_dict()["difficulties"]
    game = start({"difficulties": rules, "levels.1.time_limit": 0.2})
    game.choose("New Game", difficulty.title())
    game.wait_for_results()
    assert saves()[0]["over"] is is_over


def test_a_run_goes_on_under_the_version_that_it_was_begun_with():
    def opened(game):
        return TenebrisCampaign(lambda: load_config(game), pytest.fail, designing=False)

    games = opened("Tenebris-v1")
    games.begin("heartless")
    config, carry = games.start_of(1)
    pilot = Pilot("scripted", config, 1, 3, carry=carry)
    while not pilot.run.world_view.stats()["kills"]:
        pilot.step()
    assert games.keep_run(KeptRun.of(pilot.run, False, level=1), None)
    older = opened("Tenebris-v0")
    older.resume(*older.latest_first()[0])
    assert older.resume_run(older.kept_run).world_view.describe() == pilot.run.world_view.describe()


def test_a_run_and_a_checkpoint_of_format_1_open_whole():
    kept = StoredFile(SAMPLES / "tenebris-underway.json", Underway, pytest.fail).read()
    config = load_config("Tenebris-v1", {"difficulty": "heartless"})
    assert kept.checkpoints[2].carry.experience == 275
    assert kept.run.resume(config, Start, 1).tick == 30
