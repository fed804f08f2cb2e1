"""Drawing a boss at the size that a designer has given it."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import Raster
from suave_env.app.drawing.sprites import clear
from suave_env.games.tenebris.world import Foe, Room

RADIUS_AS_DRAWN = {Room.EMISSARY: 3.5, Room.ARCHON: 1.3, Room.DUEL: 0.8}
_AS_DRAWN = 1.0, 1.0
_FIGURE = pygame.Rect(-320, -200, 640, 400)  # around its middle, with room for its glow


def zoom_of(boss: Foe, room: Room) -> Point:
    """Across and down. The Emissary is always as wide as its lair."""
    zoom = boss.radius / RADIUS_AS_DRAWN.get(room, RADIUS_AS_DRAWN[Room.DUEL])
    return 1.0 if room is Room.EMISSARY else zoom, zoom


@contextmanager
def resized(raster: Raster, at: Point, zoom: Point) -> Iterator[Raster]:
    """What is drawn on it grows around `at`. Only the part that is on screen is enlarged."""
    if zoom == _AS_DRAWN:
        yield raster
        return
    (x, y), (width, height), (across, down) = raster.pixel(*at), raster.surface.size, zoom
    seen = _FIGURE.clip(-x / across - 1, -y / down - 1, width / across + 3, height / down + 3)
    layer = clear(*seen.size)
    layer.fill((0, 0, 0, 1))  # where it is quite clear, a sprite's clear edge would wipe out a glow
    yield Raster(layer, 1.0, -seen.x - at[0], -seen.y - at[1])
    # A glow adds colour and no alpha, which is just how a premultiplied surface holds light.
    raster.surface.blit(
        pygame.transform.scale_by(layer, zoom),
        (x + seen.x * across, y + seen.y * down),
        special_flags=pygame.BLEND_PREMULTIPLIED,
    )
