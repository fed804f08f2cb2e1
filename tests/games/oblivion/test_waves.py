"""Arenas, how enemies arrive, and how a wave ends."""

import math

import numpy as np
import pytest
from games.oblivion.sparring import FAR, KNIGHT, dummy, make, offset, orb, scene
from rehearsing import amounts_of, enemies, hero, ticks_of
from scipy import ndimage

from suave_env import Outcome

RADII = {"spryte": 1, "sentry": 1.5, "golem": 1.75}
CROWD = {"levels.11": {"count": 128, "group": 128}}


def started(env, seed):
    env.reset(seed=seed)
    return env.describe()


def whole_wave(config=None, **situation):
    return scene(config=config, enemies=None, waiting=None, **situation)


def test_the_seed_makes_the_arena_whatever_the_class():
    mage, knight = make(), make(config=KNIGHT)
    arenas = [started(mage, seed)["obstacles"] for seed in range(5)]
    assert arenas == [started(knight, seed)["obstacles"] for seed in range(5)]
    assert len(set(map(str, arenas))) == 5


@pytest.mark.parametrize(("count", "fewest"), [(0, 0), (4, 4), (40, 10)])
def test_every_floor_tile_can_be_reached_and_the_edges_and_centre_are_free(count, fewest):
    env = make(config={"levels.11.obstacles": count})
    for seed in range(100):
        floor = np.ones((26, 14), bool)
        for column, row in started(env, seed)["obstacles"]:
            floor[column, row] = False
        assert ndimage.label(floor)[1] == 1
        assert fewest <= ndimage.label(~floor)[1] <= count
        assert floor[[0, -1]].all() & floor[:, [0, -1]].all() & floor[11:15, 5:9].all()


def test_the_player_starts_in_the_centre():
    assert offset(started(make(), 0)["hero"]) == (0, 0)


def test_enemies_appear_along_all_four_edges():
    edges = set()
    for each in started(make(config=CROWD), 0)["enemies"]:
        gaps = [each["x"], each["y"], 104 - each["x"], 56 - each["y"]]
        assert min(gaps) == pytest.approx(RADII[each["kind"]])
        edges.add(gaps.index(min(gaps)))
    assert edges == {0, 1, 2, 3}


@pytest.mark.parametrize("keep_off", [24, 200])
@pytest.mark.parametrize("place", [(2, 2), (52, 2), (102, 28)])
def test_none_appears_near_the_player(place, keep_off):
    config = CROWD | {"waves.keep_off": keep_off}
    game = scene(config=config, hero=dict(zip("xy", place, strict=True)), enemies=[], waiting=128)
    appeared = game.wait().of_kind("appear")
    assert len(appeared) == 128
    assert min(math.dist(place, (event.x, event.y)) for event in appeared) >= 24


def test_they_come_in_groups_and_are_of_the_levels_kinds_in_turn():
    game = whole_wave({"cheat": True})
    assert [each["emerges_in"] for each in enemies(game)] == [0.5] * 3
    result = game.wait(seconds=20)
    assert ticks_of(result, "appear") == [300, 300, 300, 600]
    assert [each["kind"] for each in enemies(game)] == [*RADII, *RADII, "spryte"]
    assert amounts_of(result, "appear") == [20, 80, 120, 20]


def test_the_next_group_comes_at_once_when_none_is_left():
    result = scene(config=KNIGHT, enemies=[dummy(5, hp=1)], waiting=4).act(attack=True)
    assert (len(result.of_kind("appear")), result.info["enemies_left"]) == (3, 4)
    assert result.info["outcome"] == Outcome.RUNNING


def test_how_the_player_fights_does_not_change_who_comes():
    def arrivals(attack):
        game = whole_wave({"cheat": True, "classes.mage.power": 0})
        game.act(attack=attack, seconds=11)
        return [(each["kind"], each["speed"]) for each in enemies(game)]

    assert arrivals(True) == arrivals(False)


@pytest.mark.parametrize(("kind", "points"), [("spryte", 10), ("sentry", 25), ("golem", 50)])
def test_a_kill_scores_by_kind(kind, points):
    game = scene(config=KNIGHT, enemies=[FAR, dummy(5, hp=30) | {"kind": kind}], score=7)
    result = game.act(attack=True)
    assert (amounts_of(result, "kill"), result.info["score"]) == ([points], 7 + points)
    assert len(enemies(game)) == 1


def test_the_bonus_counts_only_this_waves_time():
    game = scene(carry={"time": 1000}, enemies=[], elapsed=90 - 1 / 60)
    assert game.wait().info["score"] == 111


def test_time_runs_out_on_the_very_tick():
    game = scene(config={"levels.11.time_limit": 2})
    assert game.wait(ticks=119).info["outcome"] == Outcome.RUNNING
    info = game.wait().info
    assert (info["outcome"], info["time_left"], info["score"]) == (Outcome.TIMEOUT, 0, 0)


def test_a_last_kill_wins_in_the_tick_of_a_fatal_orb_and_of_the_end_of_time():
    end = {"hero": {"hp": 1}, "orbs": [orb(0)], "time_left": 1 / 60}
    game = scene(enemies=[dummy(3, hp=1)], **end)
    assert (game.act(attack=True).info["outcome"], hero(game)["hp"]) == (Outcome.WON, 0)
    assert scene(**end).wait().info["outcome"] == Outcome.DIED
