"""A released id keeps its episodes bit for bit. `released/` holds what each gave at its release."""

import json

import pytest
from digests import RECORD, digests


@pytest.mark.parametrize("env_id", ["Suave-v0", "Tenebris-v0", "Oblivion-v0", "Alchemist-v0"])
@pytest.mark.slow
def test_observations_rewards_and_endings_are_as_released(env_id):
    released = json.loads((RECORD / f"{env_id}.json").read_text(encoding="utf-8"))
    assert digests(env_id) == released
