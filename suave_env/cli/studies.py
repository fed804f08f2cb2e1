"""`suave balance`, `compare`, `sweep` and `tune`."""

from pathlib import Path
from typing import Annotated

import typer

from suave_env.cli.study_options import StudyOptions, with_study_options
from suave_env.cli.study_runs import run_study
from suave_env.engine.errors import shown

TARGET_MISSED = 1


@with_study_options
def balance(
    options: StudyOptions,
    check: Annotated[
        bool, typer.Option("--check", help="Only test the levels' targets. A miss exits 1.")
    ] = False,
) -> None:
    """Measure how hard each level is, and why.

    A trained agent plays each level at four tiers of human-like skill, and so do some simple bots.
    The win rates are printed, and report.html shows what causes the losses.

    \b
    Examples:
      suave balance --level 4
      suave balance --check --level 4 --config my_levels.toml
    """
    if not run_study("balance", options, check=check).attrs.get("met", True):
        raise typer.Exit(TARGET_MISSED)


@with_study_options
def compare(
    options: StudyOptions,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The config to compare with. By default, the game's."),
    ] = None,
) -> None:
    """Measure what --set or --config changes.

    Both configs play the same seeds on the levels that differ. Each level is then called easier,
    harder, or not clearly changed.

    \b
    Example:
      suave compare --set enemies.sniper.dmg=2
    """
    run_study("compare", options, baseline=baseline)


@with_study_options
def sweep(
    options: StudyOptions,
    vary: Annotated[
        list[str],
        typer.Option(metavar="KEY=LOW:HIGH[:STEP]", help="A key and its range. Give one or two."),
    ],
) -> None:
    """Show how win rates follow one or two config keys.

    One key gives a curve, and two give a heat map.

    \b
    Example:
      suave sweep --vary enemies.sniper.dmg=1:6 --level 3
    """
    ranges = {
        key.strip().lower(): values for key, _, values in (each.partition("=") for each in vary)
    }
    if len(ranges) < len(vary):
        raise ValueError(f"--vary names a key twice: {shown(vary)}")
    run_study("sweep", options, vary=ranges)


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
        int, typer.Option(metavar="N", help="How many candidates the search tries.")
    ] = 30,
) -> None:
    """Find the smallest change that meets the levels' targets.

    A level's target is the win rates wanted, as its config gives them. The result is written as
    tuned.toml. With --level, the change is kept to that level. If the targets are not reached, it
    exits 1.

    \b
    Example:
      suave tune --level 4 --free "enemies.*.fire_delay"
    """
    if not run_study("tune", options, free=free, trials=trials).attrs["reached"]:
        raise typer.Exit(TARGET_MISSED)
