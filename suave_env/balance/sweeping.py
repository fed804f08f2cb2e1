"""`sweep`: what a number does."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import product
from math import floor, log10, prod
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from suave_env.balance.changes import forced, matching, numbers_in, touched_levels
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import open_lab
from suave_env.balance.options import CASUAL, Options, Request
from suave_env.balance.players import spelled
from suave_env.balance.precision import measure
from suave_env.balance.reliability import vetted_keys
from suave_env.balance.report.words import grouped
from suave_env.balance.retraining import retrained_keys
from suave_env.balance.study import Study
from suave_env.balance.tables import cell_row, is_won
from suave_env.engine.config.layers import flat
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import as_list
from suave_env.engine.config_io import ConfigSource
from suave_env.engine.errors import likely_cause, shown
from suave_env.engine.text import folded
from suave_env.registry import UNNAMED_GAME

if TYPE_CHECKING:
    import pandas as pd

MAX_POINTS = 400
_USUAL_POINTS = 7
_SWITCHES = {"true": True, "false": False}


def sweep(
    game: str = UNNAMED_GAME,
    config: ConfigSource = None,
    *,
    vary: Mapping[str, Iterable[Any] | str],
    **options: Unpack[Options],
) -> "pd.DataFrame":
    """Measure the win rate at each value of one config key, or each pair of values of two keys.

    The trained policy plays at the `"casual"` skill, on the same seeds for every value. Unless
    you give `level`, only the levels that use the keys are played.

    Args:
        game: A game's name, an id such as `"Tenebris-v1"`, or the path of your own game. By
            default, the game that the config or a saved agent names, or else Suave.
        config: A TOML file, a dict of overrides such as `{"player.hp": 20}`, or the result of
            `load_config`. By default, the game's own config.
        vary: The values of one or two keys. Give a list, or a string: `"LOW:HIGH:STEP"`,
            `"LOW:HIGH"` for seven values, or names such as `"mage,knight"`. A sweep can have up
            to 400 combinations.
        **options: The options that all studies share, such as `level`, `episodes` and `out`.

    Returns:
        A row for each value, `level`, `agent` and `skill`. The table has the columns of `balance`,
            and one column for each key in `vary`.

    Examples:
        >>> from suave_env.balance import sweep
        >>> table = sweep("suave", vary={"player.hp": "5:15:5"}, level=4, episodes=20)
        >>> table["player.hp"].tolist()
        [5, 10, 15]
    """
    request = Request(game, options, config)
    config = request.load(config)
    if not 1 <= len(vary) <= 2:
        raise ValueError(f"a sweep varies one key or two, not {len(vary)}")
    axes = dict(_axis(config, key, values) for key, values in vary.items())
    if len(axes) < len(vary):
        raise ValueError(f"a sweep names the key {next(iter(axes))} twice")
    if prod(map(len, axes.values())) > MAX_POINTS:
        raise ValueError(f"a sweep can have at most {MAX_POINTS} points")
    points = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    variants = [forced(config, {k: axes[k][v] for k, v in point.items()}) for point in points]
    levels = request.levels_in(config)
    touched = {level for each in variants for level in touched_levels(config, each, levels)}
    cells = {
        Cell(
            ", ".join(f"{key}={spelled(value)}" for key, value in point.items()),
            variant,
            level,
            *entrant,
        ): point
        for level in (levels if request.names_levels or not touched else sorted(touched))
        for entrant in request.entrants([CASUAL])
        for point, variant in zip(points, variants, strict=True)
    }
    with open_lab(request) as lab:
        cells = vetted_keys(lab, cells)
        cells |= retrained_keys(lab, cells)
        series = grouped(cells, lambda cell: (cell.level, cell.player.label, cell.skill))
        played = measure(lab, series.values(), paired=False)
        from suave_env.balance.report import sweeps

        rows = [point | cell_row(cell, played[cell]) for cell, point in cells.items()]
        wins = [is_won(played[cell]).to_numpy() for cell in cells]
        keys, untouched = list(axes), sorted({cell.level for cell in cells} - touched)
        findings = sweeps.findings(rows, wins, keys, untouched)
        grids, sections = [sweeps.grid(rows, keys)], partial(sweeps.sections, rows, keys)
        return Study("sweep", config, played, rows, findings, grids, sections).finish(lab)


def _axis(config: GameConfig, pattern: str, values: Any) -> tuple[str, dict[Any, Any]]:
    """The full key, and a map from each value as a row shows it to the config's value."""
    known = numbers_in(config.to_dict()) | _words_in(config)
    if alone := re.match(r"levels\.\d+\.overrides\.", folded(pattern)):
        known |= {alone[0] + key: value for key, value in known.items()}
    key, *others = matching(pattern, known, "key")
    if others:
        raise ValueError(f"a sweep needs whole keys, and {pattern} names {len(others) + 1}")
    kind = np.asarray(known[key]).dtype.kind
    if kind in "bU":
        return key, _named(key, values, known[key])
    whole = kind == "i"
    if isinstance(values, str) and "," in values and ":" not in values:
        may_be_one = not whole and re.fullmatch(r"\s*-?\d+,\d+\s*", values)  # 0,5 may mean 0.5
        values = values if may_be_one else values.split(",")
    listed = _stepped(key, values, whole=whole) if isinstance(values, str) else _listed(key, values)
    numbers = (int(each) if whole and each.is_integer() else each for each in sorted(set(listed)))
    return key, {each: each for each in numbers}


