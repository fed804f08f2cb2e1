"""What holds under any valid config and map, whatever the player does."""

import math
from pathlib import Path

import gymnasium as gym
import pytest
from games.tenebris.staging import BOSS_ROOMS, arguments, make
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import run_python

from suave_env import load_config

pytestmark = pytest.mark.slow

KINDS = ["peon", "heavy", "spiked_scout", "harbinger", "warden"]
ROUNDING = 1e-6


def some_of(keys):
    return st.fixed_dictionaries({}, optional=keys)


TIME, SPEED, RADIUS = st.floats(0.01, 1), st.floats(0, 14), st.floats(0.25, 0.49)
KIND = {"speed": SPEED, "radius": RADIUS, "windup": TIME, "rest": st.floats(0, 1)}
KIND |= {"range": st.floats(0, 100), "projectile_speed": st.floats(0, 30), "hp": st.integers(1, 99)}
BOSS = {"hp": st.integers(1, 500), "radius": st.floats(0.5, 10), "pause": TIME}
CONFIGS = some_of(
    {f"monsters.{kind}.{key}": values for kind in KINDS for key, values in KIND.items()}
    | {f"{boss}.{key}": BOSS[key] for boss in ("emissary", "archon", "sovereign") for key in BOSS}
    | {
        "difficulty": st.sampled_from(["easy", "normal", "champion", "heartless"]),
        "difficulties.normal.hp": st.integers(1, 5000),
        "hero.speed": SPEED,
        "hero.radius": RADIUS,
        "hero.energy": st.floats(1, 5000),
        "hero.magnet": st.floats(0, 100),
        "experience.first_rank": st.integers(1, 50),
        "weapons.simple.rate": st.floats(0.01, 60),
        "weapons.simple.speed": st.floats(1, 30),
        "weapons.explosion.damage": st.floats(0, 500),
        "weapons.ray.duration": TIME,
        "upgrades.saving": st.floats(0, 1),
        "archon.most_warriors": st.integers(0, 16),
        "archon.summon_every": TIME,
        "archon.escort": st.lists(st.sampled_from(KINDS), max_size=15),
        "springs.enabled": st.booleans(),
        "springs.below": st.floats(0, 5000),
        "springs.steps": st.integers(1, 100),
        "sovereign.clones": st.integers(0, 7),
        "sovereign.duel_time": TIME,
        "sovereign.duel_share": st.floats(0, 1),
        "sovereign.room_share": st.floats(0, 1),
        "sovereign.storm_every": TIME,
    }
)


@st.composite
def maps(draw):
    """Every other row and the first column can be walked or broken, so all has a route."""
    width = draw(st.integers(2, 9))
    lanes = st.text("....CE%*123?phsrw", min_size=width, max_size=width)
    walls = st.text("..#^=~C", min_size=width, max_size=width)
    rows = [draw(walls if row % 2 else lanes) for row in range(draw(st.integers(2, 8)))]
    return "\n".join(
        start + row for start, row in zip("@......."[: len(rows) - 1] + "X", rows, strict=True)
    )


def check_body(body, radius, tiles):
    x, y = body["x"], body["y"]
    for row in range(int(y) - 1, int(y) + 2):
        for column in range(int(x) - 1, int(x) + 2):
            on_map = 0 <= row < len(tiles) and 0 <= column < len(tiles[0])
            if not on_map or tiles[row][column] != ".":
                gap = math.hypot(max(column - x, 0, x - column - 1), max(row - y, 0, y - row - 1))
                assert gap >= radius - ROUNDING


