"""What holds under any valid config, whatever the player does."""

import math
from pathlib import Path

import gymnasium as gym
import pytest
from games.oblivion.sparring import BEHAVIOURS, CLASSES, KINDS, WAVE, make, pinned, rooted
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import run_python

from suave_env import load_config

pytestmark = pytest.mark.slow

ROUNDING = 1e-6


def between(low, high):
    return st.sampled_from([low, high]) | st.floats(low, high)


def for_each(table, names, keys):
    return {f"{table}.{name}.{key}": values for name in names for key, values in keys.items()}


TIME, SPEED, UNITS, SHARE = between(0.01, 1), between(0, 50), between(0, 200), between(0, 1)
RATE, RADIUS, KNOCKBACK = between(0.01, 60), between(1, 1.96), between(0, 10)
BODY = {"hp": st.integers(1, 2000), "speed": SPEED, "rate": RATE, "range": UNITS}
CLASS = BODY | {"power": UNITS, "energy": between(1, 1e5), "refill": between(0, 100)}
KIND = BODY | {"power": st.integers(0, 99), "windup": TIME, "blow_radius": UNITS, "give": SHARE}
CONDUCT = {"swerve": between(0, 80), "lead": between(0, 2), "keeps_off": UNITS, "retreat": SHARE}
MISSILE = {"speed": between(1, 240), "radius": between(0, 10), "pierce": st.integers(0, 128)}
ABILITIES = ["blink", "blast", "shield", "heal"]
CONFIGS = st.fixed_dictionaries(
    {
        "hero.class": st.sampled_from(CLASSES),
        "hero.abilities": st.permutations(ABILITIES).map(lambda order: order[:2]),
        f"levels.{WAVE}.obstacles": st.integers(0, 40),
    }
    | {f"enemies.{kind}.behaviours": st.just(BEHAVIOURS) for kind in KINDS},
    optional=for_each("classes", CLASSES, CLASS)
    | for_each("enemies", KINDS, KIND)
    | for_each("enemies", KINDS[:3], {"radius": RADIUS, "flies": st.booleans()})
    | for_each("behaviours", BEHAVIOURS, CONDUCT)
    | for_each("weapons", ["magic", "bow"], MISSILE | {"knockback": KNOCKBACK})
    | for_each("abilities", ABILITIES, {"energy": between(0, 50), "cooldown": TIME})
    | {
        "hero.radius": RADIUS,
        "hero.roll": SHARE,
        "weapons.sword.arc": between(0, 360),
        "abilities.blink.distance": UNITS,
        "abilities.blast.radius": UNITS,
        "abilities.blast.knockback": KNOCKBACK,
        "enemies.oblivion.radius": between(1, 10),
        "waves.emerge": SHARE,
        "waves.keep_off": UNITS,
        "boss.emerge": SHARE,
        "boss.ring_every": TIME,
        "boss.orbs": st.integers(0, 64),
        "boss.orb_speed": between(1, 240),
        "boss.rage_pace": between(1, 10),
        f"levels.{WAVE}.count": st.integers(0, 300),
        f"levels.{WAVE}.group": st.integers(1, 40),
        f"levels.{WAVE}.interval": TIME,
        f"levels.{WAVE}.carry.unspent": st.integers(0, 1000),
    },
)


def check_body(body, radius, obstacles):
    x, y = body["x"], body["y"]
    assert min(x, y, 104 - x, 56 - y) >= radius - ROUNDING
    for column, row in obstacles:
        left, top = 4 * column, 4 * row
        gap = math.hypot(max(left - x, 0, x - left - 4), max(top - y, 0, y - top - 4))
        assert gap >= radius - ROUNDING


def check_world(world, config):
    check_body(world["hero"], config.hero.radius, world["obstacles"])
    for each in world["enemies"]:
        kind = config.enemies[each["kind"]]
        assert 0 < each["hp"] <= kind.hp
        check_body(each, kind.radius, [] if kind.flies else world["obstacles"])
    for each in world["shots"] + world["orbs"]:
        check_body(each, 0, [])


def check_stats(info, full_hp):
    stats = info["stats"]
    lost = [hp for key, hp in stats.items() if key.startswith("damage_from_")]
    assert stats["damage_taken"] == sum(lost) == full_hp + stats["healed"] - info["hp"]
    assert stats["points"] == info["score"]


