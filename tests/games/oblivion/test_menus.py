"""Every screen and menu entry, through keys, mouse and gamepad."""

from unittest.mock import patch

import pygame
import pytest
from showing import written_by

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.font import width_of
from suave_env.app.formatting import stopwatch
from suave_env.games.oblivion.settings import BASIC_UPGRADES
from suave_env.games.oblivion.view.character import PARTS

OTHERS = ["Editor", "Other games", "Exit"]


def test_the_title_offers_the_other_games_and_escape_exits(start):
    game = start()
    assert game.labels == ["Log In", *OTHERS]
    game.choose("Log In")
    game.tap("return")
    assert "type it in any script" in game.words
    game.tap("escape", "escape")
    assert not game.app.screens


def test_an_empty_name_is_refused_in_words(start, saves):
    game = start()
    game.choose("Log In")
    assert "needs at least one character" not in game.words
    game.type(" ")
    game.tap("return")
    assert "needs at least one character" in game.words
    game.type("A")
    assert ("needs at least" in game.words, saves()) == (False, {})


def test_typed_letters_are_text_and_never_shortcuts(start, saves):
    game = start()
    game.choose("Log In")
    for letter in "wrsfad x":
        game.tap(letter.strip() or "space")
        game.type(letter)
    game.tap("backspace")
    game.type("\tZoe\N{COMBINING DIAERESIS}\n ")
    game.tap("return")
    assert list(saves()) == ["wrsfad Zoë"]
    game.tap("s")
    assert game.labels[game.screen.selected] == "Load Save"


def test_an_input_method_keeps_its_keys_until_it_has_composed(start, saves):
    game = start("Ann")
    game.choose("Change User")
    game.post(pygame.TEXTEDITING, text="li", start=0, length=2)
    game.frames(2)
    game.tap("escape", "return")
    game.type("李")
    game.tap("return")
    assert sorted(saves()) == ["Ann", "李"]


def test_a_name_stops_at_its_limit(start, saves):
    start("x" * 30)
    assert list(saves()) == ["x" * 24]


def test_a_gamepad_alone_gets_from_the_title_into_a_wave(start, saves):
    game = start()
    game.pad("a", "a", "dpad_right", "a", "dpad_down", "dpad_down", "a", "a", "x")
    game.pad(*["dpad_down"] * 3, "dpad_right", "dpad_right", "a")
    assert list(saves()) == ["ABb"]
    game.pad("a", "dpad_up", "a", "dpad_up", "a")
    assert game.playing
    game.pad("leftshoulder")
    assert game.last_action()[4:] == [-1, 1, -1]


def test_names_that_no_lettering_has_still_look_different(start):
    game, pictures = start(width=640), set()
    game.choose("Log In")
    names = ["李", "杢", "\U000f0001", "\U000f0002", "علي", "ë", "e"]
    for name in names:
        game.type(name)
        game.app.seconds = 0.8
        game.frames(1, 0)
        pictures.add(pygame.image.tobytes(game.app.window.canvas().surface, "RGB"))
        game.tap(*["backspace"] * len(name))
    assert len(pictures) == len(names)


def test_every_entry_of_the_main_menu_opens_and_returns(start):
    game = start("Ann")
    pages = {
        "New Game": "your hero",
        "Load Save": "no game in progress",
        "Practice": "clear a wave",
        "High Scores": "a game enters here",
        "Replays": "every run you play",
        "Help": "how to play",
        "Options": "cheat mode",
        "Credits": "built with",
        "Change User": "who goes there",
    }
    assert game.labels == ["New Game", "Load Save", "Extras", "Help", "Options", "Credits", *OTHERS]
    for label, words in pages.items():
        game.choose(label)
        assert words in game.words
        game.tap(*["escape"] * (len(game.app.screens) - 1))
    game.choose("Exit")
    assert not game.app.screens


def test_creation_becomes_the_config_and_is_remembered(start):
    game = start("Ann")
    game.choose("New Game")
    assert game.labels[:5] == ["Head", "Torso", "Legs", "Skin", "Hair"]
    game.tap("right", "down", "left", "down", "down")
    game.click((920 * game.scale, 590 * game.scale))  # the third of the small pictures
    game.click((300 * game.scale, (200 + 4 * 54) * game.scale))  # the hair's left arrow
    game.frames()
    assert PARTS["hair"][4].lower() in game.words
    game.choose("Next", "Class")
    assert f"health | {game.app.campaign.config.classes['knight'].hp} |" in game.words
    game.tap("down", "right", "right")  # shield, and then past the heal that E has
    game.choose("Begin")
    made = game.config
    assert dict(made.look) == {"head": 2, "torso": 5, "legs": 1, "skin": 3, "hair": 5}
    assert (made.hero.class_, made.hero.abilities) == ("knight", ("blink", "heal"))
    game = start("Ann")
    game.choose("Load Save")
    assert (game.config.look, game.config.hero) == (made.look, made.hero)


