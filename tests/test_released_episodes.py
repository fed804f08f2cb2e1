"""A released id keeps its episodes bit for bit. `released/` holds what each gave at its release."""

import json

import pytest
from digests import RECORD, digests

FIRST = ["Suave-v0", "Tenebris-v0", "Oblivion-v0", "Alchemist-v0"]
SECOND = ["Tenebris-v1", "Oblivion-v1", "Alchemist-v1"]


@pytest.mark.parametrize("env_id", [*FIRST, *SECOND])
@pytest.mark.slow
def test_observations_rewards_and_endings_are_as_released(env_id):
    released = json.loads((RECORD / f"{env_id}.json").read_text(encoding="utf-8"))
    assert digests(env_id) == released
