"""Where a report says that deaths happen."""

from types import SimpleNamespace

import pandas as pd
import pytest

from suave_env.balance.losses import Losses
from suave_env.balance.report import causes


def panel_of_deaths(monkeypatch, tmp_path, outcomes, **columns):
    monkeypatch.setattr(Losses, "examples", lambda _: {})
    cell = SimpleNamespace(level=1, skill=None, player=SimpleNamespace(label="masher"))
    table = {"outcome": outcomes, "seconds": 9.0, "end_x": 0.25, "end_y": 0.5, **columns}
    (figure,) = causes.section([Losses(cell, pd.DataFrame(table), 0)], tmp_path).figures
    return figure.axes[2]


def test_deaths_in_several_rooms_are_counted_by_room(monkeypatch, tmp_path):
    outcomes = ["died", "died", "died", "timeout", "won"]
    panel = panel_of_deaths(monkeypatch, tmp_path, outcomes, rooms_cleared=[0, 2, 2, 3, 4])
    assert list(panel.get_xticks()) == [1, 2, 3]
    assert [bar.get_height() for bar in panel.patches] == [1, 0, 2]
    assert not panel.lines


@pytest.mark.parametrize("columns", [{}, {"rooms_cleared": [0, 1]}])
def test_deaths_in_one_room_are_shown_in_their_places(monkeypatch, tmp_path, columns):
    panel = panel_of_deaths(monkeypatch, tmp_path, ["died", "won"], **columns)
    assert panel.lines[0].get_xydata().tolist() == [[0.25, 0.5]]


def test_a_level_lost_only_on_time_shows_where_time_ran_out(monkeypatch, tmp_path):
    panel = panel_of_deaths(monkeypatch, tmp_path, ["timeout"], rooms_cleared=[2])
    assert [bar.get_height() for bar in panel.patches] == [0, 0, 1]
    panel = panel_of_deaths(monkeypatch, tmp_path, ["timeout"])
    assert panel.get_title() == "Where losses happen"
    assert panel.lines[0].get_xydata().tolist() == [[0.25, 0.5]]


def test_losses_without_damage_show_how_they_ended(monkeypatch, tmp_path):
    outcomes = ["timeout", "timeout", "failed"]
    first = panel_of_deaths(monkeypatch, tmp_path, outcomes, damage_from_grunt=0).figure.axes[0]
    assert [label.get_text() for label in first.get_yticklabels()] == [
        "on time",
        "by failing the goal",
    ]
    assert [bar.get_width() for bar in first.patches] == [2, 1]
