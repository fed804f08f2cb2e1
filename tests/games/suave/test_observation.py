"""What an agent is shown. An amount x with no upper end reads as x / (x + half)."""

import gymnasium as gym
import pytest

import suave_env  # noqa: F401
from suave_env.testing import enemy, incoming, passing

DUMMY = enemy(dx=500, frozen=True)


def seen(config=None, seed=0, **situation):
    env = gym.make("Suave-v0", config=config).unwrapped
    observation, _ = env.reset(seed=seed, options={"scene": {"enemies": [DUMMY]} | situation})
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def column(view, group, name):
    return [view[f"{group}.{rank}.{name}"] for rank in range(4)]


def test_the_player():
    view = seen(player={"x": 960, "y": 180, "hp": 3, "bonus": 24, "aim_y": -1, "invincible": 1})
    expected = {"x": 0.5, "y": -0.5, "hp_share": 0.2, "swing_dmg": 0.5, "invincible": 0.75}
    assert {name: view[f"player.{name}"] for name in expected} == pytest.approx(expected)
    assert (view["player.aim_x"], view["player.aim_y"]) == (0, -1)


@pytest.mark.parametrize("timer", ["swing_cooldown", "parry_cooldown", "dash_cooldown"])
def test_cooldowns(timer):
    assert seen()[f"player.{timer}"] == 0
    assert seen(player={timer: 1})[f"player.{timer}"] == 0.75


@pytest.mark.parametrize(
    ("mechanic", "name", "value"),
    [
        ("dash", "dash_cooldown", 1),
        ("parry", "parry_cooldown", 1),
        ("near_miss", "near_miss_gain", 0),
    ],
)
def test_a_mechanic_that_is_off_shows(mechanic, name, value):
    assert (
        seen({f"{mechanic}.enabled": False})[f"player.{name}"] == value != seen()[f"player.{name}"]
    )


def test_time_left():
    assert seen(time_left=30)["fight.time_left"] == 0.5
    assert seen(time_left=90)["fight.time_left"] == 0.75


def test_the_four_nearest_enemies_come_nearest_first():
    view = seen(enemies=[enemy(dx=dx) for dx in (600, -200, 400, 50, -300)])
    assert column(view, "enemies", "toward_x") == [1, -1, -1, 1]
    assert column(view, "enemies", "distance") == pytest.approx([0.2, 0.5, 0.6, 2 / 3])


def test_empty_places_are_all_zero():
    view = seen()
    empty = ("enemies.1.", "enemies.2.", "enemies.3.", "projectiles.")
    assert {value for name, value in view.items() if name.startswith(empty)} == {0}
    assert view["enemies.0.present"] == 1


@pytest.mark.parametrize(("bonus", "share"), [(0, 0.1), (4, 0.5), (9, 1), (50, 1)])
def test_it_shows_whether_the_next_swing_kills(bonus, share):
    assert seen(player={"bonus": bonus})["enemies.0.swing_share"] == pytest.approx(share)


def test_enemies_are_described_by_their_properties_and_not_their_kind():
    config = {"enemies.turret.like": "sniper"}
    sniper, turret, grunt = (
        seen(config, enemies=[enemy(kind, dx=200)]) for kind in ("sniper", "turret", "grunt")
    )
    assert turret == sniper != grunt


def test_the_bosss_charge_shows():
    view = seen(enemies=[enemy("boss", dx=300, fire_delay=1.4, fire_in=1)])
    assert (view["enemies.0.dmg"], view["enemies.0.fire_soon"]) == (0.5, 0.25)


def test_the_most_threatening_projectile_comes_first_and_one_that_has_gone_by_is_left_out():
    shots = [incoming(dmg=12, distance=-100), passing(miss_by=100, dmg=1), incoming(dmg=3)]
    assert column(seen(projectiles=shots), "projectiles", "dmg") == [0.5, 0.25, 0, 0]


def test_a_projectiles_closest_approach():
    view = seen(projectiles=[passing(miss_by=16, distance=100)])
    expected = {"soon": 0.5, "miss_x": 0, "miss_y": 0.75, "miss_by": 0.5, "vx": -0.5, "can_pay": 1}
    assert {name: view[f"projectiles.0.{name}"] for name in expected} == pytest.approx(expected)


def test_it_holds_no_future_randomness():
    enemies = [enemy(dx=600), enemy("boss", dx=-300, fire_delay=1)]
    assert seen(seed=1, enemies=enemies) == seen(seed=2, enemies=enemies)
