"""Endurance: every id and the template game, on every source of levels, with bounds checks on.

The sources are random valid configs up to their limits, the default levels, generated levels and
the shipped packs. Each row of the table gets an equal share of the ticks.

After every step it checks that every number is finite, observations are in their box, nothing is
in a wall or off the map, pools are within capacity, and episodes end. It also watches for a crash,
a hang and growth in memory. A random config gets at most 0.3 s, so slow ones get fewer ticks.
A fault prints what repeats it, and gives exit status 1.
"""

import argparse
import faulthandler
import math
import os
import sys
import traceback
from itertools import product, starmap

from rich.console import Console
from rich.table import Table

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Numba reads it when it is first imported
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from soaking.runs import TICKS_PER_TRIAL, Soaked, play_watched, soak
from soaking.subjects import Subject, shipped_ids, subjects_of, template_game
from soaking.trials import Trial


def table_of(runs: list[Soaked]) -> Table:
    rows = [
        {
            "Id": run.subject.env_id,
            "Levels": run.subject.levels,
            "Ticks": f"{run.ticks:,}",
            "Trials": f"{len(run.trials):,}",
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
    ticks, seconds = sum(run.ticks for run in runs), sum(run.seconds for run in runs)
    table.caption = f"{ticks:,} ticks in all, in {seconds:.0f} s of processor time"
    return table


def endures(subjects: list[Subject], ticks: int, seed: int, number: int | None) -> bool:
    runs, has_failed = [], False
    for subject in subjects:
        try:
            if number is None:
                runs.append(soak(subject, math.ceil(ticks / len(subjects)), seed))
                done = f"{runs[-1].ticks:,} ticks in {runs[-1].seconds:.0f} s"
                print(f"{subject}: {done}", file=sys.stderr, flush=True)
            else:
                trial = Trial(subject, seed, number)
                played = play_watched(trial, min(ticks, TICKS_PER_TRIAL), math.inf)
                print(f"{trial}\n{played.ticks:,} ticks without a fault")
        except Exception:
            traceback.print_exc()
            has_failed = True
        except KeyboardInterrupt:  # the finished rows are still worth printing
            has_failed = True
            break
    if runs:
        Console(width=200).print(table_of(runs))
    return not has_failed


def main() -> None:
    with template_game() as template:
        every = [each for env_id in (*shipped_ids(), template) for each in subjects_of(env_id)]
        ids, sources = (list(dict.fromkeys(column)) for column in zip(*every, strict=True))
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("--game", choices=ids, action="append", help="default: all")
        parser.add_argument("--levels", choices=sources, action="append", help="default: all")
        parser.add_argument("--ticks", type=int, default=1_000_000_000, help="in all, at least")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--trial", type=int, help="play only this trial, for all of its ticks")
        args = parser.parse_args()
        wanted = set(starmap(Subject, product(args.game or ids, args.levels or sources)))
        if not (subjects := [each for each in every if each in wanted]):
            parser.error("that game has no such levels")
        if args.ticks < 1:
            parser.error("--ticks must be 1 or more")
        faulthandler.enable()
        sys.exit(not endures(subjects, args.ticks, args.seed, args.trial))


if __name__ == "__main__":
    main()
