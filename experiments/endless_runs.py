"""How many stages of endless mode does each tier clear? Upgrades are picked at random."""

import argparse
from functools import cache
from random import Random

import numpy as np

from suave_env import Outcome
from suave_env.engine.config.schema import TIERS
from suave_env.envs import endless
from suave_env.learning.episodes import Pilot
from suave_env.registry import GAMES, load_game, newest

stage_config = cache(endless.stage_config)


def stages_cleared(game: str, seed: int, skill: float) -> int:
    rules, chance, won = load_game(game).progression, Random(seed), None
    for stage in range(1, endless.LAST_STAGE + 1):
        config = stage_config(game, seed, stage)
        carry = rules.carry_into(config, stage, won)
        while carry and (offers := rules.offers(carry, stage, seed)):
            carry = rules.picked(carry, chance.choice(offers))
        pilot = Pilot("learned", config, stage, endless.stage_seed(seed, stage), skill, carry)
        if pilot.play_out().outcome is not Outcome.WON:
            return stage - 1
        won = pilot.run.carry_on
    return endless.LAST_STAGE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--skill", nargs="+", choices=TIERS, default=[*TIERS])
    parser.add_argument("--runs", type=int, default=21)
    args = parser.parse_args()
    for game in args.game:
        for tier in args.skill:
            cleared = [stages_cleared(newest(game), seed, TIERS[tier]) for seed in range(args.runs)]
            low, median, high = np.quantile(cleared, [0.25, 0.5, 0.75], method="nearest")
            print(f"{game}, {tier}: {median} stages ({low} to {high})", flush=True)


if __name__ == "__main__":
    main()
