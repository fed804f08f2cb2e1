"""Checking that the agent plays a level well, and fine-tuning it where it does not."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from suave_env.balance import diagnostics
from suave_env.balance.jobs import EPISODES_PER_JOB, Cell
from suave_env.balance.lab import Lab, Played, Series
from suave_env.balance.places import TracedEpisodes
from suave_env.balance.players import Player
from suave_env.balance.precision import EPISODES_PER_LOOK
from suave_env.balance.report.words import grouped
from suave_env.balance.tables import cell_row
from suave_env.balance.trust import GOOD, NO_WIN_FOUND, POOR, RETRAINED, Trust, is_trusted
from suave_env.engine.storage import write_atomically
from suave_env.learning.agents import LEARNED
from suave_env.learning.bots import bot_names

T = TypeVar("T")

_COLLAPSE = (0.1, 0.3)  # a collapse is a fall by half the win rate, clipped to this range
_BOT_PROBES = 8

WITHOUT = "without "
"""The prefix of the name of a variant that has a mechanic switched off."""


def vetted(lab: Lab, cells: Sequence[Cell], episodes: int = EPISODES_PER_JOB) -> dict[Cell, Cell]:
    """Map each cell to the one to measure, which has its `trust` and maybe a fine-tuned player.

    Only `learned` is checked. The game's bots get the same trust, because it describes the level as
    much as the player. Other agents are measured as they are. The first check plays up to
    `episodes` episodes of each cell.
    """
    variants = grouped(cells, lambda cell: (cell.variant, cell.level))
    ladders = {
        diagnostics.unlimited(own[0]): own
        for group in variants.values()
        if (own := [cell for cell in group if cell.player.name == LEARNED])
    }
    played = _first_episodes(lab, cells, episodes)
    played |= lab.play(list(ladders), lab.seeds(diagnostics.PROBES, Series.CHECKS), None)
    doubted = [
        probe
        for probe, own in ladders.items()
        if diagnostics.is_in_doubt(*(cell_row(cell, played[cell]) for cell in (probe, *own)))
    ]
    bots, result = bot_names(lab.request.game), {cell: cell for cell in cells}
    for probes in grouped(ladders, lambda probe: probe.level).values():
        for probe, (player, trust) in _judged_alike(lab, probes, doubted).items():
            beside = (
                each for each in variants[probe.variant, probe.level] if each.player.name in bots
            )
            result |= {cell: replace(cell, trust=trust) for cell in beside}
            for cell in ladders[probe]:
                labelled = replace(player, label=cell.player.label)
                result[cell] = replace(cell, player=labelled, trust=trust)
    return result


def vetted_keys(lab: Lab, by_cell: Mapping[Cell, T]) -> dict[Cell, T]:
    """The same mapping, with each cell replaced as `vetted` replaces it."""
    return {cell: by_cell[given] for given, cell in vetted(lab, list(by_cell)).items()}


def _judged_alike(
    lab: Lab, probes: list[Cell], doubted: list[Cell]
) -> dict[Cell, tuple[Player, Trust]]:
    """Judge one level's variants. To keep them comparable, they share a copy where they can."""
    verdicts, copy = {probe: (probe.player, probe.trust) for probe in probes}, None
    for probe in filter(doubted.__contains__, probes):
        player, _ = verdicts[probe] = _judged(lab, probe, diagnostics.diagnose(lab, probe), copy)
        copy = player if player.is_copy else copy
    for probe, (player, trust) in verdicts.items():
        may_switch = player != copy and is_trusted(trust.reliability)
        if (
            copy
            and may_switch
            and not diagnostics.diagnose(lab, replace(probe, player=copy)).faults
        ):
            verdicts[probe] = copy, replace(trust, reliability=RETRAINED)
    return verdicts


