"""The table of tiles, and walking among them."""

import pytest
from games.tenebris.staging import dummy, holding, scene, shoot
from rehearsing import EAST, hero, hp_lost, ticks_of

from suave_env.games.tenebris.testing import monster, room

STOPS_SHOTS = [("#", 1), ("!", 1), ("C", 1), ("%", 1), ("^", 1), ("=", 0), ("~", 0), (".", 0)]


@pytest.mark.parametrize("tile", "#!CE%^=~")
def test_it_blocks_a_body(tile):
    game = scene(drawn=room(f".{tile}"))
    game.act(move=EAST, seconds=1)
    assert hero(game)["x"] == pytest.approx(17 - 0.35)


@pytest.mark.parametrize(("tile", "stops"), STOPS_SHOTS)
@pytest.mark.parametrize("weapon", ["simple", "explosion", "ray"])
def test_whether_it_stops_a_shot(tile, stops, weapon):
    game = scene(drawn=room(f".{tile}"), hero=holding(weapon), monsters=[dummy(7)])
    shoot(game)
    assert (hp_lost(game) == [0]) == stops


@pytest.mark.parametrize(("tile", "stops"), STOPS_SHOTS)
def test_whether_it_stops_a_projectile(tile, stops):
    game = scene(drawn=room(f".{tile}"), bolts=[{"x": 19.5, "y": 8.5, "vx": -6, "damage": 7}])
    assert game.wait(seconds=1).info["hp"] == (100 if stops else 93)


@pytest.mark.parametrize(("tile", "shots"), [("C", 2), ("E", 2), ("%", 3)])
def test_a_breakable_tile_is_gone_at_0_hp(tile, shots):
    game = scene(drawn=room(f".{tile}"))
    assert [len(shoot(game).of_kind("crate")) for _ in range(shots)] == [0] * (shots - 1) + [1]
    assert game.describe()["tiles"][8][17] == "."


@pytest.mark.parametrize("weapon", ["explosion", "ray"])
@pytest.mark.parametrize(("tile", "orbs"), [("C", []), ("E", [40])])
def test_a_glowing_crate_holds_energy(weapon, tile, orbs):
    game = scene(drawn=room(f"....{tile}"), hero=holding(weapon))
    assert len(game.act(attack=True, seconds=0.6).of_kind("crate")) == 1
    assert [orb["energy"] for orb in game.describe()["pickups"]] == orbs


def test_spikes_hurt_the_player_for_as_long_as_he_touches_them():
    result = scene(drawn=room("^")).act(move=EAST, ticks=70)
    assert (ticks_of(result, "hit"), result.info["hp"]) == ([2, 32, 62], 70)


def test_spikes_hurt_enemies_too():
    game = scene(drawn=room("....^"), monsters=[monster(dx=4.1, hp=1000)], hero={"x": 18.85})
    game.wait()
    assert hp_lost(game) == [10]


def test_a_diagonal_is_no_faster():
    game = scene()
    game.act(move=(1, 1), seconds=0.5)
    assert (hero(game)["x"], hero(game)["y"]) == pytest.approx((15.5 + 4.5**0.5, 8.5 + 4.5**0.5))


def test_he_slides_along_the_edge_of_a_map_without_walls():
    game = scene(drawn="X@...p\n", monsters=[])
    game.act(move=(1, -1), seconds=2)
    assert (hero(game)["x"], hero(game)["y"]) == pytest.approx((5.65, 0.35))


def test_nothing_slips_between_two_corners():
    game = scene(drawn="@%.\n#..\n..X\n", config={"tiles.wall_hp": 999})
    assert len(game.act(move=(1, 1), aim=(1, 1), attack=True, ticks=30).of_kind("splash")) == 1
    assert (hero(game)["x"], hero(game)["y"]) == pytest.approx((0.65, 0.65))
