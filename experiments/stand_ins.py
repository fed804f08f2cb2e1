"""How well does `calibrate` find a hidden skill, and what does it make of another style of play?

Agents stand in for testers: no person plays here. Each plays 12 levels in turn, keeps its upgrades,
and saves its replays. Bots stand in for testers with another style. They play only the first half
of the levels, and their predicted wins on the other half are compared with their real wins.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

import suave_env
from suave_env.envs.replays.files import save_replay
from suave_env.learning import seeds
from suave_env.learning.episodes import Pilot, play_episodes
from suave_env.learning.intervals import wilson
from suave_env.registry import GAMES

OTHER_STYLES = [("masher", None), *(("scripted", n / 5) for n in range(1, 6))]


def record(game: str, folder: Path, agent: str, skill: float | None, runs: int) -> None:
    config, chance, carry = suave_env.load_config(game), random.Random(str(folder.parts[-2:])), None
    levels = sorted(config.levels)
    levels = levels if agent == "learned" else levels[: (len(levels) + 1) // 2]
    first = chance.randrange(len(levels))
    for run in range(0 if folder.exists() else runs):
        level = levels[(first + run) % len(levels)]
        carry = None if level == levels[0] else carry
        pilot = Pilot(agent, config, level, chance.getrandbits(31), skill, carry)
        save_replay(pilot.play_out(), folder / f"{run}.replay")
        carry = pilot.run.carry_on


def calibrated(folder: Path) -> tuple[dict[str, Any], str]:
    """Run `suave calibrate`. Returns its summary, and its time and memory in words."""
    out, start = folder.with_name(f"{folder.name}-report"), time.perf_counter()
    arguments = "calibrate", str(folder), f"--out={out}", "--force"
    command = [sys.executable, "-m", "suave_env", *arguments]
    uncached = os.environ | {"SUAVE_CACHE_MB": "0"}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=uncached, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:  # or the summary of an earlier run would be read
        sys.exit(f"{' '.join(command)} failed")
    cost = f"{time.perf_counter() - start:.0f} s and {usage.ru_maxrss / 1024:.0f} MB"
    return json.loads((out / "summary.json").read_bytes()), cost


def judge_styles(game: str, summary: dict[str, Any], episodes: int) -> str:
    fits = {row["player"]: row["fits"] for row in summary["rows"]}
    config, rights = suave_env.load_config(game), []
    for agent, skill in OTHER_STYLES:
        for row in summary["predictions"]:
            if row["player"] == f"{agent}-{skill}" and row["fits"] and not row["runs"]:
                ends = play_episodes(
                    agent, config, row["level"], skill, seeds.for_testing(0, episodes)
                )
                low, high = wilson(sum(e.outcome is suave_env.Outcome.WON for e in ends), episodes)
                rights.append(low <= row["win_high"] and row["win_low"] <= high)
    marked = sum(not fits[f"{agent}-{skill}"] for agent, skill in OTHER_STYLES)
    return (
        f"{marked} of {len(OTHER_STYLES)} other styles do not fit; "
        f"{sum(rights)} of the {len(rights)} predictions for the rest hold"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--runs", type=int, default=12)
    parser.add_argument("--episodes", type=int, default=200, help="for a real win rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int)
    parser.add_argument("--out", type=Path, default=Path("reports/stand-ins"))
    args = parser.parse_args()
    for game in args.game:
        folder, chance = args.out / f"{game}-{args.seed}", random.Random(args.seed)
        hidden = {f"{args.seed}-{n}": chance.random() for n in range(args.players)}
        everyone = [(name, "learned", skill) for name, skill in hidden.items()]
        others = [(f"{agent}-{skill}", agent, skill) for agent, skill in OTHER_STYLES]
        with ProcessPoolExecutor(args.processes) as pool:
            work = [
                pool.submit(record, game, folder / name, agent, skill, args.runs)
                for name, agent, skill in (*everyone, *others)
            ]
        for each in work:
            each.result()
        summary, cost = calibrated(folder)
        rows = pd.DataFrame(summary["rows"]).set_index("player").loc[list(hidden)]
        truth = pd.Series(hidden)
        inside = truth.between(rows["skill_low"], rows["skill_high"])
        print(
            f"{game}: within 0.1 for {((rows['skill'] - truth).abs() <= 0.1).mean():.0%},",
            f"inside the interval for {inside.mean():.0%},",
            f"wrongly marked {(~rows['fits']).mean():.0%};",
            f"{judge_styles(game, summary, args.episodes)};",
            f"{len(work) * args.runs:,} replays took {cost}",
            flush=True,
        )


if __name__ == "__main__":
    main()
