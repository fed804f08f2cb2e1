"""The report of `balance --exploits`."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Played
from suave_env.balance.options import AS_GIVEN
from suave_env.balance.output import EXPLOITS
from suave_env.balance.places import TracedEpisodes
from suave_env.balance.players import as_skill, skill_name, spoken
from suave_env.balance.report import maps, plots
from suave_env.balance.report.page import Grid, Marked, Section
from suave_env.balance.report.words import by_level, grouped, levels, percent
from suave_env.balance.reward_flaws import EARLY_DEATH, FEWEST, TRYING
from suave_env.balance.tables import CHEAP_WIN_RATE, Row, is_won
from suave_env.envs.replays.files import SUFFIX, save_replay
from suave_env.learning.intervals import win_interval
from suave_env.learning.mindless import PREFIX

_KEPT = ("level", "checkpoint", "skill", "win_rate", "win_low", "win_high", "description", "agent")
_MOST_DRAWN = 10


@dataclass(frozen=True)
class CheapWins:
    rows: list[Row]
    flaws: list[Row]
    played: Played
    tried: int
    has_files: bool

    @cached_property
    def cheap(self) -> dict[str, Row]:
        """By the name of its replay."""
        return {
            f"{EXPLOITS}/level-{level}{f'-{n}' * (n > 1)}{SUFFIX}": row
            for level, own in by_level(row for row in self.rows if row["is_exploit"]).items()
            for n, row in enumerate(own, start=1)
        }

    @property
    def exploits(self) -> list[Row]:
        return [
            {key: row[key] for key in _KEPT} | {"replay": name if self.has_files else None}
            for name, row in self.cheap.items()
        ]

    def findings(self) -> list[str]:
        said = [
            f"{_subject(row)} has a cheap win: {row['description']}. That wins "
            f"{percent(row['win_rate'])} ({win_interval(row)}) {as_skill(row['skill'])}"
            + (f": `suave watch {name}`" if self.has_files else ".")
            for name, row in self.cheap.items()
        ]
        unsure = [r for r in self.rows if not r["is_exploit"] and r["win_high"] > CHEAP_WIN_RATE]
        said += [
            f"{_subject(row)} may have a cheap win: {row['description']}. That wins "
            f"{win_interval(row)} {as_skill(row['skill'])}, and it takes more episodes to tell."
            if row["wins"]
            else f"{_subject(row)}: no strategy won, but there were too few episodes to tell."
            for row in unsure
        ]
        flagged = {row["level"] for row in (*self.cheap.values(), *unsure)}
        if clear := [level for level in by_level(self.rows) if level not in flagged]:
            said.append(
                f"On {levels(clear)}, none of the mindless strategies that were tried wins over "
                f"{percent(CHEAP_WIN_RATE)}. That is no proof: a cleverer trick may work."
            )
        is_enough = min(map(len, self.played.values())) >= FEWEST
        return said + (list(map(_flaw, self.flaws)) or [_NO_FLAW if is_enough else _TOO_FEW])

    def cell_of(self, row: Row) -> Cell:
        own = row["variant"], row["level"], row["agent"], row["skill"]
        return next(c for c in self.played if (c.variant, c.level, c.player.label, c.skill) == own)


_NO_FLAW = "Among these players, no early death or stall clearly pays more reward than trying."
_TOO_FEW = f"It takes at least {FEWEST} episodes to compare rewards."


def grid(rows: list[Row], *, described: bool = False) -> Grid:
    lines = [
        [
            str(row["level"]),
            str(row["checkpoint"] or "all"),
            skill_name(row["skill"]),
            (Marked if row["is_exploit"] else str)(percent(row["win_rate"])),
            win_interval(row),
            *[row["description"]] * described,
        ]
        for row in rows
    ]
    headings = ["level", "section", "limits", "wins", "interval", *["strategy"] * described]
    return Grid(headings, lines, "The best mindless strategy that was found, on fresh seeds")


def sections(found: CheapWins, out: Path) -> list[Section]:
    """This also writes the replays."""
    pictures = []
    for done, (name, row) in enumerate(found.cheap.items()):
        episodes = found.played[cell := found.cell_of(row)]
        won = episodes[is_won(episodes)].sort_values("seconds")
        seed = int(won["seed"].iloc[len(won) // 2])
        save_replay(replace(cell.replay(seed), player=row["agent"].split()[0]), out / name)
        if done < _MOST_DRAWN:
            pictures += maps.of_win(
                TracedEpisodes.of_seeds(cell, [seed], pictures=True), _subject(row)
            )
    text = (
        f"The lab tried {found.tried:,} strategies that never react to a threat. Each has a "
        "pattern of moves or a rush at the goal, a simple aim, and a rhythm for each button."
    )
    return [
        Section("Cheap wins", text, grids=[grid(found.rows, described=True)], maps=pictures),
        _rewards(found),
    ]


def _rewards(found: CheapWins) -> Section:
    cells = [cell for cell in found.played if cell.variant == AS_GIVEN]
    figures, lines = [], []
    for level, own in grouped(cells, lambda cell: cell.level).items():
        ranked = sorted(own, key=lambda cell: -found.played[cell]["return"].mean())
        spans: list[Any] = []
        names = [_name(cell.player.label, cell.skill) for cell in ranked]
        for name, episodes in zip(names, map(found.played.__getitem__, ranked), strict=True):
            returns, ends = episodes["return"], episodes["outcome"]
            spans.append((returns.quantile(0.1), returns.mean(), returns.quantile(0.9)))
            shares = (percent((ends == way).mean()) for way in ("won", "died", "timeout"))
            lasts = f"{episodes['seconds'].median():.0f}"
            lines.append([str(level), name, f"{returns.mean():.1f}", *shares, lasts])
        colours = [plots.BLUE if cell.player.has_network else plots.PLAIN for cell in ranked]
        figure, axes = plots.intervals(names, spans, colours)
        axes.set(xlabel="Return: the mean, and the middle 80%", title=f"Level {level}")
        figures.append(figure)
    text = (
        "An agent in training follows the reward, and may settle for whatever pays. Blue is the "
        "model player, who tries to win. This does not affect people."
    )
    grid = Grid(["level", "player", "return", "won", "died", "timed out", "seconds"], lines)
    return Section("What the reward pays for", text, figures[:_MOST_DRAWN], [grid])


def _subject(row: Row) -> str:
    level, section = row["level"], row["checkpoint"]
    return f"Section {section} of level {level}" if section else f"Level {level}"


def _name(agent: str, skill: float | None) -> str:
    return spoken("the mindless strategy" if agent.startswith(PREFIX) else agent, skill)


def _flaw(flaw: Row) -> str:
    one, other = _name(flaw["agent"], None), _name(flaw["other_agent"], flaw["other_skill"])
    lesson = "give up" if flaw["pays"] == EARLY_DEATH else "stall"
    than = f"trying as {other}" if flaw["than"] == TRYING else f"{flaw['than']} by {other}"
    return (
        f"On level {flaw['level']}, {flaw['pays']} by {one} pays more reward than {than} "
        f"({flaw['return']:.1f} against {flaw['other_return']:.1f}). "
        f"An agent that cannot win yet may learn to {lesson}."
    )
