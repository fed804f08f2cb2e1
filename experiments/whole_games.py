"""A game from its first level to its last, with the carry passed on.

Prints how often Tenebris is won on each difficulty, Oblivion with each class, or Alchemist. With
--record, it also keeps a won game of each as replays.
"""

import argparse
from pathlib import Path

import suave_env
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.replay import Replay
from suave_env.learning import seeds
from suave_env.learning.pilot import Pilot

VARIANTS: dict[str, dict[str, dict[str, str]]] = {
    "tenebris": {
        name: {"difficulty": name} for name in ("easy", "normal", "champion", "heartless")
    },
    "oblivion": {name: {"hero.class": name} for name in ("mage", "knight", "archer")},
    "alchemist": {"default": {}},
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
    if game != "tenebris":
        return f"{sum(run.seconds for run in played) / len(played):.0f} s a level"
    starved = sum(run.stats["seconds_starved"] for run in played)
    return (
        f"{starved / sum(run.seconds for run in played):.1%} of the time without energy for a shot"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=VARIANTS, default="tenebris")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--agent", default="learned")
    parser.add_argument("--record", type=Path, metavar="FOLDER")
    args = parser.parse_args()

    for name, changes in VARIANTS[args.game].items():
        config = suave_env.load_config(args.game, changes)
        games = [whole_game(args.agent, config, seed) for seed in seeds.for_testing(0, args.games)]
        won = [runs for runs in games if runs[-1].outcome is suave_env.Outcome.WON]
        played = [run for runs in games for run in runs]
        print(f"{name:<10} {len(won)} of {len(games)} games won, {remark(args.game, played)}")
        if args.record and won:
            for run in won[0]:
                save_replay(run, args.record / f"{name}-{run.level}.replay")


if __name__ == "__main__":
    main()
