"""`suave balance`, `compare`, `sweep` and `tune`: their options, folders and output."""

import inspect
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import wraps
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from suave_env.cli.folders import check_writable, why_unwritable
from suave_env.cli.options import (
    AGENT_NAMES,
    SKILLS,
    AgentsGame,
    Changes,
    ConfigFile,
    Levels,
    PackName,
    config_from,
    file_from,
    game_from,
    levels_from,
    skill_from,
)
from suave_env.cli.terminal import print_table, progress_bar
from suave_env.engine.config_io import game_named_in
from suave_env.engine.errors import quoted, shown
from suave_env.engine.storage import FolderTakenError
from suave_env.registry import DEFAULT_GAME, is_game

Agents = Annotated[
    list[str] | None,
    typer.Option("--agent", metavar="NAME", help=f"Who plays: {AGENT_NAMES}. Can be repeated."),
]
Skills = Annotated[
    list[str] | None,
    typer.Option(
        "--skill",
        metavar="SKILL",
        help=f"Human limits: {SKILLS}, or calibrate's players.toml. Can be repeated.",
    ),
]
Episodes = Annotated[int, typer.Option(metavar="N", help="How many for each level and player.")]
Precision = Annotated[
    float | None,
    typer.Option(
        metavar="POINTS", help="Play until each interval is within so many points, not --episodes."
    ),
]
Seed = Annotated[int, typer.Option(metavar="N", help="Fixes the episodes that are played.")]
Retrain = Annotated[
    int | None,
    typer.Option(
        metavar="STEPS",
        help="Also show the policy fine-tuned on each variant. 0 forbids all fine-tuning.",
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where the results go. By default, a new folder in reports."),
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite an earlier study in --out.")]
Threads = Annotated[
    int | None, typer.Option(metavar="N", help="How many play. By default, one for each core.")
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Give the work to a Dask scheduler.")
]

_REPORTS = Path("reports")
_UNUSED = {"calibrate": ("agents", "skills")}

TARGET_MISSED = 1


@dataclass(frozen=True)
class StudyOptions:
    game: AgentsGame = None
    file: ConfigFile = None
    pack: PackName = None
    changes: Changes = None
    levels: Levels = None
    agents: Agents = None
    skills: Skills = None
    episodes: Episodes = 400
    seed: Seed = 0
    retrain: Retrain = None
    out: Out = None
    force: Force = False
    threads: Threads = None
    cluster: Cluster = None

    def config_arguments(self, game: str) -> list[object]:
        """Those that give another command the same game and config."""
        named = self.game or (game if self.file is None and game != DEFAULT_GAME else None)
        pairs = [("--game", named), ("--pack", self.pack) if self.pack else ("--config", self.file)]
        pairs += [("--set", change) for change in self.changes or []]
        return [word for pair in pairs if pair[1] for word in pair]


def with_study_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer a command's first parameter, a `StudyOptions`, as the options inside it."""
    own = list(inspect.signature(command).parameters.values())[1:]
    every_shared = inspect.signature(StudyOptions).parameters.items()
    shared = {k: v for k, v in every_shared if k not in _UNUSED.get(command.__name__, ())}

    @wraps(command)
    def spread(**given: Any) -> None:
        given["file"] = file_from(given["file"], given["pack"], given["game"])
        command(StudyOptions(**{name: given.pop(name) for name in shared}), **given)

    every = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]
    spread.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
    spread.__annotations__ = {each.name: each.annotation for each in every}
    return spread


if TYPE_CHECKING:
    import pandas as pd


def run_study(name: str, options: StudyOptions, **own: Any) -> "pd.DataFrame":
    """Run the function of `suave_env.balance` with this name, print its table, and return it."""
    if options.out:
        check_writable(options.out)
        return _run_in(options.out, name, options, own)
    folders = _default_folders(name)
    while True:  # the first folder that is free, which finds an interrupted study again
        with suppress(FolderTakenError):
            return _run_in(next(folders), name, options, own)


def _default_folders(name: str) -> Iterator[Path]:
    reports = _REPORTS
    if cause := why_unwritable(reports):
        reports = Path(tempfile.mkdtemp(prefix="suave-reports-"))
        print(f"suave: {_REPORTS} cannot be written ({cause}); using {reports}", file=sys.stderr)
    return (reports / f"{name}-{n}" for n in count(1))


def _run_in(out: Path, name: str, options: StudyOptions, own: dict[str, Any]) -> "pd.DataFrame":
    import suave_env.balance

    files = [options.file, own.get("baseline")]
    game = game_from(options.game, files, options.changes, options.agents or [])
    is_left_open = name == "calibrate" and not (options.file or options.changes)  # the replays say
    config = None if is_left_open else config_from(game, options.file, options.changes)
    try:
        with progress_bar("Playing") as report:
            table: pd.DataFrame = getattr(suave_env.balance, name)(
                game=game,
                config=config,
                level=levels_from(options.levels),
                agent=options.agents,
                skill=[_skill_or_file(text) for text in options.skills or []],
                episodes=options.episodes,
                seed=options.seed,
                retrain=options.retrain,
                out=out,
                force=options.force and options.out is not None,
                threads=options.threads,
                cluster=options.cluster,
                progress=report,
                command=quoted("suave", *sys.argv[1:]),
                config_file=options.file,
                config_arguments=options.config_arguments(game),
                **own,
            )
    except KeyboardInterrupt:
        print(f"Stopped. To go on, run this again with {quoted('--out', out)}", file=sys.stderr)
        raise
    _print(table, out)
    return table


def _skill_or_file(text: str) -> float | str | None:
    return text if text.lower().endswith(".toml") else skill_from(text)


def _print(table: "pd.DataFrame", out: Path) -> None:
    from suave_env.balance.output import REPORT, TESTERS, TUNED

    for headings, rows, caption in table.attrs["tables"]:
        print(caption)
        print_table(headings, rows)
        print()
    print(*table.attrs["findings"], "", f"Report: {out / REPORT}", sep="\n")
    if "tuned" in table.attrs:
        print(f"Config: {out / TUNED}")
    if "predictions" in table.attrs:
        print(f"Skills: {out / TESTERS}")


@with_study_options
def balance(
    options: StudyOptions,
    check: Annotated[
        bool,
        typer.Option("--check", help="Only test the levels' targets. A miss or a doubt exits 1."),
    ] = False,
    choices: Annotated[
        bool, typer.Option("--choices", help="Rank the player's classes, abilities and upgrades.")
    ] = False,
    exploits: Annotated[
        bool, typer.Option("--exploits", help="Search for mindless ways to win.")
    ] = False,
    precision: Precision = None,
) -> None:
    """Measure how hard each level is, and why.

    A trained agent plays each level at four tiers of human-like skill, and so do some simple bots.
    The win rates are printed, and report.html shows on the map where and why the levels are lost.

    \b
    Examples:
      suave balance --level 4
      suave balance --check --level 4 --config my_levels.toml
      suave balance --game oblivion --level 10 --exploits
    """
    modes = {"check": check, "choices": choices, "exploits": exploits}
    if not run_study("balance", options, precision=precision, **modes).attrs.get("met", True):
        raise typer.Exit(TARGET_MISSED)


@with_study_options
def campaign(
    options: StudyOptions,
    patience: Annotated[
        int, typer.Option(metavar="N", help="The losses at one place after which a player quits.")
    ] = 10,
    carry: Annotated[
        bool, typer.Option(help="Whether what is won in one level is brought into the next.")
    ] = True,
) -> None:
    """Play whole games, and show where players get stuck and quit.

    At each skill, --episodes players start a new game. They retry, restart from checkpoints and
    choose upgrades by the same rules as people do.

    \b
    Example:
      suave campaign --game alchemist --patience 5
    """
    run_study("campaign", options, patience=patience, carry=carry)


@with_study_options
def calibrate(
    options: StudyOptions,
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="FOLDER", help="It has a folder or a zip of replays for each tester."
        ),
    ],
) -> None:
    """Find each tester's skill from their replays.

    It says whom the model does not fit, and writes players.toml, which --skill takes. By default,
    the game and the config are those of most runs.

    \b
    Example:
      suave calibrate playtest --config my_levels.toml
    """
    from suave_env.balance.playtest import likely_game

    game = options.game or game_named_in(options.file) or likely_game(folder)
    run_study(
        "calibrate",
        replace(options, game=game if is_game(game or "") else options.game),
        folder=folder,
    )


