"""Any game's app, opened on whatever the data folder holds, and what fuzzing starts from."""

import os
import random
from functools import partial

import pytest
from driving import Driver, opener
from files.sampled import copy_of_samples

from suave_env import load_config


@pytest.fixture
def start(monkeypatch):
    with opener(monkeypatch, Driver) as open_game:
        yield lambda game: open_game(partial(load_config, game))


@pytest.fixture
def chance(request):
    return random.Random(request.node.name + os.environ.get("FUZZ_SEED", ""))


@pytest.fixture
def samples(tmp_path):
    return copy_of_samples(tmp_path)
