"""The time and peak memory of `suave balance`, by default and with ten times the episodes."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil


def cost(episodes: int) -> tuple[float, float]:
    """Seconds and MB."""
    with tempfile.TemporaryDirectory() as out:
        command = [
            sys.executable,
            "-m",
            "suave_env",
            "balance",
            f"--episodes={episodes}",
            f"--out={out}",
        ]
        start, peak = time.perf_counter(), 0
        study = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while study.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, study.memory_info().rss)
            time.sleep(0.05)
        if study.returncode:
            sys.exit(f"{' '.join(command)} failed")
        return time.perf_counter() - start, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=400)
    episodes = parser.parse_args().episodes
    (seconds, memory), (more_seconds, more_memory) = cost(episodes), cost(10 * episodes)
    print(f"{episodes} episodes a cell: {seconds:.0f} s, {memory:.0f} MB")
    times, sizes = more_seconds / seconds, more_memory / memory
    print(f"Ten times as many: {times:.1f} x the time, {sizes:.2f} x the memory")


if __name__ == "__main__":
    main()
