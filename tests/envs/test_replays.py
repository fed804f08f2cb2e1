"""Recording a run, storing it, playing it again, and learning from it."""

import gzip
import json
import math
from dataclasses import replace
from functools import cache
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from playing import run_python

from suave_env import Outcome, load_agent, load_config, load_replay
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.replays.replay import Playback
from suave_env.learning.episodes import Pilot

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "bot.replay"
ACTION_TYPES = ["multi_discrete", "discrete", "continuous"]


@cache
def bots_run(level=1, skill=None):
    return Pilot("scripted", load_config("suave"), level, seed=3, skill=skill).play_out()


@pytest.fixture
def edited(tmp_path):
    """The path of a copy of the sample, after `edit` has changed its JSON."""

    def edited(edit):
        stored = json.loads(gzip.decompress(SAMPLE.read_bytes()))
        edit(stored)
        path = tmp_path / "edited.replay"
        path.write_bytes(gzip.compress(json.dumps(stored).encode()))
        return path

    return edited


@pytest.mark.parametrize(("level", "skill"), [(1, None), (3, "casual"), (4, None), (5, 0.0)])
def test_a_saved_run_replays_to_the_same_checksums(tmp_path, level, skill):
    run = bots_run(level, skill)
    save_replay(run, tmp_path / "run.replay")
    loaded = load_replay(tmp_path / "run.replay")
    playback, checksums = Playback(loaded), []
    while not playback.finished:
        playback.seek(playback.tick + 60)
        checksums.append(playback.world_view.checksum())
    assert tuple(checksums) == loaded.checksums == run.checksums
    assert len(set(checksums)) == math.ceil(run.seconds)
    assert (playback.world_view.outcome, playback.world_view.stats()) == (
        loaded.outcome,
        loaded.stats,
    )
    assert (loaded.level, loaded.seed, loaded.player) == (level, 3, "scripted")
    assert loaded.parts_at() is None


@pytest.mark.slow
def test_a_replay_needs_no_window_and_no_pygame():
    script = """
        import sys, suave_env
        print(suave_env.load_replay(sys.argv[1]).parts_at(), "pygame" in sys.modules)
    """
    assert run_python(script, str(SAMPLE)) == "None False\n"


def test_seeking_back_gives_the_same_world():
    run = bots_run(4)
    playback = Playback(run)
    for second in (12, 3, 11, 10, 1):
        playback.seek(60 * second)
        assert playback.world_view.checksum() == run.checksums[second - 1]


@pytest.mark.parametrize("action_type", ACTION_TYPES)
@pytest.mark.parametrize("frame_skip", [1, 4])
def test_transitions_are_what_the_environment_gives_for_their_actions(action_type, frame_skip):
    env = gym.make("Suave-v0", action_type=action_type, frame_skip=frame_skip)
    observation, _ = env.reset(seed=5)
    run, bot = (
        Recorder(load_config("suave"), 1, 5, action_type=action_type),
        load_agent("scripted", env),
    )
    rows = []
    while not run.finished:
        action = bot.predict(observation)[0]
        for _ in range(frame_skip):
            if not run.finished:
                run.step(action)
        before, (observation, reward, ended, _, _) = observation, env.step(action)
        rows.append((before, action, reward, observation, ended, False))
    got = run.replay("scripted").transitions(action_type=action_type, frame_skip=frame_skip)
    for column, wanted in zip(got, zip(*rows, strict=True), strict=True):
        np.testing.assert_allclose(column, wanted, rtol=0, atol=1e-6)
    assert all(env.action_space.contains(action) for action in got.actions)


@pytest.mark.parametrize(
    ("action_type", "wanted"),
    [("multi_discrete", [7, 2, 1, 0]), ("discrete", 74), ("continuous", [0, -1, 0.1, 1, 1, -1])],
)
def test_a_click_of_one_tick_survives_in_the_nearest_action(action_type, wanted):
    run = Recorder(load_config("suave"), level=1, seed=0)
    for tick in range(4):  # walk north, and in one tick swing roughly south
        run.step([0, -1, 0.1, 1, 1, 0] if tick == 2 else [0, -1, 1, 0, 0, 0])
    got = run.replay("test").transitions(action_type, frame_skip=4)
    np.testing.assert_allclose(got.actions, [wanted], atol=0.01)
    assert (got.terminated.tolist(), got.truncated.tolist()) == ([False], [True])


