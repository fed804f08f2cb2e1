"""Reward terms, statistics and events."""

import pytest

from suave_env.testing import enemy, incoming, passing, scene

TERMS = ("damage", "hurt", "heal", "near_miss", "win", "loss")


def paid(result):
    """The terms that are not zero."""
    terms = {term: result.info[f"reward_{term}"] for term in TERMS}
    assert sum(terms.values()) == pytest.approx(result.reward)
    return {term: amount for term, amount in terms.items() if amount}


def test_info_keys():
    own = {"bonus", "enemies_left", "enemies_in_combat", *(f"reward_{term}" for term in TERMS)}
    assert set(scene().wait().info) == {"level", "hp", "time_left", "outcome"} | own


def test_nothing_pays_nothing():
    assert paid(scene().act(move=(0, 1), attack=True, dash=True, seconds=2)) == {}


def test_damage_pays_four_times_the_share_of_the_enemy_hp():
    enemies = [enemy(dx=50, frozen=True), enemy("boss", dx=-300, frozen=True)]
    result = scene(player={"bonus": 3}, enemies=enemies).act(attack=True, ticks=10)
    assert paid(result) == pytest.approx({"damage": 4 * 4 / 160})


def test_a_win_pays_two_and_overkill_nothing():
    result = scene(player={"bonus": 500}, enemies=[enemy(dx=50)]).act(attack=True)
    assert paid(result) == {"damage": 4, "win": 2}


def test_hurt_costs_a_tenth_for_each_hp():
    assert paid(scene(projectiles=[incoming(dmg=3)]).wait(seconds=1)) == pytest.approx(
        {"hurt": -0.3}
    )


def test_death_costs_one_and_only_the_hp_that_there_was():
    result = scene(player={"hp": 2}, projectiles=[incoming(dmg=5)]).wait(seconds=1)
    assert paid(result) == pytest.approx({"hurt": -0.2, "loss": -1})


@pytest.mark.parametrize(("hp", "terms"), [(5, {"heal": 0.3}), (14, {"heal": 0.1}), (15, {})])
def test_heal_pays_only_for_hp_regained(hp, terms):
    game = scene(player={"hp": hp}, projectiles=[incoming(dmg=5, distance=60)])
    assert paid(game.act(attack=True, ticks=10)) == pytest.approx(terms)


@pytest.mark.parametrize(
    ("config", "terms"), [(None, {}), ({"reward.near_miss": 0.25}, {"near_miss": 0.5})]
)
def test_near_misses_pay_only_when_asked_to(config, terms):
    game = scene(config=config, projectiles=[passing(miss_by=10, dmg=3)] * 2)
    assert paid(game.wait(seconds=1)) == terms


def test_a_timeout_pays_no_better_than_dying():
    outlasted = scene(time_left=1, projectiles=[incoming(dmg=4)]).wait(seconds=1)
    died = scene(projectiles=[incoming(dmg=15)]).wait(seconds=1)
    assert paid(outlasted) == pytest.approx({"hurt": -1.5, "loss": -1})
    assert paid(died) == pytest.approx({"hurt": -1.5, "loss": -1})


def test_getting_hurt_to_heal_earns_nothing():
    game = scene(projectiles=[incoming(dmg=1), incoming(dmg=5, distance=360)])
    hurt, healed = game.wait(seconds=1), game.act(attack=True)
    assert (hurt.info["hp"], healed.info["hp"]) == (14, 15)
    assert hurt.reward + healed.reward == pytest.approx(0)


def test_weights_come_from_the_config():
    config = {"reward": {"damage": 10, "win": 7, "hurt": -2, "loss": -5, "heal": 3}}
    shots = [incoming(distance=60)]
    won = scene(config=config, player={"hp": 1}, enemies=[enemy(dx=50, hp=1)], projectiles=shots)
    assert paid(won.act(attack=True)) == {"damage": 10, "heal": 3, "win": 7}
    assert paid(scene(config=config, time_left=0.1).wait(seconds=1)) == {"hurt": -30, "loss": -5}


def test_stats_total_the_episode():
    game = scene(
        enemies=[enemy(dx=-50, hp=2, frozen=True)],
        projectiles=[
            passing(miss_by=10, dmg=2),
            incoming(dmg=3, distance=220) | {"kind": "sniper"},  # lands in tick 40
            {"x": 640, "y": 300, "dmg": 3},
        ],
    )
    game.wait(seconds=1)
    game.act(aim=(0, -1), attack=True)
    assert game.act(aim=(-1, 0), attack=True, seconds=1).info["stats"] == {
        "near_misses": 1,
        "peak_bonus": 6,
        "hits_taken": 1,
        "damage_taken": 3,
        "parries": 1,
        "healed": 2,
        "swings": 2,
        "dashes": 0,
        "kills": 1,
        "damage_dealt": 2,
        "damage_from_grunt": 0,
        "damage_from_better_grunt": 0,
        "damage_from_berserker": 0,
        "damage_from_sniper": 3,
        "damage_from_boss": 0,
    }


def test_damage_is_put_down_to_the_kind_that_fired_even_a_new_one():
    config = {"enemies.turret": {"like": "sniper", "dmg": 7}}
    game = scene(config=config, enemies=[enemy("turret", dx=300, fire_in=0)], time_left=1)
    stats = game.wait(seconds=1).info["stats"]
    assert (stats["damage_from_turret"], stats["damage_from_sniper"]) == (7, 0)


def test_events_of_a_killing_swing():
    game = scene(player={"bonus": 11}, enemies=[enemy(dx=50)])
    assert game.act(attack=True).events == [
        ("swing", 1, 640, 360, 12),
        ("strike", 1, 690, 360, 12),
        ("kill", 1, 690, 360, 10),
    ]


def test_events_of_a_shot_that_lands():
    game = scene(enemies=[enemy("better_grunt", dx=260)])
    assert game.wait(ticks=100).events == [
        ("windup", 42, 900, 360, 2),
        ("shot", 60, 900, 360, 2),
        ("hit", 89, 640, 360, 2),  # 240 pixels at 8 a tick, from tick 60 on
    ]


def test_events_of_a_dash_a_near_miss_and_a_parry():
    assert scene().act(dash=True).events == [("dash", 1, 640, 360, 0)]
    grazed = scene(projectiles=[passing(miss_by=10, dmg=2)])
    assert grazed.wait(seconds=1).events == [("near_miss", 33, 615, 390, 6)]
    parried = scene(player={"hp": 1}, projectiles=[incoming(dmg=3, distance=60)])
    assert parried.act(attack=True).of_kind("parry") == [("parry", 1, 700, 360, 2)]
