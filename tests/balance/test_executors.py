"""The same episodes, wherever they are played and whatever is killed on the way."""

import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from clusters import NO_PACKAGE, start, wait_until

import suave_env

pytestmark = pytest.mark.slow

POLICY = Path(suave_env.__file__).parent / "games" / "suave" / "policy.npz"
STUDY = "balance --agent mine.npz --agent random --skill novice --skill casual --episodes 40"
# Permissions would not stop a test that runs as root.
MAY_NOT_READ = """
import io, os

def refusing(call):
    def refuse(path, *arguments, **options):
        if str(path).startswith({folder!r}):
            raise PermissionError(13, "Permission denied", str(path))
        return call(path, *arguments, **options)
    return refuse

os.stat, io.open = refusing(os.stat), refusing(io.open)
"""


def parts(out):
    return list(out.glob(".parts/[!.]*.json"))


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


def only_message(study):
    printed = study.communicate(timeout=300)[1]
    [message] = [
        line for line in printed.splitlines() if "% Playing" not in line and "waiting" not in line
    ]
    assert study.returncode == 2
    return message


def test_a_cluster_gives_the_same_episodes_though_a_worker_is_killed(home, cluster):
    workers = [cluster.add_worker(MAY_NOT_READ.format(folder=str(home))) for _ in range(2)]
    study = cluster.study("cluster", home, STUDY)
    wait_until(lambda: len(parts(home / "cluster")) >= 3, study)
    workers[0].kill()
    assert "Traceback" not in study.communicate(timeout=300)[1]
    assert study.returncode == 0
    assert_same(home, "cluster")


@pytest.mark.parametrize(
    ("prelude", "cause"),
    [
        (NO_PACKAGE, "lacks the module suave_env"),
        ("import suave_env.balance.provenance as p; p._SHARED_CODE[0] = ''", "has other code"),
    ],
)
def test_a_worker_without_the_studys_code_gets_one_message(prelude, cause, home, cluster, tmp_path):
    cluster.add_worker(prelude)
    assert cause in only_message(cluster.study(tmp_path / "study", home, STUDY))


def test_a_bots_modules_travel_with_it_or_must_be_the_same(cluster, tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    shutil.copy(Path(__file__).parents[2] / "agents" / "my_bot.py", own / "spiral.py")
    (own / "bot.py").write_text("from spiral import Bot")
    cluster.add_worker(MAY_NOT_READ.format(folder=str(own)))
    brief = "balance --level 1 --episodes 2 --agent"
    study = cluster.study("sent", own, f"{brief} bot.py:Bot")
    assert study.wait(timeout=300) == 0, study.stderr.read()
    for folder in (own, tmp_path):
        (folder / "mine.py").write_text(f"{(own / 'spiral.py').read_text()}# in {folder.name}")
    assert "mine.py, which differs" in only_message(
        cluster.study("named", own, f"{brief} mine:Bot")
    )


def test_a_scheduler_that_dies_gets_one_message_and_loses_no_part(home, cluster, tmp_path):
    cluster.add_worker()
    study = cluster.study(tmp_path / "study", home, f"{STUDY} --episodes 2000")
    wait_until(lambda: parts(tmp_path / "study"), study)
    cluster.scheduler.kill()
    assert f"scheduler at {cluster.address} stopped answering" in only_message(study)
    assert parts(tmp_path / "study")


def test_an_unreachable_cluster_gets_one_message(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        command = [sys.executable, "-m", "suave_env", "balance", f"--cluster={address}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert done.stderr.startswith(f"suave: no Dask scheduler answers at {address}")
    assert done.stderr.count("\n") == 1
