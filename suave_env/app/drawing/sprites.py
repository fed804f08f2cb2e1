"""Pixel art written as text, and what can be made of a sprite.

A sheet is a TOML file. Its `palette` gives each letter a colour, and `.` is clear. Every other
table is a sprite, whose `rows` hold its frames side by side, parted by spaces. With
`mirror = true` they hold only the left half, and with `outline = false` no outline is added.
"""

import math
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import pygame

from suave_env.app.drawing.colours import Colour, dim, from_hex

Sprite = pygame.Surface

INK: Colour = (11, 8, 18)
_ANGLES = 32
_FAR_SIDE_LIGHT = 0.84  # a mirrored half is in shade, which makes a figure look round


class Sheet:
    """The sprites of some files that share a palette. Nothing is read until it is needed."""

    def __init__(self, *paths: Path) -> None:
        self._paths = paths
        self._painted: dict[str, list[Sprite]] = {}

    def __call__(self, name: str, frame: float = 0) -> Sprite:
        """The frames repeat, so `frame` may be a time multiplied by a rate."""
        if name not in self._painted:
            table = read_tables(*self._paths)[name]
            painted = [self.paint(rows, table.get("mirror", False)) for rows in self.frames(name)]
            self._painted[name] = [*map(outlined, painted)] if table.get("outline", 1) else painted
        frames = self._painted[name]
        return frames[int(frame) % len(frames)]

    def frames(self, name: str) -> list[tuple[str, ...]]:
        lines = read_tables(*self._paths)[name]["rows"].strip().splitlines()
        return list(zip(*(line.split() for line in lines), strict=True))

    def paint(
        self, rows: Sequence[str], mirror: bool = False, swaps: Mapping[str, Colour] | None = None
    ) -> Sprite:
        palette, width = {**self._palette, **(swaps or {})}, len(rows[0])
        sprite = clear(width * (2 if mirror else 1), len(rows))
        for y, row in enumerate(rows):
            for x, letter in zip(range(width), row, strict=True):
                if letter != ".":
                    sprite.set_at((x, y), palette[letter])
                    if mirror:
                        sprite.set_at((2 * width - 1 - x, y), dim(palette[letter], _FAR_SIDE_LIGHT))
        return sprite

    @cached_property
    def _palette(self) -> dict[str, Colour]:
        codes = read_tables(*self._paths)["palette"]
        return {letter: from_hex(code) for letter, code in codes.items()}


@cache
def read_tables(*paths: Path) -> dict[str, Any]:
    """The tables of some TOML files. They are read once and shared, so do not change them."""
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
    return {name: table for tables in files for name, table in tables.items()}


def clear(width: int, height: int) -> Sprite:
    return pygame.Surface((max(1, width), max(1, height)), pygame.SRCALPHA)


@lru_cache(maxsize=512)
def silhouette(sprite: Sprite, colour: Colour, alpha: int = 255) -> Sprite:
    mask = pygame.mask.from_surface(sprite)
    return mask.to_surface(clear(*sprite.size), setcolor=(*colour, alpha), unsetcolor=(0, 0, 0, 0))


@lru_cache(maxsize=512)
def outlined(sprite: Sprite, colour: Colour = INK) -> Sprite:
    """The sprite with an outline, which makes it one pixel larger on every side."""
    return edged(sprite, silhouette(sprite, colour))


def edged(sprite: Sprite, edge: Sprite) -> Sprite:
    """The sprite over copies of `edge`, each moved one pixel to a side."""
    larger = clear(sprite.width + 2, sprite.height + 2)
    larger.fblits([(edge, (0, 1)), (edge, (2, 1)), (edge, (1, 0)), (edge, (1, 2))])
    larger.blit(sprite, (1, 1))
    return larger


@lru_cache(maxsize=512)
def facing(sprite: Sprite, left: bool) -> Sprite:
    """Flip a sprite as needed. The original must face right."""
    return pygame.transform.flip(sprite, True, False) if left else sprite


def pointing(sprite: Sprite, angle: float, upside_down: bool = False) -> Sprite:
    """Rotate a sprite that points east. `angle` is clockwise, in radians."""
    return _turned(sprite, round(angle / math.tau * _ANGLES) % _ANGLES, upside_down)


@lru_cache(maxsize=1024)
def _turned(sprite: Sprite, step: int, upside_down: bool) -> Sprite:
    flipped = pygame.transform.flip(sprite, False, upside_down)
    return pygame.transform.rotate(flipped, -360 * step / _ANGLES)


@lru_cache(maxsize=512)
def striding(sprite: Sprite, step: int, legs: int = 4) -> Sprite:
    """One of the four steps of a walk, for a figure whose lowest `legs` rows are its legs."""
    if step % 2 == 0:
        return sprite
    frame = clear(sprite.width, sprite.height + 1)
    half, hip = sprite.width // 2, sprite.height - legs
    lifted, planted = (0, half) if step == 1 else (half, 0)
    frame.blit(sprite, (planted, hip + 1), (planted, hip, half, legs))
    frame.blit(sprite, (planted, hip), (planted, hip, half, 1))
    frame.blit(sprite, (lifted, hip - 1), (lifted, hip, half, legs))
    frame.blit(sprite, (0, 0), (0, 0, sprite.width, hip))
    return frame


@lru_cache(maxsize=512)
def crouching(sprite: Sprite, depth: int, legs: int = 4) -> Sprite:
    """The sprite with its body lowered by `depth` pixels over its legs."""
    frame, hip = clear(*sprite.size), sprite.height - legs
    frame.blit(sprite, (0, hip), (0, hip, sprite.width, legs))
    frame.blit(sprite, (0, depth), (0, 0, sprite.width, hip))
    return frame


@lru_cache(maxsize=256)
def washed(sprite: Sprite, colour: Colour, alpha: int) -> Sprite:
    """The sprite, tinted toward one colour."""
    coated = sprite.copy()
    coated.blit(silhouette(sprite, colour, alpha))
    return coated
