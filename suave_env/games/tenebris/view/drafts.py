"""Drawing a map for the editor, even one that could not be played."""

from typing import Any

import pygame

from suave_env.envs.replays.recorder import Recorder
from suave_env.games.tenebris.settings import Config
from suave_env.games.tenebris.terrain import MAX_MONSTERS, MAX_PICKUPS
from suave_env.games.tenebris.view.renderer import draw_whole_room
from suave_env.kit import Table, TextMap


def draw_map(config: Config, drawn: TextMap) -> pygame.Surface:
    """Draw a map, without the marks that would overflow a pool. The rules do not check that."""
    cells = list(map(list, drawn.rows))
    monsters = "?" + "".join(config.legend)
    for glyphs, most in ((monsters, MAX_MONSTERS), ("*123", MAX_PICKUPS // 2), ("BO", 0)):
        for x, y in drawn.find(glyphs)[most:]:
            cells[y][x] = "."
    maps = Table({**config.maps, "draft": TextMap(tuple(map("".join, cells)), "", ())})
    (number,) = config.levels
    level = config.level.model_copy(update={"arenas": ("draft",), "boss": "none", "crowd": 1.0})
    keys: dict[str, Any] = dict(config) | {"levels": Table({number: level}), "maps": maps}
    unchecked = config.model_construct(**keys)
    return draw_whole_room(Recorder(unchecked, number, seed=0, is_observed=False).world_view)
