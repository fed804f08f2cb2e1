"""Test the package on Python for Windows, under Wine on Linux.

    python experiments/windows.py FOLDER [CHECK ...]

It sets up Wine, Python and this checkout's wheel in FOLDER, and runs the checks that you name, or
all of them. FOLDER/results gets each check's log, files and screenshots. Run it from a development
install, which records and plays the Linux side. It needs micromamba, and Debian's wine, wine64,
gcc-mingw-w64-x86-64, xvfb and xdotool.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import IO, Any, TypeVar

import pandas as pd
from PIL import Image, ImageGrab

import suave_env
from suave_env.registry import GAMES

T = TypeVar("T")

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.11"  # 3.12 crashes Wine 8
EXTRAS = "cluster,minari,train,video"
FOR_TESTS = "hypothesis playwright psutil pytest pytest-xdist sb3-contrib torch==2.13.0"
AWKWARD = "Jörg's 游戏 & more"  # the folder in which each check works
PATIENCE = 1800  # seconds, for a first compile on a busy machine

PROCESS_PRNG = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *to, SIZE_T n) { return RtlGenRandom(to, n); }
"""
"""Pydantic calls this function of Windows, which Wine 8 lacks."""

PLAY_BACK = """
import pathlib, suave_env
for path in sorted(pathlib.Path().glob("*.replay")):
    replay = suave_env.load_replay(path)
    print(path, replay.ticks, "ticks,", replay.result)
    assert replay.parts_at() is None
"""


class Bench:
    """One check's folder and log, and the programs that it runs on either system."""

    def __init__(self, folder: Path, results: Path, log: IO[bytes]) -> None:
        self.folder, self.results, self._log = folder, results, log
        self.here = results / AWKWARD
        self.here.mkdir()
        # With the tests' bounds checks everywhere, each game is compiled only once.
        self.linux = os.environ | {"NUMBA_BOUNDSCHECK": "1", "SUAVE_HOME": str(results / "linux")}
        ours = ("PYTHON", "SUAVE_", "NUMBA_", "SDL_", "DISPLAY", "WAYLAND_")
        self.wine = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.wine |= {
            "KMP_AFFINITY": "disabled",  # or torch calls a function that Wine 8 lacks
            "NUMBA_BOUNDSCHECK": "1",
            "SUAVE_HOME": on_drive_z(self.here / "home"),
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b",  # Microsoft's C runtime, which comes with Python
        }

    def on_linux(self, *command: object) -> None:
        words, log = self._noted(*command), self._log
        subprocess.run(words, cwd=self.here, env=self.linux, stdout=log, stderr=log, check=True)

    def on_windows(self, program: str | Path, *arguments: object, cwd: Path | None = None) -> None:
        with self.starting(program, *arguments, cwd=cwd) as process:
            succeeds(process)

    def suave_on_linux(self, *arguments: object) -> None:
        self.on_linux(sys.executable, "-m", "suave_env", *arguments)

    def pytest(self, *arguments: str) -> None:
        """On the installed wheel, since `pytest.exe` leaves the checkout off the path."""
        self.on_windows("pytest", "-n0", "-v", "-ra", "--tb=short", *arguments, cwd=self.source)

    @property
    def source(self) -> Path:
        return self.folder / "source"

    @contextmanager
    def starting(
        self, program: str | Path, *arguments: object, cwd: Path | None = None
    ) -> Iterator["subprocess.Popen[bytes]"]:
        """A program's name is looked for in the virtual environment."""
        file = self.folder / f"venv/Scripts/{program}.exe" if isinstance(program, str) else program
        command, folder = self._noted("wine", file, *arguments), cwd or self.here
        # Under Wine 8, Python fails to start if its output goes straight to a file.
        with subprocess.Popen("cat", stdin=PIPE, stdout=self._log) as cat:
            output: dict[str, Any] = {"stdout": cat.stdin, "stderr": cat.stdin}
            try:
                yield subprocess.Popen(command, cwd=folder, env=self.wine, stdin=DEVNULL, **output)
            finally:  # this ends only what runs in the folder's own Wine prefix
                subprocess.run(["wineserver", "--kill"], env=self.wine, check=False)

    def _noted(self, *command: object) -> list[str]:
        words = list(map(str, command))
        self._log.write(f"\n$ {' '.join(words)}\n".encode())
        return words


