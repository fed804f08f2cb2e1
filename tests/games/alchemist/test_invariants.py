"""What holds under any valid config, whatever the player does."""

import json
import math
from itertools import product

import gymnasium as gym
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import run_python

from suave_env import load_config
from suave_env.games.alchemist.settings import BEHAVIOURS, WEAPONS
from suave_env.games.alchemist.testing import scene

pytestmark = pytest.mark.slow

ROUNDING = 1e-5
KINDS = ["walker", "defender", "shooter", "sniper", "medusa_head", "hoverer"]
CROWDED = """
..h....#.....m.
.S..==....k....
.#..::.#.%%..H.
..n....D.....==
.##.@..D.+.....
P.s.#=...Ed.t.P
###.#~~########
"""


def between(low, high):
    return st.sampled_from([low, high]) | st.floats(low, high)


def by_upgrade(values):
    return st.lists(values, min_size=4, max_size=4)


TIME, PAUSE, SPEED, TILES = between(0.01, 1), between(0, 1), between(1, 30), between(0, 100)
KIND = {
    "moves": st.sampled_from(BEHAVIOURS[:-1]),
    "fires": st.sampled_from(WEAPONS),
    "shield": st.booleans(),
    "speed": between(0, 30),
    "rest_time": PAUSE,
    "sight": TILES,
    "shot_speed": SPEED,
    **dict.fromkeys(["width", "height"], between(0.2, 8)),
    **dict.fromkeys(["walk_time", "interval", "windup"], TIME),
}
SPEEDS = "run.speed jump.top_fall_speed roll.speed shot.speed king.rush_speed king.glide_speed"
CONFIGS = st.fixed_dictionaries(
    {
        "hero.mana_refill": between(0.01, 60),
        "jump.rise_time": between(0.8, 2),
        "dash.duration": between(0.2, 1),
        "dash.distance": between(0, 6),
    },
    optional={f"enemies.{kind}.{key}": values for kind in KINDS for key, values in KIND.items()}
    | dict.fromkeys(SPEEDS.split(), SPEED)
    | dict.fromkeys(["hero.grace", "hero.stun", "jump.buffer", "jump.coyote"], PAUSE)
    | dict.fromkeys(["roll.duration", "roll.cooldown", "jab.cooldown", "horde.interval"], TIME)
    | dict.fromkeys(["run.ground_grip", "run.air_grip", "bombs.gravity"], between(1, 2000))
    | dict.fromkeys(["jab.reach", "bombs.radius", "king.height"], TILES)
    | {
        "hero.recoil": between(0, 30),
        "jump.height": between(0.5, 12),
        "jump.fall_weight": between(1, 10),
        "jump.ledge_help": between(0, 0.3),
        "shot.range": by_upgrade(TILES),
        "shot.count": by_upgrade(st.integers(1, 9)),
        "block.count": by_upgrade(st.integers(1, 4)),
        "block.healing": by_upgrade(between(0, 10)),
        "dash.cooldown": by_upgrade(TIME),
        "horde.kind": st.sampled_from(KINDS),
        "horde.most": st.integers(0, 64),
        "king.state_hp": st.integers(1, 20),
    },
)


def rounded(world):
    return json.loads(json.dumps(world), parse_float=lambda text: round(float(text), 6))


def check_player(world, drawn):
    player, solid = world["hero"], "#%" if world["doors_open"] else "#%D"
    blocks = {(int(each["x"]), int(each["y"])) for each in world["blocks"]}
    for x in (player["x"] - 0.3 + ROUNDING, player["x"] + 0.3 - ROUNDING):
        for y in (player["y"] - 0.9 + ROUNDING, min(player["y"], drawn.height) - ROUNDING):
            column, row = math.floor(x), math.floor(y)
            assert (column in range(drawn.width), row in range(drawn.height)) == (True, True)
            assert drawn.rows[row][column] not in solid
            assert (column, row) not in blocks


def play_and_check(config, level, seed, starts, **kwargs):
    """For 20 steps from each start, which is the options of a reset."""
    env, other = (
        gym.make("Alchemist-v0", level=level, config=config, **kwargs).unwrapped for _ in range(2)
    )
    plan = config.levels[level]
    env.action_space.seed(seed)
    for options, step in product(starts, range(20)):
        if step == 0:
            env.reset(seed=seed, options=options)
        observation, reward, terminated, _, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        assert 0 <= info["hp"] <= info["max_hp"]
        assert 0 <= info["mana"] <= plan.mana
        terms = [value for key, value in info.items() if key.startswith("reward_")]
        assert sum(terms) == pytest.approx(reward)
        assert terminated == (info["outcome"] != 0)
        world = env.describe()
        check_player(world, config.maps[plan.segments[info["segment"] - 1]])
        if terminated:
            lost = [hp for key, hp in info["stats"].items() if key.startswith("damage_from_")]
            assert info["stats"]["damage_taken"] == sum(lost)
            env.reset(options=options)
        elif step % 10 == 9:
            again = other.reset(options={"scene": json.loads(json.dumps(world))})[1]
            assert rounded(other.describe()) == rounded(world)
            assert again["goals_left"] == info["goals_left"]


