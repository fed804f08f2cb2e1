"""Endurance: each game under random valid configs, up to their limits, with bounds checks on.

After every step it checks that every number is finite, observations are in their box, nothing is
in a wall or off the map, pools are within capacity, and episodes end. It also watches for a crash,
a hang and growth in memory. Each config gets two million ticks or 0.3 s, so dear ones
get fewer ticks. A fault prints what repeats it, and gives exit status 1.
"""

import argparse
import faulthandler
import math
import os
import sys
import traceback

from rich.console import Console
from rich.table import Table

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Numba reads it when it is first imported
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from soaking.runs import TICKS_PER_TRIAL, Soaked, play_watched, soak
from soaking.trials import Trial

from suave_env.registry import GAMES


def table_of(runs: list[Soaked]) -> Table:
    rows = [
        {
            "Game": run.game,
            "Ticks": f"{run.ticks:,}",
            "Configs played": f"{len(run.trials):,}",
            "Refused": f"{run.refused:,}",
            "Episodes": f"{sum(each.episodes for each in run.trials):,}",
            "Won": f"{sum(each.wins for each in run.trials):,}",
            "Memory, MB": f"{run.resident_mb[-1]:.0f} ({run.growth_mb:+.1f})",
            "CPU, s": f"{run.seconds:.0f}",
            "Events never seen": " ".join(run.unseen_events) or "none",
        }
        for run in runs
    ]
    table = Table(*rows[0], box=None)
    for row in rows:
        table.add_row(*row.values())
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append", help="default: all")
    parser.add_argument("--ticks", type=int, default=100_000_000, help="of each game, at least")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trial", type=int, help="play only this config, for all of its ticks")
    args = parser.parse_args()
    if args.ticks < 1:
        parser.error("--ticks must be 1 or more")
    faulthandler.enable()

    runs, has_failed = [], False
    for game in args.game or GAMES:
        try:
            if args.trial is None:
                with Console(stderr=True).status(game):
                    runs.append(soak(game, args.ticks, args.seed))
            else:
                trial = Trial(game, args.seed, args.trial)
                played = play_watched(trial, min(args.ticks, TICKS_PER_TRIAL), math.inf)
                print(f"{trial}\n{played.ticks:,} ticks without a fault")
        except Exception:
            traceback.print_exc()
            has_failed = True
    if runs:
        Console(width=140).print(table_of(runs))
    sys.exit(int(has_failed))


if __name__ == "__main__":
    main()
