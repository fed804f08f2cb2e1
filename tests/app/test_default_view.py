"""A user's own game, made from the template, in the view that the app gives it."""

import itertools
import math
from pathlib import Path

import gymnasium as gym
import pygame
import pytest
from driving import Driver, opener, runs_in

import suave_env
from suave_env import load_config, register_game
from suave_env.app.default_view.renderer import draw_map
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.monitor import pixels_of
from suave_env.engine.errors import GameError
from suave_env.engine.shapes import Shape, ShapeKind

TEMPLATE = Path(suave_env.__file__).with_name("templates") / "flier.py"
EASY = {f"levels.{n}": {"gates": 1, "opening": 2000, "speed": 3000} for n in (1, 2, 3)}
EVERY_CONTROL = {
    'controls("flap")': 'controls("flap", "back", *"abcdef", moves=True, aims=True)',
    '"levels.1"': '"levels.7"',
}
RED = (200, 0, 0)


@pytest.fixture
def own_game(tmp_path):
    def register(name="my_flier", edits=None):
        source = TEMPLATE.read_text(encoding="utf-8").replace('"flier"', f'"{name}"')
        for old, new in (edits or {}).items():
            assert old in source
            source = source.replace(old, new)
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
        return register_game(tmp_path / f"{name}.py")

    return register


@pytest.fixture
def start(monkeypatch, own_game):
    with opener(monkeypatch, Driver) as open_game:

        def start(name="my_flier", edits=None, overrides=None, **options):
            own_game(name, edits)
            return open_game(lambda: load_config(name, None, overrides), **options)

        yield start


@pytest.mark.slow
def test_the_menu_is_the_games_own_and_every_page_opens(start):
    game = start()
    assert "my flier | tap to flap" in game.words
    assert not any(label.startswith("Switch") for label in game.labels)
    for page, says in {"Levels": "1:00", "How to play": "flap | space | or | left click"}.items():
        game.choose(page)
        assert says in game.words
        game.tap("escape")
    game.choose("Settings", "Controls")
    assert game.labels == ["Flap", "Retry level", "Reset to the defaults", "Back"]


def test_play_waits_for_a_short_tap_which_counts_and_moves_no_stick(start):
    game = start(level=1)
    game.post(pygame.CONTROLLERAXISMOTION, axis=2, value=32767, instance_id=0)
    game.frames(30)
    assert game.run.tick == 0
    game.tap("space")
    assert game.last_action() == [0, 0, 0, 0, 1]
    assert game.run.world_view.stats()["flaps"] == 1


@pytest.mark.slow
def test_wins_lead_to_the_ending_and_are_saved_under_the_games_name(start, suave_home):
    game = start(overrides=EASY, sound=True)
    for choice in ("Play", "Next level", "Next level"):
        game.choose(choice)
        game.wait_for_results()
        assert "clean gates | 1" in game.words
    game.choose("Finish")
    assert "you have cleared my flier" in game.words
    assert [run.result for run in runs_in(suave_home / "my_flier")] == ["won"] * 3
    assert list(start(overrides=EASY).app.campaign.best) == [1, 2, 3]


def test_a_loss_is_explained_and_a_missing_policy_is_only_reported(start, capsys):
    game = start(level=1, overrides={"bird.hp": 1})
    game.wait_for_results()
    assert "out of health" in game.words
    game.choose("Watch the trained agent")
    game.frames(2)
    assert "no policy is trained" in capsys.readouterr().err
    assert "defeated" in game.words


@pytest.mark.slow
def test_a_game_with_every_control_and_no_level_1(start):
    game = start("busy_flier", EVERY_CONTROL)
    game.choose("How to play")
    assert "aim | mouse" in game.words
    assert "back | e | or | right click" in game.words
    game.tap("escape")
    game.choose("Play")
    assert "level 2" in game.words
    x, y = game.app.view.renderer().player_at(game.run.world_view)
    game.post(pygame.MOUSEMOTION, pos=(x * game.scale, y * game.scale - 40))
    game.key("left")
    game.tap("v")
    assert game.last_action() == pytest.approx([-1, 0, 0, -1, *[-1] * 7, 1], abs=0.02)


@pytest.mark.slow
def test_a_rule_that_fails_in_the_warm_up_ends_the_app_with_its_error(start):
    with pytest.raises(GameError, match="out of bounds"):
        start("broken_flier", {"world.gates[i].x -=": "world.gates[i + 99].x -="})


def test_an_environment_renders_the_shapes(own_game):
    env = gym.make(own_game(), render_mode="rgb_array")
    env.reset(seed=0)
    assert (env.render() == (0xFF, 0xC9, 0x4D)).all(axis=2).sum() > 600  # the bird


def drawn(*shapes):
    """A map of 100 by 100, in the pixels from 20 to 120."""
    canvas = Canvas.of_width(1280)
    draw_map(canvas, (20, 20, 100, 100), (100, 100), shapes, (0, 0, 255))
    return (pixels_of(canvas) == RED).all(axis=2)


@pytest.mark.parametrize("kind", ShapeKind)
def test_no_shape_of_any_size_shows_outside_the_map(kind):
    numbers = (0, -30, 50, 1e4, -1e12, 1e300, math.inf, math.nan)
    red = drawn(*(Shape(kind, *each, RED) for each in itertools.product(numbers, repeat=4)))
    assert red.sum() == red[20:120, 20:120].sum()


def test_a_huge_circle_is_drawn_as_the_ground_that_it_looks_like():
    red = drawn(Shape(ShapeKind.CIRCLE, 50, 1e6 + 60, 1e6, 1e6, RED))
    assert red[82:120, 20:120].all()
    assert not red[:79].any()
