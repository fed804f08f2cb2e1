"""Record a game that `learned` wins from its first level to its last, for the tests to play again.

With --each, it records one for each value of a key.
"""

import argparse
import sys
from pathlib import Path

import suave_env
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.replay import Replay
from suave_env.learning import seeds
from suave_env.learning.episodes import Pilot
from suave_env.registry import DEFAULT_GAME

_MOST_GAMES = 50


def won_game(config: GameConfig, seed: int) -> list[Replay]:
    """A replay of each level, with the carry passed on. It is empty if a level is lost."""
    runs, carry = [], None
    for level in config.levels:
        pilot = Pilot("learned", config, level, seed, carry=carry)
        runs.append(pilot.play_out())
        if runs[-1].outcome is not suave_env.Outcome.WON:
            return []
        carry = pilot.run.carry_on
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--game", default=DEFAULT_GAME, help="a name or an id")
    parser.add_argument("--each", nargs="+", metavar=("KEY", "NAME"), default=[None, "default"])
    args = parser.parse_args()

    key, *names = args.each
    for name in names:
        config = suave_env.load_config(args.game, {key: name} if key else None)
        games = (won_game(config, seed) for seed in seeds.for_testing(0, _MOST_GAMES))
        if not (runs := next(filter(None, games), None)):
            sys.exit(f"{name}: `learned` won none of {_MOST_GAMES} games, so nothing is recorded")
        for run in runs:
            save_replay(run, args.folder / f"{name}-{run.level}.replay")
        print(f"{name}: {len(runs)} levels recorded")


if __name__ == "__main__":
    main()
