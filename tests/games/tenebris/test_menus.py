"""Tenebris's menus and controls, from New Game to the ending."""

import math
from pathlib import Path
from unittest.mock import patch

import pytest
from driving import Driver, opener

from suave_env import load_config
from suave_env.app.drawing.font import width_of
from suave_env.app.screens import loading
from suave_env.app.speaker import Speaker
from suave_env.games.tenebris.view import VIEW

ARMED = {"levels.1.carry.weapons": {"explosion": 1, "ray": 1}}


def playing(start, changes=None, **options):
    game = start(changes, **options)
    game.choose("New Game", "Normal")
    return game


def test_the_main_menu_has_levels_only_once_a_game_is_saved(start):
    game = start()
    own = ["New Game", "Load Game", "Extras", "Settings", "How to Play", "Credits"]
    assert (game.labels[:6], game.labels[-1]) == (own, "Exit")
    game.choose("New Game", "Easy")
    game.go_home()
    assert game.labels[:3] == ["New Game", "Load Game", "Levels"]
    game.choose("Levels")
    assert [label[0] for label in game.labels] == ["1"]


def test_each_entry_of_the_main_menu_opens_and_closes(start):
    game = start()
    for entry, says in {
        "New Game": "heartless",
        "Load Game": "no game is saved yet",
        "Replays": "every run",
        "Settings": "game speed",
        "How to Play": "how to play",
        "Credits": "built with",
    }.items():
        game.choose(entry)
        assert says in game.words
        assert "exit" not in game.words.split(" | ")
        game.tap(*["escape"] * (len(game.app.screens) - 1))
    game.choose("Exit")
    assert game.app.screens == []


def test_every_line_of_the_credits_fits_on_their_panel(start):
    game = start()
    game.choose("Credits")
    lines = [text for text, _ in game.written if "·" in text]
    assert "typing-extensions" in " ".join(lines)
    assert max(width_of(line, 15) for line in lines) < 800


def test_the_difficulties_are_described_and_played_as_the_config_has_them(start):
    game = start({"difficulties.gentle": {"like": "heartless", "hp": 321, "regen": 2.5}})
    game.choose("New Game")
    assert game.labels == ["Easy", "Normal", "Champion", "Heartless", "Gentle"]
    game.select("Gentle")
    for fact in ("321", "2.5", "each level", "big monsters", "the game is over"):
        assert fact in game.words
    game.tap("return")
    assert game.hero["hp"] == 321


@pytest.mark.slow
def test_the_whole_game_passes_the_carry_on_and_stays_playable_after_its_ending(start, saved_runs):
    game = playing(start)
    for level in (1, 2, 3):
        assert (game.run.world_view.stage.level, game.hero["experience"]) == (
            level,
            10 * (level - 1),
        )
        assert game.hero["weapons"]["explosion"] == level - 1
        game.fetch_the_weapon()
        game.win()
        assert f"level {level} cleared" in game.words
        assert "kills | 1" in game.words
        game.tap("return")
    assert "victory on normal" in game.words
    assert "kills | 3" in game.words
    game.tap("return")
    game.choose("Load Game")
    assert game.labels == ["Normal, finished"]
    game.tap("escape")
    game.choose("Levels", "3")
    assert game.hero["experience"] == 20
    assert [run.parts_at() for run in saved_runs()] == [None] * 3


def test_a_saved_game_is_deleted_only_after_a_yes(start, saves, saved_runs):
    game = playing(start)
    game.go_home()
    game.choose("New Game", "Easy")
    game.go_home()
    game.choose("Load Game")
    game.tap("delete", "return")
    assert len(saves()) == 2
    game.select("Normal")
    game.pad("x")
    game.choose("Yes")
    assert (game.labels, [save["difficulty"] for save in saves()]) == (["Easy, level 1"], ["easy"])
    game.tap("backspace")
    game.choose("Yes")
    game.tap("delete", "escape")
    assert (saves(), len(saved_runs()), "Levels" in game.labels) == ([], 2, False)


def test_a_saved_game_that_cannot_be_deleted_stays_listed(start):
    game = playing(start)
    game.go_home()
    game.choose("Load Game")
    game.tap("delete")
    with patch.object(Path, "unlink", side_effect=PermissionError(13, "Permission denied")):
        game.choose("Yes")
    assert game.labels == ["Normal, level 1"]
    assert "denied" in game.words


