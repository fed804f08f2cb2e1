"""The upgrades that change attacks, and how Oblivion-v1 offers them."""

import math

import pytest
from games.oblivion.sparring import (
    ARCHER,
    BOSS_WAVE,
    CLASSES,
    KNIGHT,
    dummy,
    mark,
    rooted,
    scene,
    strike,
)
from rehearsing import EAST, WEST, amounts_of, enemies, hero, hp_lost, ticks_of

from suave_env import load_config
from suave_env.games.oblivion import testing as oblivion
from suave_env.games.oblivion.settings import ATTACK_UPGRADES, BASIC_UPGRADES, UPGRADES
from suave_env.registry import load_game

GAINS = {f"upgrades.{name}.gain": 0.4 for name in ATTACK_UPGRADES}
RULES = load_game("oblivion").progression


def armed(upgrade, config=None, *, picks=1, **situation):
    """A mage hits for 25, a knight for 30, and the upgrade's gain is 0.4."""
    return scene(config=GAINS | (config or {}), carry={"upgrades": {upgrade: picks}}, **situation)


@pytest.mark.parametrize(("config", "shard"), [({}, 10), (KNIGHT, 12)])
def test_fork_throws_a_shard_to_either_side_from_any_weapon(config, shard):
    foes = [dummy(20 * math.cos(turn), 20 * math.sin(turn)) for turn in (-0.5, 0.5)]
    game = armed("fork", config | {"upgrades.fork.spread": math.degrees(0.5)}, enemies=foes)
    strike(game)
    assert hp_lost(game) == pytest.approx([shard, shard])


@pytest.mark.parametrize("dx", [0.5, 3])
def test_shots_that_fly_together_all_hit_even_at_point_blank(dx):
    game = armed("fork", ARCHER | {"weapons.bow.shots": 2}, enemies=[dummy(dx)])
    strike(game)
    assert hp_lost(game) == pytest.approx([2 * 20 + 2 * 0.4 * 40])


def test_a_weapons_shots_are_spread_evenly_round_the_aim():
    game = scene(config=ARCHER | {"weapons.bow": {"shots": 2, "spread": 60}})
    game.act(aim=EAST, attack=True)
    assert [shot["vy"] for shot in game.describe()["shots"]] == pytest.approx([-60, 60])


def test_echo_repeats_an_attack_once_after_its_delay():
    game = armed("echo", KNIGHT | {"upgrades.echo.delay": 0.25}, enemies=[dummy(5)])
    result = game.act(attack=True, seconds=1)
    assert ticks_of(result, "swing") == [1, 16, 41, 56]
    assert amounts_of(result, "strike") == pytest.approx([30, 12, 30, 12])


def test_a_wisp_turns_round_to_find_an_enemy():
    game = armed("seek", enemies=[dummy(10)])
    game.act(aim=WEST, attack=True)
    assert amounts_of(game.wait(seconds=1.5), "nick") == pytest.approx([10])


def test_every_third_attack_smites_and_breaks_any_wind_up_but_a_bosss():
    foes = [
        rooted(kind, 5, dy, blow=mark(9), boss=dy > 0)
        for kind, dy in [("golem", -2), ("oblivion", 2)]
    ]
    game = armed("smite", KNIGHT | {"weapons.sword.knockback": 0}, enemies=foes)
    assert not game.act(attack=True, ticks=80).of_kind("smite")
    assert amounts_of(game.act(attack=True), "smite") == pytest.approx([42, 42])
    assert [bool(each["blow"]) for each in enemies(game)] == [False, True]


def test_fire_deals_its_share_over_its_duration():
    game = armed("burn", KNIGHT | {"upgrades.burn.duration": 2}, enemies=[dummy(5)])
    game.act(attack=True)
    result = game.wait(seconds=3)
    assert ticks_of(result, "scorch") == [31, 61, 91, 121]
    assert amounts_of(result, "scorch") == pytest.approx([3] * 4)


def test_quick_hits_do_not_put_fire_off():
    game = armed("burn", KNIGHT | {"classes.knight.rate": 6}, enemies=[dummy(5)])
    assert ticks_of(game.act(attack=True, ticks=70), "scorch") == [31, 61]


