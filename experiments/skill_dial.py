"""The `learned` policy's win rate on each level at each tier of skill."""

import argparse
from itertools import pairwise

import suave_env
from suave_env.cli.options import config_from
from suave_env.engine.config.schema import TIERS
from suave_env.learning import seeds
from suave_env.learning.episodes import play_episodes
from suave_env.learning.intervals import wilson
from suave_env.registry import DEFAULT_GAME


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=1000)
    parser.add_argument("--agent", default="learned")
    parser.add_argument("--game", default=DEFAULT_GAME)
    parser.add_argument("--set", action="append", metavar="KEY=VALUE")
    args = parser.parse_args()

    config, skills = config_from(args.game, None, args.set), [*TIERS, "none"]
    print("level", *(f"{skill:>8}" for skill in skills), " falls with skill")
    for level in config.levels:
        plays = (
            play_episodes(args.agent, config, level, skill, seeds.for_testing(0, args.episodes))
            for skill in skills
        )
        wins = [sum(end.outcome is suave_env.Outcome.WON for end in ends) for ends in plays]
        intervals = [wilson(count, args.episodes) for count in wins]
        falls = any(better[1] < worse[0] for worse, better in pairwise(intervals))
        print(
            f"{level:>5}",
            *(f"{count / args.episodes:8.1%}" for count in wins),
            " yes" if falls else " no",
        )


if __name__ == "__main__":
    main()
