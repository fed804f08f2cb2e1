"""Playing a row of a study's `episodes.csv` again."""

import csv
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from suave_env.balance.output import FORMAT, SUMMARY, as_text
from suave_env.balance.players import is_shipped
from suave_env.engine.config.loading import build
from suave_env.engine.config.schema import GameConfig, LevelNumber
from suave_env.engine.config.sections import Section, index_in
from suave_env.engine.config.values import Name, Seed, Share, number
from suave_env.engine.storage import parse_stored
from suave_env.engine.text import MB, folded, read_lines, read_text
from suave_env.envs.replays.replay import Replay
from suave_env.learning.pilot import Pilot
from suave_env.registry import load_game

MAX_SUMMARY_BYTES = 64 * MB

_SURELY_EXACT = 10**6  # a spreadsheet may show a larger number rounded


def _as_number(cell: str) -> Any:
    """A seed that a spreadsheet has rounded to 1E+07 stays text, and so is refused."""
    if re.fullmatch(r"\d{1,20}(\.0*)?", cell):
        return int(cell.partition(".")[0])
    with suppress(ValueError):
        if float(cell) < _SURELY_EXACT:
            return float(cell)
    return cell or None


_NUMBER = BeforeValidator(_as_number)


class _Row(Section):
    game: Name
    level: Annotated[LevelNumber, _NUMBER]
    agent: str
    skill: Annotated[Share | None, _NUMBER]
    seed: Annotated[Seed, _NUMBER]
    outcome: Name
    seconds: Annotated[float, number(0, 1e6), _NUMBER]
    variant: str


class _Agent(Section):
    variant: str
    label: str
    name: str
    file: str | None
    sha256: str | None


class _Players(Section):
    agents: Annotated[tuple[_Agent, ...], Field(fail_fast=True)]
    variants: dict[str, Any]


def replay_row(table: Path, number: int, agent: str | None = None) -> tuple[Replay, bool]:
    """Play a row of `episodes.csv` again. Also returns whether it ended as the row says.

    An agent that would run someone's code is only loaded if the caller names it.
    """
    with _blaming(table):
        row = _find(table, number)
    with _blaming(summary := table.with_name(SUMMARY)):
        config, player = _played_under(row, summary)
    name = str(table.parent / player.file) if player.file else player.name
    if agent is None and not (
        is_shipped(name, load_game(config.game)) or name.lower().endswith(".npz")
    ):
        raise ValueError(f"this row's agent runs code; if you trust it, add --agent {name}")
    replay = Pilot(agent or name, config, row.level, row.seed, row.skill).play_out()
    return replay, (replay.result, round(replay.seconds, 3)) == (row.outcome, row.seconds)


def _find(table: Path, number: int) -> _Row:
    with closing(read_lines(table)) as lines:
        header = next((line for line in lines if line.strip(",; \t\n")), "")
        delimiter = max(",;\t", key=header.count)
        columns = [folded(name) for name in next(csv.reader([header], delimiter=delimiter), [])]
        for name in ("row", *_Row.model_fields):
            if columns.count(name) != 1:
                raise ValueError(f"its first line must name the column {name!r} once")
        for cells in csv.reader(lines, delimiter=delimiter):
            row = dict(zip(columns, cells, strict=False))
            if delimiter == ";":  # which spreadsheets use where the comma is the decimal mark
                row |= {key: row.get(key, "").replace(",", ".") for key in ("skill", "seconds")}
            if _as_number(row.get("row", "").strip()) == number:
                return _Row.checked({key: row.get(key, "").strip() for key in _Row.model_fields})
    raise ValueError(f"it has no row {number}; see its last column")


def _played_under(row: _Row, path: Path) -> tuple[GameConfig, _Agent]:
    summary = parse_stored(read_text(path, MAX_SUMMARY_BYTES), FORMAT)
    study = _Players.checked({key: summary[key] for key in summary.keys() & _Players.model_fields})
    variant = _named(list(study.variants), row.variant, "variant")
    agents = {each.label: each for each in study.agents if each.variant == variant}
    config = build(load_game(row.game), {}, [("its config", study.variants[variant])])
    return config, agents[_named(list(agents), row.agent, "agent")]


def _named(names: list[str], cell: str, what: str) -> str:
    """A spreadsheet may drop the quote that keeps a name from being read as a formula."""
    cells = [as_text(name).strip() for name in names]
    return names[index_in(cells, as_text(cell), (), what)]


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise ValueError(f"{path} cannot be read: {fault.strerror}") from None
    except (ValueError, csv.Error) as fault:
        raise ValueError(f"{path} cannot be played again: {fault}") from None