def test_frost_slows_the_walk_until_it_thaws():
    config = KNIGHT | {"weapons.sword.knockback": 0, "upgrades.frost.duration": 1}
    game = armed("frost", config, enemies=[rooted("spryte", 9.8, speed=1.4)])
    game.wait(seconds=0.2)
    places = [enemies(game)[0]["x"]]
    for attack in (True, False):
        game.act(attack=attack)
        game.wait(ticks=59)
        places.append(enemies(game)[0]["x"])
    assert [places[0] - place for place in places] == pytest.approx([0, 1, 2.4], abs=1e-3)


def test_frost_lengthens_the_time_between_blows():
    config = KNIGHT | {"weapons.sword.knockback": 0}
    game = armed("frost", config, enemies=[rooted("sentry", 5, rests_for=0)])
    assert ticks_of(game.act(attack=True, seconds=2), "windup") == [1, 85]


def test_a_burst_reaches_all_near_the_one_that_was_hit():
    foes = [dummy(10), dummy(10, 7.5), dummy(10, -7.6)]
    strike(game := armed("burst", {"upgrades.burst.radius": 6}, enemies=foes))
    assert hp_lost(game) == pytest.approx([35, 10, 0])


def test_lightning_jumps_to_the_nearest_that_it_has_not_struck():
    foes = [dummy(10), dummy(10, 18), dummy(10, 6), dummy(10, -12)]
    strike(game := armed("chain", {"upgrades.chain": {"jumps": 2, "range": 20}}, enemies=foes))
    assert hp_lost(game) == pytest.approx([35, 10, 10, 0])


def test_each_later_pick_adds_a_share_of_the_first():
    game = armed("burst", {"upgrades.later_picks": 0.25}, picks=3, enemies=[dummy(10)])
    strike(game)
    assert hp_lost(game) == pytest.approx([25 + 25 * 0.4 * 1.5])


@pytest.mark.parametrize(("move", "damage"), [((0, 0), 30), (WEST, 45)])
def test_speed_can_add_to_an_attack_on_the_move(move, damage):
    game = armed("speed", KNIGHT | {"upgrades.momentum": 0.25}, picks=2, enemies=[dummy(5)])
    assert amounts_of(game.act(move=move, aim=EAST, attack=True), "strike") == [damage]


def test_refill_can_shorten_cooldowns():
    game = armed("refill", {"upgrades.cooldown": 0.125}, picks=2)
    game.act(ability_q=True)
    assert hero(game)["cooldowns"]["q"] == 4


def test_leech_can_heal_as_a_boss_loses_hp():
    boss = rooted("oblivion", 6, boss=True, hp=1500)
    config = KNIGHT | {"upgrades.leech_every": 50}
    game = armed("leech", config, level=BOSS_WAVE, enemies=[boss], hero={"hp": 9})
    assert ticks_of(game.act(attack=True, ticks=130), "leech") == [41, 121]


@pytest.mark.parametrize("name", CLASSES)
def test_no_attack_upgrade_is_a_dead_pick_even_against_one_enemy(name):
    def duel(picks):
        config = {"hero": {"class": name, "roll": 0}}
        foe = rooted("oblivion", 7, rests_for=0, hp=9000)
        game = oblivion.scene(
            game="Oblivion-v1",
            config=config | {"cheat": True},
            carry={"upgrades": picks},
            enemies=[foe],
        )
        blows = len(game.act(attack=True, seconds=6).of_kind("windup"))
        return (9000 - enemies(game)[0]["hp"]) / blows

    plain = duel({})
    assert [each for each in ATTACK_UPGRADES if duel({each: 1}) < 1.1 * plain] == []


@pytest.mark.parametrize(
    ("game", "pool"), [("Oblivion-v0", BASIC_UPGRADES), ("Oblivion-v1", UPGRADES)]
)
def test_each_version_hands_on_and_offers_its_own_upgrades(game, pool):
    won = oblivion.scene(game=game, enemies=[]).wait().info["carry"]
    assert tuple(won["upgrades"]) == pool
    carry = RULES.carry_into(load_config(game), 2, won)
    assert {name for seed in range(40) for name in RULES.offers(carry, 2, seed)} == set(pool)


def test_an_upgrade_without_a_gain_is_not_offered():
    won = oblivion.scene(game="Oblivion-v1", enemies=[]).wait().info["carry"]
    carry = RULES.carry_into(load_config("Oblivion-v1", {"upgrades.seek.gain": 0}), 2, won)
    offered = {name for seed in range(40) for name in RULES.offers(carry, 2, seed)}
    assert offered == set(UPGRADES) - {"seek"}
