"""Two windows on one data folder keep each other's changes."""

from functools import partial

import pytest

from suave_env import Outcome, load_config
from suave_env.app.campaign import Result
from suave_env.app.settings import Settings
from suave_env.app.stores import Store
from suave_env.games.alchemist.settings import Carry
from suave_env.games.alchemist.view.campaign import Checkpoint
from suave_env.registry import load_view


def window(game):
    return load_view(game).flow.campaign(partial(load_config, game), pytest.fail, False)


def win(level, seconds):
    return Result(level, Outcome.WON, seconds, False, {}, {})


def test_settings(tmp_path):
    settings = partial(Store, tmp_path / "settings.json", Settings, pytest.fail)
    one, other = settings(), settings()
    one.change(music=0.1, bindings={"suave": {"dash": ("key:x",)}})
    other.change(effects=0.2, bindings={"oblivion": {"attack": ("key:y",)}})
    stored = settings().value
    assert (stored.music, stored.effects) == (0.1, 0.2)
    assert list(stored.bindings) == ["suave", "oblivion"]
    assert other.value.music == Settings().music


@pytest.mark.parametrize("game", ["suave", "alchemist"])
def test_best_times(game):
    one, other = window(game), window(game)
    one.record(win(1, 10))
    one.record(win(2, 20))
    assert not other.record(win(1, 15))
    other.record(win(3, 30))
    assert {level: best.seconds for level, best in window(game).best.items()} == {
        1: 10,
        2: 20,
        3: 30,
    }


def test_the_window_that_is_behind_does_not_set_the_alchemist_back():
    ahead, behind = window("alchemist"), window("alchemist")
    ahead.record(win(1, 10))
    ahead.tell(2)
    ahead.reach(2, Checkpoint(segment=3, carry=Carry()))
    behind.tell(1)
    behind.reach(1, Checkpoint(segment=2, carry=Carry()))
    behind.reach(2, Checkpoint(segment=2, carry=Carry()))
    stored = window("alchemist")
    assert (stored.next_to_win, stored.is_told(2), stored.checkpoint(2).segment) == (2, True, 3)


def test_a_level_of_the_game_before_adds_only_its_best_time_to_a_new_game():
    old, new = window("alchemist"), window("alchemist")
    old.record(win(1, 10))
    new.begin_anew()
    old.reach(2, Checkpoint(segment=2, carry=Carry()))
    assert window("alchemist").checkpoint(2) is None
    assert "new game" in old.refusal(2)
    old.record(win(2, 20))
    stored = window("alchemist")
    assert (stored.next_to_win, list(stored.best)) == (1, [1, 2])
