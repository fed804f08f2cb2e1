"""`balance`: how hard each level is, and why."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

from suave_env.balance import targets
from suave_env.balance.changes import flat, forced
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, open_lab
from suave_env.balance.losses import explain_losses
from suave_env.balance.options import CASUAL, Options, Request
from suave_env.balance.players import Player
from suave_env.balance.precision import measure
from suave_env.balance.retraining import retrained
from suave_env.balance.study import Study
from suave_env.balance.tables import cell_rows, difference_rows, rating_rows
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.engine.config_io import ConfigSource, load
from suave_env.engine.storage import draft_of
from suave_env.learning.bots import bot_names
from suave_env.registry import UNNAMED_GAME

if TYPE_CHECKING:
    import pandas as pd

AS_GIVEN = "as given"
_WITHOUT = "without "


def balance(
    game: str = UNNAMED_GAME,
    config: ConfigSource = None,
    *,
    check: bool = False,
    **options: Unpack[Options],
) -> "pd.DataFrame":
    """A row for each level and player: the tiers and the bots, or the `agent` and `skill` named.

    `attrs` also has `ratings` and `mechanics`. With `check`, only the levels' targets are played,
    each until it is decided, and the rows say whether it is `met`.
    """
    request = Request(game, options, config)
    config = load(request.game, config)
    levels = request.levels_in(config)
    wanted = targets.targets_of(request, AS_GIVEN, config, levels) if check else {}
    if check and not wanted:
        raise ValueError("there is nothing to check: no level has a `target` for these players")
    with open_lab(request) as lab:
        study = _check(lab, config, wanted) if check else _measure(lab, config, levels)
        return study.hand_over(lab)


def _measure(lab: Lab, config: GameConfig, levels: list[int]) -> Study:
    request = lab.request
    entrants = request.entrants(list(TIERS.values()))
    if not request.names_entrants:
        entrants += [(Player.named(bot, request.game), None) for bot in bot_names(request.game)]
    cells = [Cell(AS_GIVEN, config, level, *entrant) for level in levels for entrant in entrants]
    pairs = [] if request.names_entrants else _without_each_mechanic(cells)
    twins = retrained(lab, cells + [without for _, without in pairs])
    cells += [twins[cell] for cell in cells if cell in twins]
    pairs += [(twins[whole], twins[without]) for whole, without in pairs if whole in twins]
    played = measure(lab, ([cell, *(b for a, b in pairs if a is cell)] for cell in cells))
    played = {cell: played[cell] for cell in (*cells, *(without for _, without in pairs))}

    from suave_env.balance.report import difficulty, win_rates

    rows = cell_rows({cell: played[cell] for cell in cells})
    mechanics = [
        row
        | {
            "agent": whole.player.label,
            "retrained": whole.player.retrained,
            "mechanic": without.variant.removeprefix(_WITHOUT),
        }
        for row, (whole, without) in zip(difference_rows(pairs, played), pairs, strict=True)
    ]
    found = difficulty.Difficulty(
        config, rows, rating_rows(rows), mechanics, explain_losses(played, cells)
    )
    extras = {"ratings": found.ratings, "mechanics": mechanics}
    return Study(
        "balance",
        config,
        played,
        rows,
        found.findings(),
        win_rates.grids(found),
        partial(win_rates.sections, found, draft_of(lab.folder)),
        extras,
    )


def _without_each_mechanic(cells: list[Cell]) -> list[tuple[Cell, Cell]]:
    """Each casual cell beside its twins, in which one mechanic that its level has is off."""
    variants: dict[str, GameConfig] = {}
    pairs = []
    for cell in (cell for cell in cells if cell.skill == CASUAL):
        for key, value in flat(cell.config.in_play(cell.level)).items():
            if key.endswith(".enabled") and value:
                name = f"{_WITHOUT}{key.removesuffix('.enabled')}"
                variants[name] = variants.get(name) or forced(cell.config, {key: False})
                player = replace(cell.player, label=f"{cell.player.label} {name}")
                pairs.append((cell, Cell(name, variants[name], cell.level, player, cell.skill)))
    return pairs


def _check(lab: Lab, config: GameConfig, wanted: targets.Targets) -> Study:
    wanted |= {twin: wanted[cell] for cell, twin in retrained(lab, list(wanted)).items()}
    played, rows = targets.check(lab, wanted)
    from suave_env.balance.report import verdicts

    grids = [verdicts.grid(rows)]
    extras = {"met": all(row["met"] for row in rows)}
    return Study(
        "balance",
        config,
        played,
        rows,
        verdicts.findings(rows),
        grids,
        partial(verdicts.sections, rows),
        extras,
    )
