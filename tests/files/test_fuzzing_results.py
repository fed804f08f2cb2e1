"""Damaged playtests, checkpoints and cached episodes give a plain error, or else work."""

import gzip
import io
import json
import shutil
import zipfile
from contextlib import ExitStack

import numpy as np
import pytest
from files.fuzzing import TIMES, outcomes
from files.mutating import (
    damaged_about,
    damaged_json,
    damaged_toml,
    damaged_zip,
    mutated_bytes,
    mutated_data,
)
from files.sampled import SAMPLES, put, suave

from suave_env.balance import calibrate, campaign
from suave_env.balance.cache import Cache
from suave_env.balance.playtest import read_playtest
from suave_env.balance.rows import replay_row
from suave_env.balance.testers import read_testers
from suave_env.learning.policies import Policy, arrays_in
from suave_env.learning.training.curves import curve_of
from suave_env.learning.training.learners import NativeLearner
from suave_env.learning.training.plan import Plan
from suave_env.learning.training.trainer import Trainer

ABOUT = "about.npy"


def test_the_testers_skills(tmp_path, chance):
    raw = (SAMPLES / "players.toml").read_bytes()

    def attempt():
        testers = read_testers(put(tmp_path / "players.toml", damaged_toml(raw, chance)), "suave")
        assert all(0 <= each.skill <= 1 for each in testers.fitting)

    assert outcomes(100, attempt)


def damaged_replay(raw, chance):
    return gzip.compress(damaged_json(gzip.decompress(raw), chance), 1)


def test_a_zip_of_replays_has_each_run_either_used_or_listed(tmp_path, chance):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        for name in ("bot.replay", "oblivion.replay"):
            bundle.write(SAMPLES / name, name)

    for _ in range(30 * TIMES):
        damaged = damaged_zip(packed.getvalue(), chance, **{"bot.replay": damaged_replay})
        with ExitStack() as stack:
            found = read_playtest(put(tmp_path / "ana.zip", damaged), stack, lambda _: None)
        assert found.runs or found.left_out
        assert all(text.isprintable() for each in found.left_out for text in each.values())


@pytest.mark.slow
def test_a_playtest_with_damaged_runs_is_calibrated(tmp_path, chance):
    raws = []
    for seed in range(12):
        path = tmp_path / f"ana/{seed}.replay"
        assert suave("watch", "--agent=masher", f"--seed={seed}", "--save", path) == 0
        raws.append(path.read_bytes())

    def attempt():
        for seed, raw in enumerate(raws[1:], start=1):
            put(tmp_path / f"ana/{seed}.replay", damaged_replay(raw, chance))
        calibrate(tmp_path, level=1, episodes=2, out=tmp_path / "out", force=True)

    assert outcomes(1, attempt)


@pytest.mark.slow
def test_a_campaigns_rows(tmp_path, chance):
    brief = {"levels.2.time_limit": 1}
    campaign("Oblivion-v1", brief, level=[1, 2], skill="expert", episodes=1, out=tmp_path)
    raw = (table := tmp_path / "episodes.csv").read_bytes()
    heading, *earlier, last = raw.splitlines(keepends=True)
    assert b"upgrades" in last

    def attempt():
        replay_row(put(table, heading + mutated_bytes(last, chance)), len(earlier))

    assert any(outcomes(10, attempt) for _ in range(20))


@pytest.mark.slow
def test_the_native_learners_checkpoint(tmp_path, chance):
    run = shutil.copytree(SAMPLES / "native", tmp_path / "run")
    raw, plan, damage = (run / "learner.npz").read_bytes(), Plan.load(run), {ABOUT: damaged_about}

    def resume():
        curve_of([Trainer(plan, 0, run, lambda *_: None, 1).train(None)])

    def attempt():
        put(run / "learner.npz", damaged_zip(raw, chance, ABOUT, **damage))
        try:
            resume()
        finally:
            Policy.load(run / "policy.npz")

    resume()
    assert any(outcomes(10, attempt) for _ in range(20))


@pytest.mark.slow
def test_a_checkpoint_with_nan_is_refused_before_it_replaces_the_policy(tmp_path, capsys):
    run = shutil.copytree(SAMPLES / "native", tmp_path / "run")
    arrays = arrays_in(run / "learner.npz")
    np.savez(run / "learner.npz", **arrays | {"arr_3": arrays["arr_3"] * np.nan})
    put(run / "policy.npz", b"kept")
    assert suave("train", "--resume", "--out", run) == 2
    assert "other than finite numbers" in capsys.readouterr().err
    assert (run / "policy.npz").read_bytes() == b"kept"


def test_the_record_of_a_run_with_a_curriculum(tmp_path, chance):
    record = json.loads((SAMPLES / "curriculum/run.json").read_bytes())
    own = {key: record.pop(key) for key in ("curriculum", "generated_levels", "hide")}

    def opened(keys):
        put(tmp_path / "run.json", json.dumps(record | keys))
        NativeLearner(plan := Plan.load(tmp_path), tmp_path / "learner.npz", 0, None, 1)
        return plan

    assert opened(own).hide == ("player.*",)
    assert any(outcomes(10, lambda: opened(mutated_data(own, chance))) for _ in range(20))


def test_the_cache_of_episodes_gives_what_was_put_or_nothing(suave_home, monkeypatch, chance):
    monkeypatch.delenv("SUAVE_CACHE_MB")
    (cache := Cache()).put("key", columns := {"seconds": [1.5, 20.25], "outcome": ["won", "died"]})
    [file] = suave_home.glob("cache/cells/*")
    raw, found = file.read_bytes(), []
    for _ in range(200 * TIMES):
        put(file, mutated_bytes(raw, chance))
        found.append(cache.get("key"))
    assert {repr(each) for each in found} == {"None", repr(columns)}
