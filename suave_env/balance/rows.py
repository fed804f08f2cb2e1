"""Replaying a row of `episodes.csv`, also after a spreadsheet has saved the file."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from suave_env.balance.changes import changed, forced
from suave_env.balance.output import FORMAT, SUMMARY, as_text
from suave_env.balance.players import is_shipped
from suave_env.engine.config.schema import GameConfig, LevelNumber
from suave_env.engine.config.sections import Section, index_in
from suave_env.engine.config.values import Name, Seed, Share, number, whole
from suave_env.engine.config_io import build
from suave_env.engine.errors import shown
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.engine.storage import parse_stored
from suave_env.engine.text import MB, folded, parse_json, read_lines, read_text
from suave_env.envs.replays.replay import Replay
from suave_env.learning.agents import LEARNED
from suave_env.learning.episodes import Pilot
from suave_env.registry import load_game

_DELIMITERS = ",;\t|"
_MOST_LINES_ABOVE = 50
_SURELY_EXACT = 10**6  # a spreadsheet may show a larger number rounded
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'\u2019\s])\d{3}(\1\d{3})*(?:(?!\1)[.,]0+)?")

MAX_SUMMARY_BYTES = 64 * MB


def find_row(
    table: Path, number: int, columns: Collection[str], optional: Collection[str] = ()
) -> tuple[int, dict[str, str]]:
    """The line on which the column `row` is `number`, and its cells in these columns."""
    with closing(read_lines(table)) as lines:
        above, delimiter, header = _header(lines, ["row", *columns])
        reader, place, doubt = csv.reader(lines, delimiter=delimiter), header.index("row"), None
        for cells in reader:
            cell, line = "".join(cells[place : place + 1]).strip(), above + reader.line_num
            # Only beside commas is the point surely the decimal mark.
            if delimiter != "," and re.fullmatch(r"[1-9]\d{0,2}[.,]000", cell):
                if number in (int(cell[:-4]), int(cell[:-4]) * 1000):
                    doubt = f"line {line}: row {shown(cell)} may be {cell[:-4]} or {cell[:-4]}000"
            elif as_whole(cell) == number:
                if len(cells) > len(header) and any(cells[len(header) :]):
                    raise ValueError(f"line {line} has more cells than there are columns")
                row = dict(zip(header, cells, strict=False))
                return line, {name: row.get(name, "").strip() for name in (*columns, *optional)}
    if doubt:
        raise ValueError(f"{doubt}; save that column as plain whole numbers")
    raise ValueError(f"it has no row {number}; see its column `row`")


def as_whole(cell: str) -> Any:
    """A seed that a spreadsheet has rounded to 1E+07 stays text, and so is refused."""
    if plain := re.fullmatch(r"(\d{1,20})(\.0*|,0{1,2})?", cell):
        return int(plain[1])
    if grouped := _GROUPED.fullmatch(cell[:40]):
        return int(re.match(r"\d+", cell.replace(grouped[1], ""))[0])  # type: ignore[index]
    return as_number(cell)


def as_number(cell: str) -> Any:
    """A share or a time, with either decimal mark. Anything else stays text."""
    with suppress(ValueError):
        number = float(cell.removesuffix("%").replace(",", "."))
        if number < _SURELY_EXACT:
            return float(f"{number / 100:.15g}") if cell.endswith("%") else number
    return cell or None


def _header(lines: Iterator[str], needed: list[str]) -> tuple[int, str, list[str]]:
    """Its line number, its delimiter and its names. A title or `sep=;` may stand above it."""
    best: list[str] = []
    for line_number, line in enumerate(islice(lines, _MOST_LINES_ABOVE), start=1):
        delimiter = max(_DELIMITERS, key=line.count)
        names = [folded(name) for name in next(csv.reader([line], delimiter=delimiter), [])]
        if all(names.count(name) == 1 for name in needed):
            return line_number, delimiter, names
        best = max(best, names, key=lambda each: len(set(needed).intersection(each)))
    odd = next(name for name in needed if best.count(name) != 1)
    raise ValueError(f"its first line must name the column {odd!r} once")


class _Row(Section):
    game: Name
    level: Annotated[LevelNumber, BeforeValidator(as_whole)]
    agent: str
    skill: Annotated[Share | None, BeforeValidator(as_number)]
    seed: Annotated[Seed, BeforeValidator(as_whole)]
    outcome: Name
    seconds: Annotated[float, number(0, 1e6), BeforeValidator(as_number)]
    variant: str
    carry: Annotated[dict[str, Any] | None, BeforeValidator(parse_json)] = None
    from_checkpoint: Annotated[int, whole(0, 1000), BeforeValidator(as_whole)] = 0


_OPTIONAL = "carry", "from_checkpoint"


class _Agent(Section):
    variant: str
    label: str
    name: str
    file: str | None
    sha256: str | None
    level: int | None = None


class _Summary(Section):
    study: str = ""
    rows: Annotated[tuple[dict[str, Any], ...], Field(fail_fast=True)] = ()
    skills: Annotated[tuple[Share | None, ...], Field(fail_fast=True)] = ()
    agents: Annotated[tuple[_Agent, ...], Field(fail_fast=True)]
    variants: dict[str, dict[str, Any]]


def replay_row(table: Path, number: int, agent: str | None = None) -> tuple[Replay, bool]:
    """Play a row of `episodes.csv` again. Also returns whether it ended as the row says.

    An agent that would run someone's code is only loaded if the caller names it.
    """
    with _blaming(table):
        needed = [name for name in _Row.model_fields if name not in _OPTIONAL]
        line, cells = find_row(table, number, needed, _OPTIONAL)
    with _blaming(table, line):
        row = _Row.checked({k: v for k, v in cells.items() if k in needed or v not in ("", "0")})
    with _blaming(path := table.with_name(SUMMARY)):
        stored = parse_stored(read_text(path, MAX_SUMMARY_BYTES), FORMAT)
        summary = _Summary.checked(
            {key: stored[key] for key in stored.keys() & _Summary.model_fields}
        )
    with _blaming(table, line):
        variant = _named(list(summary.variants), row.variant, "variant")
        agents = {
            each.label: each
            for level in (None, row.level)  # one that was fine-tuned for the level comes last
            for each in summary.agents
            if (each.variant, each.level) == (variant, level)
        }
        player = agents[_named(list(agents), row.agent, "agent")]
    with _blaming(path):
        config = _config_of(summary, variant, number)
    with _blaming(table, line):
        _check_against(row, config, summary)
        game = load_game(config.game)
        game.checked_carry(row.carry)
        if row.from_checkpoint:
            config = changed(
                config, game.progression.checkpoint_keys(row.level, row.from_checkpoint)
            )
    file = table.parent / player.file if player.file else _released(game, player.sha256)
    name = str(file or player.name)
    if agent is None and not (is_shipped(name, game) or name.lower().endswith(".npz")):
        raise ValueError(f"this row's agent runs code; if you trust it, add --agent {name}")
    replay = Pilot(agent or name, config, row.level, row.seed, row.skill, row.carry).play_out()
    if agent is None and player.name == LEARNED:
        replay = replace(replay, player=LEARNED)
    decimals = len(f"{row.seconds:.3f}".rstrip("0").partition(".")[2])  # as a spreadsheet shows
    is_as_long = abs(replay.seconds - row.seconds) <= 0.51 * 10**-decimals
    return replay, replay.result == row.outcome and is_as_long


def _released(game: Game, sha256: str | None) -> Path | None:
    """The policy of an earlier release. Each is named by the start of its hash."""
    kept = (game.folder / "released").glob("*.npz") if game.is_shipped else ()
    return next((file for file in kept if (sha256 or "").startswith(file.stem)), None)


def _config_of(summary: _Summary, variant: str, number: int) -> GameConfig:
    tree = summary.variants[variant]
    config = build(load_game(str(tree.get("game"))), {}, [("its config", tree)])
    if summary.study != "sweep":
        return config
    # Release 0.1.0 stored close values under one label, but its rows have each exactly.
    keys = [part.partition("=")[0] for part in variant.split(", ")]
    counts = (count if type(count := each.get("episodes")) is int else 0 for each in summary.rows)
    ends = zip(summary.rows, accumulate(counts), strict=True)
    own = next((each for each, end in ends if number < end), {})
    point = {key: own[key] for key in keys if type(own.get(key)) in (int, float)}
    is_merged = variant == ", ".join(f"{key}={value:g}" for key, value in point.items())
    return forced(config, point) if is_merged else config


def _check_against(row: _Row, config: GameConfig, summary: _Summary) -> None:
    index_in([config.game], row.game, ("game",), "game")
    index_in(map(str, config.levels), str(row.level), ("level",), "level")
    index_in([each.name.lower() for each in Outcome], row.outcome, ("outcome",), "outcome")
    skills = summary.skills or [each.get("skill") for each in summary.rows]
    if skills and row.skill not in skills:  # as when a spreadsheet has rounded it
        index_in(dict.fromkeys(map(str, skills)), str(row.skill), ("skill",), "skill in this study")


def _named(names: list[str], cell: str, column: str) -> str:
    """A spreadsheet may drop the quote that keeps a name from being read as a formula."""
    cells = [as_text(name).strip() for name in names]
    return names[index_in(cells, as_text(cell), (column,), f"{column} in this study")]


@contextmanager
def _blaming(path: Path, line: int | None = None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}") from None
    except (ValueError, csv.Error) as error:
        where = f"line {line}, " if line else ""
        raise ValueError(f"{path} cannot be played again: {where}{error}") from None
