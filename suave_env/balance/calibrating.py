"""`calibrate`: at which skill the model plays most like each tester."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import numpy as np

from suave_env.balance import playtest as reasons
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played, add_to, open_lab
from suave_env.balance.measures import Model, measures_of
from suave_env.balance.options import AS_GIVEN, Options, Request
from suave_env.balance.output import TESTERS
from suave_env.balance.playtest import Playtest, Run, likely_game, read_playtest, rules_finder
from suave_env.balance.reliability import vetted
from suave_env.balance.report.words import grouped, listed
from suave_env.balance.skill_model import PLAYED_SKILLS, Evidence, Fit
from suave_env.balance.study import Study
from suave_env.balance.tables import Row
from suave_env.balance.testers import testers_text
from suave_env.balance.trust import is_trusted, worst
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import ConfigSource, game_named_in
from suave_env.engine.game import Game
from suave_env.engine.ids import plain_name, version_in
from suave_env.engine.progression import CarryKeys
from suave_env.envs.arguments import checked_count
from suave_env.learning.agents import LEARNED
from suave_env.registry import UNNAMED_GAME

if TYPE_CHECKING:
    import pandas as pd

MAX_EPISODES = 20_000
UNJUDGED, OTHER_LEVEL = "on a level that the model plays badly", "of a level that was not named"

_FULL_SITUATIONS = 12  # more of them share as many episodes
_FEWEST_EPISODES, _ENOUGH_EPISODES = 2 * len(PLAYED_SKILLS), 8 * len(PLAYED_SKILLS)
_MOST_ROUNDS, _STEPS_PER_EPISODE = 4, 6000  # of all situations together
_SEEDS_PER_LEVEL = 911  # so that the model's chance errors differ from level to level
_RARE = 0.01  # the chance that a tester who plays as the model does fails a prediction


def calibrate(
    folder: str | os.PathLike[str],
    game: str = UNNAMED_GAME,
    config: ConfigSource = None,
    **options: Unpack[Options],
) -> "pd.DataFrame":
    """Estimate each playtester's skill from their replays.

    The estimate is the skill at which the trained policy plays most like that tester. With `out`,
    the skills are written to `players.toml`, which the other studies take as their `skill`.

    Args:
        folder: A folder with one sub-folder or zip file of replays for each tester, named after
            the tester.
        game: A game's name, an id such as `"Tenebris-v1"`, or the path of your own game. By
            default, the game that the config names, or else the game of most of the replays.
        config: The config that the testers played: a TOML file, a dict of overrides, or the result
            of `load_config`. By default, the config of most of the replays.
        **options: The options that all studies share, except for `agent`, `skill`, `precision`
            and a `retrain` above 0.

    Returns:
        A row for each `player`, with their `runs` and `wins`. `skill` has the interval `skill_low`
            to `skill_high`. `fits` is false if no skill explains the tester's results, and
            `too_high`, `too_low` and `mispredicted` then say why. In `attrs`, `predictions` has
            each tester's predicted win rate on each level, and `left_out` lists the files that
            were not used, each with the reason.

    Examples:
        With replays in `playtest/Ana/` and `playtest/Bo.zip`:

        ```python
        from suave_env.balance import calibrate

        table = calibrate("playtest", out="testers")
        print(table[["player", "skill", "skill_low", "skill_high", "fits"]])
        ```
    """
    if game is UNNAMED_GAME and not game_named_in(config):
        game = likely_game(Path(folder)) or game
    request = Request(game, options, config)
    request.refuse("calibrate", "agent", "skill", "precision", "retrain")
    checked_count("episodes", request.episodes, MAX_EPISODES)
    with ExitStack() as stack:
        playtest = read_playtest(
            Path(folder), stack, lambda done: request.progress(done, "reading")
        )
        playtest.keep(reasons.OTHER_GAME, lambda run: _other_game(request, run.config.game))
        _check_any(playtest, folder)
        given = playtest.commonest_config() if config is None else request.load(config)
        groups = _by_situation(request, given, playtest)
        _check_any(playtest, folder)
        lab = stack.enter_context(open_lab(request))
        groups = _vetted(lab, groups, playtest)
        return _study(lab, given, playtest, groups, is_inferred=config is None).finish(lab)


def _check_any(playtest: Playtest, folder: object) -> None:
    if not playtest.runs:
        kinds = grouped(playtest.left_out, lambda each: each["reason"]).items()
        why = [
            f"{len(own)} {reason} ({': '.join(filter(None, [own[0]['file'], own[0]['detail']]))})"
            for reason, own in kinds
        ]
        causes = listed(why or ["it holds no .replay or .zip"])
        raise ValueError(f"{folder} has no run that can be used: {causes}")


def _by_situation(
    request: Request, config: GameConfig, playtest: Playtest
) -> dict[Cell, list[Run]]:
    """Group the runs by level and by the player's choices. Unplayed levels get a cell too."""
    rules_of, levels = rules_finder(config), request.levels_in(config)
    playtest.keep(reasons.OTHER_CONFIG, lambda run: rules_of(run).difference)
    playtest.keep(OTHER_LEVEL, lambda run: None if run.level in levels else "")
    played = grouped(playtest.runs, lambda run: (run.level, rules_of(run).choices))
    learned, groups = request.player(LEARNED), {}
    for (level, choices), runs in sorted(({(n, ""): list[Run]() for n in levels} | played).items()):
        own = rules_of(runs[0]).config if runs else config
        groups[Cell(choices or AS_GIVEN, own, level, learned, 0.5, testers=PLAYED_SKILLS)] = runs
    return groups


