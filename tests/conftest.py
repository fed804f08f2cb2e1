"""What every test stands on: checked array bounds, no screen or speakers, and a home of its own."""

import os

import pytest
from hypothesis import HealthCheck, settings

# Numba and SDL read these when they are first imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def suave_home(tmp_path_factory, monkeypatch):
    """Keep settings, saves and replays away from those of whoever runs the tests."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SUAVE_HOME", str(home))
    return home
