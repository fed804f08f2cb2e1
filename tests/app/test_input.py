"""Keyboard, mouse and gamepad, in play and in the menus."""

import math

import pygame
import pytest
from driving import on_screen

from suave_env.app.input import devices
from suave_env.app.window import to_screen

AZERTY = {"key:w": "Z", "key:a": "Q", "key:s": "S", "key:d": "D"}


def degrees(x, y):
    return math.degrees(math.atan2(y, x))


def aim_of(game):
    return degrees(game.hero["aim_x"], game.hero["aim_y"])


def count(game, name):
    return game.run.world_view.stats()[name]


def tilt(game, stick, x, y):
    for axis, value in (("X", x), ("Y", y)):
        number = getattr(pygame, f"CONTROLLER_AXIS_{stick}{axis}")
        game.post(pygame.CONTROLLERAXISMOTION, axis=number, value=int(32767 * value), instance_id=0)


@pytest.mark.parametrize(
    ("place", "letter", "move"),
    [("w", "z", [0, -1]), ("a", "q", [-1, 0]), ("s", "s", [0, 1]), ("q", "a", [0, 0])],
)
def test_keys_count_by_position_on_azerty(start, place, letter, move):
    game = start(level=1)
    game.key(place, keycode=ord(letter))
    game.frames(3)
    assert game.last_action()[:2] == move


def test_prompts_show_the_letters_of_the_active_layout(start, monkeypatch):
    game = start(level=1)
    assert "w | a | s | d | to move" in game.words
    monkeypatch.setattr(devices, "layout_letters", lambda: AZERTY)
    game.post(pygame.KEYMAPCHANGED)
    game.frames()
    assert "z | q | s | d | to move" in game.words


def test_level_1_teaches_one_control_after_another(start):
    game = start(level=1)
    game.key("d")
    game.frames(5, 0.1)
    assert "left click | or | ↑ ← ↓ → | to swing" in game.words
    game.click((0, 0))
    game.frames()
    assert "right click | or | space | to dash" in game.words


def test_no_key_sticks_after_the_window_loses_focus(start):
    game = start(level=1)
    game.key("d")
    game.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(0, 0))
    game.frames(3)
    game.post(pygame.WINDOWFOCUSLOST)
    game.tap("escape")
    move_x, move_y, _, _, attack, _ = game.last_action()
    assert "paused" not in game.words
    assert (move_x, move_y, attack) == (0, 0, -1)


@pytest.mark.parametrize(("button", "total"), [(1, "swings"), (3, "dashes")])
@pytest.mark.parametrize("rate", [60, 1000])
def test_a_click_shorter_than_a_frame_counts(start, button, total, rate):
    game = start(level=1)
    game.click((0, 0), button)
    game.frames(20, 1 / rate)
    assert count(game, total) == 1


def test_a_held_button_repeats_the_swing(start):
    game = start(level=1)
    game.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(0, 0))
    game.frames(10, 0.1)
    assert count(game, "swings") == 2


@pytest.mark.parametrize("size", [(320, 180), (400, 700), (900, 240)])
def test_the_swing_goes_toward_the_cursor_in_a_window_of_any_shape(start, size):
    game = start(level=1)
    game.app.window._window.size = size
    game.key("a")
    game.frames(4, 0.1)
    game.key("a", down=False)
    scale = min(size[0] / 1280, size[1] / 720)
    x, y = on_screen(game.hero)
    x, y = x + 120 - 640, y - 50 - 360
    game.click((size[0] / 2 + x * scale, size[1] / 2 + y * scale))
    game.frames()
    assert count(game, "swings") == 1
    assert aim_of(game) == pytest.approx(degrees(120, -50), abs=1.5)


@pytest.mark.parametrize(
    ("points", "pixels", "position"),
    [
        ((1280, 720), (2560, 1440), (320, 180)),
        ((1920, 1200), (1920, 1200), (480, 60 + 270)),
        ((1440, 900), (2880, 1800), (360, 45 + 202.5)),
    ],
    ids=["high DPI", "full screen", "both"],
)
def test_the_cursor_is_placed_right_at_high_dpi_and_in_full_screen(points, pixels, position):
    assert to_screen(position, points, pixels) == pytest.approx((320, 180))


@pytest.mark.parametrize(
    ("arrows", "angle"), [(["up"], -90), (["left"], 180), (["down", "right"], 45)]
)
def test_the_arrows_aim_and_swing(start, arrows, angle):
    game = start(level=1)
    game.tap(*arrows)
    game.frames(5)
    assert count(game, "swings") == 1
    assert aim_of(game) == pytest.approx(angle, abs=1)


