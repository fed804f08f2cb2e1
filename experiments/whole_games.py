"""A game from its first level to its last, with the carry passed on.

Prints how often Tenebris is won on each difficulty, or Oblivion with each class. With --record, it
also keeps a won game of each as replays.
"""

import argparse
from pathlib import Path

import suave_env
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.replay import Replay
from suave_env.learning import seeds
from suave_env.learning.pilot import Pilot

VARIED = {
    "tenebris": ("difficulty", ("easy", "normal", "champion", "heartless")),
    "oblivion": ("hero.class", ("mage", "knight", "archer")),
}


def whole_game(agent: str, config: GameConfig, seed: int) -> list[Replay]:
    """The levels played, up to the first loss."""
    runs, carry = [], None
    for level in config.levels:
        pilot = Pilot(agent, config, level, seed, carry=carry)
        runs.append(pilot.play_out())
        if (carry := pilot.run.carry_on) is None:
            break
    return runs


def remark(game: str, played: list[Replay]) -> str:
    if game == "oblivion":
        return f"{sum(run.seconds for run in played) / len(played):.0f} s a wave"
    starved = sum(run.stats["seconds_starved"] for run in played)
    return (
        f"{starved / sum(run.seconds for run in played):.1%} of the time without energy for a shot"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=VARIED, default="tenebris")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--agent", default="learned")
    parser.add_argument("--record", type=Path, metavar="FOLDER")
    args = parser.parse_args()

    key, values = VARIED[args.game]
    for value in values:
        config = suave_env.load_config(args.game, {key: value})
        games = [whole_game(args.agent, config, seed) for seed in seeds.for_testing(0, args.games)]
        won = [runs for runs in games if runs[-1].outcome is suave_env.Outcome.WON]
        played = [run for runs in games for run in runs]
        print(f"{value:<10} {len(won)} of {len(games)} games won, {remark(args.game, played)}")
        if args.record and won:
            for run in won[0]:
                save_replay(run, args.record / f"{value}-{run.level}.replay")


if __name__ == "__main__":
    main()
