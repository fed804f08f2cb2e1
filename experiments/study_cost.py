"""The time and peak memory of `suave balance`, by default and with ten times the episodes.

With `--checks`, the share of its time that each game's study spends on checking its own player.
"""

import argparse
import cProfile
import os
import pstats
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from suave_env.balance import balance
from suave_env.registry import GAMES


def cost(episodes: int) -> tuple[float, float]:
    """Seconds and MB."""
    with tempfile.TemporaryDirectory() as out:
        arguments = "balance", f"--episodes={episodes}", f"--out={out}"
        command = [sys.executable, "-m", "suave_env", *arguments]
        start, peak = time.perf_counter(), 0
        study = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while study.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, study.memory_info().rss)
            time.sleep(0.05)
        if study.returncode:
            sys.exit(f"{' '.join(command)} failed")
        return time.perf_counter() - start, peak / 1e6


def share_of_checks(game: str, episodes: int) -> float:
    """The checks also play the study's own first episodes, so that time is subtracted."""
    balance(game, level=1, episodes=1)  # which loads the compiled rules
    with tempfile.TemporaryDirectory() as out, cProfile.Profile() as profile:
        balance(game, episodes=episodes, out=out)
    times = pstats.Stats(profile).get_stats_profile().func_profiles
    checks = sum(times[name].cumtime for name in ("vetted", "vetted_without"))
    return (checks - times["_first_episodes"].cumtime) / times["balance"].cumtime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=400)
    parser.add_argument("--checks", nargs="*", choices=GAMES, help="in these games, or in all")
    args = parser.parse_args()
    episodes, os.environ["SUAVE_CACHE_MB"] = args.episodes, "0"
    if args.checks is not None:
        for game in args.checks or GAMES:
            print(f"{game}: {share_of_checks(game, episodes):.1%}", flush=True)
        return
    (seconds, memory), (more_seconds, more_memory) = cost(episodes), cost(10 * episodes)
    print(f"{episodes} episodes a cell: {seconds:.0f} s, {memory:.0f} MB")
    times, sizes = more_seconds / seconds, more_memory / memory
    print(f"Ten times as many: {times:.1f} x the time, {sizes:.2f} x the memory")


if __name__ == "__main__":
    main()
