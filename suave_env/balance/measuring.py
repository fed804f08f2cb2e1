"""`balance`: how hard each level is, and why."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

from suave_env.balance import targets
from suave_env.balance.changes import forced, touched_levels
from suave_env.balance.choices import rank_choices, variants_of
from suave_env.balance.exploits import find_exploits
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, open_lab
from suave_env.balance.levers import keys_that_matter
from suave_env.balance.losses import explain_losses
from suave_env.balance.options import AS_GIVEN, CASUAL, Options, Request
from suave_env.balance.players import Player
from suave_env.balance.precision import measure
from suave_env.balance.reliability import WITHOUT, vetted, vetted_keys, vetted_without
from suave_env.balance.report.words import by_level
from suave_env.balance.retraining import retrained, retrained_keys
from suave_env.balance.study import Study
from suave_env.balance.tables import Row, cell_row, difference_rows, rating_rows
from suave_env.balance.trust import is_trusted
from suave_env.engine.config.layers import flat
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.engine.config_io import ConfigSource, load
from suave_env.engine.storage import draft_of
from suave_env.learning.bots import bot_names
from suave_env.registry import UNNAMED_GAME

if TYPE_CHECKING:
    import pandas as pd

    from suave_env.balance.report.difficulty import Difficulty

_MOST_ADVISED = 5  # levels
_TOO_EASY = 0.8


def balance(
    game: str = UNNAMED_GAME,
    config: ConfigSource = None,
    *,
    check: bool = False,
    choices: bool = False,
    exploits: bool = False,
    **options: Unpack[Options],
) -> "pd.DataFrame":
    """Measure how often each level is won, and why it is lost.

    The trained policy plays each level at the four skill tiers, and the game's bots play it
    without limits. If you give `agent` or `skill`, only those play. `check`, `choices` and
    `exploits` each run a different study instead, so give at most one of them.

    Args:
        game: A game's name, an id such as `"Tenebris-v1"`, or the path of your own game. By
            default, the game that the config or a saved agent names, or else Suave.
        config: A TOML file, a dict of overrides such as `{"player.hp": 20}`, or the result of
            `load_config`. By default, the game's own config.
        check: Test the levels' `target` win rates. The table gains the columns `target_low`,
            `target_high`, `met` and `decided`, and `attrs["met"]` says if all targets are met.
        choices: Rank what a player can choose, such as classes or upgrades. The table gains
            `choice`, `option`, `rank` and `verdict` (`"dominant"`, `"trap"` and so on).
        exploits: Search for strategies that win without reacting to any threat. Each row is the
            best strategy found for a level, with its `description` and `is_exploit`.
        **options: The options that all studies share, such as `level`, `episodes` and `out`.

    Returns:
        A row for each `level`, `agent` and `skill`. `win_rate` has the interval `win_low` to
            `win_high`. `wins`, `deaths`, `timeouts` and `failures` count the `episodes`. The
            median `seconds_to_win` and the mean `hp_left` describe the wins. In `attrs`,
            `ratings` has the skill at which each level is won half the time, `mechanics` the
            effect of switching each mechanic off, and `levers` the config keys that matter most.

    Examples:
        >>> from suave_env.balance import balance
        >>> table = balance("suave", level=4, skill=["novice", "expert"], episodes=20)
        >>> novice, expert = table["win_rate"]
        >>> novice < expert
        True
    """
    request = Request(game, options, config)
    config = request.load(config)
    levels = request.levels_in(config)
    run: Callable[[Lab], Study] = partial(_measure, config=config, levels=levels)
    if sum(map(bool, (check, choices, exploits))) > 1:
        raise ValueError("check, choices and exploits are separate studies; ask for one at a time")
    if check:
        if not (wanted := targets.targets_of(request, AS_GIVEN, config, levels)):
            raise ValueError(
                "there is nothing to check: no level has a `target` for these players. "
                f"Set one, such as {targets.example(request, levels[0])}"
            )
        run = partial(_check, config=config, wanted=wanted)
    elif choices:
        variants = variants_of(request.game, config)
        run = partial(rank_choices, config=config, variants=variants, levels=levels)
    elif exploits:
        request.refuse("a search for exploits", "agent", "precision", "retrain")
        run = partial(find_exploits, config=config, levels=levels)
    with open_lab(request) as lab:
        study = run(lab)
        study.findings += targets.left_out(request, config, levels) if check else []
        return study.finish(lab)


def _measure(lab: Lab, config: GameConfig, levels: list[int]) -> Study:
    request = lab.request
    entrants = request.entrants(list(TIERS.values()))
    if not request.names_entrants:
        entrants += [(Player.named(bot, request.game), None) for bot in bot_names(request.game)]
    given = [Cell(AS_GIVEN, config, level, *entrant) for level in levels for entrant in entrants]
    cells = list(vetted(lab, given).values())
    pairs = [] if request.names_entrants else vetted_without(lab, _without_each_mechanic(cells))
    twins = retrained(lab, cells + [without for _, without in pairs])
    cells += [twins[cell] for cell in cells if cell in twins]
    pairs += [(twins[whole], twins[without]) for whole, without in pairs if whole in twins]
    played = measure(lab, ([cell, *(b for a, b in pairs if a is cell)] for cell in cells))
    played = {cell: played[cell] for cell in (*cells, *(without for _, without in pairs))}

    from suave_env.balance.report import advice, difficulty, win_rates

    rows = [cell_row(cell, played[cell]) for cell in cells]
    mechanics = [
        row
        | {
            "agent": whole.player.label,
            "retrained": whole.player.retrained,
            "mechanic": without.variant.removeprefix(WITHOUT),
        }
        for row, (whole, without) in zip(difference_rows(pairs, played), pairs, strict=True)
    ]
    losses = explain_losses(played, cells, pictures=request.out is not None)
    found = difficulty.Difficulty(config, rows, rating_rows(rows), mechanics, losses)
    advised = {} if request.names_entrants else _levers(lab, found, cells)
    levers = [row for rows in advised.values() for row in rows]
    extras = {"ratings": found.ratings, "mechanics": mechanics, "levers": levers}
    return Study(
        "balance",
        config,
        played,
        rows,
        found.findings(advice.findings(advised, request)),
        win_rates.grids(found),
        partial(win_rates.sections, found, levers, draft_of(lab.folder)),
        extras,
    )


def _levers(lab: Lab, found: "Difficulty", cells: list[Cell]) -> dict[int, list[Row]]:
    """The keys that matter most on each named, changed or off-target level, or the hardest."""
    config, defaults = found.config, load(lab.request.game, named=found.config.game)
    tiers = {
        level: own
        for level, own in by_level(found.rows).items()
        if is_trusted(own[0]["reliability"])
    }
    chosen = [
        level
        for level, rows in tiers.items()
        if lab.request.names_levels
        or any(map(found.is_off_target, rows))
        or level not in defaults.levels
        or touched_levels(defaults, config, [level])
    ]
    hardest = sorted(
        chosen or tiers, key=lambda n: sum(row["wins"] for row in tiers[n][: len(TIERS)])
    )
    damage = {each.cell.level: each.damage_by_kind() for each in found.losses}
    levers = {}
    for level in sorted(hardest[: _MOST_ADVISED if chosen else 1]):
        rows = tiers[level][: len(TIERS)]
        row = min(rows, key=lambda row: (not found.is_off_target(row), *_tier_order(row)))
        target = found.target_of(row) if found.is_off_target(row) else None
        casual = next(each for each in rows if each["skill"] == CASUAL)
        easier = row["win_rate"] < target[0] if target else casual["win_rate"] < _TOO_EASY
        cell = cells[found.rows.index(row)]
        own = keys_that_matter(lab, cell, damage.get(level, {}), easier=easier)
        levers[level] = [
            each | {"win_rate": row["win_rate"], "is_off_target": target is not None}
            for each in own
        ]
    return levers


def _tier_order(row: Row) -> tuple[float, float]:
    """Sort key for the tier to test keys on: one that neither always wins nor always loses.

    Among those, the nearest to casual comes first.
    """
    return max(abs(row["win_rate"] - 0.5), 0.4), abs(row["skill"] - CASUAL)


def _without_each_mechanic(cells: list[Cell]) -> list[tuple[Cell, Cell]]:
    """Pair each casual cell with a copy for each of its mechanics, with that one switched off."""
    variants: dict[str, GameConfig] = {}
    pairs = []
    for cell in (
        cell for cell in cells if cell.skill == CASUAL and is_trusted(cell.trust.reliability)
    ):
        for key, value in flat(cell.config.in_play(cell.level)).items():
            if key.endswith(".enabled") and value:
                name = f"{WITHOUT}{key.removesuffix('.enabled')}"
                variants[name] = variants.get(name) or forced(cell.config, {key: False})
                player = replace(cell.player, label=f"{cell.player.label} {name}")
                pairs.append(
                    (cell, replace(cell, variant=name, config=variants[name], player=player))
                )
    return pairs


def _check(lab: Lab, config: GameConfig, wanted: targets.Targets) -> Study:
    wanted = vetted_keys(lab, wanted)
    wanted |= retrained_keys(lab, wanted)
    played, rows = targets.check(lab, wanted)
    from suave_env.balance.report import verdicts

    report = verdicts.findings(rows), [verdicts.grid(rows)], partial(verdicts.sections, rows)
    return Study("balance", config, played, rows, *report, {"met": all(row["met"] for row in rows)})
