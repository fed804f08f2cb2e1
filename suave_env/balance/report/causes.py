"""The part of a report that says why levels are lost."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from suave_env.balance.losses import Losses
from suave_env.balance.players import spoken
from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import counted, listed, percent

_MOST_LEVELS = 10
_MOST_KINDS = 8
_KINDS_NAMED = 2


def sentence(losses: Losses) -> str:
    lost, damage = losses.lost, losses.damage_by_kind()
    outcomes = lost["outcome"].value_counts()
    ways = {"died": "by dying", "timeout": "on time", "failed": "by failing the goal"}
    how = listed(f"{outcomes[way]} {words}" for way, words in ways.items() if outcomes.get(way))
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
        for draw, panel in zip((_damage, _survival, _deaths), axes[3 * index :], strict=False):
            draw(panel, losses)
        for kind, episode in losses.examples().items():
            end = losses.episodes.loc[episode]
            facts = [
                str(losses.cell.level),
                _player(losses),
                kind,
                f"{end['outcome']} at {end['seconds']:.0f} s",
            ]
            rows.append(
                [
                    *facts,
                    f"suave watch {losses.save_example(kind, out)}",
                    str(losses.first_row + episode),
                ]
            )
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


def _damage(axes: Any, losses: Losses) -> None:
    damage = list(losses.damage_by_kind().items())[:_MOST_KINDS]
    axes.barh([kind for kind, _ in damage], [hp for _, hp in damage], color=plots.BLUE, height=0.6)
    axes.set_ylim(max(len(damage), 3) - 0.5, -0.5)
    axes.set_title(
        plots.plain(f"Level {losses.cell.level}, {_player(losses)}: HP taken per loss"), fontsize=10
    )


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


def _deaths(axes: Any, losses: Losses) -> None:
    """Places in different rooms would mean nothing on one map."""
    rooms = losses.deaths_by_room()
    if len(rooms) > 1:
        _rooms(axes, rooms)
    else:
        _places(axes, losses)


def _rooms(axes: Any, deaths: dict[int, int]) -> None:
    axes.bar(list(deaths), list(deaths.values()), color=plots.BAD, width=0.6)
    axes.set_xticks(list(deaths))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_title("Deaths by room, in the order met", fontsize=10)


def _places(axes: Any, losses: Losses) -> None:
    axes.plot(
        losses.died["end_x"],
        losses.died["end_y"],
        "o",
        color=plots.BAD,
        markersize=4,
        alpha=0.35,
        markeredgewidth=0,
    )
    axes.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], facecolor="#f3f5f9")
    axes.set_title("Where deaths happen", fontsize=10)
    axes.spines[:].set_visible(True)
