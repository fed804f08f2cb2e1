"""Foresight, spitting and leaping, and the waves of Oblivion-v1 that have them."""

import math
from itertools import cycle, islice

import pytest
from games.oblivion.sparring import FAR, mark, offset, rooted, scene
from playing import share_won
from rehearsing import EAST, NORTH, SOUTH, WEST, enemies

from suave_env import generate_levels, load_config
from suave_env.engine.commands import COMPASS
from suave_env.games.oblivion import testing as oblivion

PATTERNS = {
    "circle": (COMPASS, 16),
    "square": ((EAST, SOUTH, WEST, NORTH), 24),
    "jitter": ((EAST, WEST), 4),
    "to and fro": ((EAST, WEST), 32),
}


def share_of_blows_that_hit(pattern, foresight):
    """The boss starts once the player has gone round twice."""
    moves, ticks = PATTERNS[pattern]
    keys = {"range": 99, "blow_radius": 2.5, "foresight": foresight, "behaviours": ["flank"]}
    boss = rooted("oblivion", -40, rests_for=5)
    game = scene(config={"cheat": True, "enemies.oblivion": keys}, enemies=[boss])
    legs = islice(cycle(moves), 1200 // ticks)
    kinds = [event.kind for move in legs for event in game.act(move=move, ticks=ticks).events]
    return kinds.count("block") / kinds.count("slam")


@pytest.mark.parametrize("pattern", PATTERNS)
def test_foresight_hits_any_repeated_pattern_that_aiming_ahead_misses(pattern):
    assert share_of_blows_that_hit(pattern, foresight=0) < 0.2
    assert share_of_blows_that_hit(pattern, foresight=1) == 1


def test_a_foreseen_mark_lies_ahead_on_a_straight_run_and_can_be_stepped_out_of():
    config = {"enemies.golem": {"range": 99, "foresight": 1}}
    game = scene(config=config, hero={"x": 22}, enemies=[rooted("golem", 0, -20, rests_for=1)])
    game.act(move=EAST, seconds=1)
    assert offset(enemies(game)[0]["blow"]) == (0, 0)
    result = game.act(move=SOUTH, seconds=1)
    assert (len(result.of_kind("slam")), result.info["hp"]) == (1, 100)


def test_one_with_orbs_spits_a_fan_at_the_player_as_its_blow_lands():
    config = {"enemies.sentry": {"orbs": 3, "orb_spread": 30}}
    game = scene(config=config, enemies=[rooted("sentry", -20, blow=mark(0.5, dy=9))])
    assert game.wait(seconds=0.5).of_kind("spit")
    angles = [math.degrees(math.atan2(orb["vy"], orb["vx"])) for orb in game.describe()["orbs"]]
    assert angles == pytest.approx([-30, 0, 30], abs=1e-6)
    assert game.wait(seconds=1).info["hp"] == 85


def test_one_that_leaps_waits_and_then_arrives_with_its_blow():
    leaper = rooted("oblivion", -20, blow=mark(1, dx=-2, dy=9))
    game = scene(config={"enemies.oblivion.leap": 0.5}, enemies=[leaper])
    places = []
    for ticks in (29, 15, 16):
        result = game.wait(ticks=ticks)
        places.append(offset(enemies(game)[0]))
    assert places == [(-20, 0), (-11, 4.5), (-2, 9)]
    assert result.of_kind("slam")


def test_the_herald_comes_in_wave_5_once_the_others_are_dead():
    game = oblivion.scene(game="Oblivion-v1", level=5, enemies=[], boss_waiting=True)
    assert game.wait().of_kind("boss")
    assert [(each["kind"], each["boss"]) for each in enemies(game)] == [("herald", True)]


def test_the_newer_rules_keep_the_designs_fixed_values():
    old, new = load_config("Oblivion-v0"), load_config("Oblivion-v1")
    for table, keys in (
        ("classes", "hp energy refill speed power rate"),
        ("enemies", "hp speed power rate"),
    ):
        for name, own in getattr(old, table).items():
            fixed = set(keys.split())
            assert getattr(new, table)[name].model_dump(include=fixed) == own.model_dump(
                include=fixed
            )
    assert [level.count for level in new.levels.values()] == list(range(2, 21, 2))
    assert (new.hero.roll, new.score, new.classes["mage"].range) == (0.2, old.score, 50)


@pytest.mark.slow
def test_the_hardest_generated_waves_can_be_won():
    config = generate_levels("Oblivion-v1", 12, 3, 1)
    assert [level for level in config.levels if not share_won("learned", config, level, 2)] == []


@pytest.mark.slow
@pytest.mark.parametrize("walk", ["circle 0 4", "circle 0 30", "shuttle 0 10", "rush 0 1"])
def test_walking_blindly_does_not_win_the_last_wave(walk):
    blind = f"mindless {walk} target 1/1 1/1 1/1"
    assert share_won(blind, load_config("Oblivion-v1"), 10, 20) <= 0.25


def test_every_loss_pays_the_same_however_long_it_took_and_whatever_was_healed():
    def total(seconds, **situation):
        game = oblivion.scene(game="Oblivion-v1", **situation)
        result = game.act(ability_e=True, seconds=seconds)
        assert result.terminated
        return result.reward

    def blows(*times):
        return [FAR, *(rooted("oblivion", 9, blow=mark(time)) for time in times)]

    at_once = total(1, enemies=blows(0.1, 0.1))
    assert total(9, enemies=blows(1, 4, 8)) == pytest.approx(at_once)
    assert total(61, enemies=blows(1), time_left=60) == pytest.approx(at_once)