class Desktop:
    """The `suave` command in a real window, with a keyboard and a mouse."""

    def __init__(self, bench: Bench, process: "subprocess.Popen[bytes]") -> None:
        self._bench, self._process = bench, process
        window = self.until(lambda: self.do("search --onlyvisible --name .", check=False))
        self.do(f"windowfocus --sync {window.split()[0]}")
        self.until(lambda: self._picture().getbbox())  # it is black until the first frame

    def do(self, commands: str, *, check: bool = True) -> str:
        command = ["xdotool", *commands.split()]
        return subprocess.run(
            command, env=self._bench.wine, stdout=PIPE, text=True, check=check
        ).stdout

    def until(self, find: Callable[[], T | None], doing: str = "sleep 0.5") -> T:
        deadline = time.monotonic() + PATIENCE
        while not (found := find()):
            assert self._process.poll() is None, "the game has exited"
            assert time.monotonic() < deadline, "the game did not respond"
            self.do(doing)
        return found

    def files(self, pattern: str) -> list[Path]:
        return sorted((self._bench.here / "home").rglob(f"[!.]{pattern}"))

    def screenshot(self, name: str) -> None:
        self._picture().save(self._bench.results / f"{name}.png")

    def close(self) -> None:
        self.do("key alt+F4")
        succeeds(self._process)

    def _picture(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self._bench.wine["DISPLAY"])


@contextmanager
def open_desktop(bench: Bench, *arguments: object) -> Iterator[Desktop]:
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen([*server, "-noreset"], stdout=PIPE, text=True) as xvfb:
        try:
            assert xvfb.stdout
            bench.wine["DISPLAY"] = f":{xvfb.stdout.readline().strip()}"
            with bench.starting("suave", *arguments) as process:
                yield Desktop(bench, process)
        finally:
            xvfb.terminate()


