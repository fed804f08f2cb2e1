"""`campaign`: where players of a whole game get stuck, and quit."""

from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import median
from typing import TYPE_CHECKING, Unpack

from suave_env.balance import statistics
from suave_env.balance.attempts import (
    GAME_OVER,
    PASSED,
    QUIT,
    USUAL_PATIENCE,
    SimulatedPlayer,
    try_level,
)
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played, Series, open_lab
from suave_env.balance.options import AS_GIVEN, Options, Request
from suave_env.balance.precision import EPISODES_PER_LOOK
from suave_env.balance.reliability import vetted
from suave_env.balance.report.words import grouped
from suave_env.balance.retraining import retrained
from suave_env.balance.study import Study
from suave_env.balance.tables import Row
from suave_env.balance.trust import is_trusted, worst
from suave_env.engine.config.schema import TIERS
from suave_env.engine.config_io import ConfigSource
from suave_env.engine.progression import CarryKeys
from suave_env.envs.arguments import checked_count, checked_switch
from suave_env.learning import seeds
from suave_env.learning.intervals import wilson
from suave_env.registry import UNNAMED_GAME

if TYPE_CHECKING:
    import pandas as pd

MAX_PATIENCE, MAX_PLAYERS = 100, 20_000


def campaign(
    game: str = UNNAMED_GAME,
    config: ConfigSource = None,
    *,
    patience: int = USUAL_PATIENCE,
    carry: bool = True,
    **options: Unpack[Options],
) -> "pd.DataFrame":
    """Simulate players who play the whole game, to find where they get stuck and quit.

    At each of the four skill tiers, `episodes` players start a new game. They retry levels,
    restart from checkpoints and pick upgrades by the same rules as a person does.

    Args:
        game: A game's name, an id such as `"Tenebris-v1"`, or the path of your own game. By
            default, the game that the config or a saved agent names, or else Suave.
        config: A TOML file, a dict of overrides such as `{"player.hp": 20}`, or the result of
            `load_config`. By default, the game's own config.
        patience: A player quits after this many losses at one level or checkpoint, from 1 to 100.
        carry: Whether players keep their health and upgrades from one level to the next. If not,
            each level starts with the `carry` that the config gives it.
        **options: The options that all studies share, except for `precision`.

    Returns:
        A row for each `level`, `agent` and `skill`. `reached` and `passed` are shares of all who
            started the game. `mean_attempts`, `attempts_per_pass` and `median_minutes` describe
            those who reached the level. Each of these five has an interval, such as `passed_low`
            to `passed_high`. `arrivals`, `quits`, `game_overs` and `attempts` are counts.
            `attrs["spikes"]` lists the levels that are clearly harder than the one before.

    Examples:
        >>> from suave_env.balance import campaign
        >>> table = campaign("suave", skill="casual", patience=3, episodes=20)
        >>> table["level"].tolist(), table["reached"].is_monotonic_decreasing
        ([1, 2, 3, 4, 5], True)
    """
    request = Request(game, options, config)
    config = request.load(config)
    patience = checked_count("patience", patience, MAX_PATIENCE)
    carry = checked_switch("carry", carry)
    checked_count("episodes", request.episodes, MAX_PLAYERS)
    request.refuse("campaign", "precision")
    entrants = request.entrants(list(TIERS.values()))
    levels = request.levels_in(config)
    given = [Cell(AS_GIVEN, config, level, *entrant) for level in levels for entrant in entrants]
    with open_lab(request) as lab:
        cells = list(vetted(lab, given, EPISODES_PER_LOOK).values())
        cells += retrained(lab, cells).values()
        played, players = _play_through(lab, cells, patience, carries=carry)
        rows = [
            row
            for own in grouped(cells, _entrant).values()
            for row in _rows(own, players, request.episodes)
        ]
        from suave_env.balance.report import drop_off

        found = drop_off.DropOff(config, rows, played, patience, request.testers)
        grids, sections = drop_off.grids(found), partial(drop_off.sections, found)
        extras = {"patience": patience, "carry": carry, "spikes": found.spikes}
        study = Study("campaign", config, played, rows, found.findings(), grids, sections, extras)
        return study.finish(lab)


