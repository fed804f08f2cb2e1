"""What the player takes from one level to the next."""

import gymnasium as gym
import numpy as np
import pytest
from games.tenebris.staging import NO_BOSS, arguments, make, scene
from rehearsing import EAST, hero

from suave_env import load_config, load_replay, make_sb3_vec
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.recorder import Recorder

BROUGHT = {"experience": 250, "weapons": {"simple": 2, "explosion": 0, "ray": 1}}
TAKEN_ON = {"experience": 250, "weapons": {"simple": 2, "explosion": 1, "ray": 1}}
CORRIDOR = "@2X\n"
WALK_EAST = np.array([[1, 0, 0, 0]] * 2)


def test_a_won_level_hands_on_what_he_brought_and_found():
    game = scene(drawn=CORRIDOR, config=NO_BOSS, carry=BROUGHT)
    assert (hero(game)["hp"], hero(game)["energy"]) == (110, 120)
    assert game.act(move=EAST, seconds=1).info["carry"] == TAKEN_ON


def test_a_lost_level_hands_on_nothing():
    assert "carry" not in scene(carry=BROUGHT, time_left=0.1).wait(seconds=1).info


def test_the_option_holds_for_one_episode_and_then_the_levels_typical_state_does():
    env = make(config={"levels.1.carry.experience": 120, "levels.1.carry.weapons.ray": 2})
    assert env.reset(seed=0, options={"carry": {}})[1]["experience"] == 0
    assert (env.reset()[1]["experience"], hero(env)["weapons"]["ray"]) == (120, 2)


def test_a_level_above_the_top_is_the_top():
    assert hero(scene(carry={"weapons": {"ray": 9}}))["weapons"]["ray"] == 3


@pytest.mark.parametrize(
    ("carry", "complaint"),
    [
        ({"experiance": 3}, "experience"),
        ({"experience": -1}, "experience"),
        ({"experience": 1.5}, "experience"),
        ({"weapons": {"rey": 1}}, "ray"),
        ({"weapons": {"simple": 0}}, "simple"),
        ([1], ""),
    ],
)
def test_a_bad_carry_is_refused(carry, complaint):
    with pytest.raises(ValueError, match=f"carry: .*{complaint}"):
        scene(carry=carry)


def test_in_a_batch():
    envs = gym.make_vec("Tenebris-v0", num_envs=2, frame_skip=30, **arguments(CORRIDOR, 1, NO_BOSS))
    envs.reset(seed=0, options={"carry": BROUGHT})
    info = envs.step(WALK_EAST * [[1], [0]])[4]
    assert info["_carry"].tolist() == [True, False]
    assert info["carry"]["weapons"]["explosion"].tolist() == [1, 0]
    assert envs.step(WALK_EAST * 0)[4]["experience"].tolist() == [0, 250]


def test_in_sb3():
    venv = make_sb3_vec(
        "Tenebris-v0", num_envs=2, seed=0, frame_skip=30, **arguments(CORRIDOR, 1, NO_BOSS)
    )
    venv.set_options([{"carry": BROUGHT}, {"carry": {"experience": 7}}])
    venv.reset()
    first, second = venv.step(WALK_EAST)[3]
    assert (first["carry"], second["carry"]["experience"]) == (TAKEN_ON, 7)


def test_in_a_replay(tmp_path):
    config = load_config("tenebris", arguments(CORRIDOR, 1, NO_BOSS)["config"])
    recorder = Recorder(config, 1, 0, BROUGHT, action_type="multi_discrete")
    while not recorder.finished:
        recorder.step(WALK_EAST[0])
    save_replay(recorder.replay("human"), tmp_path / "run.replay")
    replay = load_replay(tmp_path / "run.replay")
    assert (replay.carry, replay.parts_at(), recorder.carry_on) == (BROUGHT, None, TAKEN_ON)
