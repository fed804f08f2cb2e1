"""The lab checks its own player before it gives a verdict, and mends it where it can."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from suave_env.balance import signs
from suave_env.balance.jobs import EPISODES_PER_JOB, Cell
from suave_env.balance.lab import Lab, Played, Series
from suave_env.balance.places import Survey
from suave_env.balance.players import Player
from suave_env.balance.precision import EPISODES_PER_LOOK
from suave_env.balance.report.words import grouped
from suave_env.balance.tables import cell_row
from suave_env.balance.trust import GOOD, NO_WIN_FOUND, POOR, RETRAINED, Trust, is_trusted
from suave_env.engine.storage import write_atomically
from suave_env.envs.replays.replay import Replay
from suave_env.learning.agents import LEARNED
from suave_env.learning.bots import bot_names
from suave_env.learning.episodes import Pilot

_COLLAPSE = (0.1, 0.3)  # half of the win rate is lost: at least so much, and this always counts
_BOT_PROBES = 8

WITHOUT = "without "
"""It starts the name of a variant that has a mechanic off."""


def vetted(lab: Lab, cells: Sequence[Cell], episodes: int = EPISODES_PER_JOB) -> dict[Cell, Cell]:
    """Each cell as it is to be measured: with its `trust`, and a fine-tuned player if need be.

    Only `learned` is checked. Our bots share its trust, which is about the level as much as the
    player, and any other agent is measured as it is. The first look takes up to `episodes` a cell.
    """
    variants = grouped(cells, lambda cell: (cell.variant, cell.level))
    ladders = {
        signs.unlimited(own[0]): own
        for group in variants.values()
        if (own := [cell for cell in group if cell.player.name == LEARNED])
    }
    played = _first_episodes(lab, cells, episodes)
    played |= lab.play(list(ladders), lab.seeds(signs.PROBES, Series.CHECKS), None)
    doubted = [
        probe
        for probe, own in ladders.items()
        if signs.is_in_doubt(*(cell_row(cell, played[cell]) for cell in (probe, *own)))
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


def _judged_alike(
    lab: Lab, probes: list[Cell], doubted: list[Cell]
) -> dict[Cell, tuple[Player, Trust]]:
    """A level's variants are compared, so a copy that one needs plays each that it plays well."""
    verdicts, copy = {probe: (probe.player, probe.trust) for probe in probes}, None
    for probe in filter(doubted.__contains__, probes):
        player, _ = verdicts[probe] = _judged(lab, probe, signs.examine(lab, probe), copy)
        copy = player if player.is_copy else copy
    for probe, (player, trust) in verdicts.items():
        is_open = copy and player != copy and is_trusted(trust.reliability)
        if copy and is_open and not signs.examine(lab, replace(probe, player=copy)).faults:
            verdicts[probe] = copy, replace(trust, reliability=RETRAINED)
    return verdicts


def vetted_without(lab: Lab, pairs: Sequence[tuple[Cell, Cell]]) -> list[tuple[Cell, Cell]]:
    """Pairs of a vetted cell and its twin with a mechanic off.

    A level may well need the mechanic, so to lose without it is a sign only if something shows
    that it does not: a bot wins without it, or the commands of the player's own wins do.
    """
    played, result = _first_episodes(lab, [cell for pair in pairs for cell in pair]), []
    for whole, without in pairs:
        before, after = (cell_row(cell, played[cell])["win_rate"] for cell in (whole, without))
        is_collapse = before - after >= np.clip(before / 2, *_COLLAPSE)
        result.append((whole, _without_checked(lab, whole, without) if is_collapse else without))
    return result


def _without_checked(lab: Lab, whole: Cell, without: Cell) -> Cell:
    bots = [signs.bot_on(without, name) for name in list(lab.request.game.bots)[:1]]
    probe = signs.unlimited(without)
    played = lab.play([probe, *bots], lab.seeds(_BOT_PROBES, Series.CHECKS), None)
    own, *others = (len(signs.seeds_won(played, cell)) for cell in played)
    if own == _BOT_PROBES:
        return without
    is_needless = 2 * own < _BOT_PROBES and signs.wins_unchanged(lab, whole, without)
    if not is_needless and max(others, default=0) <= own:
        return without
    mechanic = without.variant.removeprefix(WITHOUT)
    first = signs.examine(lab, probe, needless=mechanic if is_needless else "")
    if not first.faults:
        return without
    player, trust = _judged(lab, probe, first)
    return replace(without, player=player, trust=trust)


def _first_episodes(lab: Lab, cells: Sequence[Cell], most: int = EPISODES_PER_JOB) -> Played:
    """The study's own first jobs, which it will not have to play again."""
    request = lab.request
    count = EPISODES_PER_LOOK if request.precision else min(request.episodes, most)
    return lab.play(cells, lab.seeds(count))


def _judged(
    lab: Lab, cell: Cell, first: signs.Examination, at_hand: Player | None = None
) -> tuple[Player, Trust]:
    """`first` is the examination of the cell's own player. A copy `at_hand` is tried first."""
    if not first.signs:
        return cell.player, cell.trust
    from suave_env.balance import remedies

    if first.winner:
        winner, seed = first.winner
        replay = _recorded(winner, seed)
    else:
        seed, attempt = remedies.searched(lab, cell)
        replay = _recorded(cell, seed, attempt.actions)
        if not attempt.is_win:
            pictures = lab.request.out is not None
            furthest = Survey.of_actions(cell, seed, attempt.actions, pictures=pictures)
            return cell.player, Trust(
                NO_WIN_FOUND, first.signs, first.signs, False, replay, furthest
            )
    player, last = cell.player, first
    for copy, result in _copies(lab, cell, first, at_hand) if lab.request.fine_tunes else ():
        if result.plays_well and (last.faults or signs.is_clearly_better(result, last)):
            player, last = copy, result
        if not result.signs or (copy == at_hand and result.plays_well):
            break
    if player is not cell.player:
        write_atomically(*player.files[0])
    reliability = POOR if last.faults else RETRAINED if player.is_copy else GOOD
    return player, Trust(reliability, first.signs, last.signs, lab.request.fine_tunes, replay)


def _copies(
    lab: Lab, cell: Cell, first: signs.Examination, at_hand: Player | None
) -> Iterator[tuple[Player, signs.Examination]]:
    """Coached by a bot that wins, if there is one, and then left to practise."""
    from suave_env.balance import remedies

    if at_hand:
        yield at_hand, signs.examine(lab, replace(cell, player=at_hand))
    if first.faults and first.best_bot and first.best_bot["win_rate"] >= 0.5:
        coached = replace(cell, player=remedies.coached(lab, cell, first.best_bot["agent"]))
        yield coached.player, (result := signs.examine(lab, coached))
        cell = cell if signs.is_clearly_better(first, result) else coached
    practised = replace(cell, player=remedies.practised(lab, cell))
    yield practised.player, signs.examine(lab, practised)


def _recorded(cell: Cell, seed: int, actions: list[object] | None = None) -> Replay:
    with cell.player.here() as agent:
        pilot = Pilot(agent, cell.config, cell.level, seed, cell.skill)
    if actions is None:
        return replace(pilot.play_out(), player=cell.player.label)
    return pilot.play_back(actions, "search")
