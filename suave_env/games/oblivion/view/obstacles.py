"""The arena's blocks, drawn as ruins and trees. Each raster's origin is at the obstacle's foot."""

import math
import random
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import CORNER, Raster
from suave_env.app.drawing.sprites import Sprite, clear, outlined
from suave_env.games.oblivion.view.looks import NIGHT, TILE, Theme
from suave_env.games.oblivion.view.shapes import SHADOW

_COURSE = 5
_HALF = TILE // 2

_BARK: Colour = (148, 92, 56)

Tile = tuple[int, int]

_SIDE, _HEADROOM = 12, 36  # around its tiles, for crowns and capitals
_LONGEST = 3
_CAST = 7, 4
_SEEN_THROUGH = 140


def tones(colour: Colour, theme: Theme) -> tuple[Colour, Colour, Colour, Colour]:
    """Four shades of a colour, from dark to light."""
    shadow = mix(theme.shade, (72, 48, 120), 0.7)
    dark, dusky = mix(mix(colour, shadow, 0.75), NIGHT, 0.25), mix(colour, shadow, 0.4)
    return dark, dusky, colour, mix(colour, (255, 255, 228), 0.45)


def draw_block(raster: Raster, box: tuple[int, int, int, int], height: int, theme: Theme) -> None:
    """Masonry that stands on `box`."""
    (x, y, width, depth), (dark, dusky, plain, light) = box, tones(theme.stone, theme)
    raster.fill(x, y - height, width, depth, mix(plain, dusky, 0.5))
    raster.fill(x, y - height, width - 1, depth, light)
    raster.fill(x + 1, y - height + 1, width - 2, depth - 2, plain)
    raster.fill(x, y + depth - height, width, height, dusky)
    raster.fill(x, y - height - 1, width, 1, dusky)
    for nth, foot in enumerate(range(y + depth - 1, y + depth - height, -_COURSE)):
        raster.fill(x, foot, width, 1, dark)
        tall = min(_COURSE - 1, foot - (y + depth - height))
        for joint in range(x + 2 + 6 * (nth % 2), x + width, _HALF):
            raster.fill(joint, foot - tall, 1, tall, dark)
            raster.fill(joint + 1, foot - tall, 3, 1, mix(dusky, plain, 0.5))


def draw_wall(raster: Raster, size: tuple[int, int], theme: Theme, rng: random.Random) -> None:
    for y in range(0, size[1], _HALF):
        height = rng.choice((5, 10, 15, 20))
        for x in range(0, size[0], _HALF):
            if rng.random() < 0.7:
                height = min(20, max(5, height + rng.choice((-_COURSE, _COURSE))))
            draw_block(raster, (x, y, _HALF, _HALF), height, theme)
            if rng.random() < 0.3:
                _draw_ivy(raster, x + 6, y + _HALF - height - 3, height, theme, rng)


def draw_pillar(raster: Raster, theme: Theme, rng: random.Random) -> None:
    dark, dusky, plain, light = tones(theme.stone, theme)
    draw_block(raster, (0, 0, TILE, TILE), _COURSE, theme)
    is_whole = rng.random() < 0.5
    top = -20 if is_whole else rng.randint(-12, -4)
    raster.fill(2, 8, 21, 9, dusky)
    raster.fill(3, 9, 18, 5, light)
    raster.fill(3, 13, 18, 2, plain)
    raster.fill(3, 15, 18, 1, dark)
    lit_side = dark, plain, light, WHITE, plain, light, light
    far_side = dusky, plain, plain, dusky, dusky, dark, dark
    raster.fill(4, top, 16, 11 - top, mix(dark, NIGHT, 0.5))
    for nth, colour in enumerate(lit_side + far_side):
        broken = 0 if is_whole else round(2 * math.sin(nth * 0.7 + top) + nth / 4)
        raster.fill(5 + nth, top + broken, 1, 12 - top - broken - (nth in (0, 13)), colour)
        raster.fill(5 + nth, top + broken - 4, 1, 4, light if 0 < nth < 13 else dusky)
        raster.fill(5 + nth, top + broken, 1, 1, dusky)
    if is_whole:
        draw_block(raster, (2, top - 6, 20, 9), 4, theme)
        raster.fill(5, top + 4, 14, 2, theme.accent)
    _draw_ivy(raster, rng.choice((3, 20)), 15, 8, theme, rng)


