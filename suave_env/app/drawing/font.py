"""Text in the project's font, as strokes or as pixels. What it lacks comes from pygame's font."""

import math
import tomllib
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path

import pygame

from suave_env.app.drawing.colours import WHITE, Colour
from suave_env.app.drawing.neon import Stroke, blank, distance_to, grid, tinted, to_surface, tube

_CAPITAL = 6  # the font's units in a capital's height
_TAIL = 2
_GAP = 1.7
_SPACE = 1.6


@lru_cache(maxsize=256)
def render_text(
    text: str, height: int, colour: Colour, spacing: float, pixelated: bool = False
) -> pygame.Surface:
    """A line with capitals `height` pixels tall, and a margin of `margin(height)` all round."""
    edge, glyph = margin(height), _blocky_glyph if pixelated else _glyph
    line = blank(round(width_of(text, height, spacing)) + 2 * edge + 2, glyph("A", height).height)
    x = 0.0
    for character in text:
        line.blit(glyph(character, height), (round(x), 0), special_flags=pygame.BLEND_RGB_MAX)
        x += (_units(character) + _GAP + spacing) * height / _CAPITAL
    return tinted(line, colour)


def margin(height: int) -> int:
    return math.ceil(height * 0.45) + 2


def width_of(text: str, height: float, spacing: float = 0.0) -> float:
    gaps = max(0, len(text) - 1) * (_GAP + spacing)
    return (sum(map(_units, text)) + gaps) * height / _CAPITAL


@lru_cache(maxsize=512)
def shortened(text: str, height: float, width: float, spacing: float = 0.0) -> str:
    """With ".." in place of whatever does not fit."""
    cuts = (f"{text[:end].rstrip()}.." for end in reversed(range(min(len(text), 300))))
    return next((cut for cut in chain([text], cuts) if width_of(cut, height, spacing) <= width), "")


@lru_cache(maxsize=64)
def wrapped(text: str, height: float, width: float) -> tuple[str, ...]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    lines = [""]
    for character in text:
        if width_of(lines[-1] + character, height) > width:
            kept, space, carried = lines[-1].rpartition(" ")
            lines[-1:] = [kept, carried] if space else [carried, ""]
        lines[-1] += character
    return tuple(line.strip() for line in lines)


@cache
def _strokes() -> dict[str, list[Stroke]]:
    source = tomllib.loads(Path(__file__).with_name("font.toml").read_text(encoding="utf-8"))
    return {" ": []} | {
        character: [tuple((int(x), int(y)) for x, y in part.split()) for part in glyph.split("|")]
        for character, glyph in source.items()
    }


@lru_cache(maxsize=1024)
def _units(character: str) -> float:
    if character not in _strokes():
        return _borrowed(character, 60).width * _CAPITAL / 60 - _GAP / 2
    across = [x for stroke in _strokes()[character] for x, _ in stroke] or [0, _SPACE]
    return max(across) + min(across)  # a glyph that starts late has as much room after it


@lru_cache(maxsize=2048)
def _glyph(character: str, height: int) -> pygame.Surface:
    unit, edge = height / _CAPITAL, margin(height)
    size = _glyph_size(character, height)
    if character not in _strokes():
        surface, borrowed = blank(*size), _borrowed(character, height)
        surface.blit(borrowed, (edge - unit / 2, edge + height - _fallback(height).get_ascent()))
        return surface
    # Points snap to pixel centres, which keeps small text crisp.
    strokes = [
        tuple((round(x * unit) + 0.5, round(y * unit) + 0.5) for x, y in stroke)
        for stroke in _strokes()[character]
    ]
    distance = distance_to(strokes, *grid(*size, -edge, -edge))
    cover, glow = tube(distance, max(1.3, height * 0.115), edge)
    return to_surface(cover + (1 - cover) * glow * min(0.5, height / 110))


@lru_cache(maxsize=2048)
def _blocky_glyph(character: str, height: int) -> pygame.Surface:
    """A block on each point of the font's grid that a stroke passes, all of one size."""
    if character not in _strokes():
        return _glyph(character, height)
    unit, surface = height / _CAPITAL, blank(*_glyph_size(character, height))
    side = max(1, int(unit + 0.35))
    start = margin(height) - side // 2
    for stroke in _strokes()[character]:
        blocks = [
            pygame.Rect(start + round(x * unit), start + round(y * unit), side, side)
            for x, y in _grid_points(stroke)
        ]
        for block, following in pairwise([blocks[0], *blocks]):
            surface.fill(WHITE, following)
            surface.fill(WHITE, _joint(block, following))
    return surface


def _grid_points(stroke: Stroke) -> list[tuple[float, float]]:
    points = [stroke[0]]
    for (ax, ay), (bx, by) in pairwise(stroke):
        steps = round(max(abs(bx - ax), abs(by - ay)))
        shares = [(step + 1) / steps for step in range(steps)]
        points += [(round(ax + (bx - ax) * s), round(ay + (by - ay) * s)) for s in shares]
    return points


def _joint(a: pygame.Rect, b: pygame.Rect) -> pygame.Rect:
    """What closes the gap that rounding may leave between two blocks."""
    both = a.union(b)
    if a.x == b.x or a.y == b.y:
        return both
    between = a.move((b.x - a.x) // 2, (b.y - a.y) // 2)
    return between if max(both.size) > 2 * a.width else a


def _glyph_size(character: str, height: int) -> tuple[int, int]:
    unit, edges = height / _CAPITAL, 2 * margin(height)
    return math.ceil(_units(character) * unit) + edges, math.ceil(height + _TAIL * unit) + edges


def _borrowed(character: str, height: int) -> pygame.Surface:
    return _fallback(height).render(character if character.isprintable() else "?", True, WHITE)


def _fallback(height: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(None, round(height * 2.1))
