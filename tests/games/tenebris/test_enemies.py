"""The table of monsters, their wind-ups, and how they find the player."""

import pytest
from games.tenebris.staging import scene, shoot
from rehearsing import WEST, amounts_of, ticks_of

from suave_env import load_config
from suave_env.games.tenebris.testing import monster, room

KINDS = ["peon", "heavy", "spiked_scout", "harbinger", "warden"]
POCKET = """
    X..........
    ...ooooo...
    .......o...
    .....p.o.@.
    .......o...
    ...ooooo...
    ...........
"""


def each_kind(name, values):
    return pytest.mark.parametrize(("kind", name), list(zip(KINDS, values, strict=True)))


@each_kind("shots", [4, 10, 3, 4, 15])
def test_hp_in_shots_of_5(kind, shots):
    game = scene(config={"hero.energy": 200}, monsters=[monster(kind, dx=2, frozen=True)])
    assert game.describe()["monsters"][0]["hp"] == 5 * shots
    result = game.act(attack=True, seconds=8)
    assert (len(result.of_kind("strike")), result.info["enemies_left"]) == (shots, 0)


@each_kind("damage", [15, 10, 35, 35, 45])
def test_damage(kind, damage):
    assert scene(monsters=[monster(kind, dx=1)]).wait(seconds=1).info["hp"] == 100 - damage


@each_kind("reach", [1, 1, 1, 5, 1])
def test_range(kind, reach):
    pair = [monster(kind, dx=reach), monster(kind, dx=-reach - 0.01)]
    assert [each.x for each in scene(monsters=pair).wait().of_kind("windup")] == [15.5 + reach]


def test_the_heavy_is_slow_the_scout_fast_and_the_rest_alike():
    peon, heavy, scout, harbinger, warden = (
        load_config("tenebris").monsters[kind].speed for kind in KINDS
    )
    assert heavy < peon == harbinger == warden < scout


@each_kind("tiles", [3, 1.5, 4.5, 3, 3])
def test_speed(kind, tiles):
    game = scene(monsters=[monster(kind, dx=12)])
    game.wait(seconds=1)
    assert game.describe()["monsters"][0]["x"] == pytest.approx(27.5 - tiles)


def test_it_winds_up_strikes_and_rests():
    result = scene(monsters=[monster(dx=1)]).wait(seconds=2.5)
    assert (ticks_of(result, "windup"), ticks_of(result, "hit")) == ([1, 91], [31, 121])


def test_a_blow_misses_a_player_who_has_stepped_away():
    result = scene(monsters=[monster(dx=1, strikes_in=0.5)]).act(move=WEST, seconds=1)
    assert (ticks_of(result, "swipe"), result.info["hp"]) == ([30], 100)


def test_two_blows_at_once_hurt_once():
    game = scene(monsters=[monster(dx=1), monster(dx=-1)])
    assert amounts_of(game.wait(seconds=1), "hit") == [15]


def test_a_harbinger_stands_off_and_its_projectile_can_be_dodged():
    game = scene(monsters=[monster("harbinger", dx=5)])
    assert ticks_of(game.wait(ticks=31), "bolt") == [31]
    assert game.describe()["monsters"][0]["x"] == 20.5
    assert game.act(move=(0, 1), seconds=1).info["hp"] == 100


@pytest.mark.parametrize(("tile", "windups"), [("=", 1), ("#", 0), ("C", 0)])
def test_a_harbinger_needs_a_line_of_fire(tile, windups):
    game = scene(drawn=room(f".{tile}"), monsters=[monster("harbinger", dx=4)])
    assert len(game.wait().of_kind("windup")) == windups


@pytest.mark.parametrize("tile", "#=C~")
@pytest.mark.parametrize("letter", "pw")
def test_it_finds_its_way_out_of_a_pocket(tile, letter):
    game = scene(drawn=POCKET.replace("o", tile).replace("p", letter))
    assert len(game.wait(seconds=6.5).of_kind("hit")) > 0


def test_it_walks_round_a_bulb():
    behind = [{"x": 6.5, "y": 6.5}]
    game = scene(level=2, room="archon", hero={"x": 1.5}, boss={"frozen": True}, monsters=behind)
    assert game.wait(seconds=3).info["hp"] == 85


def test_it_waits_behind_a_crate_until_that_is_broken():
    game = scene(drawn="X@.C.p\n")
    assert game.wait(seconds=2).info["hp"] == 100
    game.act(attack=True, seconds=0.6)
    assert game.wait(seconds=2).info["hp"] == 85


def test_it_hunts_once_the_player_is_near_or_has_hurt_it():
    game = scene(config={"monsters.peon.sight": 4}, monsters=[monster(dx=x) for x in (5, -5, -4)])
    game.wait()
    assert [each["hunting"] for each in game.describe()["monsters"]] == [False, False, True]
    shoot(game)
    assert [each["hunting"] for each in game.describe()["monsters"]] == [True, False, True]
