"""The numbers and rulings of the game's design, played under the shipped defaults."""

import math
from itertools import pairwise

import gymnasium as gym
import pytest
from games.oblivion.sparring import BEHAVIOURS, CLASSES, KINDS, KNIGHT, dummy, offset, strike
from rehearsing import EAST, SOUTH, amounts_of, enemies, hero, hp_lost, ticks_of

from suave_env import Outcome, load_config
from suave_env.games.oblivion.testing import enemy, scene

SHIPPED = load_config("oblivion")
QUIET = {"obstacles": [], "waiting": 0, "boss_waiting": False}


def gaps(ticks):
    return {later - earlier for earlier, later in pairwise(ticks)}


def fight_as(name, situation, config=None):
    """The last `info` of the last wave, for a player without upgrades who attacks to the east."""
    changes = {"hero.class": name} | (config or {})
    env = gym.make("Oblivion-v0", level=10, config=changes, frame_skip=3600)
    _, info = env.reset(seed=0, options={"scene": QUIET | situation, "carry": {}})
    while not info["outcome"]:
        info = env.step([0, 0, 1, 0])[4]
    return info | env.unwrapped.describe()


@pytest.mark.parametrize(
    ("name", "hp", "speed", "event", "ticks_apart"),
    [
        ("mage", 100, 15, "shot", 40),
        ("knight", 110, 10, "swing", 40),
        ("archer", 100, 15, "shot", 60),
    ],
)
def test_each_class(name, hp, speed, event, ticks_apart):
    game = scene(config={"hero.class": name})
    assert (hero(game)["hp"], hero(game)["energy"]) == (hp, 100)
    assert gaps(ticks_of(game.act(move=EAST, attack=True, seconds=3), event)) == {ticks_apart}
    assert offset(hero(game)) == (3 * speed, 0)


def test_the_classes_have_magic_a_sword_and_a_bow():
    assert [SHIPPED.classes[name].weapon for name in CLASSES] == ["magic", "sword", "bow"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "power"), [("mage", 25), ("knight", 30), ("archer", 20)])
def test_each_hit_rolls_within_a_fifth_of_the_power(name, power):
    game = scene(config={"hero.class": name}, enemies=[dummy(4, hp=10_000)])
    rolls = amounts_of(game.act(attack=True, seconds=60), "strike")
    assert 0.8 * power <= min(rolls) < 0.85 * power
    assert 1.15 * power < max(rolls) <= 1.2 * power


def test_the_mages_energy_refills_a_fifth_faster():
    games = [scene(config={"hero.class": name}, hero={"energy": 0}) for name in CLASSES]
    mage, knight, archer = (game.wait(seconds=1).info["energy"] for game in games)
    assert mage == pytest.approx(1.2 * knight)
    assert knight == archer > 0


def test_the_mage_reaches_50_units():
    game = scene(config={"hero.class": "mage"}, hero={"x": 10})
    game.act(attack=True)
    [end] = game.wait(seconds=5).of_kind("splinter")
    assert end.x == pytest.approx(60)


@pytest.mark.parametrize(("name", "hits"), [("mage", False), ("archer", True)])
def test_the_archer_reaches_from_corner_to_corner(name, hits):
    game = scene(config={"hero.class": name}, hero={"x": 2, "y": 2}, enemies=[dummy(50, 26)])
    game.act(aim=(1, 0.52), attack=True)
    assert bool(game.wait(seconds=5).of_kind("strike")) == hits


def test_the_sword_is_for_close_range():
    game = scene(config=KNIGHT, enemies=[dummy(4), dummy(20)])
    strike(game)
    assert [lost > 0 for lost in hp_lost(game)] == [True, False]


def test_at_power_2_the_boss_alone_takes_the_archer_over_twelve_minutes():
    boss = enemy("oblivion", dx=10, boss=True, frozen=True)
    literal = fight_as("archer", {"enemies": [boss]}, {"classes.archer.power": 2})
    assert literal["outcome"] == Outcome.WON
    assert 12 * 60 < literal["elapsed"] == pytest.approx(1500 / 2, rel=0.02)
    usual = fight_as("archer", {"enemies": [boss]})
    assert usual["elapsed"] == pytest.approx(1500 / 20, rel=0.05)


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
@pytest.mark.parametrize(
    ("kind", "hp", "power", "ticks_apart"),
    [
        ("spryte", 20, 10, 40),
        ("sentry", 80, 20, 60),
        ("golem", 120, 35, 120),
        ("oblivion", 1500, 50, 60),
    ],
)
def test_each_kind(kind, hp, power, ticks_apart, behaviour):
    sturdy = KNIGHT | {"classes.knight.hp": 1000}
    game = scene(config=sturdy, enemies=[enemy(kind, dx=6, behaviour=behaviour)])
    assert enemies(game)[0]["hp"] == hp
    result = game.wait(seconds=7)
    assert gaps(ticks_of(result, "hit")) == {ticks_apart}
    assert result.info["hp"] == 1000 - power * len(result.of_kind("hit"))