def test_each_entry_of_the_pause_menu(start, saves):
    game = playing(start)
    game.kill()
    first = game.run
    game.tap("escape")
    for entry, says in {"Statistics": "kills | 1", "Settings": "music", "How to": "how to"}.items():
        game.choose(entry)
        assert says in game.words
        assert "paused" not in game.words
        game.tap("escape")
    game.choose("Continue")
    assert (game.run, "paused" in game.words) == (first, False)
    game.tap("escape")
    game.choose("Restart Level")
    assert game.run.tick == 1
    game.tap("escape")
    game.choose("Statistics")
    assert "kills | 1 | deaths | 0" in game.words
    assert "runs abandoned | 1" in game.words
    game.tap("escape")
    game.choose("Back to Main Menu")
    assert "new game" in game.words
    assert saves()[0]["statistics"]["abandoned"] == 2


def test_the_results_offer_the_replay_and_an_agent_on_the_same_start(start, monkeypatch):
    monkeypatch.setattr(loading, "LEARNED", "scripted")
    game = start()
    game.choose("New Game", "Easy")
    game.win()
    game.choose("Next level")
    game.die()
    game.wait_for_results()
    game.choose("Watch the replay")
    mine = game.screen.playback.replay
    game.tap("escape")
    game.choose("Watch the trained agent")
    game.until(lambda: hasattr(game.screen, "playback"))
    its = game.screen.playback.replay
    assert (mine.player, its.player) == ("human", "scripted")
    assert (its.level, its.seed, its.config.difficulty) == (2, mine.seed, "easy")
    assert its.carry == mine.carry
    assert its.carry["experience"] == 10


@pytest.mark.parametrize(
    ("keys", "angle"), [("i", -90), ("j", 180), ("k", 90), ("l", 0), ("il", -45)]
)
def test_ijkl_aim_and_attack(start, keys, angle):
    game = start(level=1)
    game.tap(*keys)
    game.frames(4)
    assert game.run.world_view.stats()["shots"] == 1
    assert math.degrees(math.atan2(game.hero["aim_y"], game.hero["aim_x"])) == pytest.approx(angle)


def test_a_click_fires_toward_the_cursor(start):
    game = start(level=1)
    x, y = VIEW.renderer().player_at(game.run.world_view)
    game.click(((x - 80) * game.scale, (y - 80) * game.scale))
    game.frames()
    assert game.run.world_view.stats()["shots"] == 1
    assert (game.hero["aim_x"], game.hero["aim_y"]) == pytest.approx((-0.707, -0.707), abs=0.05)


def test_the_number_keys_and_a_gamepad_choose_weapons(start):
    game, chosen = start(ARMED, level=1), []
    for key in "321":
        game.tap(key)
        chosen.append(game.hero["weapon"])
    for button in ("b", "y", "x", "leftshoulder", "rightshoulder"):
        game.pad(button)
        chosen.append(game.hero["weapon"])
    assert chosen == ["ray", "explosion", "simple"] * 2 + ["ray", "simple"]
    game.pad("a")
    assert game.run.world_view.stats()["shots"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("turns", "weapons"),
    [
        ([-1, -1, -1, -1], ["explosion", "ray", "simple", "explosion"]),
        ([2], ["ray", "explosion"]),
        ([-1, 1, 1], ["explosion", "simple", "ray"]),
    ],
)
def test_no_notch_of_the_wheel_is_lost_within_one_frame(start, turns, weapons):
    game, seen = start(ARMED, level=1), ["simple"]
    for notches in turns:
        game.wheel(notches)
    for _ in range(10):
        game.frames()
        seen += {game.hero["weapon"]} - {seen[-1]}
    assert seen[1:] == weapons


def test_the_wheel_scrolls_menus_and_can_be_bound(start):
    game = start(ARMED)
    game.wheel(-1)
    game.frames()
    assert game.screen.selected == 1
    game.choose("Settings", "Controls")
    assert "next weapon | wheel down" in game.words
    game.choose("Death ray")
    game.wheel(-1)
    game.frames()
    game = start(ARMED, level=1)
    game.wheel(-1)
    game.frames()
    assert game.hero["weapon"] == "ray"
    game.tap("3")
    assert game.hero["weapon"] == "simple"  # the next weapon took the key in exchange


