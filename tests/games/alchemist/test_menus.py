"""The way from the main menu to the credits, and what is saved along it."""

import json
import os
import re
import tomllib
from pathlib import Path

import pytest

import suave_env
from suave_env import Outcome

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "tests" / "samples" / "format-1" / "alchemist-progress.json"
CREDITS = (Path(suave_env.__file__).with_name("CREDITS")).read_text().lower()


@pytest.fixture
def sample(save_path):
    save_path.parent.mkdir()
    save_path.write_bytes(SAMPLE.read_bytes())


def begin(game):
    game.choose("New game")
    game.tap("escape")
    return game


def test_the_main_menu_opens_every_page(start):
    game = start()
    pages = {
        "Levels": "locked",
        "How to play": "how to play",
        "Replays": "every run",
        "Settings": "game speed",
        "Credits": "the suave project",
    }
    own = ["New game", "Levels", "Extras", "How to play", "Settings"]
    assert game.labels == [*own, "Editor", "Other games", "Exit"]
    for label, words in pages.items():
        game.choose(label)
        assert words in game.words
        while len(game.app.screens) > 1:
            game.tap("escape")
    game.choose("Exit")
    assert not game.app.screens


@pytest.mark.slow
def test_a_whole_game_leads_through_the_story_to_the_credits(start, saved):
    game = start({"shot.range": [10, 12, 12, 12], "dash.cooldown": [1, 1, 1, 0.5]})
    game.choose("New game")
    scenes = [
        ("the demon king", "sacred deer forest"),
        ("10 → 12 tiles", "lasts longer", "untouchable", "wave generators"),
        ("hits harder", "heals you", "hurts enemies", "eruption guard"),
        ("more projectiles", "more blocks", "1 → 0.5 seconds", "castle"),
    ]
    for won, expected in enumerate(scenes):
        story = game.read_story()
        assert [words for words in expected if words not in story] == []
        assert game.place == (won + 1, 1, 50 + 10 * won, 50 + 10 * won)
        assert set(game.hero["upgrades"].values()) == {won}
        game.finish()
        game.tap("return")
    assert "his future self" in game.read_story()
    rolled = ""
    for _ in range(12):
        game.screen.update(4)
        game.frames()
        rolled += game.words
    assert all(line.strip() in rolled for line in CREDITS.splitlines())
    assert "thank you" in game.words
    game.tap("escape")
    assert (game.labels[0], list(saved()["best"])) == ("See the ending", ["1", "2", "3", "4"])


def test_the_credits_name_every_library_that_is_installed_with_the_game():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = [re.match(r"[a-z-]+", need)[0] for need in needs]
    assert [name for name in names if name not in CREDITS.replace(" ", "")] == []


@pytest.mark.slow
def test_lost_health_carries_on_until_a_death(start):
    game = begin(start())
    game.fall()
    game.finish()
    game = start()
    game.choose("Continue")
    assert game.in_story
    game.pad("start")
    assert game.place == (2, 1, 50 - 25 + 10, 60)
    game.finish("left")
    game.choose("Retry")
    assert game.place == (2, 1, 60, 60)
    game.tap("escape")
    game.choose("Restart the level")
    assert game.place == (2, 1, 35, 60)


def test_a_retry_without_a_loss_gives_no_health_back(start):
    game = begin(start())
    game.fall()
    game.finish()
    game.choose("Next level")
    game.tap("escape", "escape")
    game.choose("Retry")
    assert game.place == (2, 1, 50 - 25 + 10, 60)
    game.reach_checkpoint()
    game.tap("escape")
    game.choose("Retry")
    assert game.place == (2, 2, 45, 70)
    game.finish("left")
    game.choose("Retry")
    assert game.place == (2, 2, 70, 70)


@pytest.mark.slow
def test_a_death_goes_back_to_the_checkpoint_in_a_run_of_its_own(start, saved, saved_runs):
    game = begin(start())
    game.reach_checkpoint()
    first_part = saved()["checkpoints"]["1"]["so_far"]["seconds"]
    assert 0 <= game.run.tick / 60 - first_part <= 0.1
    game.finish("left")
    game.tap("r")
    assert game.place == (1, 2, 60, 60)
    game.finish()
    died, won = saved_runs()
    assert (died.outcome, won.config.levels[1].start, won.parts_at()) == (Outcome.DIED, 2, None)
    best = saved()["best"]["1"]
    assert (best["seconds"], best["stats"]["hearts"]) == (first_part + won.seconds, 1)
    assert f"time | 0:{best['seconds']:04.1f}" in game.words
    game.choose("Play again")
    assert game.place == (1, 1, 50, 50)


