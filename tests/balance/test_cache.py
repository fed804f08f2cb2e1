"""Finished cells are kept across studies, and never change a result."""

import os
from pathlib import Path

import pytest

from suave_env.balance import balance, compare, executors

BRIEF = {"level": 1, "skill": "casual", "episodes": 30}


@pytest.fixture
def played(monkeypatch):
    """The player's HP in each job that is played, but for those that check the player."""
    monkeypatch.delenv("SUAVE_CACHE_MB")
    hps, run_job = [], executors.run_job

    def noted(job):
        hps.extend([job.config.player.hp] * (job.seeds[0] % 10**7 == 0))
        return run_job(job)

    monkeypatch.setattr(executors, "run_job", noted)
    return hps


def test_a_second_change_does_not_play_the_baseline_again(played, monkeypatch):
    compare(config={"player.hp": 9}, **BRIEF)
    second = compare(config={"player.hp": 8}, **BRIEF)
    assert sorted(played) == [8, 9, 15]
    monkeypatch.setenv("SUAVE_CACHE_MB", "0")
    assert second.equals(compare(config={"player.hp": 8}, **BRIEF))
    assert len(played) == 5


@pytest.mark.parametrize(
    "other", [{"seed": 1}, {"episodes": 31}, {"skill": 0.5}, {"level": 3}, {"agent": "masher"}]
)
@pytest.mark.slow
def test_a_cell_that_differs_in_anything_is_played(other, played):
    for options in (BRIEF, BRIEF | other, BRIEF):
        balance(**options)
    assert len(played) == 2


def test_the_order_of_a_configs_tables_counts(played):
    for names in ("ab", "ba"):
        balance(config={f"enemies.{name}.like": "grunt" for name in names}, **BRIEF)
    assert len(played) == 2


def test_a_policy_is_known_by_its_content(played, tmp_path):
    root, path = Path(__file__).parents[2], tmp_path / "policy.npz"
    wins = []
    for source in ("suave_env/games/suave", "tests/samples/format-1"):
        path.write_bytes((root / source / "policy.npz").read_bytes())
        wins.append(balance(agent=path, **BRIEF).wins.item())
    assert wins[0] > wins[1]


def test_a_users_bot_is_always_played(played):
    bot = f"{Path(__file__).parents[2] / 'agents' / 'my_bot.py'}:Bot"
    for _ in range(2):
        balance(agent=bot, level=1, episodes=1)
    assert len(played) == 2


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 4]) + content[place + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda own, other: b"",
        lambda own, other: own[: len(own) // 2],
        lambda own, other: flipped(own, len(own) // 2),
        lambda own, other: bytes(len(own)),
        lambda own, other: other,
    ],
)
@pytest.mark.slow
def test_a_damaged_cache_costs_only_time(damage, played, suave_home):
    options = BRIEF | {"skill": ["novice", "expert"], "agent": "masher"}
    first = balance(**options)
    files = {file: file.read_bytes() for file in suave_home.glob("cache/cells/*")}
    for (file, own), other in zip(files.items(), reversed(files.values()), strict=True):
        file.write_bytes(damage(own, other))
    assert all(balance(**options).equals(first) for _ in range(2))
    assert len(played) == 4


def test_a_cache_that_cannot_be_written_costs_only_time(played, suave_home):
    (suave_home / "cache").touch()
    assert balance(**BRIEF).equals(balance(**BRIEF))
    assert len(played) == 2


def test_a_full_cache_drops_what_was_used_longest_ago(played, suave_home, monkeypatch):
    monkeypatch.setenv("SUAVE_CACHE_MB", "1")
    balance(**BRIEF, agent="masher")
    [used] = (folder := suave_home / "cache" / "cells").iterdir()
    for age, file in enumerate([*(folder / f"{n}.json.gz" for n in range(3)), used], start=1):
        if file != used:
            file.write_bytes(bytes(400_000))
        os.utime(file, (0, file.stat().st_mtime - 100 * age))
    balance(**BRIEF | {"skill": ["casual", "expert"]}, agent="masher")
    left = {file.name for file in folder.iterdir()}
    assert len(left) == 4
    assert {used.name, "0.json.gz", "1.json.gz"} < left


@pytest.mark.parametrize("size", ["-1", "1 GB", "0.5"])
def test_a_bad_size_is_refused(size, monkeypatch):
    monkeypatch.setenv("SUAVE_CACHE_MB", size)
    with pytest.raises(ValueError, match="SUAVE_CACHE_MB must be a whole number"):
        balance(**BRIEF)
