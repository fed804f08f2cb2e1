"""The Black Sun Emissary. The player starts at (8.5, 10.5), and its first move comes at tick 90."""

import pytest
from games.tenebris.staging import holding, scene, shoot
from rehearsing import EAST, NORTH, SOUTH, amounts_of, hero, ticks_of

from suave_env import Outcome


def lair(**situation):
    return scene(room="emissary", **situation)


@pytest.mark.parametrize("x", [0.5, 8.5, 16.5])
@pytest.mark.parametrize(("aim", "hp"), [(NORTH, 195), (EAST, 200), (SOUTH, 200)])
def test_shots_fired_upward_hit_it_from_anywhere(x, aim, hp):
    assert shoot(lair(hero={"x": x}), aim).info["boss_hp"] == hp


@pytest.mark.parametrize("aim", [NORTH, (1, -1), (1, -0.6)])
def test_the_ray_hits_it_at_any_slant(aim):
    game = lair(hero=holding("ray", x=0.5))
    assert game.act(aim=aim, attack=True, seconds=1).info["boss_hp"] == pytest.approx(180)


def test_a_burst_on_it_does_full_damage():
    assert shoot(lair(hero=holding("explosion")), (1, -1)).info["boss_hp"] == pytest.approx(185)


def test_it_sheds_energy_that_finds_the_player():
    game = lair(hero={"energy": 10}, config={"difficulty": "champion"})
    assert amounts_of(shoot(game, NORTH), "energy") == [10]


def test_it_never_moves_and_strikes_a_moment_after_each_warning():
    game = lair()
    result = game.wait(seconds=8)
    assert (ticks_of(result, "omen"), ticks_of(result, "hit")) == ([90, 240, 390], [150, 300, 450])
    assert (amounts_of(result, "hit"), ticks_of(result, "held")) == ([20, 20, 10], [450])
    assert (game.describe()["boss"]["x"], game.describe()["boss"]["y"]) == (8.5, 5.5)


def test_below_half_its_hp_it_pauses_a_third_less():
    assert ticks_of(lair(boss={"hp": 99}).wait(seconds=4), "omen") == [90, 210]


@pytest.mark.parametrize("moves_made", [0, 2])
@pytest.mark.parametrize("seed", range(6))
def test_every_pattern_lights_his_tile_and_can_be_left(seed, moves_made):
    game = lair(seed=seed, boss={"moves_in": 0, "moves_made": moves_made})
    game.wait()
    lit = game.describe()["omen"]["tiles"]
    assert [8, 10] in lit
    x, y = next((x, y) for x in range(6, 11) for y in range(8, 13) if [x, y] not in lit)
    game.act(move=((x - 8) / 3, (y - 10) / 3), seconds=0.5)
    result = game.wait(seconds=0.5)
    assert (ticks_of(result, "smite"), result.info["hp"], game.describe()["omen"]) == (
        [61],
        100,
        None,
    )


def test_tentacles_hold_him_in_place_but_he_can_shoot():
    game = lair(boss={"moves_in": 0, "moves_made": 2})
    game.wait(ticks=61)
    assert len(game.act(move=EAST, attack=True, seconds=1).of_kind("shot")) == 2
    assert hero(game)["x"] == 8.5
    game.act(move=EAST)
    assert hero(game)["x"] == pytest.approx(8.6)


def test_lit_tiles_strike_enemies_too_and_a_recent_hit_is_no_shelter():
    omen = {"tiles": [[8, 10], [2, 10]], "strikes_in": 0.1, "damage": 40}
    game = lair(omen=omen, hero={"grace": 5}, monsters=[{"x": 2.5, "y": 10.5, "frozen": True}])
    assert (game.wait(seconds=0.1).info["hp"], game.describe()["monsters"]) == (60, [])


def test_its_death_wins_the_level():
    info = shoot(lair(boss={"hp": 5}), NORTH).info
    assert (info["outcome"], info["experience"], info["boss_hp"]) == (Outcome.WON, 70, 0)