def test_randomise_changes_the_look(start):
    game, looks = start("Ann"), set()
    game.choose("New Game")
    for _ in range(5):
        game.choose("Randomise")
        looks.add(tuple(item.value for item in game.screen.items()))
    assert len(looks) > 1


def test_the_help_names_both_sets_of_keys_that_move(start):
    game = start("Ann")
    game.choose("Help")
    lines = written_by(game.screen.draw, game.app.window.canvas())
    assert "W A S D  or  ↑ ← ↓ →" in lines


def test_the_controls(start):
    game = start("Ann")
    game.begin()
    for keys, move in (("w up", [0, -1]), ("a left", [-1, 0]), ("s down", [0, 1])):
        for key in keys.split():
            game.tap(key)
            assert game.last_action()[:2] == move
    game.tap("e")
    assert game.last_action()[4:] == [-1, -1, 1]
    game.click((0, 90))
    game.frames()
    assert game.last_action()[4] == 1
    game.key("k")
    game.frames(3)
    assert game.last_action()[2:5] == [0, 1, 1]


@pytest.mark.slow
def test_a_whole_game_ends_with_name_time_score_and_place(start, saves, saved_runs):
    game = start("Ann")
    game.begin()
    game.win_the_game()
    game.frames(8, 0.2)
    time = stopwatch(sum(run.seconds for run in saved_runs()))
    for words in ("victory", "| ann |", f"time | {time}", "score | 60", "number 1 in"):
        assert words in game.words
    assert sum(saved_runs()[-1].carry["upgrades"].values()) == 2
    assert saves()["Ann"]["game"] is None
    game.tap("return")
    game.log_in("Bo")
    game.choose("High Scores")
    assert "ann | mage | victory" in game.words


def test_the_replays_name_their_players_but_no_file_does(start, suave_home):
    game = start()
    for name in ("../Ann", "Bo"):
        game.log_in(name)
        game.begin()
        game.win()
        game.tap("escape")
        game.choose("Main menu")
    game.choose("Replays")
    assert [word for word in game.words.split(" | ") if word in ("../ann", "bo")] == [
        "bo",
        "../ann",
    ]
    files = [path.name for path in (suave_home / "oblivion" / "replays").glob("*.replay")]
    assert ["Ann" in name or "Bo" in name for name in files] == [False, False]


def test_the_longest_name_in_the_replays_stops_short_of_the_date(start):
    game = start("W" * 24)
    game.begin()
    game.tap("escape", "r", "escape")
    game.choose("Quit to Main Menu", "Replays")
    spans = []

    def note(_, text, at, height, colour, align=0, *rest, **named):
        left = at[0] - align * (width := width_of(text, height))
        spans.extend([(left, left + width)] if text and at[1] == row else [])
        return width

    row = game.screen.top + game.screen.pitch
    with patch.object(Canvas, "text", note):
        game.screen.draw(game.app.window.canvas())
    what, name, when = sorted(spans)
    assert what[1] + 20 < name[0] < name[1] < when[0] - 20


def test_the_upgrade_waits_and_is_never_drawn_again(start, saves):
    game = start("Ann")
    game.begin()
    game.win()
    game.tap("escape")
    assert "wave 1 cleared" in game.words
    assert "total score | 20" in game.words
    game.tap("r")  # a wave that is won cannot be played for points again
    game.choose("Choose an upgrade")
    offers = game.labels
    assert len(set(offers)) == 3
    game.close_window()
    game = start("Ann")
    game.choose("Load Save")
    assert game.labels == offers
    game.tap("right", "return")
    carry = saves()["Ann"]["game"]["carry"]
    assert (sum(carry["upgrades"].values()), carry["unspent"]) == (1, 0)
    assert game.scene["hero"]["upgrades"] == dict.fromkeys(BASIC_UPGRADES, 0) | carry["upgrades"]


def test_a_cleared_wave_leads_straight_to_the_cards_which_a_stray_attack_leaves_alone(start):
    game = start("Ann")
    game.begin()
    game.win()
    assert "choose an upgrade" in game.words
    assert "wave 1 cleared in 0:00" in game.words
    assert "+20 points" in game.words
    middle_card = 640 * game.scale, 400 * game.scale
    game.click(middle_card)
    game.pad("a")
    assert not game.playing
    game.frames(4, 0.2)
    game.click(middle_card)
    game.frames()
    assert (game.playing, game.run.world_view.stage.level) == (True, 2)


def test_without_upgrades_the_next_wave_follows_at_once(start):
    game = start("Ann", {"upgrades.enabled": False})
    game.begin()
    game.win()
    game.choose("Next wave")
    assert (game.run.world_view.stage.level, game.scene["score"]) == (2, 20)