def _vetted(lab: Lab, groups: dict[Cell, list[Run]], playtest: Playtest) -> dict[Cell, list[Run]]:
    cells = vetted(lab, list(groups), len(PLAYED_SKILLS))
    doubted = {
        run
        for old, new in cells.items()
        if not is_trusted(new.trust.reliability)
        for run in groups[old]
    }
    playtest.keep(UNJUDGED, lambda run: "" if run in doubted else None)
    return {new: [run for run in groups[old] if run not in doubted] for old, new in cells.items()}


def _play(lab: Lab, groups: dict[Cell, list[Run]]) -> Played:
    """Play each cell at every skill. Short episodes tell less, so they get extra rounds."""
    asked, played = lab.request.episodes, Played()
    shared = max(_ENOUGH_EPISODES, asked * _FULL_SITUATIONS // len(groups))
    count = max(_FEWEST_EPISODES, min(asked, shared))
    for done in range(_MOST_ROUNDS):
        jobs = {}
        for cell, runs in groups.items():
            first = cell.level * _SEEDS_PER_LEVEL + done * count
            jobs[cell] = cell.jobs(lab.seeds(first + count)[first:], _carries(cell, runs, count))
        add_to(played, lab.play_jobs(jobs, "playing at every skill"))
        if sum(each["steps"].sum() for each in played.values()) >= asked * _STEPS_PER_EPISODE:
            break
    return played


def _carries(cell: Cell, runs: list[Run], count: int) -> list[CarryKeys | None]:
    """The testers' carries, shuffled, mixed with the level's default for unplayed levels."""
    own = 1 + len(runs) // 4 if cell.variant == AS_GIVEN or not runs else 0
    carries = [run.carry for run in runs] + [None] * own
    order = np.random.default_rng(0).permutation(max(count, len(carries)))
    return [carries[n % len(carries)] for n in order[:count]]


def _study(
    lab: Lab,
    config: GameConfig,
    playtest: Playtest,
    groups: dict[Cell, list[Run]],
    *,
    is_inferred: bool,
) -> Study:
    game, played = lab.request.game, _play(lab, groups)
    evidence: dict[str, dict[Cell, Evidence]] = {run.player: {} for run in playtest.runs}
    unplayed: dict[int, Evidence] = {}
    for cell in (cell for cell in groups if is_trusted(cell.trust.reliability)):
        model = Model.of(game, played[cell])
        unplayed |= {cell.level: model.unplayed()} if cell.variant == AS_GIVEN else {}
        for player, runs in grouped(groups[cell], lambda run: run.player).items():
            evidence[player][cell] = model.weigh(runs)
    if not evidence:
        raise ValueError(
            "the model plays all of these levels badly; run `suave balance` to see why"
        )
    rows, predictions = [], []
    for player, own in sorted(evidence.items()):
        theirs = _predictions(own, unplayed)
        rows.append({"player": player} | _row(game, own, theirs))
        predictions += [{"player": player, "fits": rows[-1]["fits"]} | each for each in theirs]
    from suave_env.balance.report import people

    inferred = config if is_inferred else None
    found = people.People(game, rows, predictions, playtest, groups, played, inferred)
    return Study(
        "calibrate",
        config,
        played,
        rows,
        found.findings(),
        [people.grid(rows)],
        partial(people.sections, found),
        {"predictions": predictions, "left_out": playtest.left_out},
        {TESTERS: testers_text(game.name, rows)},
    )


def _predictions(evidence: dict[Cell, Evidence], unplayed: dict[int, Evidence]) -> list[Row]:
    """Predict a tester's win rate on each level from their runs on the other levels."""
    rows = []
    for level in sorted({*unplayed, *(cell.level for cell in evidence)}):
        here = [each for cell, each in evidence.items() if cell.level == level]
        if elsewhere := [each for cell, each in evidence.items() if cell.level != level]:
            rate, low, high, p_value = Fit(elsewhere).predict(
                here or [unplayed[level]], is_unplayed=not here
            )
            seen = {"runs": sum(e.runs for e in here), "wins": sum(e.wins for e in here)}
            rows.append(
                {"level": level, "win_rate": rate, "win_low": low, "win_high": high}
                | seen
                | {"p_value": p_value if here else None}
            )
    return rows


def _row(game: Game, evidence: dict[Cell, Evidence], predictions: list[Row]) -> Row:
    fit, names = Fit(list(evidence.values())), ["wins", *measures_of(game)[0]]
    tested = [each for each in predictions if each["runs"]]
    return {
        "runs": sum(each.runs for each in evidence.values()),
        "wins": sum(each.wins for each in evidence.values()),
        "skill": fit.skill,
        "skill_low": fit.interval[0],
        "skill_high": fit.interval[1],
        "has_own_style": fit.has_own_style,
        "too_high": [names[n] for n, is_high in fit.odd.items() if is_high],
        "too_low": [names[n] for n, is_high in fit.odd.items() if not is_high],
        "mispredicted": (
            missed := [e["level"] for e in tested if e["p_value"] < _RARE / len(tested)]
        ),
        "fits": not fit.odd and not missed,
        "reliability": worst(cell.trust.reliability for cell in evidence),
    }


def _other_game(request: Request, played: str) -> str | None:
    is_ours = plain_name(played) == request.game.name
    return None if is_ours and request.version in (None, version_in(played) or 0) else played
