"""`suave watch`"""

import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from suave_env import load_replay
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App
from suave_env.cli.main import main
from suave_env.registry import load_game

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "bot.replay"


@pytest.fixture
def watch(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, tmp_path)

    def run(arguments=""):
        with pytest.raises(SystemExit) as ended:
            main(["watch", *arguments.split()])
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def watched(monkeypatch):
    """Each playback that a window showed. Esc is pressed when it ends."""
    playbacks, frame = [], App.frame

    def hurried(app, _):
        frame(app, 0.2)
        screen = app.screens[-1] if app.screens else None
        if not isinstance(screen, ViewerScreen):
            return
        assert not screen.paused
        if screen.playback.finished and not app.compiling:  # or closing ends the process
            playbacks.append(screen.playback)
            pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_ESCAPE))

    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    monkeypatch.setattr(App, "frame", hurried)
    return playbacks


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "player"),
    [("bot.replay", "scripted"), ("--agent idle --set levels.1.time_limit=1", "idle")],
)
def test_it_shows_a_replay_or_an_agent_in_a_window(watch, watched, arguments, player):
    status, out, err = watch(arguments)
    assert (status, err) == (0, "")
    assert out.startswith(f"Level 1, {player}: ")
    assert [(each.replay.player, each.parted_at) for each in watched] == [(player, None)]


def test_the_window_opens_at_the_start_that_is_given(watch, monkeypatch):
    def first_tick(app):
        while not app.warmup.done or not isinstance(app.screens[-1], ViewerScreen):
            app.frame(0)
        print(app.screens[-1].playback.tick)
        app.close()

    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    monkeypatch.setattr(App, "run", first_tick)
    assert watch("bot.replay --start 1.5")[1].endswith("\n90\n")


def test_without_a_file_it_takes_the_latest_run(watch, suave_home):
    (suave_home / "suave" / "replays").mkdir(parents=True)
    shutil.copy(SAMPLE, suave_home / "suave" / "replays")
    assert watch("--save latest.replay")[0] == 0
    assert load_replay("latest.replay").checksums == load_replay(SAMPLE).checksums


@pytest.mark.slow
def test_save_keeps_the_agents_run_with_its_options(watch):
    Path("mine.toml").write_text("player.hp = 7", encoding="utf-8")
    options = "--agent random --level 3 --seed 4 --config mine.toml --set player.speed=200"
    for extra in ("--save a.replay", "--save b.replay", "--skill casual --save c.replay"):
        assert watch(f"{options} {extra}")[0] == 0
    run, again, limited = (load_replay(f"{name}.replay") for name in "abc")
    assert (run.player, run.level, run.seed) == ("random", 3, 4)
    assert (run.config.player.hp, run.config.player.speed) == (7, 200)
    assert run.checksums == again.checksums != limited.checksums


@pytest.mark.slow
def test_a_gif_lasts_as_long_as_asked_and_moves(watch):
    assert watch("bot.replay --video clips/run.gif --start 1 --seconds 0.4")[0] == 0
    with Image.open("clips/run.gif") as gif:
        frames = [
            (np.array(frame.convert("RGB")), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]
    assert sum(duration for _, duration in frames) == pytest.approx(400, abs=50)
    assert not np.array_equal(frames[0][0], frames[-1][0])
    assert [path.name for path in Path("clips").iterdir()] == ["run.gif"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::ResourceWarning")  # imageio-ffmpeg leaves its pipes open
def test_an_mp4_has_a_frame_for_each_tick(watch):
    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    assert watch("--agent idle --video run.mp4 --seconds 0.25")[0] == 0
    assert ffmpeg.count_frames_and_secs("run.mp4")[0] == 15


def test_an_mp4_without_the_extra_says_what_to_install(watch, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    status, _, err = watch("bot.replay --video run.mp4")
    assert status == 2
    assert "[video]" in err


@pytest.mark.parametrize("option", ["--save old.replay", "--seconds 0.1 --video old.gif"])
def test_only_force_overwrites(watch, option):
    old = Path(option.split()[-1])
    old.write_bytes(b"mine")
    status, _, err = watch(f"bot.replay {option}")
    assert (status, old.read_bytes()) == (2, b"mine")
    assert "--force" in err
    assert watch(f"bot.replay {option} --force")[0] == 0
    assert old.read_bytes() != b"mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "no run is recorded"),
        ("missing.replay", "missing.replay"),
        ("bot.replay --agent idle", "not both"),
        ("bot.replay --level 2", "--agent"),
        ("bot.replay --seconds 1", "--video"),
        ("bot.replay --as-test test_it.txt", "end in .py"),
        ("bot.replay --as-test test_1.5.py", "no other dot"),
        ("bot.replay --as-test test_it.py --start 99", "start"),
        ("bot.replay --as-test test_it.py --save test_it.replay", "same file"),
        ("bot.replay --video run.avi", ".gif or .mp4"),
        ("bot.replay --video run.gif --start 99 --save run.replay", "start"),
        ("bot.replay --video run.gif --start nan", "start"),
        ("bot.replay --video run.gif --seconds 0", "more than 0"),
        ("bot.replay --video run.gif --save run.gif", "same file"),
        ("--agent scriptd", "scripted"),
        ("--agent gone.py:Bot", "gone.py"),
        ("--agent idle --level 9", "level"),
        ("--agent idle --skill 7", "skill"),
        ("--agent idle --game chess", "chess"),
        ("--agent idle --set player.hp=0", "player.hp"),
        ("--agent idle --config gone.toml", "gone.toml"),
    ],
)
def test_bad_input_gives_status_2_and_one_message_and_writes_nothing(watch, arguments, cause):
    status, out, err = watch(arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert [path.name for path in Path().iterdir()] == ["bot.replay"]


def test_the_latest_run_is_of_any_game_unless_one_is_named(watch, suave_home):
    for age, (game, name) in enumerate({"tenebris": "tenebris", "suave": "bot"}.items()):
        (folder := suave_home / game / "replays").mkdir(parents=True)
        os.utime(shutil.copy(SAMPLE.with_stem(name), folder), (1000 - age, 1000 - age))
    watch("--save any.replay")
    watch("--save own.replay --game suave")
    assert [load_replay(f"{name}.replay").game for name in ("any", "own")] == ["tenebris", "suave"]


def test_a_saved_policy_says_which_game_it_plays(watch):
    shutil.copy(load_game("oblivion").policy, "mine.npz")
    brief = "--agent mine.npz --set levels.1.time_limit=1 --save run.replay"
    assert "cannot play Suave-v0" in watch(f"{brief} --game suave")[2]
    assert watch(brief)[0] == 0
    assert load_replay("run.replay").game == "oblivion"