def draw_boulder(raster: Raster, theme: Theme, rng: random.Random) -> None:
    dark, dusky, plain, light = tones(mix(theme.stone, theme.earth, 0.35), theme)
    top = rng.randint(-9, -4)
    crown = [(4, top + 3), (11, top), (19, top + 2)]
    rim = [(0, 20), (0, 6), *crown, (23, 6), (23, 20), (19, 23), (4, 23)]
    peak = rng.randint(11, 15), rng.randint(6, 9)
    raster.polygon(rim, dark)
    raster.polygon([*rim[:6], (21, 17), (15, 21), (4, 21)], dusky)
    raster.polygon([(0, 16), *rim[1:5], (21, 4), peak, (9, 18)], plain)
    raster.polygon([(2, 5), *crown, (peak[0], peak[1] - 3), (6, 7)], light)
    raster.line(peak, (peak[0] + 3, 14), 1, dark)
    raster.line((peak[0] + 3, 14), (peak[0] + 1, 19), 1, dark)
    _draw_ivy(raster, rng.randint(6, 16), top + 4, 3, theme, rng)


def _draw_ivy(raster: Raster, x: int, y: int, drop: int, theme: Theme, rng: random.Random) -> None:
    """Draw ivy in the turf's colour, so it becomes snow in winter and crystal at the end."""
    plain = mix(theme.turf, theme.leaf, theme.decay**3)
    dark = mix(plain, theme.shade, 0.6)
    for _ in range(7):
        left, top = around((x - 1, y), rng.uniform(0, 3), rng.uniform(0, math.tau))
        raster.fill(left, top + 1, 3, 2, dark)
        raster.fill(left, top, 3, 2, plain)
    for down in range(2, rng.randint(2, drop), 2):
        raster.fill(x - down // 2 % 2, y + down + 1, 2, 2, dark if down % 4 else plain)


def draw_tree(raster: Raster, theme: Theme, rng: random.Random) -> None:
    trees = {"oak": _draw_oak, "pine": _draw_pine, "snag": _draw_snag, "crystal": _draw_crystal}
    trees[theme.tree](raster, theme, rng)


def _draw_trunk(raster: Raster, height: int, theme: Theme) -> None:
    dark, dusky, plain, _ = tones(_BARK, theme)
    raster.fill(-5, -2, 10, 2, dusky)
    for left, width, colour in ((-3, 6, dark), (-3, 4, dusky), (-2, 2, plain)):
        raster.fill(left, -height, width, height + 1, colour)


def _draw_oak(raster: Raster, theme: Theme, rng: random.Random) -> None:
    _draw_trunk(raster, 14, theme)
    dark, dusky, plain, light = tones(theme.leaf, theme)
    for x, y in ((0, -29), (-8, -24), (8, -24), (-9, -16), (9, -16), (0, -14), (-1, -22)):
        x, y = x + rng.randint(-1, 1), y + rng.randint(-1, 1)
        raster.disc((x, y), 8, dark if y > -20 else dusky)
        raster.disc((x - 1, y - 1), 7, dusky if y > -20 else plain)
        raster.disc((x - 2, y - 3), 4, plain if y > -20 else light)
        for _ in range(7):
            at = around((x - 1, y - 2), rng.uniform(2, 6), rng.uniform(0, math.tau))
            raster.fill(*at, 2, 1, plain)


def _draw_pine(raster: Raster, theme: Theme, rng: random.Random) -> None:
    _draw_trunk(raster, 8, theme)
    dark, dusky, plain, _ = tones(theme.leaf, theme)
    for tier in range(4):
        half, foot = 14 - 3 * tier, -6 - 7 * tier - rng.randint(0, 1)
        tip = (0, foot - 13)
        hem: list[Point] = [(half * (n / 3 - 1), foot + 2 * (n % 2)) for n in range(7)]
        raster.polygon([tip, *hem], dark)
        raster.polygon([tip, *((x, y - 2) for x, y in hem[:6])], dusky)
        raster.polygon([tip, *((x, y - 2) for x, y in hem[:4])], plain)
        raster.polygon([tip, *((x * 0.7, y - 5) for x, y in hem[:5])], WHITE)


def _draw_snag(raster: Raster, theme: Theme, rng: random.Random) -> None:
    _, dusky, plain, _ = tones(_BARK, theme)

    def branch(start: Point, angle: float, width: int) -> None:
        end = around(start, 3 + width * rng.uniform(1.6, 2.4), angle)
        raster.line(start, end, width, dusky if width % 2 else plain)
        if width == 1:
            for nth, colour in enumerate(tones(theme.leaf, theme)[1:]):
                raster.disc((end[0] - nth / 2, end[1] - nth / 2), 3 - nth, colour)
            return
        for side in (-1, 1):
            branch(end, angle + side * rng.uniform(0.35, 0.75), width - 1)

    branch((0, -7), -math.pi / 2, 4)
    _draw_trunk(raster, 14, theme)


def _draw_crystal(raster: Raster, theme: Theme, rng: random.Random) -> None:
    dark, dusky, plain, light = tones(theme.leaf, theme)
    for x, lean, tall in ((-5, -5, 19), (5, 5, 22), (0, 0, 33), (-4, -3, 9), (5, 3, 10)):
        top, half = -tall - rng.randint(0, 3), 3 + tall // 20
        tip, ridge = (x + lean, top), (x + lean * 0.8, top + 7)
        left, right = ((x + lean * 0.8 + side * (half + 1), top + 6) for side in (-1, 1))
        raster.polygon([tip, right, (x + half, 0), (x, 2), (x - half, 0), left], dusky)
        raster.polygon([tip, ridge, (x, 2), (x - half, 0), left], plain)
        raster.polygon([tip, ridge, left], light)
        raster.line(ridge, (x, 0), 1, light)
        raster.line(right, (x + half, 0), 1, dark)


class Obstacle(NamedTuple):
    base: pygame.Rect
    sprite: Sprite
    faded: Sprite
    shadow: Sprite
    cover: pygame.Rect  # the floor behind it that it hides

    def draw_shadow(self, raster: Raster) -> None:
        raster.stamp(self.shadow, self.base.topleft, CORNER)

    def draw(self, raster: Raster, faded: bool = False) -> None:
        corner = self.base.x - _SIDE - 1, self.base.y - _HEADROOM - 1
        raster.stamp(self.faded if faded else self.sprite, corner, CORNER)


@lru_cache(maxsize=8)
def obstacles_on(tiles: frozenset[Tile], theme: Theme) -> list[Obstacle]:
    return [_raise(base, theme) for base in _runs(set(tiles))]


def _runs(tiles: set[Tile]) -> Iterator[pygame.Rect]:
    while tiles:
        column, row = min(tiles)
        across, down = (1, 0) if (column + 1, row) in tiles else (0, 1)
        more = 0
        while more < _LONGEST and (tile := (column + across * more, row + down * more)) in tiles:
            tiles.remove(tile)
            more += 1
        size = (more * TILE, TILE) if across else (TILE, more * TILE)
        yield pygame.Rect((column * TILE, row * TILE), size)


def _raise(base: pygame.Rect, theme: Theme) -> Obstacle:
    rng = random.Random(f"{theme.name} {base.x} {base.y}")
    surface = clear(base.width + 2 * _SIDE, base.height + _HEADROOM)
    raster = Raster(surface, 1.0, _SIDE, _HEADROOM)
    if max(base.size) > TILE and rng.random() < 0.4:
        draw_wall(raster, base.size, theme, rng)
    else:
        pieces = [draw_pillar, _draw_planter, draw_boulder, _draw_planter]
        first = rng.randrange(len(pieces))
        for nth, along in enumerate(range(0, max(base.size), TILE)):
            corner = (along, 0) if base.width > TILE else (0, along)
            pieces[(first + nth) % len(pieces)](raster.moved(*corner), theme, rng)
    sprite, shadow = outlined(surface), clear(base.width + _CAST[0], base.height + _CAST[1])
    for step in range(_CAST[0] + 1):
        shadow.fill(SHADOW, ((step, step * _CAST[1] // _CAST[0]), base.size))
    faded, top = sprite.copy(), surface.get_bounding_rect().top
    above = (0, 0, sprite.width, _HEADROOM - 4)
    faded.fill((255, 255, 255, _SEEN_THROUGH), above, pygame.BLEND_RGBA_MULT)
    cover = pygame.Rect(base.x - 4, base.y - _HEADROOM + top, base.width + 8, _HEADROOM - top)
    return Obstacle(base, sprite, faded, shadow, cover)


def _draw_planter(raster: Raster, theme: Theme, rng: random.Random) -> None:
    draw_block(raster, (0, 0, TILE, TILE), 5, theme)
    raster.fill(3, -2, TILE - 6, TILE - 6, mix(theme.turf, theme.shade, 0.7))
    draw_tree(raster.moved(TILE // 2, 12), theme, rng)
