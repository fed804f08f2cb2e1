"""The findings about levels on which the agent played badly. They come first in a report."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from suave_env.balance.jobs import Cell
from suave_env.balance.options import AS_GIVEN
from suave_env.balance.output import REPLAYS, WINS
from suave_env.balance.report import maps
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import grouped, listed, reliability_of
from suave_env.balance.trust import GOOD, NO_WIN_FOUND, POOR, RETRAINED
from suave_env.envs.replays.files import SUFFIX, save_replay
from suave_env.learning.agents import LEARNED

_PLAIN_VARIANTS = (AS_GIVEN, "before")
_VARIANTS_NAMED = 3
_LEADING = (NO_WIN_FOUND, POOR, RETRAINED, GOOD)


@dataclass(frozen=True)
class Doubt:
    cell: Cell
    replay: str
    """The file's name within the study's folder."""
    policy: str | None

    @property
    def row(self) -> dict[str, Any]:
        cell = self.cell
        place = {"level": cell.level, "variant": cell.variant}
        found = {"reliability": cell.trust.reliability, "signs": list(cell.trust.signs)}
        return place | found | {"replay": self.replay, "policy": self.policy}


def doubts_in(cells: Iterable[Cell], folder: Path) -> list[Doubt]:
    """One for each variant of a level on which there was a sign, the gravest first."""
    firsts = grouped(
        (cell for cell in cells if cell.trust.signs and cell.player.name == LEARNED),
        lambda cell: cell.trust,
    )
    doubts = []
    for level, own in grouped(
        (each[0] for each in firsts.values()), lambda cell: cell.level
    ).items():
        for index, cell in enumerate(own):
            name = f"level-{level}" + ("" if cell.variant in _PLAIN_VARIANTS else f"-{index + 1}")
            is_won = cell.trust.reliability != NO_WIN_FOUND
            replay = f"{WINS}/{name}{SUFFIX}" if is_won else f"{REPLAYS}/{name}-furthest{SUFFIX}"
            file = cell.player.file if cell.player.is_copy else None
            policy = file.relative_to(folder.resolve()).as_posix() if file else None
            doubts.append(Doubt(cell, replay, policy))
    return sorted(doubts, key=lambda each: _LEADING.index(each.cell.trust.reliability))


def save_replays(doubts: list[Doubt], out: Path) -> None:
    for doubt in doubts:
        if replay := doubt.cell.trust.replay:
            save_replay(replay, out / doubt.replay)


def findings(doubts: list[Doubt], *, are_saved: bool) -> list[str]:
    alike = grouped(doubts, lambda each: (each.cell.trust.reliability, each.cell.level))
    return [_sentences(own, are_saved=are_saved) for own in alike.values()]


def sections(doubts: list[Doubt]) -> list[Section]:
    if not doubts:
        return []
    rows = [
        [
            str(each.cell.level),
            each.cell.variant,
            reliability_of([each.row]),
            "; ".join(each.cell.trust.signs),
            f"suave watch {each.replay}",
        ]
        for each in doubts
    ]
    grid = Grid(
        ["level", "variant", "reliability", "the game's policy", "a win, or the best try"], rows
    )
    text = (
        "Before a verdict, the lab looks for signs that its model player is at fault. It found "
        "them here. Anything that is not listed showed none."
    )
    sealed = [each.cell for each in doubts if each.cell.trust.furthest]
    pictures = [
        picture
        for first, *_ in grouped(sealed, lambda cell: cell.level).values()
        for picture in maps.of_furthest(first.trust.furthest, _subject([first]))
    ]
    return [Section("Can these results be trusted?", text, grids=[grid], maps=pictures)]


def _sentences(alike: list[Doubt], *, are_saved: bool) -> str:
    first, subject = alike[0], _subject([each.cell for each in alike])
    trust = first.cell.trust
    is_example = len(alike) > 1 and first.cell.variant not in _PLAIN_VARIANTS
    lead = f"With {first.cell.variant}, for example, the" if is_example else "The"
    signs = f"{lead} game's policy {listed(trust.signs)}."
    watch = f": `suave watch {first.replay}`" if are_saved else ""
    if trust.reliability == NO_WIN_FOUND:
        (trace,) = trust.furthest.traces
        where = trust.furthest.where(trace.end)
        return (
            f"{subject}: no win was found, by any player or by a search with the real rules. "
            f"The best try ended {where}{' ' if where else ''}after {trace.seconds:.0f} s{watch}. "
            "That is no proof that it cannot be won. The level gets no rating."
        )
    if trust.reliability == POOR:
        tried = (
            "Fine-tuning did not fix that."
            if trust.is_fine_tuning_tried
            else "The lab's own fine-tuning was off."
        )
        return (
            f"{subject} cannot be rated: the model player does not play it well, so its win rates "
            f"may be far too low. {signs} {tried} The level can be won{watch}."
        )
    if trust.reliability == RETRAINED:
        saved = f", saved as `{first.policy}`" if are_saved else ""
        still = (
            f" The copy still {listed(trust.left)}, but it does not get stuck."
            if trust.left
            else ""
        )
        return f"{subject} was measured with a fine-tuned copy{saved}. {signs}{still}"
    return (
        f"{subject} is hard even without limits. {signs} The policy makes progress until it "
        f"loses, so its results stand. The level can be won{watch}."
    )


def _subject(cells: list[Cell]) -> str:
    names = [cell.variant for cell in cells if cell.variant not in _PLAIN_VARIANTS]
    if names and len(names) < len(cells):
        names.insert(0, AS_GIVEN)
    if len(names) > _VARIANTS_NAMED:
        names[_VARIANTS_NAMED - 1 :] = [f"{len(names) - _VARIANTS_NAMED + 1} more"]
    return f"Level {cells[0].level}" + (f" ({'; '.join(names)})" if names else "")
