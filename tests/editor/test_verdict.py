"""The live verdict, with the real processes behind it."""

import psutil
import pytest

from suave_env import load_pack
from suave_env.balance import balance

pytestmark = pytest.mark.slow


def workers():
    children = psutil.Process().children()
    return [each for each in children if "suave_env.envs.workers" in each.cmdline()]


def test_the_verdict_is_the_studys_and_an_edit_clears_it_at_once(edit):
    game = edit("suave", works=True)
    panel = game.editor.verdict
    game.press("Level")
    game.write("Count", "7")
    game.until(lambda: panel.verdict and panel.verdict.is_final)
    game.control("s")
    table = balance(config=load_pack(game.editor.file.path), skill=["novice", "casual"])
    assert [panel.verdict.rates[tier].wins for tier in ("novice", "casual")] == list(table.win_rate)
    assert "reliability: good" in game.words
    assert panel.losses.deaths
    game.press("Show a typical loss")
    assert game.editor.view.ghost_seconds > 0

    game.write("Count", "1")
    assert (panel.verdict, panel.losses) == (None, None)
    assert "%" not in game.words.partition("who wins")[2].partition("target")[0]
    game.until(lambda: panel.verdict and panel.verdict.reliability)
    assert panel.verdict.rates["novice"].change[0] > 0.3

    [lab] = (each for each in workers() if "LiveLab" in " ".join(each.cmdline()))
    lab.kill()
    game.until(lambda: "the measuring process has" in game.words)
    game.press("Measure again")
    game.until(lambda: panel.verdict)
    game.press("Leave")
    assert workers() == []


def test_a_fit_is_offered_and_is_one_step(edit):
    game = edit("suave", works=True)
    game.press("Fit to target")
    before = game.draft.now
    game.until(lambda: game.editor.verdict.fitted)
    assert game.draft.now == before
    game.press("Apply")
    game.control("s")
    assert balance(config=load_pack(game.editor.file.path), check=True)["met"].all()
    game.control("z")
    assert game.draft.now == before