def _words_in(config: GameConfig) -> dict[str, Any]:
    """The switches, names and lists of names."""
    return {
        key: value
        for key, value in flat(config.to_dict()).items()
        if np.asarray(value).dtype.kind in "bU" and key != "game" and "\n" not in str(value)
    }


def _named(key: str, values: Any, now: Any) -> dict[Any, Any]:
    """The values of a switch or a name, in the order given. "a+b" is a list of two names."""
    given = values.split(",") if isinstance(values, str) else as_list(values)
    words = [folded("+".join(map(str, as_list(each)))) for each in given]
    if not words or not all(words) or any(":" in word for word in words):
        example = "true,false" if isinstance(now, bool) else "names with commas between them"
        raise ValueError(f"{key} needs {example}, not {shown(values)}")
    if isinstance(now, bool):
        return {each: each for each in (_SWITCHES.get(word, word) for word in words)}
    return {word: word.split("+") if isinstance(now, list) else word for word in words}


def _listed(key: str, values: Any) -> list[float]:
    with suppress(TypeError, ValueError):
        if listed := [float(each) for each in values]:
            return listed
    raise ValueError(f"{key} needs a list of single numbers, not {shown(values)}")


def _stepped(key: str, text: str, *, whole: bool) -> list[float]:
    try:
        low, high, *step = (float(part) for part in text.split(":"))
        valid = (
            len(step) <= 1
            and low <= high
            and np.isfinite([low, high]).all()
            and all(each > 0 for each in step)
        )
    except ValueError:
        valid = False
    if not valid:
        slip = likely_cause(text) if "," in text else ""
        raise ValueError(f"{key} needs LOW:HIGH or LOW:HIGH:STEP, rising, not {shown(text)}{slip}")
    if not step:
        digits = 0 if whole else _digits(high - low, 6)
        return [float(round(each, digits)) for each in np.linspace(low, high, _USUAL_POINTS)]
    count = int(min((high - low) / step[0] + 1e-6, MAX_POINTS)) + 1
    return [round(low + i * step[0], _digits(step[0], 9)) for i in range(count)]


def _digits(gap: float, usual: int) -> int:
    """How many decimals keep apart values that differ by `gap`, and hide the error of floats."""
    return max(usual, 3 - floor(log10(gap))) if 0 < gap < 1 else usual
