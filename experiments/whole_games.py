"""A game from its first level to its last, with the carry passed on.

Prints how often it is won, for each value of one key if --each names one. With --record, it also
keeps a won game of each as replays.
"""

import argparse
from pathlib import Path

import suave_env
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.replay import Replay
from suave_env.learning import seeds
from suave_env.learning.episodes import Pilot
from suave_env.registry import DEFAULT_GAME, GAMES


def whole_game(agent: str, config: GameConfig, seed: int) -> list[Replay]:
    """The levels played, up to the first loss."""
    runs, carry = [], None
    for level in config.levels:
        pilot = Pilot(agent, config, level, seed, carry=carry)
        runs.append(pilot.play_out())
        if runs[-1].outcome is not suave_env.Outcome.WON:
            break
        carry = pilot.run.carry_on
    return runs


def remark(played: list[Replay]) -> str:
    """The time that a level takes, and the share of it in each statistic that counts seconds."""
    seconds = sum(run.seconds for run in played)
    shares = [
        f"{key} {sum(run.stats[key] for run in played) / seconds:.1%}"
        for key in played[0].stats
        if key.startswith("seconds_")
    ]
    return ", ".join([f"{seconds / len(played):.0f} s a level", *shares])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME)
    parser.add_argument("--each", nargs="+", metavar=("KEY", "NAME"), default=[None, "default"])
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--agent", default="learned")
    parser.add_argument("--record", type=Path, metavar="FOLDER")
    args = parser.parse_args()

    key, *names = args.each
    for name in names:
        config = suave_env.load_config(args.game, {key: name} if key else None)
        games = [whole_game(args.agent, config, seed) for seed in seeds.for_testing(0, args.games)]
        won = [runs for runs in games if runs[-1].outcome is suave_env.Outcome.WON]
        played = [run for runs in games for run in runs]
        print(f"{name:<10} {len(won)} of {len(games)} games won, {remark(played)}")
        if args.record and won:
            for run in won[0]:
                save_replay(run, args.record / f"{name}-{run.level}.replay")


if __name__ == "__main__":
    main()
