"""Walking, aiming, energy, dying, and the cheat."""

import pytest
from games.oblivion.sparring import FAR, KNIGHT, WALL, dummy, mark, offset, orb, rooted, scene
from rehearsing import EAST, NORTH, WEST, amounts_of, hero

from suave_env import Outcome


@pytest.mark.parametrize(
    ("move", "walked"),
    [(WEST, (-15, 0)), (NORTH, (0, -15)), ((0.5, 0), (7.5, 0)), ((1, 1), (15 / 2**0.5,) * 2)],
)
def test_a_second_of_walking(move, walked):
    game = scene()
    game.act(move=move, seconds=1)
    assert offset(hero(game)) == pytest.approx(walked)


@pytest.mark.parametrize(("move", "corner"), [((1, 1), (51, 27)), ((-1, -1), (-51, -27))])
def test_the_edges_stop_the_player(move, corner):
    game = scene()
    game.act(move=move, seconds=6)
    assert offset(hero(game)) == corner


def test_the_player_slides_along_an_obstacle():
    game = scene(obstacles=WALL)
    game.act(move=(0.8, 0.6), seconds=1)
    assert offset(hero(game)) == (3, 9)


def test_enemies_never_block_the_player():
    game = scene(enemies=[dummy(5)])
    game.act(move=EAST, seconds=1)
    assert offset(hero(game)) == (15, 0)


def test_the_player_faces_and_attacks_along_the_aim_whatever_the_move():
    game = scene()
    game.act(move=WEST, aim=(0.6, -0.8))
    game.act(move=WEST, attack=True)
    [shot] = game.describe()["shots"]
    assert (hero(game)["aim_x"], hero(game)["aim_y"]) == pytest.approx((0.6, -0.8))
    assert (shot["vx"], shot["vy"]) == pytest.approx((36, -48))


def test_energy_refills_until_it_is_full_and_hp_does_not():
    game = scene(config=KNIGHT, hero={"energy": 90, "hp": 50})
    assert game.wait(seconds=1).info["energy"] == pytest.approx(96)
    info = game.wait(seconds=1).info
    assert (info["energy"], info["hp"]) == (100, 50)


def test_the_player_dies_at_0_hp():
    game = scene(hero={"hp": 20}, enemies=[rooted("sentry", 5, blow=mark(0.5))])
    assert game.wait(ticks=29).info["outcome"] == Outcome.RUNNING
    info = game.wait().info
    assert (info["outcome"], info["hp"]) == (Outcome.DIED, 0)


def test_blows_that_land_together_all_hurt():
    pair = [rooted("sentry", 5, blow=mark(0.5)), rooted("golem", -5, blow=mark(0.5))]
    assert scene(enemies=pair).wait(seconds=1).info["hp"] == 100 - 20 - 35


def test_with_the_cheat_nothing_hurts():
    threats = {"enemies": [FAR, rooted("golem", 5, blow=mark(0.5))], "orbs": [orb(5, vx=-30)]}
    result = scene(config={"cheat": True}, **threats).wait(seconds=1)
    assert (result.info["hp"], amounts_of(result, "block")) == (100, [15, 35])


def test_with_the_cheat_abilities_are_free_but_keep_their_cooldowns():
    result = scene(config={"cheat": True}, hero={"energy": 0}).act(ability_q=True, seconds=6)
    assert len(result.of_kind("blast")) == 2
    assert result.info["energy"] == pytest.approx(6 * 7.2)
