"""Check a wheel's contents, then use the games, a new one and the editor, outside the checkout.

Run it with the Python that has the wheel installed: `python -I .ci/check_wheel.py FILE.whl`.
"""

import importlib.util
import os
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import suave_env
from suave_env.envs.packs import shipped_packs
from suave_env.registry import GAMES, newest

ROOT = Path(__file__).resolve().parents[1]
MOST_BYTES = 10_000_000
PATIENCE_SECONDS = 1200  # all of CI's time, since it gets only what the tests leave of the cores
CHECK_OWN_GAME = """
from pathlib import Path
from suave_env.testing import check_game
check_game("demo.py")
Path("demo.py").write_bytes(Path("demo.py").read_bytes().replace(b"1_000_000", b"1"))
"""
"""It also shortens the game's training, which the study and the editor then wait for."""


def check_contents(wheel: Path) -> None:
    command = ["git", "ls-files", "suave_env", "pytest_suave.py"]
    listed = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    tracked = set(listed.splitlines())
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert not tracked - packed, f"the wheel lacks {sorted(tracked - packed)}"
    assert not packed - tracked, f"git does not track {sorted(packed - tracked)}"
    size = wheel.stat().st_size
    print(f"{wheel.name}: {len(packed)} files, {size / 1e6:.1f} MB")
    assert size < MOST_BYTES, "the wheel is too large"


def check_install() -> None:
    assert Path(suave_env.__file__).is_relative_to(sys.prefix), "this is not the wheel's copy"
    assert importlib.util.find_spec("torch") is None, "the base install has brought torch"


def succeed(commands: list[list[str]]) -> bool:
    """Run them in turn in an empty folder, and print the output of each in one piece."""
    with tempfile.TemporaryDirectory() as folder:
        return all(succeeds(command, folder) for command in commands)


def succeeds(command: list[str], folder: str) -> bool:
    variables = os.environ | {
        "SUAVE_HOME": folder,
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "NUMBA_BOUNDSCHECK": "1",  # as in the tests, whose compiled rules are then reused
        "PYTHONPATH": "",
    }
    done = subprocess.run(
        command,
        cwd=folder,
        env=variables,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )
    errors = f"{done.stderr}Exit status {done.returncode}\n" if done.returncode else ""
    print(f"$ {' '.join(command)}\n{done.stdout}{errors}", flush=True)
    return done.returncode == 0


def suave(line: str) -> list[str]:
    return [str(Path(sys.executable).with_name("suave")), *line.split()]


def script(name: str, *arguments: str) -> list[str]:
    return [sys.executable, str(ROOT / ".ci" / name), *arguments]


def jobs() -> list[list[list[str]]]:
    """The studies come last, since each can use both cores."""
    own_game = [
        suave("new demo"),
        [sys.executable, "-c", CHECK_OWN_GAME],
        suave("balance --game demo.py --level 1 --skill casual --episodes 2 --out out"),
        script("play_briefly.py", "demo.py"),
        script("edit_briefly.py", "demo.py"),
    ]
    ids = dict.fromkeys([*GAMES, *map(newest, GAMES)])
    alone = [
        script("play_briefly.py", *GAMES),
        script("edit_briefly.py", "tenebris"),
        suave("train --algo=native --steps=1 --episodes=1 --out=run"),
        script("check_campaigns.py"),
        *(suave(f"balance --check --pack {file.stem}") for file in shipped_packs("*")),
        *(suave(f"balance --check --game {each}") for each in ids),
    ]
    return [own_game, *([command] for command in alone)]


if __name__ == "__main__":
    check_contents(Path(sys.argv[1]))
    check_install()
    with ThreadPoolExecutor(2) as pool:
        sys.exit(not all(list(pool.map(succeed, jobs()))))
