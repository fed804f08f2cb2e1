"""A write that fails halfway loses nothing that was saved before, and the user is told."""

import shutil
import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from files.sampled import SAMPLES, STORES, contents, furnish, put, replay_of, suave

from suave_env.app.stores import StoredFile

BRIEF = ("--level", 1, "--episodes", 1, "--set", "levels.1.time_limit=0.2")


@contextmanager
def room_for(size):
    """The system fails any write past that many bytes of a file."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        with patch.object(sys, "dont_write_bytecode", True):  # Python would keep a cut-off .pyc
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def refused(capsys):
    def refused(room, *command):
        with room_for(room):
            status = suave(*command)
        assert status == 2
        assert "could not be saved: File too large" in capsys.readouterr().err.splitlines()[-1]

    return refused


@pytest.mark.parametrize("sample", STORES)
def test_settings_and_saves(sample, suave_home):
    furnish(suave_home)
    before, notices, (_, place, form) = contents(suave_home), [], STORES[sample]
    file = StoredFile(suave_home / place, form, notices.append)
    value = file.read()
    with room_for(50):
        file.write(value)
    assert notices == [f"{suave_home / place} could not be saved: File too large."]
    assert contents(suave_home) == before


def test_a_replay(tmp_path, refused):
    path = put(tmp_path / "mine.replay", b"earlier")
    refused(50, "watch", replay_of("suave"), "--save", path, "--force")
    assert contents(tmp_path) == {path.name: b"earlier"}


@pytest.mark.parametrize("room", [50, 5000], ids=["while it plays", "at its results"])
def test_a_study_with_force(room, tmp_path, refused):
    for name in ("summary.json", "episodes.csv", "tuned.toml", "losses/level-1-worst.replay"):
        put(tmp_path / name, b"earlier")
    before = contents(tmp_path)
    refused(room, "balance", *BRIEF, "--agent", "idle", "--out", tmp_path, "--force")
    shutil.rmtree(tmp_path / ".parts")
    assert contents(tmp_path) == before


def test_a_run_begun_with_force_from_its_own_policy(tmp_path, refused):
    for name in ("run.json", "model.zip", "policy.npz"):
        shutil.copy(SAMPLES / name, tmp_path)
    before = contents(tmp_path)
    refused(50, "train", "--agent", tmp_path / "policy.npz", "--out", tmp_path, "--force")
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_checkpoint(tmp_path, refused):
    assert suave("train", *BRIEF, "--algo", "a2c", "--steps", 1, "--out", tmp_path) == 0
    before = contents(tmp_path)
    refused(len(before["model.zip"]) // 2, "train", "--resume", "--steps", 9999, "--out", tmp_path)
    after = contents(tmp_path)
    assert [name for name in before if after[name] != before[name]] == ["run.json"]
    assert not [name for name in after if "draft" in name]


@pytest.mark.slow
def test_a_run_that_is_being_replaced_stays_until_the_new_one_has_finished(tmp_path, refused):
    for name in ("run.json", "model.zip", "policy.npz"):
        shutil.copy(SAMPLES / name, tmp_path)
    before = contents(tmp_path)
    again = ("train", *BRIEF, "--algo", "a2c", "--steps", 1, "--out", tmp_path, "--force")
    for _ in range(2):
        refused(30_000, *again)
        assert contents(tmp_path / "replaced-1") == before
    assert suave(*again) == 0
    assert list(tmp_path.glob("replaced-*")) == []
