"""Tenebris from its first level to its last, on each difficulty, with the carry passed on.

Prints how often the game is won, and the share of the time that the hero spends among foes
without energy for a shot. With --record, it also keeps a won game of each difficulty as replays.
"""

import argparse
from pathlib import Path

import suave_env
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.replay import Replay
from suave_env.learning import seeds
from suave_env.learning.pilot import Pilot

DIFFICULTIES = ("easy", "normal", "champion", "heartless")


def whole_game(agent: str, config: GameConfig, seed: int) -> list[Replay]:
    """The levels played, up to the first loss."""
    runs, carry = [], None
    for level in config.levels:
        pilot = Pilot(agent, config, level, seed, carry=carry)
        runs.append(pilot.play_out())
        if (carry := pilot.run.carry_on) is None:
            break
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--agent", default="learned")
    parser.add_argument("--record", type=Path, metavar="FOLDER")
    args = parser.parse_args()

    for difficulty in DIFFICULTIES:
        config = suave_env.load_config("tenebris", {"difficulty": difficulty})
        games = [whole_game(args.agent, config, seed) for seed in seeds.for_testing(0, args.games)]
        won = [runs for runs in games if runs[-1].outcome is suave_env.Outcome.WON]
        played = [run for runs in games for run in runs]
        starved = sum(run.stats["seconds_starved"] for run in played)
        share = starved / sum(run.seconds for run in played)
        print(f"{difficulty:<10} {len(won)} of {len(games)} games won, {share:.1%} starved")
        if args.record and won:
            for run in won[0]:
                save_replay(run, args.record / f"{difficulty}-{run.level}.replay")


if __name__ == "__main__":
    main()
