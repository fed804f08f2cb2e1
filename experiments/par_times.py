"""Set each level's par times from the lab's tiers, in the file that holds the newest levels.

Gold is the median winning time of `skilled`, and silver that of `casual`. Bronze is the time within
which nine of ten of `casual`'s wins come. Each is rounded up to a second, and is at least a tenth
longer than the one before. Without --write, it only prints them.
"""

import argparse
import math
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit

import suave_env
from suave_env.engine.clock import to_seconds
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.envs.packs import shipped_packs
from suave_env.learning import seeds
from suave_env.learning.episodes import play_episodes
from suave_env.registry import GAMES, load_game, newest

PARS = ("skilled", 0.5), ("casual", 0.5), ("casual", 0.9)
LEAST_STEP = 1.1


def par_times(config: GameConfig, level: int, episodes: int) -> list[int]:
    times = {}
    for tier in dict(PARS):
        ends = play_episodes("learned", config, level, TIERS[tier], seeds.for_testing(0, episodes))
        times[tier] = [to_seconds(end.tick) for end in ends if end.outcome is suave_env.Outcome.WON]
    pars = (math.ceil(np.quantile(times[tier], share)) for tier, share in PARS)
    return list(accumulate(pars, lambda better, own: max(own, math.ceil(better * LEAST_STEP))))


def campaigns_of(game: str) -> dict[Path, GameConfig]:
    folder, version = load_game(game).folder, newest(game).partition("-")[2]
    own = {folder / f"{version or 'default'}.toml": suave_env.load_config(newest(game))}
    return own | {file: suave_env.load_pack(file) for file in shipped_packs(game)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--episodes", type=int, default=400)
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    for file, config in (each for game in args.game for each in campaigns_of(game).items()):
        document: Any = tomlkit.parse(file.read_text(encoding="utf-8"))
        for level in config.level_order:
            pars = par_times(config, level, args.episodes)
            print(f"{config.game}, {file.stem}, level {level}: {pars}", flush=True)
            levels = document.setdefault("levels", tomlkit.table(is_super_table=True))
            levels.setdefault(str(level), tomlkit.table())["par_times"] = pars
        if args.write:
            file.write_text(tomlkit.dumps(document), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