def vetted_without(lab: Lab, pairs: Sequence[tuple[Cell, Cell]]) -> list[tuple[Cell, Cell]]:
    """Check the second cell of each pair, which is the first with a mechanic switched off.

    The level may really need the mechanic. So losing without it counts against the agent only if a
    bot wins without it, or if the agent's own winning commands still win without it.
    """
    played, result = _first_episodes(lab, [cell for pair in pairs for cell in pair]), []
    for whole, without in pairs:
        before, after = (cell_row(cell, played[cell])["win_rate"] for cell in (whole, without))
        is_collapse = before - after >= np.clip(before / 2, *_COLLAPSE)
        result.append((whole, _without_checked(lab, whole, without) if is_collapse else without))
    return result


def _without_checked(lab: Lab, whole: Cell, without: Cell) -> Cell:
    bots = [diagnostics.bot_on(without, name) for name in list(lab.request.game.bots)[:1]]
    probe = diagnostics.unlimited(without)
    played = lab.play([probe, *bots], lab.seeds(_BOT_PROBES, Series.CHECKS), None)
    own, *others = (len(diagnostics.seeds_won(played, cell)) for cell in played)
    if own == _BOT_PROBES:
        return without
    is_needless = 2 * own < _BOT_PROBES and diagnostics.wins_unchanged(lab, whole, without)
    if not is_needless and max(others, default=0) <= own:
        return without
    mechanic = without.variant.removeprefix(WITHOUT)
    first = diagnostics.diagnose(lab, probe, needless=mechanic if is_needless else "")
    if not first.faults:
        return without
    player, trust = _judged(lab, probe, first)
    return replace(without, player=player, trust=trust)


def _first_episodes(lab: Lab, cells: Sequence[Cell], most: int = EPISODES_PER_JOB) -> Played:
    """Play the study's own first jobs. They are cached, so this costs the study nothing."""
    request = lab.request
    count = EPISODES_PER_LOOK if request.precision else min(request.episodes, most)
    return lab.play(cells, lab.seeds(count))


def _judged(
    lab: Lab, cell: Cell, first: diagnostics.Diagnosis, at_hand: Player | None = None
) -> tuple[Player, Trust]:
    """The player to measure, and how far to trust it.

    `first` is the diagnosis of the cell's own player. A fine-tuned copy `at_hand` is tried before a
    new one is trained.
    """
    if not first.signs:
        return cell.player, cell.trust
    from suave_env.balance import remedies

    if first.winner:
        winner, seed = first.winner
        replay = winner.replay(seed)
    else:
        seed, attempt = remedies.search_for_win(lab, cell)
        replay = cell.pilot(seed).play_back(attempt.actions, "search")
        if not attempt.is_win:
            pictures = lab.request.out is not None
            furthest = TracedEpisodes.of_actions(cell, seed, attempt.actions, pictures=pictures)
            return cell.player, Trust(
                NO_WIN_FOUND, first.signs, first.signs, False, replay, furthest
            )
    player, last = cell.player, first
    for copy, result in _copies(lab, cell, first, at_hand) if lab.request.fine_tunes else ():
        if result.plays_well and (last.faults or diagnostics.is_clearly_better(result, last)):
            player, last = copy, result
        if not result.signs or (copy == at_hand and result.plays_well):
            break
    if player is not cell.player:
        write_atomically(*player.files[0])
    reliability = POOR if last.faults else RETRAINED if player.is_copy else GOOD
    return player, Trust(reliability, first.signs, last.signs, lab.request.fine_tunes, replay)


def _copies(
    lab: Lab, cell: Cell, first: diagnostics.Diagnosis, at_hand: Player | None
) -> Iterator[tuple[Player, diagnostics.Diagnosis]]:
    """Yield fine-tuned copies: first by cloning a bot that wins, if any does, and then by PPO."""
    from suave_env.balance import remedies

    if at_hand:
        yield at_hand, diagnostics.diagnose(lab, replace(cell, player=at_hand))
    if first.faults and first.best_bot and first.best_bot["win_rate"] >= 0.5:
        coached = replace(cell, player=remedies.clone_bot(lab, cell, first.best_bot["agent"]))
        yield coached.player, (result := diagnostics.diagnose(lab, coached))
        cell = cell if diagnostics.is_clearly_better(first, result) else coached
    practised = replace(cell, player=remedies.fine_tune(lab, cell))
    yield practised.player, diagnostics.diagnose(lab, practised)