@pytest.mark.parametrize(("kind", "speed"), [("sentry", 15), ("golem", 10), ("oblivion", 10)])
def test_each_kinds_speed(kind, speed):
    game = scene(hero={"x": 2}, enemies=[enemy(kind, dx=45, behaviour="charge")])
    game.wait(seconds=0.5)
    [start] = enemies(game)
    game.wait(seconds=1)
    [end] = enemies(game)
    assert math.dist(offset(start), offset(end)) == pytest.approx(speed, abs=0.01)


def test_a_sprytes_speed_is_drawn_at_spawn_from_18_to_20():
    game = scene(enemies=[enemy("spryte", dx=dx, dy=20) for dx in range(-50, 50)])
    speeds = [each["speed"] for each in enemies(game)]
    assert 18 <= min(speeds) < 18.2
    assert 19.8 < max(speeds) <= 20
    game.wait(seconds=0.2)
    assert [each["speed"] for each in enemies(game)] == speeds


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gets_one_of_several_behaviours_at_spawn(kind):
    game = scene(enemies=[enemy(kind, dx=dx, dy=20) for dx in range(-30, 30)])
    assert len({each["behaviour"] for each in enemies(game)}) > 1


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_slow_knight_can_step_out_of_every_blow_after_seeing_it(kind, behaviour):
    game = scene(config=KNIGHT, enemies=[enemy(kind, dx=6, behaviour=behaviour)])
    assert any(game.wait().of_kind("windup") for _ in range(120))
    game.wait(seconds=SHIPPED.skill.best.delay)
    result = game.act(move=SOUTH, seconds=enemies(game)[0]["blow"]["lands_in"])
    assert (len(result.of_kind("slam")), result.info["hp"]) == (1, 110)


def test_there_are_ten_waves_and_the_last_has_the_boss():
    bosses = {level: plan.boss for level, plan in SHIPPED.levels.items()}
    assert bosses == dict.fromkeys(range(1, 10), "none") | {10: "oblivion"}


def slaughter(level):
    """The events of a wave in which each enemy is killed as it appears."""
    sweep = {"classes.knight": {"range": "unlimited", "power": 9999}, "weapons.sword.arc": 360}
    config = load_config("oblivion", KNIGHT | sweep | {f"levels.{level}.obstacles": 0})
    env = gym.make("Oblivion-v0", level=level, config=config, frame_skip=3600).unwrapped
    env.reset(seed=0)
    return env.step([0, 0, 1, 0])[4], env.events


@pytest.mark.parametrize("level", range(1, 11))
def test_level_n_sends_2n_enemies(level):
    info, _ = slaughter(level)
    assert (info["outcome"], info["stats"]["kills"]) == (Outcome.WON, 2 * level + (level == 10))


def test_later_waves_have_stronger_kinds():
    hp = {level: slaughter(level)[0]["stats"]["damage_dealt"] / (2 * level) for level in (2, 5, 9)}
    assert hp[2] < hp[5] < hp[9]
    assert "golem" not in SHIPPED.used_in(1)["enemies"]


def test_the_boss_appears_once_the_other_twenty_are_dead():
    order = [event.kind for event in slaughter(10)[1] if event.kind in ("kill", "boss")]
    assert order == ["kill"] * 20 + ["boss", "kill"]


@pytest.mark.parametrize(("seconds", "bonus"), [(90, 111), (120, 83), (60, 167), (160, 63)])
def test_clearing_a_level_scores_100_times_100_over_the_seconds_taken(seconds, bonus):
    game = scene(config=KNIGHT, enemies=[dummy(4, hp=1)], elapsed=seconds - 1)
    game.wait(ticks=59)
    result = game.act(attack=True)
    assert amounts_of(result, "cleared") == [bonus]
    assert result.info["score"] == SHIPPED.enemies["sentry"].points + bonus


@pytest.mark.parametrize("name", ["blink", "blast", "shield", "heal"])
def test_each_ability_costs_energy_and_has_a_cooldown(name):
    chosen = [name, "blast" if name == "blink" else "blink"]
    game = scene(config={"hero.abilities": chosen}, hero={"hp": 1})
    assert game.act(ability_q=True).info["energy"] < 100
    assert hero(game)["cooldowns"]["q"] > 0
