"""Profiles, saved games and high scores: what they keep, and what they survive."""

import codecs
import json
import math
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from driving import opener

from suave_env import Outcome, load_config
from suave_env.app.campaign import Result
from suave_env.games.oblivion.settings import UPGRADES
from suave_env.games.oblivion.view.campaign import OblivionCampaign

SAMPLES = Path(__file__).parents[2] / "samples" / "format-1"
SAMPLE = SAMPLES / "oblivion-save.json"
NAMES = ["Zoë", "李", "a/b", "..", "../../x", "CON", "ann", "Ann", "C:\\x", '"}', "علي", "😀"]
STALLED_SAVE = """
import pathlib, sys, suave_env
from suave_env.games.oblivion.view.campaign import OblivionCampaign

def stall(path, content):
    with path.open("wb") as file:
        file.write(content[: len(content) // 2])
    print("half written", flush=True)
    sys.stdin.read()

games = OblivionCampaign(lambda: suave_env.load_config("oblivion"), print, False)
games.users.log_in(*games.users.latest_first()[0])
games.take_up()
pathlib.Path.write_bytes = stall
games.pick("power")
"""


def win(games, score):
    carry = {"score": score, "unspent": 1}
    games.record(Result(games.game.wave, Outcome.WON, 1.0, False, {}, carry))


def circling(run):
    """The next action of a blind circle, which is enough under the first rules."""
    world, turn = run.world_view.world, run.tick / 25
    dx, dy = (world["enemies"][0][axis] - world["player"][axis] for axis in "xy")
    far = max(abs(dx), abs(dy), 1)
    return [math.cos(turn), math.sin(turn), dx / far, dy / far, 1, 1, 1]


@pytest.fixture
def window(quick_config):
    """Logs in as another window would, and takes up the user's game or a new one."""

    def window(name):
        games = OblivionCampaign(lambda: quick_config, print, designing=False)
        games.users.log_in_as(name)
        if not games.take_up():
            games.begin(games.character)
            games.take_up()
        return games

    return window


@pytest.fixture
def sample(saves_folder):
    saves_folder.mkdir(parents=True)
    return Path(shutil.copy(SAMPLE, saves_folder))


def test_any_name_keeps_its_own_save_and_is_never_a_path(window, suave_home, saves_folder):
    for score, name in enumerate(NAMES):
        win(window(name), score)
    assert [window(name).game.carry.score for name in NAMES] == list(range(len(NAMES)))
    assert window(" Zoe\N{COMBINING DIAERESIS}\N{NO-BREAK SPACE}").game.wave == 2
    files = [path for path in suave_home.rglob("*") if path.is_file()]
    assert [path.parent for path in files] == [saves_folder] * len(NAMES)
    assert any('"李"' in path.read_text(encoding="utf-8") for path in files)


def test_the_login_lists_every_name_with_the_latest_first(start, window):
    for name in NAMES:
        window(name)
    game = start()
    game.choose("Log In")
    assert game.labels[:-1] == NAMES[::-1]
    game.choose("ann")
    assert game.app.campaign.users.profile.name == "ann"


@pytest.mark.slow
@pytest.mark.parametrize("leave", ["pause", "menu", "close"])
def test_a_wave_goes_on_from_the_same_tick_and_its_replay_is_whole(start, saved_runs, leave):
    game = start("Ann")
    game.begin()
    game.key("d")
    game.click((37, 21))
    game.kill()
    tick, scene = game.run.tick, game.scene
    if leave == "close":
        game.close_window()
    else:
        game.tap("escape")
    if leave == "menu":
        game.choose("Quit to Main Menu")
    if leave == "pause":
        game.app.screens.clear()  # as in a crash, no screen is told
    game = start("Ann")
    game.choose("Load Save")
    game.frames(3)
    assert "paused" in game.words
    assert (game.run.tick, game.scene) == (tick, scene)
    game.choose("Resume")
    game.win()
    [run] = saved_runs()
    assert (run.result, run.stats["kills"], run.parts_at()) == ("won", 2, None)


def test_a_retry_forgets_the_wave_that_was_paused(start, saves):
    game = start("Ann")
    game.begin()
    game.tap("escape")
    assert saves()["Ann"]["game"]["suspended"]
    game.tap("r")
    assert saves()["Ann"]["game"]["suspended"] is None


@pytest.mark.parametrize("edit", [{"checksum": "0"}, {"commands": "AAAA"}, {"ticks": 31}])
def test_moves_that_lead_elsewhere_are_reported_and_the_wave_starts_afresh(
    start, sample, capsys, edit
):
    stored = json.loads(sample.read_bytes())
    stored["game"]["suspended"] |= edit
    sample.write_text(json.dumps(stored))
    game = start("Zoë")
    game.choose("Load Save")
    assert "starts afresh" in capsys.readouterr().err
    assert (game.run.tick, game.run.world_view.stage.level, game.scene["score"]) == (0, 2, 1234)


def test_the_commands_of_format_1_are_read_as_they_were_written(start, sample):
    """Its checksum is of the rules of its day, so this takes the one that they give now."""
    game = start("Zoë")
    kept = game.app.campaign.take_up().suspended
    game.choose("Load Save")
    walked = type(game.run)(game.run.replay("test").config, 2, 7, game.run.replay("test").carry)
    for _ in range(30):
        walked.step([1, 0, 0, 1, -1, -1, -1])
    kept = kept.model_copy(update={"checksum": walked.world_view.checksum()})
    assert game.app.campaign.resume(kept, 2).tick == 30