@pytest.mark.parametrize("arguments", [{"action_type": "discreet"}, {"frame_skip": 0}])
def test_transitions_refuse_bad_arguments(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        load_replay(SAMPLE).transitions(**arguments)


@pytest.mark.slow
def test_retuned_defaults_do_not_affect_a_replay(tmp_path):
    script = """
        import pathlib, re, sys
        opened = pathlib.Path.open

        def retuned(path, *rest, **named):
            if path.name == "default.toml":
                with opened(path, encoding="utf-8") as file:
                    text = re.sub(r"(?m)^speed = [\\d.]+", "speed = 123", file.read())
                path = pathlib.Path(sys.argv[2])
                path.write_text(text, encoding="utf-8")
            return opened(path, *rest, **named)

        pathlib.Path.open = retuned
        import suave_env
        run = suave_env.load_replay(sys.argv[1])
        print(suave_env.load_config("suave").player.speed == 123, run.config.player.speed == 260)
        print(run.parts_at())
    """
    scratch = tmp_path / "retuned.toml"
    assert run_python(script, str(SAMPLE), str(scratch)).split() == ["True", "True", "None"]


def test_a_replay_that_plays_otherwise_opens_and_says_in_which_second(edited):
    def swerve(stored):
        moves = stored["commands"]["move_x"]
        tilt = max(map(abs, moves))
        moves[130:140] = [-tilt if move > 0 else tilt for move in moves[130:140]]

    run = load_replay(edited(swerve))
    assert run.parts_at() == 3
    with pytest.warns(UserWarning, match="second 3"):
        run.transitions()


def test_another_ending_counts_as_parting():
    run = load_replay(SAMPLE)
    assert replace(run, outcome=Outcome.DIED).parts_at() == math.ceil(run.seconds)


def test_the_sample_of_format_1_opens_whole():
    run = load_replay(SAMPLE)
    assert (run.game, run.level, run.seed, run.carry) == ("suave", 1, 0, None)
    assert (run.player, run.assisted, run.outcome) == ("scripted", False, Outcome.WON)
    assert (run.stats["kills"], run.stats["near_misses"], run.stats["peak_bonus"]) == (1, 4, 12)
    assert run.config.levels[1].count == (1, 1)
    assert run.parts_at() is None


def test_an_agent_with_a_very_long_name_leaves_a_replay_that_opens(tmp_path):
    name = "folder/" * 100 + "my_bot.py:Bot"
    save_replay(replace(load_replay(SAMPLE), player=name), tmp_path / "run.replay")
    assert load_replay(tmp_path / "run.replay").player == name


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda stored: stored.update(format=3), "newer release"),
        (lambda stored: stored.pop("format"), "format"),
        (lambda stored: stored.pop("seed"), "seed"),
        (lambda stored: stored.update(game="chess"), "chess"),
        (lambda stored: stored.update(level=9), "level 9"),
        (lambda stored: stored.update(carry={"hp": 3}), "carries nothing"),
        (lambda stored: stored["config"]["player"].update(hp=-1), "player.hp"),
        (lambda stored: stored["config"].clear(), "config"),
        (lambda stored: stored["result"].update(outcome="drawn"), "outcome"),
        (lambda stored: stored["checksums"].pop(), "checksum"),
        (lambda stored: stored["commands"].pop("aim_x"), "aim_x"),
        (lambda stored: stored["commands"]["buttons"].pop(), "length"),
        (lambda stored: stored["commands"]["buttons"].append(4), "buttons"),
        (lambda stored: stored["commands"]["move_x"].append(math.nan), "move_x"),
        (lambda stored: stored["commands"].update(move_x=[0] * 1_000_000), "move_x"),
        (lambda stored: stored.update(player=" " * 20_000_000), "limit"),
    ],
)
def test_a_bad_replay_is_refused_untouched_with_its_name_and_the_cause(edited, edit, cause):
    path = edited(edit)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=rf"edited\.replay .*{cause}"):
        load_replay(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:-5],
        lambda whole: whole[:300] + bytes(20) + whole[320:],
        gzip.decompress,
        lambda whole: gzip.compress(b"\xff\xfe\xfd"),
        lambda whole: gzip.compress(b"[" * 100_000),
    ],
)
def test_damaged_bytes_are_refused(tmp_path, damage):
    path = tmp_path / "damaged.replay"
    path.write_bytes(damage(SAMPLE.read_bytes()))
    with pytest.raises(ValueError, match=r"damaged\.replay cannot be opened"):
        load_replay(path)


@pytest.mark.parametrize("name", ["missing.replay", "."])
def test_what_is_not_a_file_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="cannot be read"):
        load_replay(tmp_path / name)