def test_space_dashes_along_the_move(start):
    game = start(level=1)
    game.key("w")
    game.tap("space")
    game.frames(8)
    assert (game.hero["x"], game.hero["y"]) == pytest.approx((640, 360 - 144), abs=1)


def test_the_mouse_works_the_menus(start):
    game = start()
    x, y = dict(game.written)["Settings"]
    game.click((x * game.scale, y * game.scale))
    game.frames()
    assert "game speed" in game.words


def rebind(game, action, key):
    game.choose("Settings", "Controls", action)
    game.tap(key, "escape", "escape")


def test_a_rebound_key_replaces_the_old_one_for_good(start):
    rebind(start(), "Move up", "i")
    game = start(level=1)
    assert "i | a | s | d | to move" in game.words
    game.tap("w")
    assert game.last_action()[:2] == [0, 0]
    game.tap("i")
    assert game.last_action()[:2] == [0, -1]


def test_taking_another_actions_key_swaps_the_two(start):
    game = start()
    rebind(game, "Move up", "s")
    game.tap("space", "w")
    assert game.last_action()[:2] == [0, 1]


def test_rebinding_leaves_no_action_out_of_reach_without_a_gamepad(start):
    game = start()
    rebind(game, "Attack", "w")
    assert "key:w" in game.app.bindings["attack"]
    for action, triggers in game.app.bindings.items():
        assert any(not trigger.startswith("pad:") for trigger in triggers), action


def test_pause_cannot_be_bound_away(start):
    game = start()
    rebind(game, "Dash", "escape")
    assert game.app.bindings == game.app.usual_bindings


def test_retry_can_be_rebound(start, saved_runs):
    rebind(start(), "Retry", "backspace")
    game = start(level=1)
    game.key("r")
    game.frames(5, 0.2)
    assert saved_runs() == []
    game.hold_retry("backspace")
    assert len(saved_runs()) == 1
    game.tap("escape")
    assert "backspace" in game.words


def test_retry_cannot_go_to_the_wheel_which_nobody_can_hold(start):
    game = start()
    game.choose("Settings", "Controls", "Retry")
    game.wheel(1)
    game.frames()
    assert game.app.bindings == game.app.usual_bindings


def test_the_controls_can_be_reset(start):
    game = start()
    rebind(game, "Move up", "i")
    game.choose("Settings", "Controls", "Reset")
    assert "w | a | s | d | to move" in start(level=1).words


def test_a_gamepad_works_the_menus(start):
    game = start()
    game.pad("dpad_down", "a")
    assert "locked" in game.words
    game.pad("b", "b")
    tilt(game, "LEFT", 0, -1)
    tilt(game, "LEFT", 0, 0)
    game.pad("a")
    assert "left stick | to move" in game.words
    game.pad("start")
    assert "paused" in game.words
    game.pad("start")
    assert "paused" not in game.words


def test_a_gamepad_moves_aims_swings_and_dashes(start):
    game = start(level=1)
    tilt(game, "LEFT", -1, 0)
    tilt(game, "RIGHT", 0.6, 0.8)
    game.pad("rightshoulder")
    assert game.last_action()[:2] == [-1, 0]
    assert aim_of(game) == pytest.approx(degrees(0.6, 0.8), abs=1)
    game.pad("leftshoulder")
    assert (count(game, "swings"), count(game, "dashes")) == (1, 1)


def test_a_stick_that_rests_off_centre_does_not_drift(start):
    game = start(level=1)
    tilt(game, "LEFT", 0.1, -0.1)
    game.frames(5)
    assert (game.hero["x"], game.hero["y"]) == (640, 360)


def test_an_unknown_gamepad_without_a_hat_plays(start):
    game = start()
    game.post(pygame.JOYDEVICEADDED, device_index=99)
    for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        game.post(kind, button=0, instance_id=7)
        game.post(kind, button=40, instance_id=7)
    game.post(pygame.JOYAXISMOTION, axis=1, value=1.0, instance_id=7)
    game.post(pygame.JOYAXISMOTION, axis=11, value=-1.0, instance_id=7)
    game.frames(3)
    assert game.last_action()[:2] == [0, 1]


def test_unplugging_the_gamepad_pauses_and_lets_go(start):
    game = start(level=1)
    tilt(game, "LEFT", 1, 0)
    game.frames(3)
    game.post(pygame.JOYDEVICEREMOVED, instance_id=0)
    game.frames()
    assert "paused" in game.words
    game.tap("escape")
    assert game.last_action()[:2] == [0, 0]
