"""What holds under any valid config, whatever the player does."""

import math
from itertools import combinations

import gymnasium as gym
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import suave_env

pytestmark = pytest.mark.slow

KINDS = ["grunt", "better_grunt", "berserker", "sniper", "boss"]
ROUNDING = 1e-6


def spans(numbers):
    return st.lists(numbers, min_size=2, max_size=2).map(sorted)


def some_of(**keys):
    return st.fixed_dictionaries({}, optional=keys)


KIND = some_of(
    hp=st.integers(1, 100_000),
    dmg=st.integers(1, 20),
    fire_delay=spans(st.floats(0.1, 3)),
    speed=st.floats(0, 6000),
    radius=st.floats(1, 50),
    range=st.floats(0, 2000),
    projectile_speed=st.floats(200, 6000),
    projectile_radius=st.floats(1, 100),
)
CONFIGS = st.fixed_dictionaries(
    {
        "arena": some_of(width=st.floats(320, 4096), height=st.floats(320, 4096)),
        "player": some_of(
            hp=st.integers(1, 200),
            speed=st.floats(0, 6000),
            radius=st.floats(1, 100),
            invincible_per_dmg=st.floats(0, 2),
        ),
        "swing": some_of(
            dmg=st.integers(0, 50),
            reach=st.floats(0, 1000),
            arc=st.floats(1, 360),
            active=st.floats(0.01, 2),
            cooldown=st.floats(0.01, 2),
        ),
        "parry": some_of(heal_per_dmg=st.floats(0, 100), cooldown_per_dmg=st.floats(0, 1)),
        "dash": some_of(
            distance=st.floats(0, 5000), duration=st.floats(0.01, 1), cooldown=st.floats(0.01, 1)
        ),
        "near_miss": some_of(ring=st.floats(0, 500), bonus_per_dmg=st.integers(0, 1000)),
        "behaviour": some_of(
            sight_beyond_range=st.floats(0, 5000),
            retreat_within=st.floats(0, 1),
            windup=st.floats(0, 5),
        ),
        "reward": some_of(near_miss=st.floats(-10, 10), hurt=st.floats(-10, 10)),
        "enemies": some_of(**dict.fromkeys(KINDS, KIND)),
        "levels.1": st.fixed_dictionaries(
            {
                "enemies": st.lists(st.sampled_from(KINDS), min_size=1, max_size=6),
                "count": spans(st.integers(1, 12)),
                "time_limit": st.floats(0.01, 30),
            }
        ),
    }
)


def check_bodies(world, config):
    bodies = [(each, config.enemies[each["kind"]].radius) for each in world["enemies"]]
    bodies.append((world["player"], config.player.radius))
    for body, radius in bodies:
        assert radius - ROUNDING <= body["x"] <= config.arena.width - radius + ROUNDING
        assert radius - ROUNDING <= body["y"] <= config.arena.height - radius + ROUNDING
    for (a, a_radius), (b, b_radius) in combinations(bodies, 2):
        assert math.hypot(a["x"] - b["x"], a["y"] - b["y"]) >= a_radius + b_radius - ROUNDING
    for shot in world["projectiles"]:
        assert 0 <= shot["x"] <= config.arena.width
        assert 0 <= shot["y"] <= config.arena.height


def play_and_check(config, steps, seed, **kwargs):
    env = gym.make("Suave-v0", config=config, **kwargs).unwrapped
    env.reset(seed=seed)
    env.action_space.seed(seed)
    for _ in range(steps):
        observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        assert 0 <= info["hp"] <= config.player.hp
        assert info["bonus"] >= 0
        assert info["bonus"] == 0 or info["enemies_in_combat"] > 0
        assert 0 <= info["enemies_in_combat"] <= info["enemies_left"]
        terms = [value for key, value in info.items() if key.startswith("reward_")]
        assert sum(terms) == pytest.approx(reward)
        assert terminated == (0 in (info["hp"], info["enemies_left"], info["time_left"]))
        assert not truncated
        check_bodies(env.describe(), config)
        if terminated:
            stats = info["stats"]
            assert info["hp"] == config.player.hp - stats["damage_taken"] + stats["healed"]
            assert stats["damage_taken"] == sum(stats[f"damage_from_{kind}"] for kind in KINDS)
            env.reset()


@settings(max_examples=60)
@given(
    changes=CONFIGS,
    seed=st.integers(0, 2**32),
    action_type=st.sampled_from(["multi_discrete", "discrete", "continuous"]),
    frame_skip=st.integers(1, 12),
    skill=st.none() | st.floats(0, 1),
)
def test_invariants_under_any_config(changes, seed, action_type, frame_skip, skill):
    try:
        config = suave_env.load_config("suave", changes)
    except suave_env.ConfigError:  # too crowded
        reject()
    play_and_check(config, 60, seed, action_type=action_type, frame_skip=frame_skip, skill=skill)


@pytest.mark.parametrize("level", range(1, 6))
def test_invariants_in_the_shipped_levels(level):
    play_and_check(suave_env.load_config("suave"), 300, seed=level, level=level, frame_skip=8)


def test_invariants_in_a_crush():
    crush = {
        "levels.1.count": 64,
        "enemies.grunt": {"range": 20, "speed": 600, "hp": 1000},
        "behaviour.sight_beyond_range": 5000,
        "player.hp": 1000,
    }
    play_and_check(suave_env.load_config("suave", crush), 60, seed=0, frame_skip=10)
