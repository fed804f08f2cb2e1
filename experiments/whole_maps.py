"""Write a picture of each of Alchemist's maps, whole, with its figures where they start."""

import argparse
from pathlib import Path
from typing import Any

import pygame

from suave_env import load_config
from suave_env.games.alchemist.view.pages import whole_map


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", type=Path, help="a config of your own")
    parser.add_argument("--out", type=Path, default=Path("whole-maps"), help="a folder")
    arguments = parser.parse_args()
    whole: Any = load_config("alchemist", arguments.config)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for level in whole.levels:
        config = whole.for_level(level)
        for number, name in enumerate(config.levels[level].segments, start=1):
            path = arguments.out / f"{level}-{number}-{name}.png"
            pygame.image.save(whole_map(config.maps[name], config, level), path)
            print(path)


if __name__ == "__main__":
    main()
