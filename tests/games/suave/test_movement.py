"""Walking, dashing, and solid bodies. The player starts at (640, 360)."""

import math

import pytest

from suave_env.testing import enemy, incoming, scene

EAST, SOUTH, WEST, NORTH = (1, 0), (0, 1), (-1, 0), (0, -1)


def place(game):
    player = game.describe()["player"]
    return player["x"], player["y"]


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (EAST, (900, 360)),
        (SOUTH, (640, 620)),
        (WEST, (380, 360)),
        (NORTH, (640, 100)),
        ((0.6, -0.8), (640 + 156, 360 - 208)),
        ((0.5, 0), (770, 360)),
        ((0, 0), (640, 360)),
    ],
)
def test_player_walks_260_pixels_a_second_in_any_direction(move, expected):
    game = scene()
    game.act(move=move, seconds=1)
    assert place(game) == pytest.approx(expected)


def test_diagonal_is_no_faster():
    game = scene()
    game.act(move=(-1, 1), seconds=1)
    assert place(game) == pytest.approx((640 - 260 / math.sqrt(2), 360 + 260 / math.sqrt(2)))


@pytest.mark.parametrize("dash", [False, True])
@pytest.mark.parametrize(("move", "corner"), [((-1, -1), (12, 12)), ((1, 1), (1268, 708))])
def test_walls_keep_the_whole_body_in(move, corner, dash):
    game = scene()
    game.act(move=move, dash=dash, seconds=5)
    assert place(game) == corner


def test_an_enemy_is_solid_and_harmless_to_touch():
    game = scene(enemies=[enemy(dx=100, frozen=True)])
    assert game.act(move=EAST, seconds=2).info["hp"] == 15
    assert place(game) == pytest.approx((740 - 14 - 12, 360))
    assert game.describe()["enemies"][0]["x"] == 740


def test_walking_slides_round_a_body():
    game = scene(enemies=[enemy(dx=100, dy=10, frozen=True)])
    game.act(move=EAST, seconds=1.5)
    x, y = place(game)
    assert x > 740 + 26
    assert y <= 370 - 25


def test_enemies_are_solid_to_each_other():
    game = scene(enemies=[enemy(dx=350, frozen=True), enemy(dx=420)])
    game.wait(seconds=1)
    assert game.describe()["enemies"][1]["x"] == pytest.approx(640 + 350 + 28)


def test_dash_covers_144_pixels_in_nine_ticks():
    game = scene()
    game.act(dash=True)
    game.wait(ticks=7)
    assert place(game) == pytest.approx((640 + 128, 360))
    game.wait(ticks=1)
    assert place(game) == pytest.approx((784, 360))
    game.wait(seconds=1)
    assert place(game) == pytest.approx((784, 360))


def test_dash_follows_the_move_and_cannot_be_steered():
    game = scene()
    game.act(move=(0.3, 0.4), aim=WEST, dash=True)
    game.act(move=NORTH, ticks=8)
    assert place(game) == pytest.approx((640 + 144 * 0.6, 360 + 144 * 0.8))


def test_dash_from_standing_goes_toward_the_cursor():
    game = scene()
    game.act(aim=NORTH, dash=True, ticks=9)
    assert place(game) == pytest.approx((640, 216))


def test_dash_comes_every_three_quarters_of_a_second():
    dashes = scene().act(dash=True, seconds=2).of_kind("dash")
    assert [dash.tick for dash in dashes] == [1, 46, 91]


# A dash and a projectile close at 16 + 5 pixels a tick, and overlap within 20 pixels.
@pytest.mark.parametrize(
    ("distance", "hp"),
    [(100, 15), (110, 14), (160, 14)],
    ids=["clear in tick 6", "still touching in tick 7", "first touching in tick 7"],
)
def test_projectiles_pass_through_the_first_six_ticks_of_a_dash(distance, hp):
    game = scene(projectiles=[incoming(distance=distance)])
    assert game.act(dash=True, ticks=20).info["hp"] == hp


def test_a_body_stops_a_dash():
    game = scene(enemies=[enemy(dx=80, dy=10, frozen=True)])
    game.act(dash=True, ticks=20)
    assert place(game) == pytest.approx((720 - 24, 360))  # 10, 24 and 26 make a right triangle


def test_dash_can_be_switched_off():
    game = scene(config={"dash.enabled": False})
    assert game.act(dash=True, seconds=1).events == []
    assert place(game) == (640, 360)


def test_the_fastest_walk_does_not_tunnel():
    game = scene(config={"player.speed": 6000}, enemies=[enemy(dx=50, frozen=True)])
    game.act(move=EAST, ticks=3)
    assert place(game) == pytest.approx((664, 360))


def test_the_fastest_dash_does_not_tunnel():
    config = {"dash.distance": 5000, "dash.duration": 0.01}
    game = scene(config=config, enemies=[enemy(dx=300, frozen=True)])
    game.act(dash=True)
    assert place(game) == pytest.approx((914, 360))


def test_the_fastest_enemy_does_not_tunnel():
    config = {"enemies.grunt.speed": 6000, "enemies.grunt.range": 0}
    game = scene(config=config, enemies=[enemy(dx=50)])
    game.wait(ticks=1)
    assert game.describe()["enemies"][0]["x"] == pytest.approx(666)
