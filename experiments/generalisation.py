"""Can `learned` be trusted on new levels? Compare it, at `casual`, with a copy tuned on them.

The levels are the first generated ones, of kinds it has never met, that it wins between 10% and
90% of the time. They are chosen on other seeds than those of the comparison.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import tomlkit

import suave_env
from suave_env.engine.config.schema import GameConfig
from suave_env.learning import seeds
from suave_env.learning.episodes import play_episodes

SKILL = "casual"
CANDIDATES = 200
CHOOSING_EPISODES = 100


def win_rate(agent: str, config: GameConfig, level: int, episodes: range) -> float:
    ends = play_episodes(agent, config, level, SKILL, episodes)
    return statistics.mean(end.outcome is suave_env.Outcome.WON for end in ends)


def fine_tune(config: GameConfig, levels: list[int], steps: int, folder: Path) -> str:
    (folder / "levels.toml").write_text(tomlkit.dumps(config.to_dict()), encoding="utf-8")
    command = [sys.executable, "-m", "suave_env", "train", "--agent=learned", f"--skill={SKILL}"]
    command += [
        f"--config={folder / 'levels.toml'}",
        f"--steps={steps}",
        f"--out={folder}",
        "--episodes=1",
    ]
    subprocess.run(
        [*command, *(f"--level={level}" for level in levels)], check=True, stdout=subprocess.DEVNULL
    )
    return str(folder / "policy.npz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=30)
    parser.add_argument("--steps", type=int, default=5_000_000)
    parser.add_argument("--episodes", type=int, default=300)
    args = parser.parse_args()

    config, levels = suave_env.generate_levels("suave", CANDIDATES, seed=0), list[int]()
    for level in config.levels:
        if (
            0.1
            <= win_rate("learned", config, level, seeds.for_testing(0, CHOOSING_EPISODES, 1))
            <= 0.9
        ):
            levels.append(level)
        if len(levels) == args.levels:
            break
    print(
        f"{len(levels)} of the first {levels[-1]} generated levels are neither trivial nor hopeless"
    )
    test_seeds = seeds.for_testing(0, args.episodes, 2)
    with tempfile.TemporaryDirectory() as folder:
        shipped, tuned = (
            [win_rate(agent, config, level, test_seeds) for level in levels]
            for agent in ("learned", fine_tune(config, levels, args.steps, Path(folder)))
        )
    gaps = [100 * (after - before) for before, after in zip(shipped, tuned, strict=True)]
    print(f"learned {statistics.mean(shipped):.1%}, fine-tuned {statistics.mean(tuned):.1%}")
    print(f"gap in points: mean {statistics.mean(gaps):.1f}, largest {max(gaps):.1f}")


if __name__ == "__main__":
    main()
