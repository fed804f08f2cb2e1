"""The Abyssal Archon. The player starts at (8.5, 6.5), south of it and between its bulbs."""

from itertools import groupby

import pytest
from games.tenebris.staging import holding, scene, shoot
from rehearsing import EAST, NORTH, WEST, hero, ticks_of

from suave_env import Outcome, load_config
from suave_env.games.tenebris import testing

RAGING = {"bulbs": [], "shielded": False}
LAST_BULB = {"bulbs": [{"x": 13.5, "y": 6.5, "hp": 5}]}


def lair(**situation):
    return scene(level=2, room="archon", **situation)


def test_the_shipped_lair_has_two_bulbs():
    config = load_config("tenebris")
    assert len(config.maps[config.archon.map].find("O")) == 2


@pytest.mark.parametrize("weapon", ["simple", "explosion", "ray"])
def test_it_cannot_be_hurt_while_a_bulb_stands(weapon):
    assert shoot(lair(hero=holding(weapon), boss=LAST_BULB), NORTH).info["boss_hp"] == 300


@pytest.mark.parametrize(("way", "stop"), [(EAST, (13.5 - 0.7 - 0.35, 6.5)), (NORTH, (8.5, 3.35))])
def test_a_bulb_is_solid_and_harmless_and_the_archon_out_of_reach(way, stop):
    game = lair()
    assert game.act(move=way, seconds=1.2).info["hp"] == 100
    assert (hero(game)["x"], hero(game)["y"]) == pytest.approx(stop)


def test_it_sends_warriors_to_guard_the_bulbs_up_to_a_limit():
    game = lair()
    assert ticks_of(game.wait(seconds=6), "summon") == [90, 90, 210]
    for warrior in game.describe()["monsters"]:
        assert warrior["summoned"]
        assert abs(abs(warrior["x"] - 8.5) - 5) <= 2


def test_the_warriors_hunt_him_once_a_bulb_is_hurt():
    game = lair()
    game.wait(seconds=1.6)
    assert [warrior["hunting"] for warrior in game.describe()["monsters"]] == [False, False]
    world = game.describe()
    world["boss"]["bulbs"][0]["hp"] -= 1
    game.env.reset(options={"scene": world})
    game.wait(ticks=2)
    assert [warrior["hunting"] for warrior in game.describe()["monsters"]] == [True, True]


def test_only_the_second_bulb_wakes_its_rage():
    game = lair(config={"archon.bulb_hp": 5})
    assert [len(shoot(game, way).of_kind("rage")) for way in (EAST, WEST)] == [0, 1]


def test_the_blast_is_signalled_where_he_stands_and_kills():
    game = lair(boss=LAST_BULB)
    [raged] = ticks_of(shoot(game), "rage")
    disc = {(8 + x, 6 + y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y <= 4}
    assert set(map(tuple, game.describe()["omen"]["tiles"])) == disc
    result = game.wait(seconds=2)
    assert (ticks_of(result, "hit"), result.info["outcome"]) == ([raged + 60], Outcome.DIED)


def test_he_can_outrun_the_blast_and_then_hurt_it():
    game = lair(boss=LAST_BULB)
    shoot(game)
    game.act(move=EAST, seconds=0.5)
    result = shoot(game, (-0.6, -1))
    assert (result.info["hp"], result.info["boss_hp"]) == (100, 295)


def test_in_its_rage_it_cycles_through_set_attacks_and_summons_nobody():
    events = lair(boss=RAGING).wait(seconds=21).events
    moves = [event.kind for event in events if event.kind in ("bolt", "omen", "summon")]
    runs = [(kind, len(list(run))) for kind, run in groupby(moves)]
    assert runs[:4] == [("bolt", 2 + 3 + 16), ("omen", 1)] * 2


@pytest.mark.parametrize(("moves_made", "projectiles"), [(0, 14), (1, 3), (2, 3), (3, 0), (4, 14)])
def test_the_projectiles_of_each_attack(moves_made, projectiles):
    game = lair(boss=RAGING | {"moves_in": 0, "moves_made": moves_made})
    game.wait()
    assert len(game.describe()["bolts"]) == projectiles


def test_its_death_wins_though_warriors_live():
    game = lair(boss=RAGING | {"hp": 5}, monsters=[{"x": 0.5, "y": 0.5, "frozen": True}])
    assert shoot(game, NORTH).info["outcome"] == Outcome.WON


def test_each_warrior_brings_his_escort_and_the_bulbs_share_the_limit():
    army = {"archon.escort": ["heavy", "harbinger"], "archon.most_warriors": 8}
    game = lair(config=army)
    assert ticks_of(game.wait(seconds=6), "summon") == [90] * 6 + [210] * 2
    warriors = game.describe()["monsters"]
    for side in (-1, 1):
        own = [each["kind"] for each in warriors if side * (each["x"] - 8.5) > 0]
        assert own == ["peon", "heavy", "harbinger", "peon"]
    assert len({(each["x"], each["y"]) for each in warriors}) == 8


def test_in_v1_its_army_is_of_kinds_that_no_arena_has():
    game = testing.scene(game="Tenebris-v1", level=2, room="archon")
    game.wait(seconds=1.6)
    army = [each["kind"] for each in game.describe()["monsters"]]
    assert (len(army), len(set(army))) == (10, 3)
    assert not set(army) & set(load_config("Tenebris-v0").monsters)
