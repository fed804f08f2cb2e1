"""`suave evaluate`"""

from pathlib import Path
from typing import Annotated

import typer

from suave_env.cli.options import AGENT_NAMES, Hidden
from suave_env.cli.terminal import print_table, progress_bar
from suave_env.learning.training.curves import TABLE
from suave_env.learning.training.plan import POLICY, RECORD, Plan
from suave_env.registry import DEFAULT_GAME, GAMES


def evaluate(
    agents: Annotated[
        list[str],
        typer.Option(
            "--agent",
            metavar="NAME",
            help=f"Who plays: {AGENT_NAMES}; or a folder of `suave train`, for all of its runs. "
            "Can be repeated.",
        ),
    ],
    game: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=f"{', '.join(GAMES)}. By default, the agent's or {DEFAULT_GAME}."
        ),
    ] = None,
    levels: Annotated[
        str, typer.Option(metavar="SET", help="The set of levels: test or train.")
    ] = "test",
    pool: Annotated[
        bool,
        typer.Option("--pool", help="Score the agents together, as training runs of one method."),
    ] = False,
    hide: Hidden = None,
    episodes: Annotated[int, typer.Option(metavar="N", help="Episodes for each level.")] = 10,
    seed: Annotated[
        int, typer.Option(metavar="N", help="The same seed gives the same episodes.")
    ] = 0,
) -> None:
    """Score an agent on the benchmark.

    The agent plays a fixed set of generated levels. On each, `random` scores 0 and `learned`
    scores 1. The result is the interquartile mean of those scores, with its bootstrap interval.

    \b
    Examples:
      suave evaluate --agent scripted --game tenebris
      suave train --algo native --benchmark --seeds 3 --out run
      suave evaluate --agent run
    """
    from suave_env import benchmark

    methods = {name: _runs_of(name) for name in agents}
    if pool:
        methods = {", ".join(methods): [run for runs in methods.values() for run in runs]}
    rows = []
    for name, runs in methods.items():
        with progress_bar(name) as report:
            result = benchmark.evaluate(
                runs, game, levels, episodes=episodes, seed=seed, hide=hide or (), progress=report
            )
        score = f"{result.iqm:z.2f}", f"{result.low:z.2f} to {result.high:z.2f}"
        rows.append((name, result.env_id, levels, len(runs), *score, f"{result.win_rate:.1%}"))
    print_table(["Agent", "Game", "Levels", "Runs", "IQM", "95% interval", "Wins"], rows)
    if min(map(len, methods.values())) < 3:
        print("With fewer than three runs, an interval says little about the luck of training.")


def _runs_of(name: str) -> list[str]:
    """The policies in a folder that `suave train` has finished, or else the agent itself."""
    if not name or not (Path(name) / RECORD).is_file():
        return [name]
    policies = [folder / POLICY for folder in Plan.load(Path(name)).folders(Path(name))]
    if not all(policy.with_name(TABLE).exists() for policy in policies):
        raise ValueError(f"the training in {name} has not finished; go on with it by --resume")
    return list(map(str, policies))
