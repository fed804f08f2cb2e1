"""Any game's app, opened on whatever the data folder holds."""

from functools import partial

import pytest
from driving import Driver, opener

from suave_env import load_config


@pytest.fixture
def start(monkeypatch):
    with opener(monkeypatch, Driver) as open_game:
        yield lambda game: open_game(partial(load_config, game))
