"""Check a wheel's contents, then use every game and a new one from it, outside the checkout.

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
OWN_GAME = """
from suave_env.cli.new import new
from suave_env.testing import check_game
new("demo")
check_game("demo.py")
"""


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


def succeeds(command: list[str]) -> bool:
    """Run it in an empty folder, and print its output in one piece."""
    with tempfile.TemporaryDirectory() as folder:
        variables = os.environ | {
            "SUAVE_HOME": folder,
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "NUMBA_BOUNDSCHECK": "1",  # as in the tests, whose compiled rules are then reused
            "PYTHONPATH": "",
        }
        done = subprocess.run(
            command, cwd=folder, env=variables, capture_output=True, encoding="utf-8", timeout=600
        )
    errors = f"{done.stderr}Exit status {done.returncode}\n" if done.returncode else ""
    print(f"$ {' '.join(command)}\n{done.stdout}{errors}", flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    check_contents(Path(sys.argv[1]))
    check_install()
    suave = str(Path(sys.executable).with_name("suave"))
    commands = [[sys.executable, str(ROOT / ".ci" / "play_briefly.py"), *GAMES]]
    ids = dict.fromkeys([*GAMES, *map(newest, GAMES)])
    packs = [file.stem for file in shipped_packs("*")]
    commands += [[suave, "balance", "--check", "--game", each] for each in ids]
    commands += [[suave, "balance", "--check", "--pack", pack] for pack in packs]
    commands += [[sys.executable, str(ROOT / ".ci" / "check_campaigns.py")]]
    commands += [[sys.executable, "-c", OWN_GAME]]
    commands += [[suave, "train", "--algo=native", "--steps=1", "--episodes=1", "--out=run"]]
    with ThreadPoolExecutor(2) as pool:
        sys.exit(not all(list(pool.map(succeeds, commands))))
