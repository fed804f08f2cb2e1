"""The editor's verdict: `balance` on one level, with an answer after each few episodes.

It plays the study's own seeds, so its last answer is the one that `suave balance` gives.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played, open_lab
from suave_env.balance.levers import OF_THE_PLAYER, likeliest_keys
from suave_env.balance.losses import Losses, explain_losses
from suave_env.balance.options import AS_GIVEN, USUAL_EPISODES, Request
from suave_env.balance.places import TracedEpisodes
from suave_env.balance.reliability import vetted
from suave_env.balance.statistics import paired_difference
from suave_env.balance.tables import cell_row, is_won
from suave_env.balance.trust import is_trusted
from suave_env.balance.tuning import tune
from suave_env.engine.config.layers import Tree
from suave_env.engine.config.schema import TIERS
from suave_env.engine.errors import ConfigError
from suave_env.learning.traces import Mark, Trace
from suave_env.learning.verdicts import Answer, Failure, Fitted, LossMap, Question, Rate, Verdict

_FIRST_EPISODES = 16  # episodes
_STEP = 32
_FOLLOWED = 96  # episodes, after which the losses are put on the map
_FREE_KEYS, _TRIALS = 4, 20
_TIER_OF = {skill: tier for tier, skill in TIERS.items()}

Won = np.typing.NDArray[np.bool_]
Wins = dict[str, Won]


class LiveLab:
    def __init__(self) -> None:
        self._rules: Tree = {}
        self._wins: Wins = {}
        self._wins_before: Wins = {}

    def __call__(self, question: Question, check: Callable[[], None]) -> Iterator[Answer]:
        try:
            yield from self._answers(question, check)
        except ConfigError:
            yield Failure("Fix the level's problems to see its win rates.")
        except (ValueError, OSError) as error:
            yield Failure(str(error))

    def _answers(self, question: Question, check: Callable[[], None]) -> Iterator[Answer]:
        request = Request(question.game, {}, question.keys)
        config, level = request.load(question.keys), question.level
        if (rules := config.in_play(level)) != self._rules:
            is_other_level = rules["levels"].keys() != self._rules.get("levels", {}).keys()
            before = {} if is_other_level else self._wins or self._wins_before
            self._rules, self._wins_before, self._wins = rules, before, {}
        entrants = request.entrants(list(TIERS.values()))  # which may train a game's first policy
        request.progress = lambda share, note: check()
        given = [Cell(AS_GIVEN, config, level, *entrant) for entrant in entrants]
        with open_lab(request) as lab:
            yield self._verdict(
                first := lab.play(given, lab.seeds(_FIRST_EPISODES)), is_checked=False
            )
            check()
            yield from map(_loss_map, explain_losses(first, given, pictures=False))
            cells = list(vetted(lab, given, _STEP).values())
            played, losses = Played(), None
            for start in range(0, USUAL_EPISODES, _STEP):
                lab.play_on(played, cells, lab.seeds()[start : start + _STEP], "")
                yield self._verdict(played, is_checked=True)
                if start + _STEP >= _FOLLOWED and losses is None:
                    losses = next(iter(explain_losses(played, cells, pictures=False)), None)
                    yield from [_loss_map(losses)] if losses else []
                if start + _STEP == _FOLLOWED and question.fit:
                    yield from _fitted(question, lab, losses or _none_lost(played))

    def _verdict(self, played: Played, *, is_checked: bool) -> Verdict:
        rates = {}
        for cell, episodes in played.items():
            row, tier = cell_row(cell, episodes), _TIER_OF[cell.skill or 0.0]
            change, wins = None, is_won(episodes).to_numpy()
            if is_checked and is_trusted(row["reliability"]):
                self._wins[tier], change = wins, _change(self._wins_before.get(tier), wins)
            rates[tier] = Rate(row["win_rate"], row["win_low"], row["win_high"], change)
        reliability, count = row["reliability"] if is_checked else None, row["episodes"]
        return Verdict(rates, count, reliability, is_checked and count == USUAL_EPISODES)


def _change(before: Won | None, after: Won) -> tuple[float, float, float] | None:
    if before is None:
        return None
    before, after = before[: len(after)], after[: len(before)]
    return paired_difference(int((after & ~before).sum()), int((before & ~after).sum()), len(after))


def _none_lost(played: Played) -> Losses:
    return Losses(*next(iter(played.items())), 0, False)


def _loss_map(losses: Losses) -> LossMap:
    traced, tier = losses.traced, _TIER_OF[losses.cell.skill or 0.0]
    lost = sorted(traced.losses if traced.has_places else [], key=lambda trace: trace.seconds)
    shared = [_in_shares(trace, traced) for trace in lost]
    finding = ""
    for mark, count in losses.spots[:1]:
        share, where = count / len(traced.losses), traced.where(mark).replace("`", "")
        finding = f"{share:.0%} of {tier}'s losses are {mark.cause} {where}."
    return LossMap(
        {number: room.name for number, room in traced.rooms.items()},
        [trace.end for trace in shared if not trace.has_stalled],
        [trace.end for trace in shared if trace.has_stalled],
        shared[len(shared) // 2] if shared else None,
        tier,
        finding,
    )


def _in_shares(trace: Trace, traced: TracedEpisodes) -> Trace:
    def shared(mark: Mark) -> Mark:
        width, height = traced.rooms[mark.room].size
        return mark._replace(x=mark.x / width, y=mark.y / height)

    sizes = [(1, *traced.rooms[int(room)].size) for room in trace.path[:, 0]]
    return replace(trace, path=trace.path / sizes, hits=list(map(shared, trace.hits)))


def _fitted(question: Question, lab: Lab, losses: Losses) -> Iterator[Answer]:
    """Run `tune` on keys of the level and its enemies, but never those of the player."""
    used = losses.cell.config.for_level(question.level).used_in(question.level).values()
    damage = losses.damage_by_kind() if len(losses.lost) else {}
    damage = damage or {name: 1.0 for names in used for name in names}
    keys = (each.key for each in likeliest_keys(losses.cell, damage))
    free = [key for key in keys if set(key.split(".")).isdisjoint(OF_THE_PLAYER)][:_FREE_KEYS]
    found = tune(
        question.game,
        losses.cell.config,
        free=free,
        trials=_TRIALS,
        level=question.level,
        progress=lab.request.progress,
    ).attrs
    changes = {row["key"]: (row["before"], row["after"]) for row in found["changes"]}
    yield Fitted(changes, found["reached"])
