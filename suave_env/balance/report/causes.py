"""The part of a report that says why levels are lost."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator, PercentFormatter

from suave_env.balance.losses import Losses, by_room
from suave_env.balance.players import spoken
from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import counted, listed, percent

_MOST_LEVELS = 10
_MOST_KINDS = 8
_KINDS_NAMED = 2
_WAYS = {"died": "by dying", "timeout": "on time", "failed": "by failing the goal"}


def sentence(losses: Losses) -> str:
    lost, damage = losses.lost, losses.damage_by_kind()
    how = listed(f"{count} {way}" for way, count in _ways(losses).items())
    lasts = f"{_player(losses)} typically lasts {lost['seconds'].median():.0f} s"
    said = f"In its {counted(len(lost), 'loss', 'losses')} ({how}), {lasts}"
    shares = [f"{percent(hp / sum(damage.values()))} from {kind}" for kind, hp in damage.items()]
    return (
        f"{said}, and takes its damage {listed(shares[:_KINDS_NAMED])}." if shares else f"{said}."
    )


def section(every: list[Losses], out: Path) -> Section:
    shown = sorted(every, key=lambda each: len(each.lost), reverse=True)[:_MOST_LEVELS]
    shown.sort(key=lambda each: each.cell.level)
    figure, axes = plots.panels(3 * len(shown), 2.15)
    rows = []
    for index, losses in enumerate(shown):
        for draw, panel in zip((_causes, _survival, _endings), axes[3 * index :], strict=False):
            draw(panel, losses)
        for kind, episode in losses.examples().items():
            end = losses.episodes.loc[episode]
            ending = f"{end['outcome']} at {end['seconds']:.0f} s"
            command = f"suave watch {losses.save_example(kind, out)}"
            level, row = str(losses.cell.level), str(losses.first_row + episode)
            rows.append([level, _player(losses), kind, ending, command, row])
    text = "For each level, the tier nearest casual that loses it often enough to tell."
    if len(every) > len(shown):
        text += f" These are the {len(shown)} levels that are lost most."
    caption = (
        "Losses to watch, from this report's folder. Any other: suave watch episodes.csv --row N"
    )
    grid = Grid(["level", "player", "loss", "end", "command", "row"], rows, caption)
    return Section("Why players lose", text, [figure], [grid])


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
    what = "HP taken per loss" if damage else "losses, all unhurt"
    title = f"Level {losses.cell.level}, {_player(losses)}: {what}"
    axes.set_title(plots.plain(title), fontsize=10)


def _survival(axes: Any, losses: Losses) -> None:
    episodes = losses.episodes
    times = np.linspace(0, episodes["seconds"].max(), 200)
    lost, won = (
        np.searchsorted(np.sort(episodes["seconds"][chosen]), times, side="right") / len(episodes)
        for chosen in (episodes["outcome"] != "won", episodes["outcome"] == "won")
    )
    axes.plot(times, 1 - lost, color=plots.BAD, label="not yet lost")
    axes.plot(times, won, color=plots.GOOD, label="won")
    axes.set(ylim=(0, 1.03), xlim=(0, None))
    axes.set_title("Survival, by second", fontsize=10)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False, fontsize=8)


def _endings(axes: Any, losses: Losses) -> None:
    """The deaths, or the other losses if nobody died."""
    ends, what = (losses.died, "deaths") if len(losses.died) else (losses.lost, "losses")
    rooms = by_room(ends)
    if len(rooms) > 1:  # places in different rooms would mean nothing on one map
        _rooms(axes, rooms, what)
    else:
        _places(axes, ends, what)


def _rooms(axes: Any, counts: dict[int, int], what: str) -> None:
    axes.bar(list(counts), list(counts.values()), color=plots.BAD, width=0.6)
    axes.set_xticks(list(counts))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_title(f"{what.capitalize()} by room, in the order met", fontsize=10)


def _places(axes: Any, ends: pd.DataFrame, what: str) -> None:
    dots = {"color": plots.BAD, "markersize": 4, "alpha": 0.35, "markeredgewidth": 0}
    axes.plot(
        ends["end_x"].clip(0, 1),
        ends["end_y"].clip(0, 1),
        "o",
        **dots,
        clip_on=False,
        rasterized=True,
    )
    axes.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], facecolor="#f3f5f9")
    axes.set_title(f"Where {what} happen", fontsize=10)
    axes.spines[:].set_visible(True)