def play_and_check(env, config, steps, seed, situation=None):
    options = {"scene": situation, "carry": {"weapons": {"explosion": 1, "ray": 2}}}
    env.reset(seed=seed, options=options)
    env.action_space.seed(seed)
    ranks, growth = config.experience.top_rank - 1, config.experience
    for _ in range(steps):
        observation, reward, terminated, _, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        assert 0 <= info["hp"] <= config.difficulties[config.difficulty].hp + ranks * growth.hp
        assert 0 <= info["energy"] <= config.hero.energy + ranks * growth.energy + ROUNDING
        terms = [value for key, value in info.items() if key.startswith("reward_")]
        assert sum(terms) == pytest.approx(reward)
        assert terminated == (info["outcome"] != 0)
        world = env.describe()
        check_body(world["hero"], config.hero.radius, world["tiles"])
        for each in world["monsters"]:
            check_body(each, config.monsters[each["kind"]].radius, world["tiles"])
        if terminated:
            lost = [hp for key, hp in info["stats"].items() if key.startswith("damage_from_")]
            assert info["stats"]["damage_taken"] == sum(lost)
            env.reset(options=options)


@settings(max_examples=50)
@given(
    changes=CONFIGS,
    drawn=maps(),
    room=st.just("arena") | st.sampled_from(BOSS_ROOMS),
    seed=st.integers(0, 2**32),
    action_type=st.sampled_from(["multi_discrete", "discrete", "continuous"]),
    frame_skip=st.integers(1, 20),
    skill=st.none() | st.floats(0, 1),
)
def test_invariants_under_any_config_and_map(
    changes, drawn, room, seed, action_type, frame_skip, skill
):
    given = arguments(drawn, 3, changes)
    env = gym.make(
        "Tenebris-v0", **given, action_type=action_type, frame_skip=frame_skip, skill=skill
    )
    play_and_check(
        env.unwrapped, load_config("tenebris", given["config"]), 40, seed, {"room": room}
    )


@pytest.mark.parametrize("level", [1, 2, 3])
def test_invariants_in_the_shipped_levels(level):
    config, env = load_config("tenebris"), gym.make("Tenebris-v0", level=level, frame_skip=12)
    for arena in range(len(config.levels[level].arenas) + 1):
        play_and_check(env.unwrapped, config.for_level(level), 50, level, {"arena": arena + 1})


def test_full_pools_of_shots_and_projectiles_take_no_more():
    flood = {"weapons.simple": {"rate": 60, "energy": 0}, "weapons.simple.speed": 1}
    flood |= {"monsters.harbinger.windup": 0.01, "monsters.harbinger.rest": 0}
    flood |= {"monsters.harbinger.projectile_speed": 0.1, "monsters.harbinger.range": 100}
    env = make(config=flood, frame_skip=120)
    crowd = [{"kind": "harbinger", "x": 2.5 + i % 8, "y": 2.5 + i // 8} for i in range(64)]
    env.reset(seed=0, options={"scene": {"monsters": crowd}})
    env.step([0, 0, 1, 0])
    assert (len(env.describe()["shots"]), len(env.describe()["bolts"])) == (64, 512)


BOSS_CHECKSUMS = """
    import hashlib, sys
    sys.path.insert(0, sys.argv[1])
    from games.tenebris.staging import BOSS_ROOMS, make

    env = make(level=3, config={"archon.bulb_hp": 1, "archon.blast.damage": 5}, frame_skip=8)
    env.action_space.seed(0)
    armed = {"weapons": {"explosion": 1, "ray": 1}}
    for room in BOSS_ROOMS:
        scene = {"room": room, "boss": {"moves_in": 0}}
        env.reset(seed=0, options={"scene": scene, "carry": armed})
        digest = hashlib.sha256()
        for _ in range(int(sys.argv[2])):
            observation, *rest = env.step(env.action_space.sample())
            digest.update(repr((observation.tolist(), rest, env.describe(), env.events)).encode())
            if rest[1]:
                env.reset(options={"scene": scene})
        print(room, digest.hexdigest())
"""


def test_compiled_and_plain_rules_agree_bit_for_bit_in_each_boss_room():
    compiled, plain = (
        run_python(BOSS_CHECKSUMS, str(Path(__file__).parents[2]), "15", NUMBA_DISABLE_JIT=off)
        for off in (0, 1)
    )
    assert compiled.splitlines() == plain.splitlines()
    assert len(compiled.splitlines()) == len(BOSS_ROOMS)