@pytest.mark.slow
def test_a_loss_retries_from_the_same_carry_or_ends_the_game(start, saves):
    game = start("Ann")
    game.begin()
    game.win()
    game.tap("return")
    upgrades = game.scene["hero"]["upgrades"]
    game.kill()
    game.wait_for_results()
    assert "out of time" in game.words
    game.tap("r")
    assert (game.scene["score"], game.scene["hero"]["upgrades"]) == (20, upgrades)
    game.kill()
    game.wait_for_results()
    game.choose("Watch the replay")
    game.tap("escape")
    game.choose("End the game", "Yes")
    game.frames(8, 0.2)
    assert "game over" in game.words
    assert "score | 30" in game.words
    assert saves()["Ann"]["game"] is None


def test_new_game_asks_before_it_ends_a_game_in_progress(start, saves):
    game = start("Ann")
    game.begin()
    game.win()
    game.tap("escape")
    game.choose("Main menu")
    game.begin()
    game.tap("return")
    assert saves()["Ann"]["game"]["wave"] == 2
    game.begin()
    game.choose("Yes")
    assert (game.playing, saves()["Ann"]["game"]["wave"]) == (True, 1)
    assert [entry.score for entry in game.app.campaign.scores.ranked()] == [20]


def test_cheat_mode_holds_from_the_next_start_and_marks_the_game_for_good(start, saves):
    game = start("Ann")
    game.begin()
    game.tap("escape")
    game.choose("Options", "Cheat mode")
    assert "from the next start of a wave" in game.words
    game.choose("Back", "Quit to Main Menu", "Load Save")
    assert (game.config.cheat, saves()["Ann"]["game"]["cheated"]) == (False, False)
    game.choose("Retry the Wave")
    assert (game.config.cheat, saves()["Ann"]["game"]["cheated"]) == (True, True)
    game.tap("escape")
    game.choose("Options", "Cheat mode", "Back")
    assert "cheat mode used" in game.words
    game.tap("r")
    assert not game.config.cheat
    game.win_the_game()
    assert "not in the high scores | cheat mode used" in game.words
    assert game.app.campaign.scores.ranked() == []


@pytest.mark.parametrize("key", ["cheat", "levels.1.overrides.cheat"])
def test_a_config_that_cheats_marks_the_game_too(start, saves, key):
    start("Ann", {key: True}).begin()
    assert saves()["Ann"]["game"]["cheated"]


@pytest.mark.slow
def test_an_assisted_game_is_marked_in_the_high_scores(start):
    game = start("Ann")
    game.app.settings.change(speed=0.9)
    game.begin()
    game.kill()
    game.app.settings.change(speed=1.0)
    game.close_window()
    game = start("Ann")
    game.choose("Load Save", "Resume")
    game.win_the_game()
    assert "number 1 in the high scores | assisted" in game.words
    game.tap("return")
    game.choose("High Scores")
    assert "assisted" in game.words


def test_practice_offers_the_waves_won_and_leaves_the_game_alone(start, saves):
    game = start("Ann")
    game.begin()
    game.win()
    before = saves()["Ann"]["game"]
    game.tap("escape")
    game.choose("Main menu", "Practice")
    assert [label[0] for label in game.labels] == ["1"]
    game.tap("return")
    game.win()
    game.choose("Play again")
    game.tap("escape")
    game.choose("Help")
    game.tap("escape")
    game.choose("Quit to Desktop")
    assert (game.app.screens, saves()["Ann"]["game"]) == ([], before)


@pytest.mark.slow
def test_a_designer_goes_straight_in_and_only_replays_are_stored(start, suave_home):
    game = start(changes={"hero.class": "archer"}, level=2, designing=True)
    assert (game.run.world_view.stage.level, game.config.hero.class_) == (2, "archer")
    assert sum(game.scene["hero"]["upgrades"].values()) == 1
    game.win()
    game.choose("Next wave")
    game.tap("escape")
    game.choose("Quit to Main Menu")
    game.begin()
    game.win_the_game()
    assert "not in the high scores" in game.words
    assert {path.suffix for path in suave_home.rglob("*.*")} == {".replay"}


def test_every_pick_that_the_first_wave_brings_is_offered(start):
    game = start("Ann", {"levels.1.carry": {"unspent": 3}})
    game.begin()
    for _ in range(3):
        assert not game.playing
        game.tap("return")
    assert sum(game.scene["hero"]["upgrades"].values()) == 3


@pytest.mark.slow
def test_clicking_on_after_a_loss_does_not_end_the_game(start, saves):
    game = start("Ann")
    game.begin()
    game.win()
    game.tap("return")
    game.kill()
    game.wait_for_results()
    for label in ("No, keep it", "Retry") * 2:
        game.click((300 / 4, 320 / 4))
        game.frames()
        assert game.labels[0] == label
    assert saves()["Ann"]["game"]["wave"] == 2


def test_holding_retry_starts_the_wave_again(start):
    game = start("Ann")
    game.begin()
    first = game.run
    game.hold_retry()
    assert (game.playing, game.run is first) == (True, False)
