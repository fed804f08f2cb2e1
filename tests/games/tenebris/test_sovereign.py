"""The Nightmare Sovereign has 400 HP. In a duel it starts three tiles north of the player."""

import pytest
from games.tenebris.staging import holding, scene, shoot
from rehearsing import EAST, NORTH, amounts_of, ticks_of

from suave_env import Outcome


def dream(room, **situation):
    return scene(level=3, room=room, **situation)


def state(game):
    return game.describe()["room"], game.describe()["boss"]["sovereign_hp"]


@pytest.mark.slow
def test_it_meets_him_between_four_rooms_and_only_a_blow_ends_it():
    lairs, orders = set(), set()
    for seed in range(6):
        game, met = dream("duel", seed=seed, config={"sovereign.duel_time": 0.1}), []
        for _ in range(4):
            game.wait(seconds=0.1)
            met.append(game.describe()["room"])
            beat_room(game)
            assert game.describe()["room"] == "duel"
        game.wait(seconds=1)
        assert state(game) == ("duel", 200)
        lairs.add(tuple(set(met) - {"labyrinth", "storm", "gauntlet"}))
        orders.add(tuple(met))
    assert lairs == {("emissary",), ("archon",)}
    assert len(orders) > 2


def beat_room(game):
    world = game.describe()
    world["monsters"], world["boss"]["room_ends_in"] = [], 0
    if "hp" in world["boss"]:
        world["boss"] |= {"hp": 1, "bulbs": [], "shielded": False}
        world["shots"] = [{"x": world["boss"]["x"], "y": world["boss"]["y"]}]
    if world["room"] == "labyrinth":
        world["hero"]["x"] = 3.5
    game.env.reset(options={"scene": world})
    game.wait()


def test_it_is_warded_once_it_has_lost_its_share_and_flees_after_its_second_fan():
    game = dream("duel", hero=holding("explosion", 3), boss={"rooms_left": ["storm"]})
    shoot(game, NORTH)
    assert game.describe()["boss"]["shielded"]
    assert ticks_of(game.wait(seconds=3.2), "enter") == [90 + 2 * 60]
    assert state(game) == ("storm", 400 - 20)


def test_it_flees_when_the_duels_time_is_up():
    assert ticks_of(dream("duel").wait(seconds=10), "enter") == [600]


def test_after_its_last_room_it_can_be_killed():
    info = shoot(dream("duel", boss={"hp": 5, "rooms_left": []}), NORTH).info
    assert (info["outcome"], info["experience"]) == (Outcome.WON, 90)


def test_it_takes_new_places_with_its_clones_and_all_fire_two_fans_and_a_ring():
    game = dream("duel", config={"sovereign.bolt_speed": 1})
    assert ticks_of(game.wait(ticks=150), "bolt") == [150] * 3
    boss = game.describe()["boss"]
    places = {(each["x"], each["y"]) for each in [boss, *boss["clones"]]}
    assert (places, len(game.describe()["bolts"])) == ({(5.5, 1.5), (1.5, 4.5), (9.5, 4.5)}, 3)
    assert ticks_of(game.wait(ticks=180), "bolt") == [210] * 3 + [270] * 3


@pytest.mark.parametrize("weapon", ["simple", "explosion", "ray"])
def test_a_clone_dissolves_and_only_the_real_one_takes_damage(weapon):
    game = dream("duel", hero=holding(weapon), boss={"clones": [{"x": 10.5, "y": 4.5}]})
    game.act(aim=EAST, attack=True)
    info = game.wait(seconds=0.75).info
    assert (game.describe()["boss"]["clones"], info["boss_hp"], info["experience"]) == ([], 400, 0)


def test_the_labyrinth_is_beaten_at_its_exit_though_enemies_live():
    game = dream("labyrinth", hero={"hp": 30})
    result = game.act(move=EAST, seconds=0.5)
    assert (state(game), result.info["reward_room"], result.info["hp"]) == (("duel", 350), 1, 30)


def test_the_storm_is_beaten_by_outlasting_it():
    game = dream("storm")
    result = game.wait(ticks=210)
    assert ticks_of(result, "bolt") == [90, 120, 150, 180, 210]
    assert [event.x for event in result.of_kind("bolt")] == [0.5, 10.5, 0.5, 10.5, 0.5]
    assert (ticks_of(result, "wound"), state(game)) == ([210], ("duel", 350))


def test_the_gauntlet_is_beaten_by_killing_everything():
    game = dream("gauntlet", monsters=[{"x": 5.5, "y": 0.5, "hp": 10, "frozen": True}])
    assert [amounts_of(shoot(game), "wound") for _ in range(2)] == [[], [50]]


@pytest.mark.parametrize(("lair", "hp", "bulbs"), [("emissary", 100, []), ("archon", 150, [5, 5])])
def test_another_boss_is_weaker_in_its_dream(lair, hp, bulbs):
    boss = dream(lair).describe()["boss"]
    assert (boss["hp"], [bulb["hp"] for bulb in boss["bulbs"]]) == (hp, bulbs)


@pytest.mark.parametrize(("lair", "experience"), [("emissary", 35), ("archon", 40)])
def test_a_lair_is_beaten_by_killing_its_boss(lair, experience):
    game = dream(lair, boss={"hp": 5, "bulbs": [], "shielded": False})
    assert (shoot(game, NORTH).info["experience"], state(game)) == (experience, ("duel", 350))


def test_a_room_never_kills_it():
    game = dream("gauntlet", monsters=[], boss={"sovereign_hp": 20, "rooms_left": []})
    assert (game.wait(ticks=5).terminated, state(game)) == (False, ("duel", 1))
