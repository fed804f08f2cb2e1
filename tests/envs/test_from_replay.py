"""`from_replay`, and the tests that `suave watch --as-test` writes with it."""

import gzip
import json
import math
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from making import suave

from suave_env import generate_levels, load_config, load_pack, load_replay, register_game
from suave_env.cli.main import main
from suave_env.envs.replays.files import save_replay
from suave_env.envs.single import world_view_of
from suave_env.learning.episodes import Pilot
from suave_env.registry import GAMES, newest
from suave_env.testing import from_replay, incoming, scene

SAMPLES = Path(__file__).parents[1] / "samples"
BOT, SCENE = SAMPLES / "format-1" / "bot.replay", SAMPLES / "format-2" / "scene.replay"


def own_game():
    assert suave("new demo") == 0
    return load_config(register_game("demo.py"))


CONFIGS = {name: lambda name=name: load_config(name) for name in (*GAMES, *map(newest, GAMES))} | {
    "overdrive": lambda: load_pack("overdrive"),
    "thorns": lambda: load_pack("thorns"),
    "generated": lambda: generate_levels(newest("alchemist"), 1, seed=0),
    "own": own_game,
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(config, path="run.replay", agent="random"):
    """Up to four seconds under human limits, whose random stream the replay must not need."""
    pilot = Pilot(agent, config, config.level_order[0], seed=7, skill="casual")
    while pilot.run.tick < 240 and not pilot.run.finished:
        pilot.step()
    save_replay(pilot.run.replay(agent), Path(path))
    return load_replay(path), pilot.run.env


def run_tests_in(path):
    [test] = (each for name, each in runpy.run_path(path).items() if name.startswith("test_"))
    test()


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name == "own")) for name in CONFIGS],
)
def test_acting_as_the_player_did_gives_the_recorded_checksums(name):
    replay, played = record(CONFIGS[name]())
    game, checksums = from_replay("run.replay", seconds=0.5, ticks=7), []
    buttons = world_view_of(game.env).game.controls.buttons
    for tick, action in enumerate(replay.transitions("continuous", 1).actions[37:], start=38):
        game.act(
            move=action[:2], aim=action[2:4], **dict(zip(buttons, action[4:] > 0, strict=True))
        )
        if tick % 60 == 0 or tick == replay.ticks:
            checksums.append(world_view_of(game.env).checksum())
    assert tuple(checksums) == replay.checksums
    ours, theirs = world_view_of(game.env).world, world_view_of(played).world
    # Every byte, so the random streams too. Alchemist's `ghost` only serves the observation.
    for field in set(ours.dtype.names) - {"ghost"}:
        assert ours[field].tobytes() == theirs[field].tobytes(), field


@pytest.mark.parametrize("name", ["tenebris", "oblivion", "alchemist"])
def test_the_recording_plays_on_with_its_carry_and_stops_at_its_end(name):
    game = from_replay(path := BOT.with_stem(name), seconds=1)
    game.play_recorded(seconds=99)
    view = world_view_of(game.env)
    assert (view.tick, view.checksum()) == (150, load_replay(path).checksums[-1])
    with pytest.raises(ValueError, match=r"the recording ends at 2\.50 s"):
        game.play_recorded()


def test_only_a_replay_has_a_recording():
    with pytest.raises(ValueError, match="needs a rehearsal from from_replay"):
        scene().play_recorded()


@pytest.mark.parametrize(
    ("seconds", "cause"), [(-1, "0 or more"), (999, "ends at"), (math.nan, "finite")]
)
def test_the_moment_must_be_in_the_run(seconds, cause):
    with pytest.raises(ValueError, match=cause):
        from_replay(BOT, seconds=seconds)


def test_a_moment_that_the_rules_no_longer_reach_is_refused():
    replay, _ = record(load_config("suave"))
    changed = replace(replay, checksums=(replay.checksums[0], *["0"] * 3))
    save_replay(changed, Path("changed.replay"))
    assert from_replay("changed.replay", seconds=1.9).wait().info["level"] == 1
    with pytest.raises(ValueError, match=r"changed\.replay: .* in second 2"):
        from_replay("changed.replay", seconds=2)


def test_the_sample_of_format_2_starts_from_its_scene():
    same = scene(player={"hp": 5}, projectiles=[incoming(dmg=2)])
    assert from_replay(SCENE).describe() == same.describe()
    assert from_replay(SCENE).play_recorded(seconds=1).info["hp"] == 5 - 2
    assert load_replay(SCENE).parts_at() is None


def test_a_run_without_a_scene_is_stored_as_the_first_release_reads_it():
    record(load_config("suave"))
    stored, first = (
        json.loads(gzip.decompress(each.read_bytes())) for each in (Path("run.replay"), BOT)
    )
    assert (stored["format"], stored.keys()) == (1, first.keys())


def test_a_scene_that_does_not_fit_is_refused_when_the_replay_is_opened():
    save_replay(replace(load_replay(SCENE), scene={"player": {"x": 9000}}), Path("bad.replay"))
    with pytest.raises(ValueError, match=r"bad\.replay .* player\.x"):
        load_replay("bad.replay")


@pytest.mark.parametrize("name", [*map(newest, GAMES), "overdrive"])
def test_a_written_test_passes_anywhere_without_the_first_replay(name, tmp_path, monkeypatch):
    record(CONFIGS[name]())
    assert suave("watch run.replay --as-test made/test_it.py --start 1.37 --seconds 1") == 0
    Path("run.replay").unlink()
    moved = shutil.move("made", tmp_path / "moved")
    monkeypatch.chdir(tmp_path.parent)
    run_tests_in(moved / "test_it.py")


def test_a_written_test_asserts_what_the_rules_give_and_fails_when_they_differ():
    assert suave(f"watch {SCENE} --as-test test_it.py") == 0
    text = Path("test_it.py").read_text(encoding="utf-8")
    assert 'assert result.info["hp"] == 3\n' in text
    assert 'assert len(result.of_kind("hit")) == 1\n' in text
    harmless = replace(load_replay(SCENE), scene={"player": {"hp": 5}})
    save_replay(harmless, Path("test_it.replay"))
    with pytest.raises(AssertionError):
        run_tests_in("test_it.py")


def test_odd_paths_and_names_stay_text():
    odd = '""" + 1/0 #\\'
    save_replay(replace(load_replay(BOT), player=odd), Path("run.replay"))
    path = "it's {x} $é/test a-b.py"
    with pytest.raises(SystemExit, match="0"):
        main(["watch", "run.replay", "--as-test", path, "--seconds", "1"])
    run_tests_in(path)


@pytest.mark.parametrize("taken", ["test_it.py", "test_it.replay"])
def test_only_force_overwrites_either_file(taken, capsys):
    Path(taken).write_bytes(b"mine")
    assert suave(f"watch {SCENE} --as-test test_it.py") == 2
    assert f"{taken} exists; add --force" in capsys.readouterr().err
    assert [each.read_bytes() for each in Path().iterdir()] == [b"mine"]
    assert suave(f"watch {SCENE} --as-test test_it.py --force") == 0
    run_tests_in("test_it.py")


def test_a_replay_may_already_have_the_tests_name():
    shutil.copy(SCENE, "test_it.replay")
    assert suave("watch test_it.replay --as-test test_it.py") == 0
    run_tests_in("test_it.py")


def test_a_test_of_the_last_tick():
    assert suave(f"watch {SCENE} --as-test test_it.py --start 0.999") == 0
    run_tests_in("test_it.py")
