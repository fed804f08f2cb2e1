"""The six upgrades, and what the player takes from one wave to the next."""

import gymnasium as gym
import numpy as np
import pytest
from games.oblivion.sparring import FAR, KNIGHT, WAVE, dummy, make, offset, pinned, scene
from rehearsing import EAST, amounts_of, hero, hp_lost, ticks_of

NONE = dict.fromkeys(["power", "rate", "speed", "refill", "hp", "leech"], 0)
BROUGHT = {"upgrades": {"hp": 2}, "score": 500, "time": 30}


def upgraded(config=None, *, picks, **situation):
    return scene(config=KNIGHT | (config or {}), carry={"upgrades": picks}, **situation)


def test_each_pick_of_power_adds_a_share_of_the_classs_own_to_attacks_and_blasts():
    game = upgraded(picks={"power": 2}, enemies=[dummy(5)])
    assert amounts_of(game.act(attack=True, ability_q=True), "strike") == pytest.approx([84, 42])


def test_rate():
    assert ticks_of(upgraded(picks={"rate": 2}).act(attack=True, seconds=1), "swing") == [1, 21, 41]


def test_speed():
    game = upgraded(picks={"speed": 2})
    game.act(move=EAST, seconds=1)
    assert offset(hero(game)) == (12, 0)


def test_refill():
    game = upgraded(picks={"refill": 2}, hero={"energy": 0})
    assert game.wait(seconds=1).info["energy"] == pytest.approx(9)


def test_hp():
    assert hero(upgraded(picks={"hp": 2}))["hp"] == 140


def test_leech_heals_for_each_kill_up_to_full_hp():
    prey = [FAR, dummy(4, hp=1), dummy(6, hp=1), dummy(8, hp=1)]
    result = upgraded(picks={"leech": 2}, hero={"hp": 100}, enemies=prey).act(attack=True)
    assert (amounts_of(result, "leech"), result.info["hp"]) == ([6, 4], 110)


def test_they_can_be_switched_off():
    game = upgraded({"upgrades.enabled": False}, picks=dict.fromkeys(NONE, 3), enemies=[dummy(5)])
    assert (game.act(attack=True).info["hp"], hp_lost(game)) == (110, [30])


@pytest.mark.parametrize(
    ("carry", "upgrades"),
    [
        ({"unspent": 3}, {"power": 1, "hp": 1, "rate": 1}),
        ({"unspent": 7}, dict.fromkeys(NONE, 1) | {"power": 2}),
        ({"unspent": 1, "upgrades": {"leech": 2}}, {"leech": 2, "rate": 1}),
    ],
)
def test_picks_that_nobody_chose_go_by_the_order(carry, upgrades):
    assert hero(scene(carry=carry))["upgrades"] == NONE | upgrades


def test_a_won_wave_hands_on_upgrades_score_time_and_one_pick():
    game = scene(config=KNIGHT, carry=BROUGHT, enemies=[dummy(5, hp=60)], hero={"attack_in": 4 / 3})
    assert game.act(attack=True, seconds=3).info["carry"] == {
        "upgrades": NONE | {"hp": 2},
        "unspent": 1,
        "score": 500 + 25 + 10_000 / 2,
        "time": 32,
    }


def test_the_next_wave_starts_with_full_hp_and_energy():
    won = scene(carry=BROUGHT, enemies=[], hero={"hp": 1, "energy": 0}).wait()
    info = scene(carry=won.info["carry"]).wait().info
    assert (info["hp"], info["energy"], info["score"]) == (130, 100, won.info["score"])


def test_a_lost_wave_hands_on_nothing():
    assert "carry" not in scene(carry=BROUGHT, time_left=0.1).wait(seconds=1).info


def test_the_option_holds_for_one_episode_and_then_the_levels_typical_state_does():
    env = make(config={f"levels.{WAVE}.carry": BROUGHT})
    fresh, typical = env.reset(seed=0, options={"carry": {}})[1], env.reset()[1]
    assert (fresh["hp"], fresh["score"], typical["hp"], typical["score"]) == (100, 0, 130, 500)


def test_each_shipped_level_starts_with_the_picks_that_the_waves_before_it_earn():
    env, carry = gym.make("Oblivion-v0", level="all").unwrapped, {}
    cleared = {"enemies": [], "waiting": 0, "boss_waiting": False}
    for level in range(1, 11):
        env.reset(seed=0, options={"level": level})
        typical = hero(env)["upgrades"]
        env.reset(options={"level": level, "carry": carry, "scene": cleared})
        carry = env.step([0, 0, 0, 0])[4]["carry"]
        assert carry["upgrades"] == typical
        assert sum(typical.values()) == level - 1


@pytest.mark.parametrize(
    ("carry", "complaint"),
    [
        ({"upgrade": {}}, "upgrades"),
        ({"upgrades": {"powr": 1}}, "power"),
        ({"upgrades": {"power": -1}}, "power"),
        ({"unspent": 1001}, "1,?000"),
        ({"score": 1.5}, "score"),
        ({"time": float("nan")}, "time"),
    ],
)
def test_a_bad_carry_is_refused(carry, complaint):
    with pytest.raises(ValueError, match=f"carry: .*{complaint}"):
        scene(carry=carry)


def test_in_a_batch():
    envs = gym.make_vec("Oblivion-v0", num_envs=2, level=WAVE, config=pinned(KNIGHT), frame_skip=1)
    last_one = {"enemies": [dummy(5, hp=1)], "waiting": 0}
    envs.reset(seed=0, options={"carry": BROUGHT, "scene": last_one})
    info = envs.step(np.array([[0, 0, 1, 0], [0, 0, 0, 0]]))[4]
    assert info["_carry"].tolist() == [True, False]
    assert info["carry"]["upgrades"]["hp"].tolist() == [2, 0]
    assert envs.step(np.zeros((2, 4), int))[4]["hp"].tolist() == [110, 140]
