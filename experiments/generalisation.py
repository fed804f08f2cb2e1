"""Does `learned` rank new levels as a copy does that the lab has fine-tuned on each of them?

The levels are the first generated ones of middling difficulty that it wins between 10% and 90% of
the time. They are chosen on other seeds than those of the comparison.
"""

import argparse
from dataclasses import replace
from itertools import islice

import numpy as np
from scipy.stats import spearmanr

import suave_env
from suave_env.balance import remedies
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, open_lab
from suave_env.balance.options import Request
from suave_env.engine.config.schema import TIERS
from suave_env.registry import GAMES

CANDIDATES, DIFFICULTY, CHOOSING_EPISODES = 150, 0.5, 50


def win_rates(lab: Lab, cells: list[Cell], episodes: int, series: int) -> list[float]:
    played = lab.play(cells, lab.seeds(episodes, series))
    return [float((played[cell]["outcome"] == "won").mean()) for cell in cells]


def compare(lab: Lab, args: argparse.Namespace) -> str:
    game, player = lab.request.game.name, lab.request.player("learned")
    config = suave_env.generate_levels(game, args.candidates, args.seed, difficulty=DIFFICULTY)
    every = (Cell("", config, level, player, TIERS[args.skill]) for level in config.levels)
    middling = (
        each for each in every if 0.1 <= win_rates(lab, [each], CHOOSING_EPISODES, 1)[0] <= 0.9
    )
    cells = list(islice(middling, args.levels))
    copies = [replace(cell, player=remedies.fine_tune(lab, cell)) for cell in cells]
    shipped, tuned = (win_rates(lab, each, args.episodes, 2) for each in (cells, copies))
    gaps = 100 * np.subtract(tuned, shipped)
    figures = [
        f"{len(cells)} of {cells[-1].level}",
        f"{spearmanr(shipped, tuned).statistic:.3f}",
        *(f"{np.mean(rates):.0%}" for rates in (shipped, tuned)),
        f"{gaps.min():+.0f} to {gaps.max():+.0f}",
    ]
    return f"| {game} | {' | '.join(figures)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--skill", choices=TIERS, default="casual")
    parser.add_argument("--levels", type=int, default=30)
    parser.add_argument("--candidates", type=int, default=CANDIDATES)
    parser.add_argument("--steps", type=int, default=remedies.PRACTICE_STEPS)
    parser.add_argument("--episodes", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0, help="of the generator")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    remedies.PRACTICE_STEPS = args.steps
    print("| Game | Levels | Spearman | `learned` | Copies | Gaps, points |\n" + "|---" * 6 + "|")
    for game in args.game:
        with open_lab(Request(game, {"threads": args.threads}, None)) as lab:
            print(compare(lab, args), flush=True)


if __name__ == "__main__":
    main()
