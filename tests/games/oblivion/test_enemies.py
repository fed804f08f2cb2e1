"""Blows, the three behaviours, and finding the player."""

import math

import pytest
from games.oblivion.sparring import BEHAVIOURS, WALL, make, mark, offset, rooted, scene
from rehearsing import EAST, SOUTH, amounts_of, enemies, ticks_of

from suave_env.games.oblivion.testing import enemy

CUP = [*WALL, *([column, row] for column in range(15, 19) for row in (4, 9))]
"""It opens away from the player."""
LOOKS_IN = 7 / 60
"""An enemy looks for the player in every eighth tick. Until then it goes by the tiles."""


def test_an_enemy_in_range_marks_the_players_place_and_stands_until_it_strikes():
    game = scene(enemies=[enemy("sentry", dx=6)])
    assert amounts_of(game.wait(), "windup") == [20]
    assert enemies(game)[0]["blow"] == mark(0.5)
    game.act(move=SOUTH, ticks=29)
    assert (offset(enemies(game)[0]), offset(enemies(game)[0]["blow"])) == ((6, 0), (0, 0))
    result = game.wait()
    assert (amounts_of(result, "slam"), enemies(game)[0]["blow"]) == ([3], None)


@pytest.mark.parametrize(
    ("behaviour", "reach"), [("charge", 6), ("flank", 6 + 2), ("hang_back", 6 + 18)]
)
def test_it_attacks_only_within_its_range_and_its_behaviours_reach(behaviour, reach):
    pair = [enemy(dx=dx, speed=0, behaviour=behaviour) for dx in (reach, -reach - 0.1)]
    assert [event.x for event in scene(enemies=pair).wait(seconds=0.9).of_kind("windup")] == [
        52 + reach
    ]


@pytest.mark.parametrize(("dx", "hp"), [(3, 80), (3.1, 100)])
def test_a_blow_hits_a_player_whose_centre_is_in_its_disc(dx, hp):
    game = scene(enemies=[rooted("sentry", 6, blow=mark(0.5, dx))])
    assert game.wait(seconds=1).info["hp"] == hp


def test_touching_an_enemy_does_not_hurt():
    assert scene(enemies=[rooted("golem", 1)]).wait(seconds=1).info["hp"] == 100


def test_an_emerging_enemy_does_nothing_but_can_be_hurt():
    game = scene(enemies=[enemy(dx=5, emerges_in=0.5)])
    result = game.act(attack=True, ticks=31)
    assert (ticks_of(result, "windup"), enemies(game)[0]["hp"]) == ([31], 80 - 25)
    assert offset(enemies(game)[0]) == (5, 0)


def under_way(behaviour, dx, seed=0):
    """A sentry's velocity, once it has had time to see the player."""
    game = scene(
        seed=seed, enemies=[enemy(dx=dx, behaviour=behaviour, rests_for=9, emerges_in=LOOKS_IN)]
    )
    game.wait(seconds=LOOKS_IN, ticks=1)
    x, y = offset(enemies(game)[0])
    return 60 * (x - dx), 60 * y


def test_a_charger_runs_straight_and_stops_within_its_range():
    game = scene(enemies=[enemy(dx=-30, dy=0, rests_for=9)])
    game.wait(seconds=4)
    x, y = offset(enemies(game)[0])
    assert -6 < x < -2.5
    assert abs(y) < 0.3
    assert under_way("charge", 40) == pytest.approx((-15, 0), abs=1e-3)


def test_a_flanker_swerves_to_either_side_until_it_is_near():
    moves = {tuple(round(v, 1) for v in under_way("flank", 40, seed)) for seed in range(8)}
    assert moves == {(-7.5, 13.0), (-7.5, -13.0)}  # 15 at 60 degrees
    assert under_way("flank", 10) == pytest.approx((-15, 0), abs=1e-3)