@settings(max_examples=12)
@given(
    changes=CONFIGS,
    upgrades=st.integers(0, 3),
    seed=st.integers(0, 2**32),
    action_type=st.sampled_from(["multi_discrete", "discrete", "continuous"]),
    frame_skip=st.integers(1, 20),
    skill=st.none() | st.floats(0, 1),
)
def test_invariants_under_any_config(changes, upgrades, seed, action_type, frame_skip, skill):
    config = load_config("alchemist", changes, {"maps.own": CROWDED, "levels.1.segments": ["own"]})
    carry = {"max_hp": 500, "upgrades": dict.fromkeys(["shot", "block", "dash"], upgrades)}
    kwargs = {"action_type": action_type, "frame_skip": frame_skip, "skill": skill}
    play_and_check(config, 1, seed, [{"carry": carry}], **kwargs)


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_invariants_in_every_shipped_segment(level):
    config = load_config("alchemist")
    starts = [{"segment": index + 1} for index in range(len(config.levels[level].segments))]
    play_and_check(config, level, level, starts, frame_skip=20)


def test_full_pools_take_no_more():
    flood = {"maps.own": "PEP" + "." * 9 + "s" * 12 + "." * 9 + "@.X\n" + "#" * 36}
    flood |= {"levels.1.segments": ["own"], "horde": {"interval": 0.01, "most": 64, "bite": 0}}
    flood |= {"enemies.shooter": {"interval": 0.01, "windup": 0.01, "shot_speed": 1, "sight": 99}}
    flood |= {"hero.mana_refill": 60, "shot": {"speed": 1, "count": [9] * 4, "spread": 0}}
    env = gym.make("Alchemist-v0", config=flood).unwrapped
    env.reset(seed=0)
    for step in range(20):
        env.step([5, 0, 3] if step % 2 == 0 else [0, 0, 0])
    assert [len(env.describe()[pool]) for pool in ("enemies", "shots", "missiles")] == [64, 32, 128]


FINALE_CHECKSUMS = """
    import hashlib
    import gymnasium as gym
    import suave_env

    brisk = {"king": {"state_hp": 10, "glide_speed": 30, "rush_speed": 20}}
    brisk |= {"enemies.demon_king": {"hp": 30, "interval": 0.4, "windup": 0.2, "shot_speed": 30}}
    brisk |= {"horde": {"interval": 0.5, "bite_interval": 0.2}, "enemies.walker.speed": 20}
    brisk |= {"levels.1.segments": ["grove"], "levels.4.segments": ["throne"]}
    for level, expected in ((1, {"horde", "bite"}), (4, {"state", "rush", "reflect"})):
        env = gym.make("Alchemist-v0", level=level, config=brisk).unwrapped
        agent, digest, kinds = suave_env.load_agent("scripted", env), hashlib.sha256(), set()
        observation, info = env.reset(seed=0, options={"carry": {"max_hp": 999}})
        for _ in range(250):
            observation, *rest = env.step(agent.predict(observation)[0])
            digest.update(repr((observation.tolist(), rest, env.describe(), env.events)).encode())
            kinds |= {event.kind for event in env.events}
            if rest[1] or expected <= kinds:
                break
        assert expected <= kinds, kinds
        print(level, digest.hexdigest())
"""


def test_compiled_and_plain_rules_agree_bit_for_bit_in_the_grove_and_the_boss_fight():
    compiled, plain = (run_python(FINALE_CHECKSUMS, NUMBA_DISABLE_JIT=off) for off in (0, 1))
    assert compiled.splitlines() == plain.splitlines()
    assert len(compiled.splitlines()) == 2


@pytest.mark.parametrize("aim", [(0, 1), (1, 1), (1, 0)])
def test_a_shot_loosed_while_falling_off_the_tallest_map_does_not_leave_it(aim):
    pit = ("." * 64 + "\n") * 62 + "@X" + "." * 62 + "\n##" + "." * 62
    falling = {"x": 30.5, "y": 63.9, "vy": 30}
    game = scene(drawn=pit, config={"jump.top_fall_speed": 30}, hero=falling)
    game.act(aim=aim, shot=True)
    result = game.wait(seconds=3)
    assert [event.tick for event in result.events if event.kind in ("shot", "fall")] == [2, 2]
    assert [event.y < 64 for event in result.of_kind("splash")] == [True]


def test_a_map_of_a_thousand_ledges_has_a_way_for_a_player_who_could_leap_between_most():
    ledges = "".join("." * 64 + "\n" + ("=." if row % 2 else ".=") * 32 + "\n" for row in range(32))
    drawn = ".X" + ledges[2 : 62 * 65] + "@" + ledges[62 * 65 + 1 :]
    mighty = {"jump": {"height": 12, "rise_time": 2}, "run.speed": 30}
    env = gym.make("Alchemist-v0", config=mighty | {"maps.a": drawn, "levels.1.segments": ["a"]})
    seen = dict(zip(env.unwrapped.observation_names, env.reset(seed=0)[0], strict=True))
    assert (seen["way.present"], seen["way.leap.jump"]) == (1, 1)
