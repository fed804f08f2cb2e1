"""Each setting does what it says, and the sound that two of them govern."""

import numpy as np
import pygame
import pytest

from suave_env.app import speaker, synth
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.soundtrack import Cue

EVENTS = ("swing", "dash", "windup", "shot", "near_miss", "parry", "hit", "strike", "kill")


def music_playing():
    """The sounds that are as long as the `pieces`, which no effect is exactly."""
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    sounds = (channel.get_sound() for channel in channels if channel.get_busy())
    return [sound for sound in sounds if sound and sound.get_length() == 1]


def slide(game, label, steps):
    game.select(label)
    game.tap(*["right" if steps > 0 else "left"] * abs(steps))


@pytest.fixture
def pieces(monkeypatch):
    """The pieces that are asked for. A second of silence stands in for each."""
    asked = []

    def render(*piece):
        asked.append(piece)
        return np.zeros((synth.SAMPLE_RATE, 2), np.int16)

    monkeypatch.setattr(synth, "render_piece", render)
    return asked


def test_every_setting_lasts_to_the_next_start(start):
    game = start()
    game.choose("Settings")
    slide(game, "Music", -12)
    slide(game, "Effects", 12)
    slide(game, "Game speed", -12)
    game.choose("Screen shake", "Flashes", "Full screen")
    game = start()
    game.choose("Settings")
    shown = [item.value for item in game.screen.items()[:6]]
    assert shown == ["0%", "100%", "On", "Off", "Off", "50%"]


def test_full_screen_fills_the_desktop_and_comes_back(start):
    game = start()
    game.tap("f11")
    assert game.app.window.canvas().surface.width > 320
    game.tap("f11", "down")
    assert game.app.window.canvas().surface.width == 320


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["Screen shake", "Flashes"])
def test_shake_and_flashes_can_each_be_switched_off(start, setting):
    game = start(level=4)
    game.until(lambda: game.hero["hp"] < 15, 2 / 60)

    game.frames()
    play = game.screen
    game.tap("escape")
    game.choose("Settings")

    def picture():
        canvas = Canvas.of_width(640)
        play.draw(canvas)
        return pygame.image.tobytes(canvas.surface, "RGB")

    with_it = picture()
    game.choose(setting)
    assert picture() != with_it
    game.choose(setting)
    assert picture() == with_it


def test_the_assist_halves_the_speed_and_marks_the_run(start, saved_runs):
    game = start(easy=True)
    game.choose("Settings")
    slide(game, "Game speed", -5)
    game.tap("escape", "space")
    before = game.run.tick
    game.frames(20)
    assert game.run.tick - before == 10
    assert "assist 50%" in game.words
    game.let_a_bot_play()
    assert "assisted" in game.words
    game.choose("Watch the replay")
    assert "assisted" in game.words
    assert [run.assisted for run in saved_runs()] == [True]
    game = start()
    game.choose("Levels")
    assert "assisted" in game.words


def test_a_run_that_was_assisted_for_a_moment_is_marked_and_the_next_is_not(start, saved_runs):
    game = start(level=1)
    for steps in (-1, 1):
        game.tap("escape")
        game.choose("Settings")
        slide(game, "Game speed", steps)
        game.tap("escape", "escape")
        game.frames(3)
    game.tap("escape", "r", "escape", "r")
    runs = sorted(saved_runs(), key=lambda run: run.seed)
    assert [run.assisted for run in runs] == [True, False]


def test_without_a_sound_device_the_game_plays_in_silence(start):
    game = start(level=1, easy=True, sound=False)
    game.let_a_bot_play()
    assert pygame.mixer.get_init() is None
    assert "cleared" in game.words


def test_the_menu_and_each_level_play_their_own_piece(start, pieces):
    levels = {"levels.6": {"enemies": ["grunt"], "count": 1}}
    game = start(levels, sound=True, designing=True)
    for level in range(1, 7):
        pieces.clear()
        game.choose("Levels", str(level))
        game.until(lambda level=level: game.app.view.soundtrack.of_level(level) in pieces, 0.0)
        game.tap("escape")
        game.choose("Main menu")
    soundtrack = game.app.view.soundtrack
    assert len({soundtrack.menu, *map(soundtrack.of_level, range(1, 7))}) == 7


def test_only_one_piece_plays_after_quick_changes(start, pieces):
    game = start(sound=True, designing=True)
    game.until(music_playing)
    for labels in (["Levels", "1"], ["Main menu"]) * 2:
        before = music_playing()
        game.choose(*labels)
        game.until(lambda before=before: music_playing() not in ([], before))
        assert len(music_playing()) == 1
        if game.playing:
            game.tap("escape")
    game.frames(2, 0.1)
    assert music_playing()[0].get_volume() > 0


def test_the_music_follows_its_volume(start, pieces):
    game = start(sound=True)
    game.until(music_playing)
    [music] = music_playing()
    game.choose("Settings")
    slide(game, "Music", 10)
    full = music.get_volume()
    slide(game, "Music", -5)
    assert music.get_volume() == pytest.approx(full / 2, abs=0.02)
    slide(game, "Music", -5)
    assert music.get_volume() == 0 < full


@pytest.mark.parametrize(("steps", "heard"), [(10, True), (-10, False)])
def test_effects_follow_their_volume(start, pieces, monkeypatch, steps, heard):
    game, rendered, render = start(sound=True), [], synth.render_effect
    game.choose("Settings")
    slide(game, "Effects", steps)
    monkeypatch.setattr(synth, "render_effect", lambda *how: rendered.append(how) or render(*how))
    game.app.speaker.play_cues([Cue("kill")])
    assert bool(rendered) == heard


@pytest.mark.slow
def test_every_event_of_a_fight_is_heard(start, pieces, monkeypatch):
    heard, sound = set(), speaker.Speaker._sound

    def noted(self, effect, semitones):
        heard.add(effect)
        return sound(self, effect, semitones)

    monkeypatch.setattr(speaker.Speaker, "_sound", noted)
    game = start({"player.hp": 99, "levels.1.count": 1, "levels.2.count": 4}, level=2, sound=True)
    game.tap("space")
    game.let_a_bot_play("masher")
    game.choose("Main menu", "Levels", "1")
    game.let_a_bot_play("scripted")
    assert heard >= {*EVENTS, "won"}
