"""The same episodes, wherever they are played and whatever is killed on the way."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import suave_env

POLICY = Path(suave_env.__file__).parent / "games" / "suave" / "policy.npz"
STUDY = "balance --agent mine.npz --agent random --skill novice --skill casual --episodes 40"


def start(stack, *arguments, cwd):
    process = stack.enter_context(
        subprocess.Popen([sys.executable, "-m", *map(str, arguments)], cwd=cwd)
    )
    stack.callback(process.kill)
    return process


def parts(out):
    return list(out.glob(".parts/[!.]*.json"))


def wait_until(condition, process):
    deadline = time.monotonic() + 300
    while not condition():
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a user's policy, and the study as one thread plays it."""
    folder = tmp_path_factory.mktemp("executors")
    shutil.copy(POLICY, folder / "mine.npz")
    with ExitStack() as stack:
        assert (
            start(stack, "suave_env", *STUDY.split(), "--threads=1", "--out=one", cwd=folder).wait()
            == 0
        )
    return folder


def assert_same(home, name):
    assert (home / name / "episodes.csv").read_bytes() == (
        home / "one" / "episodes.csv"
    ).read_bytes()


def test_a_killed_study_goes_on_from_its_parts_on_two_threads(home):
    command = ["suave_env", *STUDY.split(), "--threads=2", "--out=killed"]
    with ExitStack() as stack:
        study = start(stack, *command, cwd=home)
        wait_until(lambda: len(parts(home / "killed")) >= 3, study)
    damaged, kept, *_ = parts(home / "killed")
    damaged.write_text("{")
    written_at = kept.stat().st_mtime_ns
    with ExitStack() as stack:
        study = start(stack, *command, cwd=home)
        wait_until((home / "killed" / ".draft" / "episodes.csv").exists, study)  # all is played
        assert kept.stat().st_mtime_ns == written_at
        assert study.wait() == 0
    assert_same(home, "killed")


def test_a_cluster_gives_the_same_episodes_though_a_worker_is_killed(home, tmp_path):
    from distributed import Client

    local, contact = (
        ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"],
        tmp_path / "scheduler.json",
    )
    with ExitStack() as stack:
        scheduler = start(
            stack,
            "dask",
            "scheduler",
            *local,
            "--port=0",
            f"--scheduler-file={contact}",
            cwd=tmp_path,
        )
        wait_until(contact.exists, scheduler)
        worker = [
            "dask",
            "worker",
            *local,
            f"--scheduler-file={contact}",
            "--nthreads=1",
            "--no-nanny",
        ]
        workers = [start(stack, *worker, cwd=tmp_path) for _ in range(2)]
        with Client(scheduler_file=str(contact), set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        study = start(
            stack, "suave_env", *STUDY.split(), f"--cluster={address}", "--out=cluster", cwd=home
        )
        wait_until((home / "cluster").exists, study)
        (home / "mine.npz").rename(home / "away.npz")  # workers share no disk
        stack.callback((home / "away.npz").rename, home / "mine.npz")
        wait_until(lambda: len(parts(home / "cluster")) >= 3, study)
        workers[0].kill()
        assert study.wait(timeout=300) == 0
    assert_same(home, "cluster")


def test_an_unreachable_cluster_gets_one_message(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        command = [sys.executable, "-m", "suave_env", "balance", f"--cluster={address}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert done.stderr.startswith(f"suave: no Dask scheduler answers at {address}")
    assert done.stderr.count("\n") == 1