def test_the_deers_death_goes_back_to_the_checkpoint_too(start):
    grove = {"maps.bare": "........\n@.X..EP.\n########", "horde": {"deer_hp": 1, "interval": 0.2}}
    game = begin(start(grove))
    game.reach_checkpoint()
    game.wait_for_results()
    assert game.run.world_view.outcome is Outcome.FAILED
    game.choose("Retry")
    assert game.place == (1, 2, 60, 60)


def test_the_viewers_bar_lies_below_the_floor_that_he_fights_on(start):
    game = begin(start())
    game.finish("left")
    game.choose("Watch the replay")
    game.tap("return")
    game.click((920 * game.scale, 668 * game.scale))  # the throne room's floor is at 624
    game.frames()
    assert game.screen.playback.finished


def test_an_assisted_segment_marks_the_level(start, saved):
    game = begin(start())
    game.app.settings.change(speed=0.9)
    game.reach_checkpoint()
    game.app.settings.change(speed=1.0)
    game.hold_retry()
    game.finish()
    assert saved()["best"]["1"]["assisted"]


def test_a_save_of_format_1_goes_on_from_its_checkpoint(start, sample):
    game = start()
    stored = {"format": 1} | game.app.campaign.save.model_dump(mode="json")
    assert stored == json.loads(SAMPLE.read_text())
    assert "beach, from checkpoint 2" in game.words
    game.choose("Levels")
    assert [item.value for item in game.screen.items()] == ["3:21.5 assisted", "", *["locked"] * 2]
    game.tap("return")
    assert game.place == (2, 2, 70, 70)
    game.tap("escape")
    assert "checkpoint 2 of 2" in game.words


def test_a_worse_win_of_an_earlier_level_takes_nothing_away(start, sample, saved):
    game = start({"items.heart": 0})
    game.choose("Levels", "1")
    game.finish()
    game.choose("Next level")
    assert (game.place, saved()["carries"]["2"]["max_hp"]) == ((2, 2, 70, 70), 60)


@pytest.mark.slow
def test_a_better_win_of_an_earlier_level_counts_after_a_death_at_the_next_ones_start(start):
    game = begin(start({"items.heart": 0}))
    game.finish()
    game.choose("Next level")
    game.tap("escape")
    game.finish("left")
    game = start()
    game.choose("Levels", "1")
    game.finish()
    game.choose("Next level")
    assert game.place == (2, 1, 60, 60)


def test_a_new_game_asks_first_and_keeps_the_best_times(start, sample, saved):
    game = start()
    game.choose("New game")
    game.tap("return")
    assert saved() == json.loads(SAMPLE.read_text())
    game.choose("New game", "Yes")
    assert game.in_story
    assert (list(saved()["best"]), saved()["carries"], saved()["checkpoints"]) == (["1"], {}, {})
    assert not game.app.campaign.is_open(2)


def test_a_save_that_is_cut_off_leaves_the_old_one_whole(start, sample, save_path, monkeypatch):
    def die(*_):
        raise SystemExit

    quest = start().app.campaign
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", die)
        with pytest.raises(SystemExit):
            quest.begin_anew()
    assert save_path.read_bytes() == SAMPLE.read_bytes()


def test_a_damaged_save_is_set_aside(start, sample, save_path):
    save_path.write_text(SAMPLE.read_text().replace('"segment": 2', '"segment": 0'))
    assert start().labels[0] == "New game"
    assert save_path.with_name("progress.json.damaged-1").exists()


def test_a_designer_goes_straight_in_and_stores_no_progress(start, sample, save_path):
    changes = {}
    game = start(changes, 4, designing=True)
    game.reach_checkpoint()
    game.hold_retry()
    assert game.place == (4, 2, 60, 60)
    changes["levels.4.segments"] = ["bare"]
    game.hold_retry()
    assert game.place == (4, 1, 50, 50)
    game.finish()
    game.choose("Finish")
    assert "victory" in game.words
    assert save_path.read_bytes() == SAMPLE.read_bytes()
