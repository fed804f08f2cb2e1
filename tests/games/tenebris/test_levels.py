"""Arenas, exits, outcomes and the reward."""

import pytest
from games.tenebris.staging import FAR, NO_BOSS, dummy, scene, shoot
from rehearsing import EAST

from suave_env import Outcome, load_config
from suave_env.games.tenebris.testing import monster, room

FATAL = {"x": 15.5, "y": 8.5, "damage": 500}


def terms(result):
    paid = {key[7:]: value for key, value in result.info.items() if key.startswith("reward_")}
    return {term: round(value, 9) for term, value in paid.items() if value and term != "time"}


def test_three_levels_each_have_three_arenas_or_more_and_a_boss():
    levels = load_config("tenebris").levels.values()
    assert [level.boss for level in levels] == ["emissary", "archon", "sovereign"]
    assert min(len(level.arenas) for level in levels) >= 3


def test_the_exit_opens_when_the_arena_is_cleared():
    game = scene(drawn="@X.....\n", monsters=[{"x": 6.5, "y": 0.5, "hp": 5, "frozen": True}])
    assert game.act(move=EAST, ticks=10).info["arena"] == 1
    result = shoot(game)
    assert (len(result.of_kind("cleared")), result.info["arena"]) == (1, 2)


def test_the_arenas_come_in_order_and_then_the_boss():
    game = scene(drawn="@X\n", config={"maps.b": "@.X\n", "levels.1.arenas": ["scene", "b"]})
    game.act(move=EAST, ticks=3)
    assert game.describe()["tiles"] == ["..."]
    assert (game.act(move=EAST, ticks=15).info["arena"], game.describe()["room"]) == (3, "emissary")


def test_orbs_shots_and_projectiles_stay_behind():
    left = [{"x": 5.5, "y": 0.5}]
    game = scene(
        drawn="@X...1\n",
        shots=left,
        bolts=left,
        config={"maps.b": "@.X\n", "levels.1.arenas": ["scene", "b"]},
    )
    game.act(move=EAST, ticks=3)
    assert [game.describe()[key] for key in ("shots", "bolts", "pickups")] == [[], [], []]


@pytest.mark.parametrize(("crowd", "kinds"), [(0, ["warden"]), (1, ["heavy", "heavy", "warden"])])
def test_a_question_mark_is_one_of_the_levels_enemies_by_chance(crowd, kinds):
    game = scene(drawn="X@??w\n", config={"levels.1.crowd": crowd, "levels.1.monsters": ["heavy"]})
    assert [each["kind"] for each in game.describe()["monsters"]] == kinds


def test_the_last_exit_wins_a_level_without_a_boss_and_each_new_step_pays():
    result = scene(drawn="@...X\n", config=NO_BOSS).act(move=EAST, seconds=1)
    assert (result.info["outcome"], result.info["is_success"]) == (Outcome.WON, True)
    assert terms(result) == {"approach": 3 * 0.5, "room": 1, "win": 3}


def test_pacing_before_the_exit_pays_once():
    game = scene(drawn="@......X\n")
    paid = [terms(game.act(move=(way, 0), seconds=0.5)) for way in (1, -1, 1)]
    assert paid == [{"approach": 1.5}, {}, {}]


def test_a_death_pays_for_the_hp_that_he_had():
    result = scene(hero={"hp": 30}, monsters=[FAR], bolts=[FATAL]).wait(seconds=1)
    assert (result.terminated, result.info["outcome"]) == (True, Outcome.DIED)
    assert terms(result) == {"hurt": -6, "loss": -4}


def test_a_timeout_pays_no_better_than_a_death():
    result = scene(hero={"hp": 30}, monsters=[FAR], time_left=0.5).wait(seconds=1)
    assert (result.terminated, result.info["outcome"]) == (True, Outcome.TIMEOUT)
    assert terms(result) == {"hurt": -6, "loss": -4}
    assert result.reward == pytest.approx(-10 - 0.6 * 0.5)


def test_a_last_blow_wins_in_the_tick_of_a_fatal_hit_and_of_the_end_of_time():
    blow, projectile = {"x": 8.5, "y": 5.5}, FATAL | {"x": 8.5, "y": 10.5}
    game = scene(
        room="emissary", boss={"hp": 1}, shots=[blow], bolts=[projectile], time_left=1 / 60
    )
    info = game.wait().info
    assert (info["outcome"], info["hp"], info["time_left"]) == (Outcome.WON, 0, 0)


@pytest.mark.parametrize(
    ("target", "paid"),
    [
        (dummy(3), {"damage": 0.5}),
        (dummy(3, hp=2), {"damage": 0.2}),
        (dummy(3) | {"summoned": True}, {}),
    ],
)
def test_damage_pays_for_hp_really_lost_unless_a_boss_summoned_the_enemy(target, paid):
    assert terms(shoot(scene(monsters=[target, FAR]))) == paid


def test_a_weapon_pays():
    assert terms(scene(drawn=room("2"), monsters=[FAR]).act(move=EAST, seconds=1)) == {"weapon": 2}


def test_the_statistics_add_up_the_episode():
    pair = [monster(dx=2, hp=10, frozen=True), monster("warden", dx=-1)]
    stats = scene(monsters=pair, time_left=1).act(attack=True, seconds=1).info["stats"]
    expected = {"kills": 1, "shots": 2, "energy_spent": 20, "damage_dealt": 10, "hits_taken": 1}
    expected |= {"damage_taken": 45, "damage_from_warden": 45, "experience_gained": 10}
    assert {key: stats[key] for key in expected} == expected


def test_a_death_forfeits_the_time_that_is_left_and_a_timeout_nothing():
    situation = {"config": {"reward.forfeit": -0.5}, "hero": {"hp": 1}, "time_left": 10}
    died, waited = (scene(**situation, bolts=each).wait(seconds=11) for each in ([FATAL], []))
    assert died.info["reward_forfeit"] == pytest.approx(-0.5 * 10, abs=0.01)
    assert (waited.info["outcome"], waited.info["reward_forfeit"]) == (Outcome.TIMEOUT, 0)
