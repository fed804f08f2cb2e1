"""Saved games: what they keep, what ends them, and what they survive."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from suave_env import Outcome
from suave_env.app.campaign import Result
from suave_env.games.tenebris.view.campaign import TenebrisCampaign

SAMPLE = Path(__file__).parents[2] / "samples" / "format-1" / "tenebris-save.json"
STALLED_SAVE = """
import pathlib, sys, suave_env
from suave_env.app.campaign import Result
from suave_env.games.tenebris.view.campaign import TenebrisCampaign

def stall(path, content):
    with path.open("wb") as file:
        file.write(content[: len(content) // 2])
    print("half written", flush=True)
    sys.stdin.read()

games = TenebrisCampaign(lambda: suave_env.load_config("tenebris"), print, False)
games.resume(*games.latest_first()[0])
pathlib.Path.write_bytes = stall
games.record(Result(1, suave_env.Outcome.DIED, 1.0, False, {}, None))
"""


def run_of(outcome, level=1, carry_on=None):
    return Result(level, outcome, 1.0, False, {"kills": 1}, carry_on or {})


@pytest.fixture
def window(quick_config):
    """Opens the saved games as another window would, with the latest of them loaded."""

    def window():
        games = TenebrisCampaign(lambda: quick_config, print, designing=False)
        for latest in games.latest_first()[:1]:
            games.resume(*latest)
        return games

    return window


@pytest.fixture
def sample(saves_folder):
    saves_folder.mkdir(parents=True)
    return Path(shutil.copy(SAMPLE, saves_folder))


@pytest.mark.slow
def test_a_game_survives_a_quit_and_the_abandoned_run_counts(start):
    game = start()
    game.choose("New Game", "Champion")
    game.fetch_the_weapon()
    game.win()
    game.choose("Next level")
    game.kill()
    game.post(pygame.QUIT)
    game.frames()
    game = start()
    game.choose("Load Game")
    for figure in ("levels completed | 1 of 3", "kills | 2", "runs abandoned | 1"):
        assert figure in game.words
    game.choose("Champion, level 2")
    game.tap("return")
    stage = game.run.world_view.stage
    assert (stage.level, stage.config.difficulty) == (2, "champion")
    assert (game.hero["experience"], game.hero["weapons"]["explosion"]) == (10, 1)


def test_a_death_retries_with_the_carry_that_the_level_began_with(start, sample, saves):
    game = start()
    game.choose("Levels", "2")
    began = game.hero
    game.fetch_the_weapon()
    game.kill()
    game.die()
    game.wait_for_results()
    game.choose("Retry")
    assert game.hero == began
    assert saves()[0]["statistics"]["deaths"] == 4 + 1


def test_replaying_a_level_never_weakens_a_later_carry(window, sample, saves):
    poorer_but_for_the_ray = {"experience": 5, "weapons": {"simple": 1, "ray": 2}}
    window().record(run_of(Outcome.WON, 1, poorer_but_for_the_ray))
    kept = {"experience": 275, "weapons": {"simple": 2, "explosion": 1, "ray": 2}}
    assert saves()[0]["carries"]["2"] == kept


@pytest.mark.slow
def test_a_heartless_death_ends_the_game_at_once_and_for_good(start, saves):
    game = start()
    game.choose("New Game", "Heartless")
    game.kill()
    game.die()
    assert saves()[0]["over"]
    last = game.run
    game.tap("r", "escape")
    game.pad("back", "start")
    game.wait_for_results()
    assert "game over" in game.words
    assert game.labels == ["Watch the replay", "Watch the trained agent", "Main menu"]
    game.tap("r")
    assert game.run is last

    game = start()
    game.choose("Levels")
    assert "no saved game can be continued" in game.words
    game.choose("Load Game", "Heartless, lost in level 1")
    assert "cannot be continued" in game.words
    assert "kills | 1 | deaths | 1" in game.words
    game.tap("escape")
    game.choose("New Game", "Heartless")
    assert game.run.tick == 1
    assert sorted(save["over"] for save in saves()) == [False, True]


@pytest.mark.parametrize("outcome", [Outcome.TIMEOUT, Outcome.RUNNING])
def test_only_a_death_ends_a_heartless_game(window, outcome):
    games = window()
    games.begin("heartless")
    games.record(run_of(outcome))
    assert not games.over


def test_a_finished_heartless_game_can_no_longer_be_lost(window):
    games = window()
    games.begin("heartless")
    for level in (1, 2, 3):
        games.record(run_of(Outcome.WON, level))
    games.record(run_of(Outcome.DIED))
    assert (games.over, games.save.statistics.deaths) == (False, 1)


def test_two_windows_that_begin_games_together_get_a_file_each(window, saves):
    one, other = window(), window()
    one.begin("easy")
    other.begin("champion")
    assert sorted(save["difficulty"] for save in saves()) == ["champion", "easy"]


def test_two_windows_on_one_game_lose_nothing_and_cannot_undo_a_death(window, saves):
    window().begin("heartless")
    one, other, third = window(), window(), window()
    one.record(run_of(Outcome.DIED))
    other.record(run_of(Outcome.WON))
    third.refresh(1)
    assert (third.over, saves()[0]["statistics"]["kills"]) == (True, 2)


@pytest.mark.slow
def test_a_kill_while_saving_leaves_the_game_as_it_was(start, sample, capsys):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", STALLED_SAVE], **pipes) as saving:
        said = saving.stdout.readline()
        saving.kill()
        saving.wait()
    assert said == "half written\n"
    assert sample.read_bytes() == SAMPLE.read_bytes()
    game = start()
    game.choose("Load Game")
    assert game.labels == ["Champion, level 2"]
    assert capsys.readouterr().err == ""


def test_a_full_disk_is_reported_and_progress_lasts_until_it_can_be_saved(
    window, sample, saves, monkeypatch, capsys
):
    def full(_):
        raise OSError(28, "No space left on device")

    games = window()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        games.record(run_of(Outcome.WON, 2))
    assert "No space left" in capsys.readouterr().out
    games.record(run_of(Outcome.RUNNING, 3))
    assert list(saves()[0]["carries"]) == ["1", "2", "3"]


def test_damaged_saves_are_set_aside_and_newer_ones_refused_untouched(start, sample, capsys):
    good = json.loads(SAMPLE.read_text())
    damaged = {
        "empty": "",
        "cut": SAMPLE.read_text()[:90],
        "carry": json.dumps(good | {"carries": {"1": {"experience": -1}}}),
        "total": json.dumps(good | {"statistics": {"kills": "many"}}),
        "date": json.dumps(good | {"played": "2026-01-02T03:04:05Z"}),
    }
    newer = json.dumps(good | {"format": 2})
    for name, text in (damaged | {"newer": newer}).items():
        sample.with_stem(name).write_text(text)
    game = start()
    game.choose("Load Game")
    assert game.labels == ["Champion, level 2"]
    said = capsys.readouterr().err
    assert (said.count("is damaged"), said.count("newer release")) == (len(damaged), 1)
    assert sample.with_stem("newer").read_text() == newer
    for name, text in damaged.items():
        assert sample.with_name(f"{name}.json.damaged-1").read_text() == text


def test_a_save_of_an_unknown_difficulty_is_listed_but_not_played(start, sample):
    sample.write_text(SAMPLE.read_text().replace("champion", "mythic"))
    game = start()
    game.choose("Load Game", "Mythic")
    assert "its difficulty no longer exists" in game.words


def test_a_save_of_format_1_opens_whole(start, sample):
    game = start()
    game.choose("Load Game")
    for figure in ("2026-01-02  03:04", "time played | 1:02:03", "kills | 87 | deaths | 4"):
        assert figure in game.words
    game.tap("return")
    assert [item.value for item in game.screen.items()] == ["3:21.5 assisted", ""]
    stored = {"format": 1} | game.app.campaign.save.model_dump(mode="json")
    assert stored == json.loads(SAMPLE.read_text())
