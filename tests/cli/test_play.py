"""`suave play` and `play.py`, and what they say on a machine that cannot run them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from suave_env.app import launch
from suave_env.cli.main import main

PLAY = Path(__file__).parents[2] / "play.py"
SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "bot.replay"
SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")

needs_a_display_server = pytest.mark.skipif(
    sys.platform != "linux", reason="other platforms always have a screen"
)


def without_a_screen(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if name not in SCREENS}
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )


@pytest.fixture
def play(capsys, tmp_path, monkeypatch):
    """Gives the exit status, the errors, and the app that would have run."""
    apps = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    monkeypatch.setattr(launch, "run", apps.append)

    def run(arguments):
        with pytest.raises(SystemExit) as ended:
            main(["play", *arguments.split()])
        return ended.value.code, capsys.readouterr().err, apps[-1] if apps else None

    yield run
    for app in apps:
        app.close()


def test_a_plain_start_has_locks_and_reaches_the_menu_before_any_compile(play):
    status, _, app = play("")
    assert status == 0
    assert not app.campaign.is_open(2)
    assert not app.warmup.busy
    assert not app.warmup.done


def test_config_and_level_go_straight_into_the_designers_level(play):
    Path("mine.toml").write_text("player.hp = 7", encoding="utf-8")
    _, _, app = play("--config mine.toml --level 4 --set levels.4.count=2")
    while not hasattr(app.screens[-1], "run"):
        app.frame(1 / 60)
    world_view = app.screens[-1].run.world_view
    scene = world_view.describe()
    assert (world_view.stage.level, scene["player"]["hp"], len(scene["enemies"])) == (4, 7, 2)
    assert app.campaign.is_open(5)


def test_with_nowhere_to_save_the_player_is_told_once(play, monkeypatch, capsys):
    Path("file").touch()
    monkeypatch.setenv("SUAVE_HOME", "file/home")
    status, err, app = play("--level 1")
    assert (status, err.count("\n")) == (0, 1)
    assert "Nothing will be saved" in err
    while not hasattr(app.screens[-1], "run"):
        app.frame(1 / 60)
    app.settings.change(flashes=False)
    app.screens[-1].run.step([0] * 6)
    app.screens[-1].wrap_up()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--level 9", "level"),
        ("--game chess", "chess"),
        ("--config gone.toml", "gone.toml"),
        ("--set player.hpp=3", "player.hp"),
    ],
)
def test_bad_input_gives_status_2_and_one_message(play, arguments, cause):
    status, err, app = play(arguments)
    assert (status, err.count("\n"), app) == (2, 1, None)
    assert cause in err


@pytest.mark.slow
@needs_a_display_server
@pytest.mark.parametrize("command", [[PLAY], ["-m", "suave_env", "watch", SAMPLE]])
def test_with_no_display_it_says_so_and_points_to_video(command):
    done = without_a_screen(*command)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "--video" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_video_needs_no_display(tmp_path):
    options = ["--video", tmp_path / "run.gif", "--seconds", "0.1"]
    done = without_a_screen("-m", "suave_env", "watch", SAMPLE, *options)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "run.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["", "raise ImportError('half overwritten')"])
def test_pygame_in_the_place_of_pygame_ce_is_named_with_the_cure(tmp_path, source):
    (tmp_path / "pygame.py").write_text(source)
    done = without_a_screen(PLAY, PYTHONPATH=str(tmp_path))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "pip uninstall -y pygame pygame-ce" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--seed 3", "--seed goes with --endless"),
        ("--daily --seed 3", "the daily run's seed is the date"),
        ("--endless --level 2", "makes its own levels"),
    ],
)
def test_flags_that_do_not_go_with_endless_are_refused(play, arguments, says):
    status, errors, _ = play(arguments)
    assert (status, says in errors) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "plays"),
    [
        ("--game oblivion", "oblivion-v1"),
        ("--game oblivion --endless --seed 4", "oblivion-v1"),
        ("--game Oblivion-v0", "oblivion"),
        ("--game oblivion --level 2", "oblivion"),
        ("--game Oblivion-v1 --level 2", "oblivion-v1"),
    ],
)
def test_the_menu_plays_the_newest_rules_and_a_designer_those_named(play, arguments, plays):
    assert play(arguments)[2].campaign.config.game == plays


def test_an_installed_pack_that_is_damaged_is_refused(play, suave_home):
    (folder := suave_home / "suave" / "packs").mkdir(parents=True)
    (folder / "a.toml").write_text('pack = { title = "A", levels = [77] }', encoding="utf-8")
    status, errors, app = play("--pack a")
    assert (status, app, "77" in errors) == (2, None, True)