@pytest.mark.slow
def test_a_wave_that_the_release_paused_ends_under_its_rules_and_the_game_goes_on_under_the_newest(
    monkeypatch, driver, saves_folder, saves
):
    saves_folder.mkdir(parents=True)
    shutil.copy(SAMPLES / "oblivion-paused-save.json", saves_folder)

    def loaded():
        game = open_game(lambda: load_config("Oblivion-v1"))
        game.log_in("Paz")
        game.choose("Load Save")
        return game

    with opener(monkeypatch, driver) as open_game:
        game = loaded()
        assert (game.run.tick, game.run.world_view.checksum()) == (420, "36744e7b")
        game.choose("Resume")
        game.tap("escape")
        tick, game = game.run.tick, loaded()
        assert (game.run.tick, game.config.game) == (tick, "oblivion")
        game.choose("Resume")
        while not game.run.finished:
            game.run.step(circling(game.run))
        game.wait_for_results()
        game.tap("return")
        assert (game.run.world_view.stage.level, game.config.game) == (6, "oblivion-v1")
        game.tap("escape")
        assert set(saves()["Paz"]["game"]["carry"]["upgrades"]) == set(UPGRADES)
        tick, game = game.run.tick, loaded()
        assert (game.run.tick, game.config.game) == (tick, "oblivion-v1")


def test_a_wave_that_was_paused_under_unknown_rules_starts_afresh(start, sample, capsys):
    stored = json.loads(sample.read_bytes())
    stored["game"]["suspended"]["version"] = 9
    sample.write_text(json.dumps(stored))
    start("Zoë").choose("Load Save")
    assert "starts afresh" in capsys.readouterr().err


def test_a_save_and_a_score_of_format_1_open_whole(start, sample, saves_folder):
    scores = saves_folder.with_name("scores")
    scores.mkdir()
    score = Path(shutil.copy(SAMPLES / "oblivion-score.json", scores))
    game = start("Zoë")
    assert "knight, wave 2 of 3 | banked: 1,234 points in 1:23.5 | cheat mode used" in game.words
    game.choose("High Scores")
    assert "knight | wave 7 | 12:34.5 | assisted | 4,321" in game.words
    games = game.app.campaign
    for read, path in ((games.users.profile, SAMPLE), (games.scores.ranked()[0], score)):
        assert {"format": 1} | read.model_dump(mode="json") == json.loads(path.read_bytes())


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_save_that_was_edited_in_notepad_opens(window, sample, mark, encoding):
    text = SAMPLE.read_text(encoding="utf-8").replace("1234", "999").replace("\n", "\r\n")
    sample.write_bytes(mark + text.encode(encoding))
    assert window("Zoë").game.carry.score == 999


@pytest.mark.slow
def test_a_kill_while_saving_leaves_the_game_as_it_was(window, sample, capsys):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", STALLED_SAVE], **pipes) as saving:
        said = saving.stdout.readline()
        saving.kill()
        saving.wait()
    assert said == "half written\n"
    assert sample.read_bytes() == SAMPLE.read_bytes()
    assert len(window("Zoë").users.latest_first()) == 1
    assert capsys.readouterr().out == ""


def test_damaged_saves_are_set_aside_and_newer_ones_left_untouched(window, sample, capsys):
    good = json.loads(SAMPLE.read_bytes())
    damaged = {
        "empty": "",
        "cut": json.dumps(good)[:90],
        "name": json.dumps(good | {"name": " "}),
        "twice": json.dumps(good | {"hero": good["hero"] | {"abilities": ["heal", "heal"]}}),
    }
    newer = json.dumps(good | {"format": 2, "name": "Newer"})
    for name, text in (damaged | {"newer": newer}).items():
        sample.with_stem(name).write_text(text)
    win(window("Newer"), 5)
    said = capsys.readouterr().out
    assert (said.count("is damaged"), said.count("newer release")) == (len(damaged), 1)
    assert sample.with_stem("newer").read_text() == newer
    for name, text in damaged.items():
        assert sample.with_name(f"{name}.json.damaged-1").read_text() == text


@pytest.mark.parametrize(("old", "new"), [('"knight"', '"bard"'), ('"wave": 2', '"wave": 99')])
def test_a_game_whose_class_or_wave_is_gone_is_kept_but_not_played(start, sample, old, new):
    sample.write_bytes(SAMPLE.read_bytes().replace(old.encode(), new.encode()))
    game = start("Zoë")
    game.choose("Load Save")
    assert "no longer exists" in game.words


def test_two_windows_keep_each_others_profiles_and_high_scores(window, saves):
    one, other = window("Ann"), window("Bo")
    win(one, 50)
    win(other, 70)
    one.end()
    other.end()
    assert sorted(saves()) == ["Ann", "Bo"]
    assert [(each.name, each.score) for each in one.scores.ranked()] == [("Bo", 70), ("Ann", 50)]
    assert (one.ending.place, other.ending.place) == (1, 1)


def test_a_window_that_has_fallen_behind_cannot_set_a_game_back(window, saves, capsys):
    ahead, behind = window("Ann"), window("Ann")
    win(ahead, 50)
    win(ahead, 90)
    win(behind, 10)
    assert saves()["Ann"]["game"]["carry"]["score"] == 90
    assert "Another window" in capsys.readouterr().out
