"""`suave watch episodes.csv --row N` plays that row, however the file was saved."""

import csv
import io
import json
from pathlib import Path

import pytest

from suave_env import load_replay
from suave_env.balance import balance, sweep
from suave_env.balance.rows import replay_row

CLOSE = [260.0001, 260.0002]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Its rows and the text of its summary."""
    out = tmp_path_factory.mktemp("study")
    balance(level=1, agent="masher", skill=0.35, episodes=1002, out=out)
    rows = list(csv.DictReader((out / "episodes.csv").read_text().splitlines()))
    return [rows[1001], rows[1000], rows[1]], (out / "summary.json").read_text()


@pytest.fixture
def saved(study, tmp_path):
    def save(delimiter=",", above="", encoding="utf-8", **formats):
        rows, summary = study
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(
            row | {key: each(row[key]) for key, each in formats.items()} for row in rows
        )
        (tmp_path / "summary.json").write_text(summary)
        (tmp_path / "episodes.csv").write_bytes((above + text.getvalue()).encode(encoding))
        return tmp_path / "episodes.csv"

    return save


def grouped(mark, decimals=""):
    return lambda cell: f"{int(cell):,}".replace(",", mark) + decimals


def comma(cell):
    return cell.replace(".", ",")


@pytest.mark.slow
@pytest.mark.parametrize(
    "way",
    [
        {"delimiter": ";", "above": "sep=;\r\n"},
        {"above": "Level 1, all episodes\r\n,,,\r\n", "encoding": "utf-8-sig"},
        {"delimiter": "\t", "encoding": "utf-16", "skill": comma, "seconds": comma},
        {"skill": comma, "seconds": comma},
        {"skill": lambda _: "35%"},
        {"seconds": lambda cell: f"{float(cell):.1f}"},
        {"seed": grouped(","), "row": grouped(",")},
        {"seed": grouped(",", ".00"), "row": grouped(",", ".00"), "level": grouped("", ".00")},
        {"delimiter": ";", "seed": grouped(".", ",00"), "row": grouped(".", ",00")},
        {"delimiter": ";", "seed": grouped("\N{NO-BREAK SPACE}"), "encoding": "cp1252"},
        {"delimiter": ";", "seed": grouped("'"), "row": grouped("'")},
    ],
)
@pytest.mark.parametrize("row", [1, 1000, 1001])
def test_as_spreadsheets_save_it(way, row, saved):
    replay, as_recorded = replay_row(saved(**way), row)
    assert (replay.seed, as_recorded) == (10_000_000 + row, True)


def test_a_row_number_that_could_be_two_is_never_guessed(saved):
    table = saved(";", row=grouped("."))
    assert [replay_row(table, row)[0].seed for row in (1, 1001)] == [10_000_001, 10_001_001]
    with pytest.raises(ValueError, match=r"line 3: row '1\.000' may be 1 or 1000"):
        replay_row(table, 1000)


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("game", "tenebris"),
        ("game", "swave"),
        ("level", "9"),
        ("agent", "#NAME?"),
        ("skill", "0.4"),
        ("skill", "35"),
        ("seed", "1.00E+07"),
        ("outcome", "wom"),
        ("seconds", "12-May"),
        ("variant", "as givn"),
    ],
)
def test_a_bad_cell_is_named_with_its_line(column, cell, saved):
    with pytest.raises(ValueError, match=rf"episodes\.csv cannot be .*: line 4, {column}: "):
        replay_row(saved(**{column: lambda _: cell}), 1)


def speeds_watched(suave):
    for row in (0, 1):
        suave(f"watch study/episodes.csv --row {row} --save {row}.replay")
    return [load_replay(f"{row}.replay").config.player.speed for row in (0, 1)]


def test_close_values_of_a_sweep_stay_apart(suave):
    vary = "--vary player.speed=260.0001:260.0002:0.0001"
    printed = suave(f"sweep {vary} --level 1 --agent idle --episodes 1 --out study")
    assert all(str(speed) in printed.out for speed in CLOSE)
    assert speeds_watched(suave) == CLOSE


@pytest.mark.slow
def test_a_released_sweep_that_gave_close_values_one_label_plays_each(suave):
    sweep(vary={"player.speed": CLOSE}, level=1, agent="idle", episodes=1, out="study")
    for path in (Path("study/summary.json"), Path("study/episodes.csv")):
        text = path.read_text().replace("=260.0001", "=260").replace("=260.0002", "=260")
        path.write_text(json.dumps(json.loads(text)) if path.suffix == ".json" else text)
    assert speeds_watched(suave) == CLOSE


@pytest.mark.parametrize(("values", "count"), [("1e-10:3e-10:1e-10", 3), ("0:6e-7", 7)])
def test_tiny_values_of_a_sweep_stay_apart(values, count):
    table = sweep(vary={"reward.win": values}, level=1, agent="idle", episodes=1)
    assert table["reward.win"].nunique() == count


def test_close_skills_have_names_of_their_own(suave):
    printed = suave("balance --level 1 --skill 0.5000001 --skill 0.5000002 --episodes 1")
    assert "skill 0.5000001" in printed.out
    assert "skill 0.5000002" in printed.out


def test_two_patterns_for_one_key_are_refused():
    with pytest.raises(ValueError, match=r"player\.speed twice"):
        sweep(vary={"player.speed": [1, 2], "player.spee?": [3, 4]})


@pytest.mark.parametrize("game", ["suave", "tenebris", "oblivion", "alchemist"])
@pytest.mark.slow
def test_a_row_of_a_released_study_plays_with_the_policy_of_its_day(suave, game):
    table = Path(__file__).parents[1] / "samples" / "format-1" / "learned" / game / "episodes.csv"
    printed = suave(f"watch {table} --row 0 --save row.replay")
    assert ("learned" in printed.out, printed.err) == (True, "")
