"""Lit tiles as they build up, and the strike that follows."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from functools import cache

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, dim, mix
from suave_env.app.drawing.particles import Particle
from suave_env.app.drawing.raster import Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, silhouette
from suave_env.games.tenebris.view.looks import ART, GILT, TILE, VOID
from suave_env.games.tenebris.world import Omen, Pattern

Places = Collection[tuple[int, int]]

_STEPS = 10
_COLUMN = 46  # the height of a strike, in pixels
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))


class Doom(Enum):
    """What lit tiles foretell, by its colour."""

    BEAMS = VOID
    TENTACLES = (140, 230, 70)
    BLAST = (255, 50, 36)


def doom_of(omen: Omen) -> Doom:
    if omen.pattern == Pattern.BLAST:
        return Doom.BLAST
    return Doom.TENTACLES if omen.pattern == Pattern.TENTACLES or omen.hold_ticks else Doom.BEAMS


def draw_omen(raster: Raster, lit: Places, doom: Doom, progress: float, flashes: bool) -> None:
    """Each tile fills as `progress` goes from 0 to 1, and the whole has a bright border."""
    step, inside = min(_STEPS - 1, int(progress * _STEPS)), set(lit)
    hot = progress > 0.72 and (not flashes or int(progress * 22) % 2 == 0)
    raster.surface.fblits(
        (
            _lit_tile(doom, step, hot, tuple((x + dx, y + dy) not in inside for dx, dy in _SIDES)),
            raster.pixel(x * TILE, y * TILE),
        )
        for x, y in lit
    )


@dataclass
class Smiting(Particle):
    lit: Places
    doom: Doom

    def draw(self, canvas: Canvas, progress: float) -> None:
        step = int(progress * _STEPS)
        canvas.surface.fblits(
            (
                _strike(self.doom, step, (x * 2 + y) % 3),
                canvas.pixel(x * TILE, (y + 1) * TILE - _COLUMN),
            )
            for x, y in self.lit
        )


@cache
def _lit_tile(doom: Doom, step: int, hot: bool, borders: tuple[bool, ...]) -> Sprite:
    tile, colour, middle = clear(TILE, TILE), doom.value, (TILE // 2, TILE // 2)
    tile.fill((*dim(colour, 0.6), 120 + 6 * step))
    filled = tile.get_rect().inflate(2 * (step - _STEPS), 2 * (step - _STEPS))
    tile.fill((*mix(colour, WHITE, 0.3 * hot), 150 + 8 * step), filled)
    if doom is Doom.BLAST:
        tile.blit(silhouette(ART("skull"), WHITE if hot else GILT), (6, 6))
    elif doom is Doom.TENTACLES:
        pygame.draw.ellipse(tile, INK, pygame.Rect(0, 0, 6 + step, 5).move_to(center=(10, 13)))
        tile.blit(ART("tentacle", step), (4, 13 - step), (0, 0, 12, step + 1))
    else:
        pygame.draw.circle(tile, mix(colour, WHITE, 0.6), middle, 3 + step // 3)
        pygame.draw.circle(tile, BLACK, middle, 2 + step // 3)
    edges = ((0, 0, TILE, 1), (0, TILE - 1, TILE, 1), (0, 0, 1, TILE), (TILE - 1, 0, 1, TILE))
    for edge, shown in zip(edges, borders, strict=True):
        if shown:
            tile.fill(WHITE if hot else mix(colour, WHITE, 0.45), edge)
    return tile


@cache
def _strike(doom: Doom, step: int, variant: int) -> Sprite:
    sprite, colour, left = clear(TILE, _COLUMN), doom.value, 1 - step / _STEPS
    sprite.fill((*dim(colour, 0.8), round(190 * left)), (0, _COLUMN - TILE, TILE, TILE))
    if doom is Doom.TENTACLES:
        arm = ART("tentacle", step + variant)
        height = round(arm.height * min(1.0, 0.6 + step / 2, 2.5 * left))
        pygame.draw.ellipse(sprite, INK, (2, _COLUMN - 9, 16, 6))
        sprite.blit(arm, (4, _COLUMN - 5 - height), (0, 0, arm.width, height))
        return sprite
    core = BLACK if doom is Doom.BEAMS else (255, 246, 200)
    rim = mix(colour, WHITE, 0.6) if doom is Doom.BEAMS else GILT
    for shade, share in ((colour, 1.0), (rim, 0.8), (core, 0.62)):
        for y in range(4 * variant, _COLUMN - 4):
            taper = min(1.0, (y - 4 * variant + 1) / 18, (_COLUMN - 2 - y) / 5)
            half = round((8.5 + math.sin(y / 2 + step * 2)) * left * share * taper)
            sprite.fill(shade, (TILE // 2 - half, y, 2 * half, 1))
    return sprite