def play_and_check(env, config, steps, seed):
    full_hp = env.reset(seed=seed)[1]["hp"]
    env.action_space.seed(seed)
    for _ in range(steps):
        observation, reward, terminated, _, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        assert 0 <= info["hp"] <= full_hp
        assert 0 <= info["energy"] <= config.player_class.energy
        terms = [value for key, value in info.items() if key.startswith("reward_")]
        assert sum(terms) == pytest.approx(reward)
        assert terminated == (info["outcome"] != 0)
        check_world(env.describe(), config)
        if terminated:
            check_stats(info, full_hp)
            env.reset()


@settings(max_examples=25)
@given(
    changes=CONFIGS,
    boss_alone=st.booleans(),
    seed=st.integers(0, 2**32),
    action_type=st.sampled_from(["multi_discrete", "discrete", "continuous"]),
    frame_skip=st.integers(1, 20),
    skill=st.none() | st.floats(0, 1),
)
def test_invariants_under_any_config(changes, boss_alone, seed, action_type, frame_skip, skill):
    changes |= {f"levels.{WAVE}.boss": "oblivion"} | (
        {f"levels.{WAVE}.count": 0} if boss_alone else {}
    )
    env = make(config=changes, action_type=action_type, frame_skip=frame_skip, skill=skill)
    play_and_check(env, pinned(changes), 30, seed)


@pytest.mark.parametrize("level", range(1, 11))
def test_invariants_in_the_shipped_levels(level):
    config = load_config("oblivion", {"hero.class": CLASSES[level % 3]})
    env = gym.make("Oblivion-v0", level=level, config=config, frame_skip=20).unwrapped
    play_and_check(env, config.for_level(level), 50, level)


def test_full_pools_take_no_more_and_lose_no_enemy():
    flood = {"cheat": True, "classes.mage.rate": 60, "weapons.magic.speed": 1}
    flood |= {"boss": {"ring_every": 0.01, "orbs": 64, "orb_speed": 1}, "waves.emerge": 9}
    env = make(config=flood | {f"levels.{WAVE}": {"group": 100, "interval": 0.1}}, frame_skip=90)
    boss = rooted("oblivion", -20, boss=True)
    env.reset(seed=0, options={"scene": {"enemies": [boss], "waiting": 299, "obstacles": []}})
    assert env.step([0, 0, 1, 0])[4]["enemies_left"] == 300
    assert [len(env.describe()[pool]) for pool in ("enemies", "shots", "orbs")] == [128, 64, 256]


BOSS_CHECKSUMS = """
    import hashlib, sys
    sys.path.insert(0, sys.argv[1])
    from games.oblivion.sparring import BEHAVIOURS, CLASSES, enemy, make

    slots = [["blink", "blast"], ["blast", "heal"], ["shield", "blink"]]
    fight = [enemy("oblivion", dx=9, boss=True, hp=760)]
    fight += [enemy(dx=-50, dy=9 * n, behaviour=name) for n, name in enumerate(BEHAVIOURS)]
    for name, abilities in zip(CLASSES, slots):
        hero = {"class": name, "abilities": abilities, "roll": 0.2}
        config = {"hero": hero, f"classes.{name}.hp": 9999, "boss.ring_every": 1}
        env = make(config=config, frame_skip=8)
        env.action_space.seed(0)
        env.reset(seed=0, options={"scene": {"enemies": fight}, "carry": {"unspent": 6}})
        digest, kinds = hashlib.sha256(), set()
        for _ in range(25):
            observation, *rest = env.step(env.action_space.sample())
            digest.update(repr((observation.tolist(), rest, env.describe(), env.events)).encode())
            kinds |= {event.kind for event in env.events}
        assert {"ring", "slam", *abilities} <= kinds, kinds
        print(name, digest.hexdigest())
"""


def test_compiled_and_plain_rules_agree_bit_for_bit_in_a_boss_fight_with_each_class():
    compiled, plain = (
        run_python(BOSS_CHECKSUMS, str(Path(__file__).parents[2]), NUMBA_DISABLE_JIT=off)
        for off in (0, 1)
    )
    assert compiled.splitlines() == plain.splitlines()
    assert len(compiled.splitlines()) == len(CLASSES)