@with_study_options
def compare(
    options: StudyOptions,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The config to compare with. By default, the game's."),
    ] = None,
    precision: Precision = None,
) -> None:
    """Measure what --set or --config changes.

    Both configs play the same seeds on the levels that differ. Each level is then called easier,
    harder, or not clearly changed.

    \b
    Example:
      suave compare --set enemies.sniper.dmg=2
    """
    run_study("compare", options, baseline=baseline, precision=precision)


@with_study_options
def sweep(
    options: StudyOptions,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=LOW:HIGH[:STEP]",
            help="A key and its range, or KEY=NAME,NAME. Give one or two.",
        ),
    ],
    precision: Precision = None,
) -> None:
    """Show how win rates follow one or two config keys.

    One key gives a curve, and two give a heat map.

    \b
    Examples:
      suave sweep --vary enemies.sniper.dmg=1:6 --level 3
      suave sweep --game oblivion --vary hero.class=mage,knight,archer --level 10
    """
    ranges = {
        key.strip().lower(): values for key, _, values in (each.partition("=") for each in vary)
    }
    if len(ranges) < len(vary):
        raise ValueError(f"--vary names a key twice: {shown(vary)}")
    run_study("sweep", options, vary=ranges, precision=precision)


@with_study_options
def tune(
    options: StudyOptions,
    free: Annotated[
        list[str],
        typer.Option(
            metavar="KEY[=LOW:HIGH]", help="A key that may change; * matches any. Can be repeated."
        ),
    ],
    trials: Annotated[
        int,
        typer.Option(
            metavar="N", help="How many mixes of keys it tries, if no simple change will do."
        ),
    ] = 30,
) -> None:
    """Find a small change that meets the levels' targets.

    A level's target is the win rates wanted, as its config gives them. The result is written as
    tuned.toml. With --level, the change is kept to that level. If the targets are not reached, it
    exits 1.

    \b
    Example:
      suave tune --level 4 --free "enemies.*.fire_delay"
    """
    if not run_study("tune", options, free=free, trials=trials).attrs["reached"]:
        raise typer.Exit(TARGET_MISSED)