@pytest.mark.parametrize(("dx", "vx"), [(40, -15), (17, 0), (15, 0.4 * 15)])
def test_one_that_hangs_back_keeps_its_distance(dx, vx):
    assert under_way("hang_back", dx) == pytest.approx((vx, 0), abs=1e-3)


@pytest.mark.parametrize(("patience", "ticks"), [(1.5, 45), (10, 60)])
def test_patience_lengthens_a_wind_up_to_at_most_the_time_between_attacks(patience, ticks):
    config = {"behaviours.hang_back.patience": patience}
    game = scene(config=config, enemies=[enemy(dx=17, behaviour="hang_back")])
    assert ticks_of(game.wait(seconds=2.05), "slam") == [1 + ticks, 61 + ticks]


@pytest.mark.parametrize(("behaviour", "hp"), [("charge", 100), ("flank", 80)])
def test_a_flanker_meets_a_player_who_runs_straight_on(behaviour, hp):
    game = scene(enemies=[enemy(dx=5, behaviour=behaviour)])
    assert game.act(move=SOUTH, ticks=31).info["hp"] == hp


def test_it_aims_ahead_by_no_more_than_a_blows_radius_past_its_range():
    game = scene(enemies=[enemy(dx=-7, behaviour="flank")])
    game.act(move=EAST)
    assert offset(enemies(game)[0]["blow"]) == (-7 + 8 + 3, 0)


def test_no_blow_is_aimed_through_an_obstacle():
    game = scene(obstacles=WALL, enemies=[enemy(dx=12, speed=0, behaviour="hang_back")])
    assert game.wait(seconds=2).events == []


@pytest.mark.slow
@pytest.mark.parametrize("behaviour", BEHAVIOURS)
@pytest.mark.parametrize("kind", ["spryte", "golem"])
def test_it_finds_the_way_out_of_a_dead_end(kind, behaviour):
    game = scene(obstacles=CUP, enemies=[enemy(kind, dx=12, behaviour=behaviour)])
    assert game.wait(seconds=12).of_kind("hit")


@pytest.mark.parametrize("seed", range(4))
def test_a_flanker_whose_swerve_leads_straight_into_an_obstacle_goes_the_other_way(seed):
    """The player is 30 degrees south of east, so one of its swerves is due south."""
    flanker = enemy(x=27, y=10.5, behaviour="flank", emerges_in=LOOKS_IN)
    game = scene(seed=seed, obstacles=[[6, 3]], hero={"x": 44.3, "y": 20.5}, enemies=[flanker])
    assert game.wait(seconds=5).of_kind("hit")


def test_it_takes_the_shorter_way_round():
    game = scene(obstacles=WALL, hero={"y": 34}, enemies=[enemy(dx=12, dy=6)])
    game.wait(seconds=0.5)
    assert enemies(game)[0]["y"] > 38


def test_a_flier_crosses_obstacles():
    game = scene(obstacles=WALL, hero={"x": 20}, enemies=[enemy("oblivion", dx=16, rests_for=9)])
    game.wait(seconds=2)
    assert offset(enemies(game)[0]) == pytest.approx((-4, 0), abs=1)


def test_a_crowd_spreads_out():
    game = scene(enemies=[enemy(dx=20, rests_for=9)] * 2)
    game.wait(seconds=3)
    assert math.dist(*map(offset, enemies(game))) > 2.5


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_in_any_arena_every_enemy_gets_to_a_player_who_stands_still(behaviour):
    env = make(config={"levels.11.obstacles": 40}, frame_skip=1800)
    for seed in range(40):
        lone = [enemy("golem", dx=-50, dy=seed - 20, behaviour=behaviour)]
        place = {"x": 102, "y": 2 + seed} if seed % 2 else {}
        env.reset(seed=seed, options={"scene": {"hero": place, "enemies": lone, "waiting": 0}})
        assert env.step([0, 0, 0, 0])[4]["hp"] < 100, seed