def _entrant(cell: Cell) -> tuple[str, float | None]:
    return cell.player.label, cell.skill


def _play_through(
    lab: Lab, cells: Sequence[Cell], patience: int, *, carries: bool
) -> tuple[Played, dict[Cell, list[SimulatedPlayer]]]:
    """Play the levels in order. Every skill gets the same seeds and the same upgrade offers.

    After a level that the study leaves out, players start with the next level's default carry.
    """
    game_seeds, by_level = lab.seeds(series=Series.CAMPAIGN), grouped(cells, lambda c: c.level)
    left: dict[tuple[str, float | None], dict[int, CarryKeys | None]] = {
        _entrant(cell): dict.fromkeys(range(len(game_seeds))) for cell in cells
    }
    played, everyone = Played(), dict[Cell, list[SimulatedPlayer]]()
    for done, (level, own) in enumerate(by_level.items()):
        lab.request.progress(done / len(by_level), f"level {level}")
        order = own[0].config.level_order
        follows_on = [0, *order][order.index(level)] in by_level
        players = [
            SimulatedPlayer(
                cell,
                number,
                seeds.derived(game_seeds[number], "level", level),
                _brought(lab, cell, won if follows_on else None, game_seeds[number])
                if carries
                else None,
            )
            for cell in own
            for number, won in left[_entrant(cell)].items()
        ]
        played |= try_level(partial(lab.run, note=None), players, patience)
        everyone |= grouped(players, lambda each: each.cell)
        for cell in own:
            passed = (each for each in everyone.get(cell, ()) if each.status == PASSED)
            left[_entrant(cell)] = {each.number: each.carry for each in passed}
    return played, everyone


def _brought(lab: Lab, cell: Cell, won: CarryKeys | None, seed: int) -> CarryKeys | None:
    """The carry that a player starts a level with, after picking upgrades at random."""
    rules, chance = lab.request.game.progression, Random(f"{seed} {cell.level}")
    carry = rules.carry_into(cell.config, cell.level, won)
    while carry and (offers := rules.offers(carry, cell.level, seed)):
        before, carry = carry, rules.picked(carry, chance.choice(offers))
        if carry == before:
            raise ValueError(f"{lab.request.game.place}: a pick must use up what was on offer")
    return carry


def _rows(cells: list[Cell], players: dict[Cell, list[SimulatedPlayer]], started: int) -> list[Row]:
    """The rows of one agent and skill. Later levels inherit an earlier one's bad reliability."""
    rows, doubts = [], list[str]()
    for cell in cells:
        own = players.get(cell, [])
        statuses = [each.status for each in own]
        attempts, minutes = [each.attempts for each in own], [each.seconds / 60 for each in own]
        passes = statuses.count(PASSED)
        spans = {
            "reached": (len(own) / started, *wilson(len(own), started)),
            "passed": (passes / started, *wilson(passes, started)),
            "mean_attempts": statistics.mean_of_counts(attempts),
            "attempts_per_pass": statistics.tries_per_win(passes, sum(attempts)),
            "median_minutes": (
                median(minutes or [float("nan")]),
                *statistics.around_median(minutes),
            ),
        }
        row = {"level": cell.level, "agent": cell.player.label, "skill": cell.skill}
        row |= {"episodes": started, "arrivals": len(own), "attempts": sum(attempts)}
        for name, (value, low, high) in spans.items():
            row |= {name: value, f"{name}_low": low, f"{name}_high": high}
        row |= {"quits": statuses.count(QUIT), "game_overs": statuses.count(GAME_OVER)}
        rows.append(row | {"reliability": worst([cell.trust.reliability, *doubts])})
        doubts += [] if is_trusted(cell.trust.reliability) else [cell.trust.reliability]
    return rows