def on_drive_z(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def succeeds(process: "subprocess.Popen[bytes]") -> None:
    assert process.wait() == 0, f"the exit status is {process.returncode}"


def install(bench: Bench) -> str:
    """Wine and Python are set up once. The wheel and the tests are taken anew each time."""
    folder = bench.folder
    if not (folder / "venv/Scripts/pip.exe").exists():
        create = ("micromamba", "create", "--yes", "--platform=win-64", "--channel=conda-forge")
        places = f"--root-prefix={folder / 'mamba'}", f"--prefix={folder / 'python'}"
        bench.on_linux(*create, *places, f"python={PYTHON}")
        shutil.rmtree(folder / "python/lib")  # laid out for Linux, and Wine would take it for Lib
        bench.on_windows(Path("winecfg"), "-v", "win10")
        (code := bench.here / "prng.c").write_text(PROCESS_PRNG, encoding="utf-8")
        library = folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        bench.on_linux("x86_64-w64-mingw32-gcc", "-shared", "-o", library, code)
        bench.on_windows(folder / "python/python.exe", "-m", "venv", on_drive_z(folder / "venv"))

    shutil.rmtree(bench.source, ignore_errors=True)
    shutil.copytree(ROOT, bench.source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    bench.on_linux(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", bench.results, ROOT)
    [wheel] = bench.results.glob("*.whl")
    bench.on_windows("pip", "uninstall", "--yes", "suave-env")
    wanted = f"{on_drive_z(wheel)}[{EXTRAS}]", *FOR_TESTS.split()
    bench.on_windows("pip", "install", "--no-compile", *wanted)
    bench.on_windows("pip", "list")
    return f"{wheel.name} is installed"


def game(bench: Bench) -> str:
    """Start from the menu, walk, swing and dash, and play that run back on Linux."""
    with open_desktop(bench, "play", "--game", "suave") as desktop:
        desktop.screenshot("menu")
        desktop.do("key space")
        desktop.until(lambda: desktop.files("*.replay"), "keydown r sleep 1 keyup r")
        desktop.do("keydown d sleep 1 keyup d mousemove 400 200 click 3 sleep 1 click 1 sleep 0.1")
        desktop.screenshot("playing")
        desktop.close()
    run = suave_env.load_replay(desktop.files("*.replay")[-1])
    assert (run.stats["swings"], run.stats["dashes"]) == (1, 1), run.stats
    assert run.transitions("continuous", 1).actions[:, 0].max() == 1
    assert run.parts_at() is None
    return f"a run of {run.ticks} ticks was saved on closing, and plays back on Linux"


def editor(bench: Bench) -> str:
    """Draw a Tenebris room, play it, have the workers fit it to a target, and save it."""

    def click(x: int, y: int) -> str:
        return f"mousemove {x} {y} sleep 0.3 click 1 sleep 0.3"

    def drag(x: int, top: int, bottom: int) -> str:
        return (
            f"mousemove {x} {top} mousedown 1 sleep 0.5 mousemove {x} {bottom} sleep 0.5 mouseup 1"
        )

    def saved() -> Any:
        return suave_env.load_pack(desktop.files("*.toml")[0])

    with open_desktop(bench, "edit", "--game", "tenebris") as desktop:
        desktop.do("key Return")  # a blank level
        desktop.until(lambda: desktop.files("*.toml"), "key ctrl+s sleep 1")
        desktop.do(f"{drag(665, 214, 315)} {click(37, 480)} {drag(800, 281, 415)}")  # wall, peons
        desktop.until(lambda: desktop.files("*.replay"), "key Tab sleep 3 key Tab sleep 1")
        desktop.do(f"{click(1200, 551)} {click(1150, 582)}")  # a target, and "Fit to target"
        apply = f"sleep 5 {click(1150, 647)} {click(1150, 683)} key ctrl+s sleep 1"
        desktop.until(lambda: saved().levels[4].overrides, apply)
        desktop.do("sleep 20")
        desktop.screenshot("editor")
        desktop.close()
    rows = saved().maps["room_1"].rows
    assert "".join(row[14] for row in rows) == "#...ppppp...#", rows
    return "a room was drawn, played, tuned by the workers and saved"


def replays(bench: Bench) -> str:
    """Play back a run of each game that is recorded on Linux now."""
    for name in GAMES:
        bench.suave_on_linux("watch", "--game", name, "--agent=learned", f"--save={name}.replay")
    bench.on_windows("python", "-c", PLAY_BACK)
    ticks = sum(suave_env.load_replay(path).ticks for path in bench.here.glob("*.replay"))
    return f"{len(GAMES)} replays of {ticks:,} ticks in all match their checksums"


def study(bench: Bench) -> str:
    """Run one study on both systems. Then kill one, and resume it."""
    command = "balance", "--level=4", "--episodes=100", "--threads=2"
    bench.on_windows("suave", *command, "--out=windows")
    bench.suave_on_linux(*command, "--out=linux")
    ours, theirs = (bench.here / name / "episodes.csv" for name in ("windows", "linux"))
    assert ours.read_bytes() == theirs.read_bytes(), "the episodes differ"
    assert "</html>" in ours.with_name("report.html").read_text(encoding="utf-8")
    bench.pytest("tests/balance/test_executors.py", "-k", "killed_study")  # Dask hangs this Wine
    return f"{len(pd.read_csv(ours))} episodes are the same as on Linux, byte for byte"


def train(bench: Bench) -> str:
    """Train with the native learner, and load its policy on Linux."""
    bench.on_windows("suave", "train", "--algo=native", "--level=1", "--out=run")
    bench.suave_on_linux("watch", "--agent=run/policy.npz", "--save=trained.replay")
    rates = pd.read_csv(bench.here / "run/curves.csv")["win_rate"].dropna()
    assert rates.iloc[-1] >= 0.9, rates
    return f"the policy wins {rates.iloc[-1]:.0%} of Suave's level 1"


def digests(bench: Bench) -> str:
    """Compare each -v0 id's observations, rewards and endings with those of its release."""
    bench.pytest("tests/test_released_episodes.py")
    records = (bench.source / "tests/released").glob("*-v0.json")
    return f"{sum(len(json.loads(path.read_bytes())) for path in records)} digests match"


def tests(bench: Bench) -> str:
    """Run the quick tests."""
    bench.pytest("tests", "-m", "not slow")
    return (bench.results / "log.txt").read_text("utf-8", "replace").splitlines()[-1].strip("= ")


# The windows come first, so that they meet rules that are not compiled yet.
CHECKS = {
    check.__name__: check
    for check in (install, game, editor, study, train, replays, tests, digests)
}


def passes(name: str, folder: Path) -> bool:
    results = folder / "results" / name
    shutil.rmtree(results, ignore_errors=True)
    results.mkdir(parents=True)
    with (results / "log.txt").open("ab", buffering=0) as log:
        try:
            print(f"{name}: {CHECKS[name](Bench(folder, results, log))}", flush=True)
        except Exception:  # the other checks are still worth running
            log.write(traceback.format_exc().encode())
            print(f"{name}: FAILED, see {log.name}", flush=True)
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="a new folder outside the checkout")
    parser.add_argument("checks", nargs="*", metavar="check", help=", ".join(CHECKS))
    options = parser.parse_args()
    folder, names = options.folder.resolve(), options.checks or list(CHECKS)
    if unknown := set(names) - set(CHECKS):
        parser.error(f"there is no check {unknown.pop()}")
    if folder.is_relative_to(ROOT):
        parser.error("the folder must be outside the checkout")
    if any(folder.glob("*")) and not (folder / "results/install").exists():
        parser.error(f"{folder} holds other files")
    is_ready = "install" not in names and (folder / "venv/Scripts/suave.exe").exists()
    is_installed = is_ready or passes("install", folder)
    outcomes = [is_installed and passes(name, folder) for name in names if name != "install"]
    sys.exit(0 if is_installed and all(outcomes) else 1)


if __name__ == "__main__":
    main()
