"""What every test stands on: checked array bounds, no screen or speakers, and a home of its own."""

import gc
import os
import runpy
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from clusters import Cluster
from hypothesis import HealthCheck, settings

# Numba and SDL read these when they are first imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SUAVE_CACHE_MB"] = "0"  # or a study that is run twice would play only once

# Idle threads of torch and of NumPy would spin, on cores that the other workers need.
os.environ["OMP_WAIT_POLICY"], os.environ["OPENBLAS_THREAD_TIMEOUT"] = "PASSIVE", "4"

STARTUP = Path(__file__).with_name("startup")
runpy.run_path(STARTUP / "sitecustomize.py")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.getenv("PYTHONPATH"), str(STARTUP)]))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Before a whole run, compile each game in a process of its own, and not in every worker."""
    config = session.config
    if config.args_source is config.ArgsSource.TESTPATHS and not hasattr(config, "workerinput"):
        from compiling import compile_games

        compile_games()


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not look at it."""
    gc.freeze()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def suave_home(homes, monkeypatch):
    """Keep settings, saves and replays away from those of whoever runs the tests."""
    home = Path(tempfile.mkdtemp(dir=homes))  # pytest's own lists all the earlier ones each time
    monkeypatch.setenv("SUAVE_HOME", str(home))
    return home


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)
