"""How scarce Tenebris's energy is: how long an agent has plenty, and how long it has run out."""

import argparse
from itertools import product

import numpy as np

from suave_env import Outcome
from suave_env.cli.options import config_from
from suave_env.engine.clock import to_seconds
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.actions import Commands
from suave_env.envs.worlds import Indices
from suave_env.learning import seeds
from suave_env.learning.episodes import play_to_the_end, started_batch
from suave_env.learning.protocol import worlds_of

RICH = 90
COLUMNS = ("won", "seconds", "90 or more", "starved", "spell, s")


def measure(agent: str, config: GameConfig, level: int, skill: str, episodes: int) -> list[str]:
    """The last figure is the longest stretch without energy, in the median episode."""
    envs, out = started_batch(agent, config, level, skill, seeds.for_testing(0, episodes))
    world = worlds_of(envs).slots["world"]
    ticks, starved, rich, spell, longest = np.zeros((5, episodes), np.int64)

    def note(_: Indices, __: Commands) -> None:
        newly_starved = world["stats"]["starved_ticks"] - starved
        rich[:] += (world["tick"] - ticks) * (world["player"]["energy"] >= RICH)
        spell[:] = (spell + newly_starved) * (newly_starved > 0)
        longest[:] = np.maximum(longest, spell)
        ticks[:], starved[:] = world["tick"], world["stats"]["starved_ticks"]

    play_to_the_end(agent, envs, out, note)
    return [
        f"{np.mean(world['outcome'] == Outcome.WON):.0%}",
        f"{to_seconds(int(ticks.mean())):.0f}",
        f"{rich.sum() / ticks.sum():.0%}",
        f"{starved.sum() / ticks.sum():.1%}",
        f"{to_seconds(int(np.median(longest))):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=100)
    parser.add_argument("--agent", default="learned")
    parser.add_argument("--game", default="Tenebris-v1")
    parser.add_argument("--skill", nargs="+", default=["casual", "expert", "none"])
    parser.add_argument("--set", action="append", metavar="KEY=VALUE")
    args = parser.parse_args()

    config = config_from(args.game, None, args.set)
    print(*(f"{each:>10}" for each in ("skill", "level", *COLUMNS)))
    for skill, level in product(args.skill, config.levels):
        figures = measure(args.agent, config, level, skill, args.episodes)
        print(*(f"{each:>10}" for each in (skill, level, *figures)))


if __name__ == "__main__":
    main()