@pytest.mark.slow
def test_the_other_games_are_one_choice_away_in_the_same_window(start):
    game = playing(start)
    window = game.app.window
    game.go_home()
    game.choose("Other games")
    game.tap("left", "return")
    game.choose("Play")
    game.until(lambda: "getting ready" not in game.words)
    assert game.run.world_view.game.name == "suave"
    assert (game.app.window, window._window.title) == (window, "Suave")
    game.tap("escape")
    game.choose("Main menu", "Other games")
    game.tap("right", "return")
    game.choose("Levels", "1")
    game.win()
    assert window._window.title == "Tenebris"


@pytest.fixture
def heard(monkeypatch):
    """The scores that are asked for, in order."""
    scores = []
    monkeypatch.setattr(Speaker, "play_music", lambda _, piece: scores.append(piece.score.stem))
    return scores


@pytest.mark.slow
def test_a_boss_brings_its_theme_in_play_and_in_the_viewer(start, heard):
    game = start({"levels.1.boss": "archon"})
    game.choose("New Game", "Normal")
    game.kill()
    game.hold("d", lambda: game.run.world_view.describe()["room"] == "archon")
    assert list(dict.fromkeys(heard)) == ["menu", "1", "archon"]
    game.frames(5)
    game.go_home()
    game.choose("Replays", "Level 1")
    assert heard[-1] == "1"
    game.tap("right")
    assert heard[-1] == "archon"
    game.tap("r")
    assert heard[-1] == "1"


def test_the_sovereigns_theme_goes_on_through_its_rooms(start, heard):
    fleeting = {"levels.1": {"arenas": [], "boss": "sovereign"}, "sovereign.duel_time": 0.2}
    game = start(fleeting, level=1)
    game.until(lambda: game.run.world_view.describe()["room"] != "duel", 0.1)
    assert set(heard) == {"menu", "sovereign"}


def test_further_levels_get_variations():
    pieces = {VIEW.soundtrack.menu, *map(VIEW.soundtrack.of_level, range(1, 8))}
    assert len(pieces) == 8
    assert all(piece.score.is_file() for piece in pieces)


@pytest.mark.slow
def test_a_designer_has_the_typical_carry_no_locks_no_saves_and_no_game_over(start, saves_folder):
    changes = {"difficulty": "heartless", "levels.2.carry.experience": 7}
    game = start(changes | {"levels.3.carry.experience": 3}, level=2, designing=True)
    assert (game.run.world_view.stage.config.difficulty, game.hero["experience"]) == (
        "heartless",
        7,
    )
    game.die()
    game.tap("r")
    game.win()
    game.choose("Next level")
    assert game.hero["experience"] == 3
    game.go_home()
    game.choose("Levels")
    assert len(game.labels) == 3
    game.tap("escape")
    game.choose("New Game", "Easy")
    game.go_home()
    assert not saves_folder.exists()


def test_a_designers_file_and_maps_are_read_again_at_each_retry(monkeypatch, tmp_path):
    path, drawn = tmp_path / "mine.toml", tmp_path / "mine.txt"
    level = 'maps.mine = "mine.txt"\n[levels.9]\narenas = ["mine"]'
    path.write_text(f'difficulty = "easy"\n{level}')
    drawn.write_text("#@.X#")
    with opener(monkeypatch, Driver) as start:
        game = start(lambda: load_config("tenebris", path), 9, designing=True)
        path.write_text(f'difficulty = "champion"\n{level}')
        drawn.write_text("#@..X#")
        game.hold_retry()
        assert game.run.world_view.stage.config.difficulty == "champion"
        assert game.run.world_view.describe()["tiles"] == ["#....#"]


def test_a_game_that_is_deleted_while_it_is_played_stays_deleted(start, saves, saves_folder):
    game = playing(start)
    next(saves_folder.iterdir()).unlink()
    game.go_home()
    assert saves() == []
    assert "has been deleted" in game.words
