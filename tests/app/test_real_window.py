"""`python play.py` in a real window, under Xvfb, driven by xdotool and judged by its replays."""

import json
import math
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil
import pytest
from driving import on_screen

from suave_env import load_pack, load_replay
from suave_env.envs.packs import install, shipped_packs
from suave_env.envs.replays.replay import Playback

PLAY = Path(__file__).parents[2] / "play.py"
PATIENCE = 180  # seconds, for a first compile on a busy machine
ATTACK, DASH = 4, 5
WITH_USUAL_SIGNALS = ("env", "--default-signal")  # whatever the tests' own process ignores

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("Xvfb") and shutil.which("xdotool")) and (not os.environ.get("CI")),
        reason="needs Xvfb and xdotool",
    ),
]


class Desktop:
    def __init__(self, game, environment, home):
        self.game, self._environment, self._home = game, environment, home
        self._seen = set()
        self.window = self.until(self._find_window)
        self.place(1280, 720)
        self.do(f"windowfocus --sync {self.window}")

    def run(self, *command, check=True):
        return subprocess.run(
            command,
            env=self._environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=check,
        ).stdout

    def do(self, commands):
        self.run("xdotool", *commands.split())

    def place(self, width, height):
        self.do(f"windowmove {self.window} 0 0 windowsize {self.window} {width} {height}")
        geometry = ("xdotool", "getwindowgeometry", self.window)
        self.until(lambda: f"{width}x{height}" in self.run(*geometry))

    def until(self, find, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not (found := find()):
            assert self.game.poll() is None, "the game has exited"
            assert time.monotonic() < deadline, "the game did not respond"
            time.sleep(0.05)
        return found

    def new_runs(self):
        paths = sorted(set(self._home.rglob("[!.]*.replay")) - self._seen)
        self._seen.update(paths)
        return [load_replay(path) for path in paths]

    def start_playing(self):
        """R saves a run, so a replay shows that Space has started one."""
        self.do("key space")
        return self.until(lambda: self.do("keydown r sleep 1 keyup r") or self.new_runs())[0]

    def record(self, commands, columns):
        """A run in which `commands` pressed something, and its first tick and action that did.

        A slow game can meet the press and the R in one frame, and then it takes another try.
        """

        def attempt():
            self.do(f"{commands} sleep 0.2 keydown r")
            runs = self.until(self.new_runs)
            self.do("keyup r")
            for run in runs:
                actions = actions_of(run)
                pressed = actions[:, columns] != (0 if columns == [0, 1] else -1)
                if len(ticks := np.flatnonzero(pressed.any(axis=1))):
                    return run, ticks[0], actions[ticks[0]]
            return None

        return self.until(attempt)

    def _find_window(self):
        search = ("xdotool", "search", "--onlyvisible", "--class", "play.py")
        return self.run(*search, check=False).partition("\n")[0]


def actions_of(run):
    return run.transitions(action_type="continuous", frame_skip=1).actions


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def open_desktop(home, *options, launcher=(), **streams):
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-noreset"]
    with running([*server, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        number = xvfb.stdout.readline().strip()
        assert number, "Xvfb did not start"
        own = {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "SUAVE_HOME": str(home)}
        command = [*launcher, sys.executable, PLAY, *options]
        with running(command, env=os.environ | own, **streams) as game:
            yield Desktop(game, os.environ | own, home)


@pytest.fixture(scope="module")
def playing(tmp_path_factory):
    with open_desktop(tmp_path_factory.mktemp("desktop")) as desktop:
        desktop.start_playing()
        yield desktop


@pytest.mark.parametrize(("layout", "keys"), [("us", "wasd"), ("fr", "zqsd")])
def test_the_keys_in_the_place_of_wasd_move(playing, layout, keys):
    playing.run("setxkbmap", layout)
    moves = [playing.record(f"keydown {key} sleep 0.1 keyup {key}", [0, 1])[2] for key in keys]
    assert [move[:2].tolist() for move in moves] == [[0, -1], [-1, 0], [0, 1], [1, 0]]


def test_the_letters_for_prompts_come_from_the_real_layout(playing):
    script = (
        "from suave_env.app.input.bindings import layout_letters, pygame; pygame.display.init();"
        "letters = layout_letters(); print(*(letters[f'key:{place}'] for place in 'wasd'))"
    )
    playing.run("setxkbmap", "fr")
    assert playing.run(sys.executable, "-c", script).split() == ["Z", "Q", "S", "D"]


@pytest.mark.parametrize("size", [(1280, 720), (700, 900), (1300, 400)])
def test_left_click_swings_toward_the_cursor(playing, size):
    playing.place(*size)
    cursor, scale = (500, 250), min(size[0] / 1280, size[1] / 720)
    x, y = size[0] / 2 + (cursor[0] - 640) * scale, size[1] / 2 + (cursor[1] - 360) * scale
    walk = "keydown d sleep 0.3 keyup d"  # off the centre, where a wrong scale would not show
    run, tick, action = playing.record(f"{walk} mousemove {x:.0f} {y:.0f} click 1", [ATTACK])
    playback = Playback(run)
    playback.seek(tick)
    x, y = on_screen(playback.world_view.describe()["player"])
    wanted = math.atan2(cursor[1] - y, cursor[0] - x)
    assert math.atan2(action[3], action[2]) == pytest.approx(wanted, abs=math.radians(1.5))
    assert (run.stats["swings"], run.stats["dashes"]) == (1, 0)


def test_right_click_dashes(playing):
    run, _, _ = playing.record("mousemove 300 200 click 3", [DASH])
    assert (run.stats["swings"], run.stats["dashes"]) == (0, 1)


def test_space_starts_escape_pauses_and_escape_in_the_menu_exits(tmp_path):
    with open_desktop(tmp_path) as desktop:
        assert desktop.start_playing().level == 1
        desktop.record("click 3", [DASH])
        desktop.do("sleep 0.3 key Escape keydown d sleep 0.5 keyup d")
        desktop.do("key Up key Return")  # the pause menu's last choice is the main menu
        [paused] = desktop.until(desktop.new_runs)
        assert paused.result == "abandoned"
        assert not actions_of(paused)[:, :2].any()
        desktop.do("key Escape")
        assert desktop.game.wait(PATIENCE) == 0


def test_tenebris_begins_a_game_and_takes_every_notch_of_the_wheel(tmp_path):
    next_weapon = 8
    with open_desktop(tmp_path, "--game", "tenebris") as desktop:
        desktop.do("key Return key Return")  # New Game, and the usual difficulty
        desktop.start_playing()
        run, _, _ = desktop.record("click --repeat 3 --delay 1 5 sleep 0.6", [next_weapon])
        assert run.game == "tenebris"
        assert (np.diff(actions_of(run)[:, next_weapon], prepend=-1) > 0).sum() == 3
        assert len(list(tmp_path.glob("tenebris/saves/[!.]*.json"))) == 1


def test_a_level_is_drawn_fitted_and_saved_and_another_player_installs_and_plays_it(tmp_path):
    def click(x, y):
        desktop.do(f"mousemove {x} {y} sleep 0.2 click 1 sleep 0.2")

    def saved():
        desktop.do("key ctrl+s sleep 0.3")
        return next((load_pack(file) for file in maker.glob("tenebris/packs/*.toml")), None)

    def is_fitted():
        for y in (647, 683):  # Apply lies below the changes, once they are offered
            click(1150, y)
        return saved().levels[4].overrides

    maker, player = tmp_path / "maker", tmp_path / "player"
    with open_desktop(maker, "--game", "tenebris") as desktop:
        desktop.do("key Up Up Up Return sleep 0.5 key Return")  # Editor, and a blank level
        desktop.until(saved)
        workers = psutil.Process(desktop.game.pid).children()
        desktop.do("mousemove 665 214 mousedown 1 sleep 0.2 mousemove 665 315 sleep 0.2 mouseup 1")
        click(37, 480)  # the peon
        desktop.do("mousemove 800 281 mousedown 1 sleep 0.2 mousemove 800 415 sleep 0.2 mouseup 1")
        desktop.until(lambda: desktop.do("key Tab sleep 1 key Tab sleep 0.3") or desktop.new_runs())
        click(1200, 551)  # a target that it misses
        click(1150, 582)
        desktop.until(is_fitted, 4 * PATIENCE)
        rows = saved().maps["room_1"].rows
        assert "".join(row[10] for row in rows) == "#.####......#"
        assert "".join(row[14] for row in rows) == "#...ppppp...#"
        desktop.game.kill()
        assert len(workers) >= 2
        deadline = time.monotonic() + PATIENCE
        while any(map(is_alive, workers)):
            assert time.monotonic() < deadline
            time.sleep(0.05)

    with patch.dict(os.environ, SUAVE_HOME=str(player)):
        install(next(maker.glob("tenebris/packs/*.toml")), "suave")  # as a drop on the window does
    with open_desktop(player, "--game", "tenebris") as desktop:
        count = len(shipped_packs("tenebris"))
        desktop.do(f"key Down Down Return {'Down ' * count}Return sleep 0.5 key Return")
        assert desktop.start_playing().config.maps["room_1"].rows == rows


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_oblivion_takes_a_typed_name_and_saves_a_paused_wave(tmp_path):
    def saves():
        return [json.loads(path.read_bytes()) for path in tmp_path.rglob("saves/[!.]*.json")]

    with open_desktop(tmp_path, "--game", "oblivion") as desktop:
        desktop.do("key Return")
        # Letters that arrive in the frame that opens the field are not yet text.
        desktop.until(lambda: saves() or desktop.do("sleep 0.3 key shift+r f Return sleep 1"))
        desktop.do("key Return Up Return Up Return")  # New Game, Next, Begin
        desktop.start_playing()
        desktop.record("key Left", [0, 1])
        desktop.do("sleep 0.3 key Escape")
        desktop.until(lambda: saves()[0]["game"]["suspended"])
        assert saves()[0]["name"] == "Rf"


def test_alchemist_aims_up_with_the_right_shift_and_does_not_jump(tmp_path):
    shot = 7
    with open_desktop(tmp_path, "--game", "alchemist", "--level", "1") as desktop:
        desktop.start_playing()
        keys = "keydown Shift_R keydown 45 sleep 0.2 keyup Shift_R sleep 0.2 keyup 45"  # 45 is K
        run, _, _ = desktop.record(keys, [shot])
        assert actions_of(run)[:, 1].min() == -1
        assert (run.stats["powers_used"], run.stats["jumps"]) == (1, 0)


def pause_a_run(desktop):
    desktop.start_playing()
    desktop.do("sleep 0.5 key Escape sleep 0.3")
    desktop.new_runs()


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 0), ("SIGQUIT", 0), ("SIGINT", 130)])
def test_a_request_to_end_the_process_keeps_the_run(tmp_path, name, status):
    with open_desktop(tmp_path, launcher=WITH_USUAL_SIGNALS) as desktop:
        pause_a_run(desktop)
        desktop.game.send_signal(signal.Signals[name])
        assert desktop.game.wait(PATIENCE) == status
        assert desktop.new_runs()[-1].result == "abandoned"


def test_closing_the_terminal_keeps_the_run(tmp_path):
    terminal, inside = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
    launcher = (*WITH_USUAL_SIGNALS, "setsid", "--ctty")
    with open_desktop(tmp_path, launcher=launcher, **streams) as desktop:
        os.close(inside)
        pause_a_run(desktop)
        os.close(terminal)
        assert desktop.game.wait(PATIENCE) == 0
        assert desktop.new_runs()[-1].result == "abandoned"


def test_under_nohup_a_hang_up_leaves_the_game_running(tmp_path):
    with open_desktop(tmp_path, launcher=["nohup"], stdout=subprocess.DEVNULL) as desktop:
        desktop.start_playing()
        desktop.game.send_signal(signal.SIGHUP)
        assert desktop.record("click 3", [DASH])[0].stats["dashes"] == 1
