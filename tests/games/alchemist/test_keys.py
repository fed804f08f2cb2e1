"""The controls, from the keyboard and the gamepad to what the rules are asked for."""

import pygame
import pytest

from suave_env.games.alchemist.controls import BUTTONS

FIELD = {
    "maps.field": "\n".join([*["." * 30] * 6, f"{'.' * 14}@{'.' * 14}X", "#" * 30]),
    "levels.1.segments": ["field"],
}
KEYS = {
    "left": "left h a",
    "right": "right l d",
    "down": "down j s",
    "up jump": "up k w",
    "jump": "space",
    "roll": "c p",
    "jab": "z i",
    "shot": "lshift rshift",
    "block": "x o",
    "dash": "v u",
}
PAD = {
    "left": "dpad_left",
    "right": "dpad_right",
    "down": "dpad_down",
    "up": "dpad_up",
    "jump": "a",
    "roll": "b",
    "jab": "x",
    "shot": "rightshoulder",
    "block": "y",
    "dash": "leftshoulder",
}
AXES = {
    "left": ("LEFTX", -1),
    "right": ("LEFTX", 1),
    "down": ("LEFTY", 1),
    "up": ("LEFTY", -1),
    "shot": ("TRIGGERRIGHT", 1),
    "dash": ("TRIGGERLEFT", 1),
}


@pytest.fixture
def game(start):
    return start(FIELD, 1, designing=True)


def asked(game):
    """The directions and the buttons of the latest tick, in words."""
    x, y, aim_x, aim_y, *buttons = game.last_action()
    assert (aim_x, aim_y) == (0, 0)
    words = {"up": -y, "down": y, "left": -x, "right": x} | dict(zip(BUTTONS, buttons, strict=True))
    return " ".join(word for word, amount in words.items() if amount > 0)


def hold(game, *names, down=True):
    for name in names:
        game.key(name, down)
    game.frames()
    return asked(game)


def let_go(game, *names):
    return hold(game, *names, down=False)


def count(game, what):
    return game.run.world_view.stats()[what]


def land(game):
    game.until(lambda: game.hero["y"] == 7, 0.1)


@pytest.mark.slow
def test_every_key_works_even_if_it_is_tapped_within_a_tick(game):
    for action, keys in KEYS.items():
        for key in keys.split():
            game.tap(key)
            assert (key, asked(game), hold(game)) == (key, action, "")


@pytest.mark.slow
def test_every_button_and_axis_of_a_gamepad_works_and_its_up_never_jumps(game):
    for action, button in PAD.items():
        game.pad(button)
        assert (asked(game), hold(game)) == (action, "")
    for action, (name, way) in AXES.items():
        axis = getattr(pygame, f"CONTROLLER_AXIS_{name}")
        for value, expected in ((32767 * way, action), (0, "")):
            game.post(pygame.CONTROLLERAXISMOTION, axis=axis, value=value, instance_id=0)
            assert hold(game) == expected


def test_the_mouse_does_nothing(game):
    game.post(pygame.MOUSEMOTION, pos=(9, 9))
    game.click((9, 9))
    assert hold(game) == ""
    assert not pygame.mouse.get_visible()


@pytest.mark.slow
def test_up_aims_without_jumping_until_it_is_pressed_again(game):
    for key in ("up", "k", "w"):
        assert hold(game, "lshift", key) == "up shot"
        assert (let_go(game, "lshift"), hold(game)) == ("up", "up")
        shot = game.scene["shots"][-1]
        assert (shot["vx"], shot["vy"] < 0) == (0, True)
        let_go(game, key)
    assert (count(game, "jumps"), count(game, "powers_used")) == (0, 3)
    game.tap("w")
    assert count(game, "jumps") == 1


def test_space_jumps_while_aiming(game):
    hold(game, "rshift", "k", "h")
    assert hold(game, "space") == "up left jump shot"


def test_aiming_does_not_cut_short_a_jump_that_up_began(game):
    hold(game, "up")
    assert hold(game, "lshift") == "up jump shot"


def test_the_later_of_two_opposite_keys_counts(game):
    steps = [hold(game, "left"), hold(game, "d"), let_go(game, "d"), hold(game, "l")]
    assert steps == ["left", "right", "left", "right"]


def test_two_keys_of_one_action_act_as_one(game):
    hold(game, "right", "d", "l")
    assert game.last_action()[0] == 1
    assert let_go(game, "right", "l") == "right"
    steps = [hold(game, "lshift"), hold(game, "rshift"), let_go(game, "lshift")]
    assert (steps, count(game, "powers_used")) == (["right shot"] * 3, 0)
    assert (let_go(game, "rshift"), count(game, "powers_used")) == ("right", 1)


def test_a_second_jump_key_cuts_no_jump_short_and_jumps_again_from_the_ground(game):
    assert [hold(game, "space"), hold(game, "up")] == ["jump", "up jump"]
    land(game)
    assert count(game, "jumps") == 1
    game.tap("k")
    game.frames()
    assert count(game, "jumps") == 2


def test_a_pause_keeps_the_shot_until_its_key_is_released_in_play(game):
    hold(game, "lshift")
    game.tap("escape")
    game.key("lshift", down=False)
    game.tap("escape")
    assert (hold(game), count(game, "powers_used")) == ("shot", 0)
    game.tap("lshift")
    assert (hold(game), count(game, "powers_used")) == ("", 1)


def test_the_keys_that_left_the_pause_menu_do_not_jump(game):
    game.tap("escape", "down")
    assert hold(game, "up", "space") == "up"


def test_prompts_show_the_keys_that_the_player_moves_by(game):
    def prompts():
        return " ".join("".join(game.app.keys(each)) for each in ("move", "jab", "shot", "dash"))

    assert prompts() == "↑←↓→ Z Shift V"
    for key, expected in (
        ("d", "WASD I Shift U"),
        ("z", "WASD I Shift U"),
        ("h", "KHJL Z Shift V"),
    ):
        game.tap(key)
        assert prompts() == expected
    game.pad("a")
    assert prompts() == "Left stick X RBorRT LBorLT"


def test_rebound_keys_replace_the_old_ones_in_play_and_in_prompts(game):
    game.tap("escape", "j")
    assert game.screen.selected == 1
    game.choose("Settings", "Controls", "Up")
    game.tap("t")
    game.choose("Jab")
    game.tap("w", "escape", "escape", "escape")
    for key, action in (("t", "up jump"), ("w", "jab"), ("z", ""), ("up", "")):
        game.tap(key)
        assert asked(game) == action
    assert game.app.keys("jab") == ["W"]
