"""`suave balance`, `compare`, `sweep` and `tune`."""

import inspect
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from suave_env.cli.options import (
    Changes,
    ConfigFile,
    Force,
    GameName,
    Levels,
    config_from,
    levels_from,
    skill_from,
)
from suave_env.cli.progress import progress_bar
from suave_env.cli.tables import print_table
from suave_env.engine.faults import shown
from suave_env.registry import DEFAULT_GAME

TARGET_MISSED = 1

Agents = Annotated[
    list[str] | None,
    typer.Option(
        "--agent",
        metavar="NAME",
        help="learned, a bot, a policy.npz, a model.zip or my_bot.py:Bot. Can be repeated.",
    ),
]
Skills = Annotated[
    list[str] | None,
    typer.Option("--skill", metavar="SKILL", help="0 to 1, a tier, or none. Can be repeated."),
]
Episodes = Annotated[int, typer.Option(metavar="N", help="For each level and player.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Fixes the episodes that are played.")]
Retrain = Annotated[
    int | None,
    typer.Option(metavar="STEPS", help="Also show the policy fine-tuned on each variant."),
]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="By default, a new folder in reports/.")
]
Threads = Annotated[int | None, typer.Option(metavar="N", help="By default, one for each core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Give the work to a Dask scheduler.")
]


@dataclass(frozen=True)
class Shared:
    """The options that every study takes."""

    game: GameName = DEFAULT_GAME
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

    def run(self, name: str, **own: Any) -> Any:
        """Run a study, print it, and return its table."""
        from suave_env.balance.output import REPORT, TUNED, FolderTakenError

        if self.out:
            out, table = self.out, self._run_in(self.out, name, own)
        else:  # the first folder that is free, which finds an interrupted study again
            for out in (Path("reports") / f"{name}-{n}" for n in count(1)):
                with suppress(FolderTakenError):
                    table = self._run_in(out, name, own)
                    break
        for headings, rows, caption in table.attrs["tables"]:
            print(caption)
            print_table(headings, rows)
            print()
        print(*table.attrs["findings"], "", f"Report: {out / REPORT}", sep="\n")
        if "tuned" in table.attrs:
            print(f"Config: {out / TUNED}")
        return table

    def _run_in(self, out: Path, name: str, own: dict[str, Any]) -> Any:
        import suave_env.balance

        with progress_bar("Playing") as report:
            return getattr(suave_env.balance, name)(
                self.game,
                config_from(self.game, self.file, self.changes),
                level=levels_from(self.levels),
                agent=self.agents,
                skill=[skill_from(text) for text in self.skills or []],
                episodes=self.episodes,
                seed=self.seed,
                retrain=self.retrain,
                out=out,
                force=self.force and self.out is not None,
                threads=self.threads,
                cluster=self.cluster,
                progress=report,
                command=shlex.join(["suave", *sys.argv[1:]]),
                **own,
            )


def _with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer a command's first parameter, a `Shared`, as the options that it is made of."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = inspect.signature(Shared).parameters

    @wraps(command)
    def spread(**given: Any) -> None:
        command(Shared(**{name: given.pop(name) for name in shared}), **given)

    every = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]
    spread.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
    spread.__annotations__ = {each.name: each.annotation for each in every}
    return spread


@_with_shared_options
def balance(
    shared: Shared,
    check: Annotated[
        bool, typer.Option("--check", help="Test the levels' targets. A miss exits 1.")
    ] = False,
) -> None:
    """Measure how hard each level is, and why.

    Example: suave balance --level 4
    """
    if not shared.run("balance", check=check).attrs.get("met", True):
        raise typer.Exit(TARGET_MISSED)


@_with_shared_options
def compare(
    shared: Shared,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, the game's own config.")
    ] = None,
) -> None:
    """Measure what --set or --config changes.

    Example: suave compare --set enemies.sniper.dmg=2
    """
    shared.run("compare", baseline=baseline)


@_with_shared_options
def sweep(
    shared: Shared,
    vary: Annotated[list[str], typer.Option(metavar="KEY=LOW:HIGH[:STEP]", help="Once, or twice.")],
) -> None:
    """Draw win rates over one number as a curve, or over two as a heat map.

    Example: suave sweep --vary enemies.sniper.dmg=1:6
    """
    ranges = {
        key.strip().lower(): values for key, _, values in (each.partition("=") for each in vary)
    }
    if len(ranges) < len(vary):
        raise ValueError(f"--vary names a key twice: {shown(vary)}")
    shared.run("sweep", vary=ranges)


@_with_shared_options
def tune(
    shared: Shared,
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
    """Find the smallest change that meets the levels' targets, and write it as tuned.toml.

    With --level, the change is kept to that level. If the targets are not reached, it exits 1.

    Example: suave tune --level 4 --free "enemies.*.fire_delay"
    """
    if not shared.run("tune", free=free, trials=trials).attrs["reached"]:
        raise typer.Exit(TARGET_MISSED)
