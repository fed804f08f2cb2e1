"""The app on a game that is over in a moment. Its folder gives the `driver` and `quick_config`."""

from functools import partial

import pytest
from driving import opener, runs_in

from suave_env import load_config


@pytest.fixture
def start(monkeypatch, driver, quick_config):
    """`changes` are laid on the quick config, whenever it is read."""
    with opener(monkeypatch, driver) as open_game:

        def start(changes=None, level=None, **options):
            read_config = partial(load_config, quick_config.game, quick_config, changes)
            return open_game(read_config, level, **options)

        yield start


@pytest.fixture
def saved_runs(suave_home):
    return partial(runs_in, suave_home)


@pytest.fixture
def saves_folder(suave_home, quick_config):
    return suave_home / quick_config.game / "saves"
