"""The part of a report that says why levels are lost."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from suave_env.balance.losses import Losses
from suave_env.balance.players import spoken
from suave_env.balance.report import maps, plots
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import counted, listed, percent
from suave_env.balance.tables import is_won
from suave_env.balance.trust import is_trusted

_MOST_LEVELS = 10
_MOST_KINDS = 8
_KINDS_NAMED = _PLACES_NAMED = 2
_WAYS = {"died": "by dying", "timeout": "by timeout", "failed": "by failing the goal"}


def sentences(losses: Losses) -> str:
    lost, damage = losses.lost, losses.damage_by_kind()
    how = listed(f"{count} {way}" for way, count in _ways(losses).items())
    lasts = f"{_player(losses)} typically lasts {lost['seconds'].median():.0f} s"
    said = f"In its {counted(len(lost), 'loss', 'losses')} ({how}), {lasts}"
    shares = [f"{percent(hp / sum(damage.values()))} from {kind}" for kind, hp in damage.items()]
    hurt = f", and takes its damage {listed(shares[:_KINDS_NAMED])}" if shares else ""
    return " ".join([f"{said}{hurt}.", *_places(losses)[:_PLACES_NAMED]])


def sections(every: list[Losses], out: Path) -> list[Section]:
    shown = sorted(every, key=lambda each: len(each.lost), reverse=True)[:_MOST_LEVELS]
    sections = [_section(each, out) for each in sorted(shown, key=lambda each: each.cell.level)]
    if len(every) > len(shown):
        sections[0].text += f" This report has the {len(shown)} levels that are lost most."
    return sections


def _section(losses: Losses, out: Path) -> Section:
    figure, (causes, survival) = plots.panels(2, 2.15)
    _causes(causes, losses)
    _survival(survival, losses)
    rows = []
    for kind, episode in losses.examples().items():
        end = losses.episodes.loc[episode]
        ending = f"{end['outcome']} at {end['seconds']:.0f} s"
        command = f"suave watch {losses.save_example(kind, out)}"
        rows.append([kind, ending, command, str(losses.first_row + episode)])
    caption = (
        "Losses to watch, from this report's folder. Any other: suave watch episodes.csv --row N"
    )
    followed = counted(len(losses.traced.losses), "loss", "losses")
    text = f"This follows {followed} by {_player(losses)}. Each picture is of one episode."
    if losses.cell.player.runs_user_code:
        text += " They were played again, so an agent that acts at random plays them otherwise."
    if not is_trusted(losses.cell.trust.reliability):
        text += " They may show the faults of the model player, and not those of the level."
    return Section(
        f"Why players lose level {losses.cell.level}",
        text,
        [figure],
        [Grid(["loss", "end", "command", "row"], rows, caption)],
        maps.of_losses(losses.traced, losses.spots),
        _places(losses),
    )


def _places(losses: Losses) -> list[str]:
    """A sentence for each spot, or else for the room in which most losses end."""
    traced = losses.traced
    said = [
        f"{percent(count / len(traced.losses))} of losses are {mark.cause} {traced.where(mark)}."
        for mark, count in losses.spots
    ]
    if said or len(traced.rooms) < 2 or not traced.losses:
        return said
    ((number, count),) = Counter(each.end.room for each in traced.losses).most_common(1)
    room = traced.rooms.get(number)
    share = percent(count / len(traced.losses))
    return [f"{share} of losses are in `{room.name}`, at no one spot."] if room else []


def _player(losses: Losses) -> str:
    return spoken(losses.cell.player.label, losses.cell.skill)


def _ways(losses: Losses) -> dict[str, int]:
    outcomes = losses.lost["outcome"].value_counts()
    return {words: outcomes[way] for way, words in _WAYS.items() if outcomes.get(way)}


def _causes(axes: Any, losses: Losses) -> None:
    damage = losses.damage_by_kind()
    bars = list((damage or _ways(losses)).items())[:_MOST_KINDS]
    axes.barh([name for name, _ in bars], [size for _, size in bars], color=plots.BLUE, height=0.6)
    axes.set_ylim(max(len(bars), 3) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=not damage))
    axes.set_title("HP taken per loss" if damage else "How it is lost", fontsize=10)


def _survival(axes: Any, losses: Losses) -> None:
    episodes = losses.episodes
    times = np.linspace(0, episodes["seconds"].max(), 200)
    lost, won = (
        np.searchsorted(np.sort(episodes["seconds"][chosen]), times, side="right") / len(episodes)
        for chosen in (~is_won(episodes), is_won(episodes))
    )
    axes.plot(times, 1 - lost, color=plots.BAD, label="not yet lost")
    axes.plot(times, won, color=plots.GOOD, label="won")
    axes.set_xlim(0, None)
    axes.set_title("Survival, by second", fontsize=10)
    plots.percent_axis(axes, "y")
    axes.legend(frameon=False, fontsize=8)
