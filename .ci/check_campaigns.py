"""Check that casual players can finish each game and shipped pack, with no wall on the way."""

import sys
from itertools import pairwise

from suave_env import load_config, load_pack
from suave_env.balance import campaign
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.packs import shipped_packs
from suave_env.registry import GAMES, newest

PLAYERS, PATIENCE = 200, 10
LEAST_FINISHING, STEEPEST_RISE = 0.6, 3.0


def holds(config: GameConfig) -> bool:
    rows = campaign(config=config, skill="casual", patience=PATIENCE, episodes=PLAYERS, retrain=0)
    finishing = rows["passed"].iloc[-1]
    rise = max(after / before for before, after in pairwise(rows["attempts_per_pass"]))
    name = config.pack.title if config.pack else config.game
    print(f"{name}: {finishing:.0%} finish, and attempts rise by at most {rise:.2f} times")
    is_trusted = (rows["reliability"] == "good").all()
    return bool(is_trusted and finishing >= LEAST_FINISHING and rise <= STEEPEST_RISE)


if __name__ == "__main__":
    configs = [load_config(newest(game)) for game in GAMES]
    configs += [load_pack(file) for file in shipped_packs("*")]
    sys.exit(not all(list(map(holds, configs))))
