"""The regions as they are drawn, and the pages that the menus show."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest

from suave_env import load_config
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.raster import Raster
from suave_env.envs.single import world_view_of
from suave_env.games.alchemist.testing import enemy, scene
from suave_env.games.alchemist.view import VIEW
from suave_env.games.alchemist.view.scenery import landscape
from suave_env.games.alchemist.view.scenery.regions import TILE

LEVELS = [1, 2, 3, 4]
YARD = """
...............#....
...............#....
.@...S....::...D..X.
########~~##########
"""


def shown(game, corner=(0, 0), now=0.0):
    screen = Raster.of_size(640, 360)
    landscape.draw_behind(screen, world_view_of(game.env), corner, now)
    return pygame.surfarray.array3d(screen.surface).astype(int)


def tile(picture, column, row):
    return picture[column * TILE :, row * TILE :][:TILE, :TILE]


def change(before, after, column, row):
    """The share of a tile's pixels that differ."""
    return (tile(before, column, row) != tile(after, column, row)).any(axis=2).mean()


def loss_of(game, seconds=5, **command):
    assert game.act(seconds=seconds, **command).terminated
    return VIEW.explain_loss(world_view_of(game.env))


def test_each_region_has_its_own_look_and_later_levels_go_through_them_again():
    def look(level):
        screen = Raster.of_size(640, 360)
        landscape.draw_vista(screen, level, 100, 1)
        pixels = pygame.image.tobytes(screen.surface, "RGB")
        return VIEW.level_name(level), VIEW.level_colour(level), pixels

    looks = [look(level) for level in LEVELS]
    assert [len(set(parts)) for parts in zip(*looks, strict=True)] == [4, 4, 4]
    assert [look(level + 4) for level in LEVELS] == looks


@pytest.mark.parametrize("level", LEVELS)
def test_ground_and_planks_have_a_bright_line_just_where_the_player_stands(level):
    rows = ["." * 12, "....===.....", "." * 12, ".@........X.", "#" * 12]
    light = shown(scene(drawn="\n".join(rows), level=level)).mean(axis=2)
    for column, row in ((5, 1), (8, 4)):
        assert tile(light, column, row)[:, 0].mean() > 170


@pytest.mark.parametrize("level", LEVELS)
def test_hazards_and_wards_move_and_the_ground_does_not(level):
    game = scene(drawn=YARD, level=level)
    before, after = shown(game), shown(game, now=0.35)
    assert min(change(before, after, 8, 3), change(before, after, 10, 2)) > 0.02
    assert change(before, after, 12, 3) == 0


def test_a_shot_at_the_switch_changes_it_and_takes_the_door_away():
    game = scene(drawn=YARD)
    before = shown(game)
    game.act(aim=(1, 0), shot=True, ticks=3)
    assert game.act(aim=(1, 0), seconds=0.5).of_kind("switch")
    after = shown(game)
    assert min(change(before, after, 5, 2), change(before, after, 15, 2)) > 0.5


@pytest.mark.parametrize("way_on", "XU")
def test_the_generator_runs_and_the_way_on_lights_up_once_the_tendrils_are_gone(way_on):
    drawn = f"{'.' * 12}\n{'.' * 12}\n.@t..G....{way_on}.\n{'#' * 12}"
    game = scene(drawn=drawn, level=2, config={"enemies.tendril.hp": 1})
    dead = shown(game)
    assert game.act(jab=True, seconds=0.2).of_kind("kill")
    running = shown(game)
    for column in (5, 10):
        assert tile(running, column, 2)[..., 1].mean() > tile(dead, column, 2)[..., 1].mean() + 20


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("side", [3, 64])
def test_maps_of_the_least_and_the_greatest_size_are_drawn(level, side):
    rows = ["#" * side, *["." * side] * (side - 3), "@" + "." * (side - 2) + "X", "#" * side]
    game = scene(drawn="\n".join(rows), level=level)
    picture = shown(game, (min(264, 640 - side * TILE), min(120, 360 - side * TILE)))
    assert picture.any(axis=2).all()
    assert not (picture == (255, 0, 255)).all(axis=2).any()


def test_a_map_narrower_than_the_screen_has_rock_where_the_rules_have_walls():
    game = scene(drawn="....\n@..X\n####")
    here, later = shown(game, (264, 144)), shown(game, (264, 144), now=0.5)
    assert np.array_equal(here[:200], later[:200])
    assert here[:200].mean() < 50


def test_a_death_by_hazards_names_those_of_the_region():
    why, tip = loss_of(scene(drawn=YARD, level=3, hero={"hp": 1}), move=(1, 0))
    assert why.startswith("Out of health. Lava did")
    assert "Dash" in tip


@pytest.mark.parametrize(("kind", "advice"), [("defender", "its back"), ("walker", "roll")])
def test_a_death_by_an_enemy_names_it_with_a_tip_against_it(kind, advice):
    why, tip = loss_of(scene(enemies=[enemy(kind)], hero={"hp": 1}))
    assert kind in why.lower()
    assert advice in tip


def test_the_deers_death_is_explained():
    why, tip = loss_of(scene(drawn="@.......PE.....X\n################", deer_hp=1), seconds=20)
    assert "deer has fallen" in why
    assert "hordes" in tip


@pytest.mark.parametrize(
    ("drawn", "advice"), [(YARD, "switch"), ("@..B..X\n#######", "battery"), ("@..X\n####", "dash")]
)
def test_a_timeout_tells_what_was_still_to_do(drawn, advice):
    why, tip = loss_of(scene(drawn=drawn, time_left=0.1))
    assert why == "Time ran out."
    assert advice in tip


def test_the_result_counts_the_falls():
    game = scene(drawn=YARD, hero={"hp": 1})
    game.act(move=(1, 0), seconds=5)
    assert ("Falls", "1") in VIEW.result_rows(world_view_of(game.env).stats())


@pytest.mark.parametrize("level", LEVELS)
def test_a_card_fills_its_place_and_no_more(level):
    canvas = Canvas.of_width(1280)
    VIEW.draw_preview(canvas.moved(660, 165), load_config("alchemist").for_level(level), level, 3)
    canvas.surface.set_colorkey((0, 0, 0))
    assert canvas.surface.get_bounding_rect() == (660, 165, 520, 400)


def test_the_help_page_asks_for_every_control_and_fits_between_its_title_and_its_foot():
    canvas, asked = Canvas.of_width(1280), set()
    for tenth in range(0, 40, 3):
        VIEW.draw_guide(canvas, lambda action: asked.add(action) or ["Key"], tenth / 10)
    canvas.surface.set_colorkey((0, 0, 0))
    assert asked == {"move", "jump", "jab", "roll", "shot", "block", "dash"}
    assert pygame.Rect(0, 130, 1280, 525).contains(canvas.surface.get_bounding_rect())


@pytest.mark.slow
def test_whole_maps_writes_each_map_at_its_own_size(tmp_path):
    script = Path(__file__).parents[3] / "experiments" / "whole_maps.py"
    subprocess.run([sys.executable, script, f"--out={tmp_path}"], check=True, capture_output=True)
    for name, drawn in load_config("alchemist").maps.items():
        (path,) = tmp_path.glob(f"*-{name}.png")
        assert pygame.image.load(path).size == (drawn.width * TILE, drawn.height * TILE)
