"""Write a picture of each of Alchemist's maps, whole, with its figures where they start."""

import argparse
from pathlib import Path
from typing import Any

import pygame

from suave_env import load_config
from suave_env.app.drawing.raster import SCREEN, Raster
from suave_env.engine.config.maps import TextMap
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.view.pages import draw_cast
from suave_env.games.alchemist.view.scenery.landscape import (
    Progress,
    draw_vista,
    landscape_of,
    spare_screen,
)
from suave_env.games.alchemist.view.scenery.regions import TILE, region_of


def whole_map(drawn: TextMap, config: Config, level: int) -> pygame.Surface:
    """The backdrop is one screen of it, enlarged."""
    page, screen = Raster.of_size(drawn.width * TILE, drawn.height * TILE), spare_screen()
    draw_vista(screen, level, 0, 0)
    zoom = max(page.surface.width / SCREEN[0], page.surface.height / SCREEN[1])
    page.surface.blit(pygame.transform.scale_by(screen.surface, zoom))
    vital = [glyph for glyph, name in config.legend.items() if config.enemies[name].vital]
    progress = Progress(gateway_open=not drawn.find(["B", *vital]))
    landscape_of(drawn, region_of(level)).draw_map(page, (0, 0), progress, 0)
    draw_cast(page, drawn, config, 0)
    return page.surface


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
