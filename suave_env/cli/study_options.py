"""The options that every study takes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from suave_env.cli.options import AGENT_NAMES, SKILLS, AgentsGame, Changes, ConfigFile, Levels

Agents = Annotated[
    list[str] | None,
    typer.Option("--agent", metavar="NAME", help=f"Who plays: {AGENT_NAMES}. Can be repeated."),
]
Skills = Annotated[
    list[str] | None,
    typer.Option("--skill", metavar="SKILL", help=f"Human limits: {SKILLS}. Can be repeated."),
]
Episodes = Annotated[int, typer.Option(metavar="N", help="How many for each level and player.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Fixes the episodes that are played.")]
Retrain = Annotated[
    int | None,
    typer.Option(metavar="STEPS", help="Also show the policy fine-tuned on each variant."),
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


@dataclass(frozen=True)
class StudyOptions:
    game: AgentsGame = None
    file: ConfigFile = None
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


def with_study_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer a command's first parameter, a `StudyOptions`, as the options inside it."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = inspect.signature(StudyOptions).parameters

    @wraps(command)
    def spread(**given: Any) -> None:
        command(StudyOptions(**{name: given.pop(name) for name in shared}), **given)

    every = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]
    spread.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
    spread.__annotations__ = {each.name: each.annotation for each in every}
    return spread
