"""The reward, term by term, and the rest of `info`."""

import pytest
from games.alchemist.brewing import at, dummy, flat, projectile, scene, shoot, wall
from rehearsing import EAST, WEST

from suave_env.games.alchemist.testing import enemy


def terms(result):
    """Those that paid, but for time."""
    paid = {key: value for key, value in result.info.items() if key.startswith("reward_") and value}
    assert sum(paid.values()) == pytest.approx(result.reward)
    del paid["reward_time"]
    return pytest.approx({key.removeprefix("reward_"): value for key, value in paid.items()})


def test_time_costs():
    result = scene().wait(seconds=2)
    assert (result.reward, {}) == (pytest.approx(-1.2), terms(result))


def test_progress_pays_by_the_tile_and_going_back_costs_the_same():
    game = scene()
    assert terms(game.act(move=EAST, ticks=50)) == {"progress": 0.5}
    assert terms(game.act(move=WEST, ticks=80)) == {"progress": -0.8}


def test_progress_is_along_the_way_and_not_as_the_crow_flies():
    """The gateway is to the east, but the switch comes first, and it is shot from the west."""
    game = scene(*wall(5, "D"), (-19, 0, "S"))
    assert terms(game.act(move=WEST, ticks=30)) == {"progress": 0.3}


def test_no_round_trip_earns_anything():
    """By a jump, a dash and a fall into a pit, and back."""
    game = scene((3, 0, "#"), (9, 1, "..."), config={"hazards.damage": 0})
    moves = [game.act(move=EAST, jump=True, seconds=1), game.act(move=EAST, dash=True, ticks=2)]
    moves += [game.wait(seconds=0.2), game.act(move=WEST, seconds=1), game.wait(seconds=1)]
    assert any(each.of_kind("fall") for each in moves)
    moves += [game.act(move=EAST, seconds=0.2), game.act(move=WEST, jump=True, ticks=1)]
    while game.describe()["hero"]["x"] > 21:
        moves += [
            game.act(move=WEST, jump=len(moves) % 40 > 1 and game.describe()["hero"]["x"] > 23)
        ]
    moves += [game.wait(seconds=1)]
    assert sum(each.info["reward_progress"] for each in moves) == pytest.approx(0)


def test_a_switch_pays_once_and_the_change_of_goal_pays_nothing():
    game = scene((4, 0, "S"), (9, 0, "D"))
    assert (terms(shoot(game)), terms(shoot(game))) == ({"goal": 1}, {})


def test_a_battery_pays():
    assert terms(scene((2, 0, "B"), hero=at(2)).wait()) == {"goal": 1}


def test_only_a_vital_enemy_pays_and_only_for_the_hp_that_it_had():
    assert terms(scene(enemies=[dummy(1.5, hp=5)]).act(jab=True)) == {}
    game = scene((1, 0, "t"), enemies=[enemy("tendril", dx=1, hp=15)])
    assert terms(game.act(jab=True)) == {"damage": 0.2}
    assert terms(game.act(jab=True, ticks=18)) == {"damage": 0.1, "goal": 1}


def test_a_hit_costs_and_healing_pays_nothing_back():
    game = scene(missiles=[projectile(0.5)], items=[at(0)])
    result = game.wait(ticks=2)
    assert (terms(result), result.info["hp"]) == ({"hurt": -2}, 50)


def test_a_bite_costs_and_so_does_all_his_health_when_the_deer_dies():
    foes = [enemy(dx=9, marching=True, fires_in=0.1)]
    game = scene((10, 0, "E"), enemies=foes, deer_hp=7)
    assert terms(game.wait(ticks=6)) == {"deer": -0.25}
    assert terms(game.wait(ticks=60)) == {"deer": -0.1, "hurt": -10, "loss": -4}


def test_a_timeout_costs_as_much_as_a_death():
    died = scene(hero={"hp": 7}, missiles=[projectile(0.5)]).wait()
    timed_out = scene(hero={"hp": 7}, time_left=1 / 60).wait()
    assert terms(died) == {"hurt": -1.4, "loss": -4} == terms(timed_out)


def test_each_gateway_pays_and_the_last_one_wins():
    config = {"maps.next": flat(), "levels.1.segments": ["scene", "next"]}
    assert terms(scene(config=config, hero=at(39)).wait()) == {"goal": 1}
    assert terms(scene(config=config, hero=at(39), segment=2).wait()) == {"goal": 1, "win": 3}


def test_the_last_info_has_the_totals():
    game = scene(
        hero={"hp": 30},
        enemies=[dummy(1.5, hp=12)],
        missiles=[projectile(-4, vx=6, damage=5)],
        items=[at(0), at(0, kind="heart")],
        time_left=3,
    )
    game.act(jab=True)
    shoot(game)
    stats = game.act(jump=True, seconds=3).info["stats"]
    assert {key: value for key, value in stats.items() if value} == {
        "kills": 1,
        "damage_dealt": 12,
        "damage_taken": 5,
        "hits_taken": 1,
        "jumps": 1,
        "powers_used": 1,
        "healed": 15,
        "potions": 1,
        "hearts": 1,
    }
