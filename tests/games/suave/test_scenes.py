"""Setting an exact situation, and reading one back."""

import math

import gymnasium as gym
import pytest

import suave_env  # noqa: F401
from suave_env.testing import Rehearsal, enemy, scene


def test_the_manuals_example():
    env = gym.make("Suave-v0")
    situation = {
        "player": {"x": 640, "y": 360, "hp": 15, "bonus": 0},
        "enemies": [{"kind": "grunt", "x": 1200, "y": 60, "hp": 10, "frozen": True}],
        "projectiles": [{"x": 500, "y": 390, "vx": 300, "vy": 0, "dmg": 2, "radius": 8}],
        "time_left": 120.0,
    }
    env.reset(seed=0, options={"scene": situation})
    for _ in range(10):
        *_, info = env.step([0, 0, 0, 0])
    assert info["bonus"] == 6


def test_an_empty_scene_is_the_level_as_it_would_start():
    assert Rehearsal("suave", {}, level=4).describe() == Rehearsal("suave", level=4).describe()


def test_enemies_spawn_out_of_range_of_wherever_the_player_is_put():
    first = Rehearsal("suave").describe()["enemies"][0]
    place = {"x": first["x"], "y": first["y"]}
    for each in Rehearsal("suave", {"player": place}).describe()["enemies"]:
        assert math.dist((each["x"], each["y"]), place.values()) > 300


def test_missing_fields_take_their_defaults():
    start = scene(enemies=[{"kind": "Sniper"}], projectiles=[{"x": 1, "y": 2}]).describe()
    [sniper], [shot] = start["enemies"], start["projectiles"]
    assert (sniper["hp"], sniper["frozen"], sniper["fire_delay"]) == (10, False, 2)
    assert (shot["vx"], shot["vy"], shot["dmg"], shot["radius"]) == (0, 0, 1, 8)
    assert (start["player"]["hp"], start["time_left"]) == (15, 120)


def test_a_frozen_enemy_is_in_combat_but_never_moves_or_fires():
    game = scene(enemies=[enemy(dx=100, frozen=True, fire_in=0.1)])
    before = game.describe()["enemies"]
    result = game.wait(seconds=5)
    assert (result.info["enemies_in_combat"], result.events) == (1, [])
    assert game.describe()["enemies"] == before


@pytest.mark.parametrize(
    "timer", ["invincible", "parry_cooldown", "swing_cooldown", "dash_cooldown"]
)
def test_the_players_timers_are_set_and_read_in_seconds(timer):
    game = scene(player={timer: 1.5})
    game.wait(seconds=0.5)
    assert game.describe()["player"][timer] == 1


def test_set_cooldowns_hold_the_buttons_back():
    game = scene(player={"swing_cooldown": 0.5, "dash_cooldown": 0.25})
    events = game.act(attack=True, dash=True, ticks=30).events
    assert [(event.kind, event.tick) for event in events] == [("dash", 15), ("swing", 30)]


def test_an_enemys_timers_are_set_and_read_in_seconds():
    game = scene(enemies=[enemy("boss", dx=300, fire_delay=1.5, fire_in=0.5, alerted=True)])
    [boss] = game.describe()["enemies"]
    assert (boss["fire_delay"], boss["fire_in"], boss["alerted"]) == (1.5, 0.5, True)
    assert [shot.tick for shot in game.wait(seconds=1).of_kind("shot")] == [30]


@pytest.mark.parametrize(
    ("situation", "message"),
    [
        ({"enemies": []}, "needs an enemy"),
        ({"enemys": []}, "did you mean 'enemies'"),
        ({"player": {"bonsu": 1}}, r"player\.bonsu.*did you mean 'bonus'"),
        ({"player": {"hp": 16}}, r"player\.hp: 16 .*15"),
        ({"player": {"hp": 0}}, r"player\.hp: 0 "),
        ({"player": {"x": 1281}}, r"player\.x: 1281.*0 to 1280"),
        ({"player": {"y": float("nan")}}, r"player\.y: nan"),
        ({"enemies": [{"kind": "snipper"}]}, "did you mean 'sniper'"),
        ({"enemies": [{}] * 65}, "at most 64"),
        ({"projectiles": [{"dmg": 0}]}, r"projectiles\.0\.dmg: 0 "),
        ({"projectiles": [{}] * 1024}, "limit of 1024"),
        ({"time_left": 0}, "time_left: 0 "),
        ("arena", "a table of keys"),
    ],
)
def test_a_bad_scene_is_refused_and_the_episode_goes_on(situation, message):
    game = scene()
    game.act(move=(1, 0), ticks=5)
    before = game.describe()
    with pytest.raises(ValueError, match=message):
        game.env.reset(seed=5, options={"scene": situation, "level": 3})
    assert game.describe() == before
    assert game.wait().info["level"] == 1


def test_suave_carries_nothing_between_levels():
    with pytest.raises(ValueError, match="carries nothing"):
        scene().env.reset(options={"carry": {"hp": 3}})


def test_a_rehearsal_refuses_an_unknown_button():
    with pytest.raises(TypeError, match="did you mean 'attack'"):
        scene().act(atack=True)
