"""The commands that run a study: `balance`, `campaign`, `calibrate`, `compare`, `sweep`, `tune`."""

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
    Seed,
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

if TYPE_CHECKING:
    import pandas as pd

Agents = Annotated[
    list[str] | None,
    typer.Option("--agent", metavar="NAME", help=f"Who plays: {AGENT_NAMES}. Can be repeated."),
]
Skills = Annotated[
    list[str] | None,
    typer.Option(
        "--skill",
        metavar="SKILL",
        help=f"The agent's human-like limits: {SKILLS}, or the players.toml that `suave calibrate` "
        "writes. Can be repeated.",
    ),
]
Episodes = Annotated[
    int, typer.Option(metavar="N", help="Episodes for each level, agent and skill.")
]
Precision = Annotated[
    float | None,
    typer.Option(
        metavar="POINTS",
        help="In place of --episodes: play until each win rate is known to within this many "
        "percentage points.",
    ),
]
Retrain = Annotated[
    int | None,
    typer.Option(
        metavar="STEPS",
        help="Also test a copy of the policy that has trained for this many steps on each config. "
        "0 also turns off the automatic fine-tuning of a policy that plays badly.",
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="The folder for the results. By default, a new one in reports/."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite an earlier study in --out.")]
Threads = Annotated[
    int | None, typer.Option(metavar="N", help="Threads to play on. By default, one for each core.")
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play the episodes on this Dask scheduler.")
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
        """The arguments that give another command the same game and config."""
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


def run_study(name: str, options: StudyOptions, **own: Any) -> "pd.DataFrame":
    """Run the function of `suave_env.balance` with this name, print its table, and return it."""
    if options.out:
        check_writable(options.out)
        return _run_in(options.out, name, options, own)
    folders = _default_folders(name)
    while True:  # the first free folder, so that an interrupted study resumes in its own
        with suppress(FolderTakenError):
            return _run_in(next(folders), name, options, own)


def _default_folders(name: str) -> Iterator[Path]:
    """Skips finished studies here, since a study loads its config and agents before it looks."""
    from suave_env.balance.output import SUMMARY

    reports = _REPORTS
    if cause := why_unwritable(reports):
        reports = Path(tempfile.mkdtemp(prefix="suave-reports-"))
        print(f"suave: {_REPORTS} cannot be written ({cause}); using {reports}", file=sys.stderr)
    folders = (reports / f"{name}-{n}" for n in count(1))
    return (folder for folder in folders if not (folder / SUMMARY).exists())


def _run_in(out: Path, name: str, options: StudyOptions, own: dict[str, Any]) -> "pd.DataFrame":
    import suave_env.balance

    files = [options.file, own.get("baseline")]
    game = game_from(options.game, files, options.changes, options.agents or [])
    is_from_replays = name == "calibrate" and not (options.file or options.changes)
    config = None if is_from_replays else config_from(game, options.file, options.changes)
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
        typer.Option(
            "--check",
            help="Only test the levels' target win rates. Exits with status 1 if one is missed or "
            "cannot be judged.",
        ),
    ] = False,
    choices: Annotated[
        bool, typer.Option("--choices", help="Rank the player's classes, abilities and upgrades.")
    ] = False,
    exploits: Annotated[
        bool,
        typer.Option(
            "--exploits", help="Search for strategies that win without reacting to threats."
        ),
    ] = False,
    precision: Precision = None,
) -> None:
    """Measure how hard each level is, and why.

    A trained agent plays each level at four tiers of human-like skill, and some simple bots play
    it too. The command prints the win rates. It also writes report.html, which shows on the map
    where and why each level is lost.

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
        int,
        typer.Option(
            metavar="N", help="A player quits after this many losses at one level or checkpoint."
        ),
    ] = 10,
    carry: Annotated[
        bool, typer.Option(help="Whether players keep health and upgrades from level to level.")
    ] = True,
) -> None:
    """Play whole games, and show where players get stuck and quit.

    At each skill, simulated players start a new game; --episodes sets how many. They retry levels,
    restart from checkpoints and choose upgrades by the same rules as a person does.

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
            metavar="FOLDER", help="A folder with one sub-folder or zip of replays for each tester."
        ),
    ],
) -> None:
    """Find each tester's skill from their replays.

    A tester's skill is the one at which the trained agent plays most like them. The command also
    reports any tester whom no skill explains. It writes players.toml, which the other studies take
    as --skill. By default, it uses the game and the config that most of the replays have.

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
        typer.Option(
            metavar="FILE", help="The config to compare with. By default, the game's own."
        ),
    ] = None,
    precision: Precision = None,
) -> None:
    """Measure what --set or --config changes.

    The changed config and the baseline play the same seeds, on each level whose rules differ. For
    each skill, the verdict is "easier", "harder" or "no clear change".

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
            help="A config key and its range of values, or KEY=NAME,NAME for a list. Give one key "
            "or two.",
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
            metavar="KEY[=LOW:HIGH]",
            help="A config key that may change, optionally with its range. * matches any name. "
            "Can be repeated.",
        ),
    ],
    trials: Annotated[
        int,
        typer.Option(
            metavar="N", help="Combinations of all the keys to try if no simpler change works."
        ),
    ] = 30,
) -> None:
    """Find a small change that meets the levels' targets.

    A level's `target` in the config gives the win rates that you want. The command writes the
    changed config as tuned.toml. With --level, the change applies to that level only. The exit
    status is 1 if the targets are not reached.

    \b
    Example:
      suave tune --level 4 --free "enemies.*.fire_delay"
    """
    if not run_study("tune", options, free=free, trials=trials).attrs["reached"]:
        raise typer.Exit(TARGET_MISSED)
