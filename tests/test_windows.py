"""What Windows does differently. Other systems imitate it here, so these tests run everywhere."""

import errno
import os
import pkgutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from files.sampled import SAMPLES, contents, put, suave

from suave_env import load_config
from suave_env.balance.user_file import rewritten
from suave_env.engine.errors import quoted
from suave_env.engine.storage import write_atomically
from suave_env.envs.first_start import in_another_process
from suave_env.envs.packs import install
from suave_env.envs.workers import Worker
from suave_env.registry import load_game

BRIEF = ("--level", 1, "--episodes", 1, "--agent", "idle", "--set", "levels.1.time_limit=0.2")


@contextmanager
def open_elsewhere(path):
    """Windows lets nobody move, replace or delete an open file."""

    def refusing(call):
        def refuse(*paths, **named):
            if path in map(Path, paths):
                raise PermissionError(errno.EACCES, "Access is denied")
            return call(*paths, **named)

        return refuse

    calls = {name: getattr(os, name) for name in ("rename", "replace", "unlink")}
    if sys.platform != "win32":
        calls = {name: refusing(call) for name, call in calls.items()}
    with path.open("rb"), patch.multiple(os, **calls):
        yield


def test_saving_waits_for_a_file_that_is_open_for_a_moment(tmp_path):
    path = put(tmp_path / "save.json", b"earlier")
    with ExitStack() as scanner, patch.object(time, "sleep", lambda _: scanner.close()):
        scanner.enter_context(open_elsewhere(path))
        write_atomically(path, b"later")
    assert contents(tmp_path) == {"save.json": b"later"}


@pytest.mark.parametrize(
    ("command", "files"),
    [
        (("balance", *BRIEF), ("summary.json", "losses/level-1-worst.replay", "episodes.csv")),
        (("train", "--algo", "native", "--steps", 1), ("run.json", "policy.npz", "curves.csv")),
    ],
    ids=["study", "training"],
)
def test_force_replaces_nothing_while_a_table_is_open(command, files, tmp_path, capsys):
    *_, table = (put(tmp_path / name, b"earlier") for name in files)
    with open_elsewhere(table), patch.object(time, "sleep"):
        assert suave(*command, "--out", tmp_path, "--force") == 2
    assert f"{table} could not be saved: it is open in another program" in capsys.readouterr().err
    left = {name: text for name, text in contents(tmp_path).items() if ".parts" not in name}
    assert left == dict.fromkeys(files, b"earlier")


@pytest.mark.parametrize("name", ["Con", "aux", "NUL", "com1", "lpt²"])
def test_no_pack_is_named_after_a_device(name, tmp_path):
    file = put(tmp_path / f"({name}).toml", (SAMPLES / "pack.toml").read_bytes())
    assert install(file, "suave").name == f"{name.lower()}-2.toml"


def test_a_tuned_file_finds_a_map_on_another_drive(tmp_path):
    flat = put(tmp_path / "flat.txt", "......\n......\n.@..X.\n######\n")
    text = 'maps.flat = "flat.txt"  # mine\n[levels.5]\nsegments = ["flat"]\n'
    mine = put(tmp_path / "mine.toml", text)
    with patch.object(os.path, "relpath", side_effect=ValueError("path is on mount 'D:'")):
        tuned = rewritten(mine, load_config("alchemist", mine), tmp_path / "out")
    assert f'"{flat.resolve().as_posix()}"  # mine' in tuned


QUOTED = {
    r"C:\levels\mine.toml": r"C:\levels\mine.toml",
    "R&D.toml": '"R&D.toml"',
    "a>b|c^d": '"a>b|c^d"',
    "enemies.grunt.dmg=[1,2]": '"enemies.grunt.dmg=[1,2]"',
    'title="Cat & mouse"': '"title=""Cat & mouse"""',
    "My levels\\": '"My levels\\\\"',
    "": '""',
}


def test_a_printed_command_is_quoted_for_the_command_prompt():
    with patch.object(sys, "platform", "win32"):
        assert quoted(*QUOTED) == " ".join(QUOTED.values())


def test_the_shell_takes_a_printed_command_back():
    command = quoted(sys.executable, "-c", "import sys; print(sys.argv[1:])", *QUOTED)
    assert subprocess.check_output(command, shell=True, text=True).strip() == str(list(QUOTED))


CHILD = """
import os, stat

def is_null():
    return stat.S_ISCHR(os.fstat(0).st_mode)

def leave(game):
    os._exit(7 if is_null() else 8)

def service():
    return lambda request, check: [is_null()]
"""


@pytest.mark.slow
def test_no_child_process_waits_on_a_pipe_at_standard_input(tmp_path, monkeypatch):
    """On Windows, that can hang the loading of a DLL."""
    monkeypatch.syspath_prepend(put(tmp_path / "input_probe.py", CHILD).parent)
    game = load_game("suave")
    assert in_another_process(pkgutil.resolve_name("input_probe:leave"), game).wait() == 7
    with closing(Worker("input_probe:service", game)) as worker:
        worker.ask("anything")
        while not (replies := list(worker.replies())):
            assert not worker.has_died
            time.sleep(0.01)
    assert replies == [(True, True)]
