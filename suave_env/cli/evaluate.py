"""`suave evaluate`"""

import os
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from suave_env.cli.options import AGENT_NAMES, Hidden, Seed
from suave_env.cli.terminal import print_table, progress_bar
from suave_env.learning.training.curves import steps_done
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
    seed: Seed = 0,
) -> None:
    """Score an agent on the benchmark.

    The agent plays a fixed set of generated levels. On each, `random` scores 0 and `learned`
    scores 1. The result is the interquartile mean of those scores, with its bootstrap interval.
    `suave train --benchmark` trains on the matching set of training levels.

    \b
    Examples:
      suave evaluate --agent scripted
      suave evaluate --agent learned --hide "projectiles.*"
    """
    from suave_env import benchmark
    from suave_env.benchmark.evaluation import Player, game_of

    methods = {name: _runs_of(name) for name in agents}
    every = list(dict.fromkeys(chain.from_iterable(methods.values())))
    game, hidden = game or game_of(every), hide or []
    for run in every:  # so that a fault in the last shows before the first has played
        Player(run, benchmark.load_levels(game, levels), hidden, {})
    if pool:
        methods = {", ".join(methods): every}
    rows = []
    for name, runs in methods.items():
        with progress_bar(name) as report:
            result = benchmark.evaluate(
                runs, game, levels, episodes=episodes, seed=seed, hide=hidden, progress=report
            )
        score = f"{result.iqm:z.2f}", f"{result.low:z.2f} to {result.high:z.2f}"
        rows.append((name, len(runs), *score, f"{result.win_rate:.1%}"))
    without = f", without {' '.join(hidden)}" if hidden else ""
    print(f"{result.env_id}, {levels} levels, {episodes} episodes of each{without}")
    print_table(["Agent", "Runs", "IQM", "95% interval", "Wins"], rows)
    if min(map(len, methods.values())) < 3:
        print("With fewer than three runs, an interval says little about the luck of training.")


def _runs_of(name: str) -> list[str]:
    """The policies in a folder that `suave train` has finished, or else the agent itself."""
    if not name or not (Path(name) / RECORD).is_file():
        return [os.path.normpath(name) if name.lower().endswith((".npz", ".zip")) else name]
    plan = Plan.load(Path(name))
    folders = plan.folders(Path(name))
    if any(steps_done(folder) < plan.steps for folder in folders):
        raise ValueError(f"the training in {name} has not finished; go on with it by --resume")
    return [str(folder / POLICY) for folder in folders]
