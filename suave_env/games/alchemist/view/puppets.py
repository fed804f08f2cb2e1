"""Figures made of shaded shapes, which a pose moves by their joints.

A figure in `art/` lists its `parts` from back to front, one on a line:

    oval PAINT WIDTH,HEIGHT POINT      limb PAINT WIDTH POINT...      slab PAINT POINT...
    line PAINT POINT...                dots PAINT POINT...            bit SPRITE POINT
    use FIGURE

A point is `x,y` in pixels from the middle of the feet, with y up, and `body+hand:x,y` moves with
those joints. `poses` names a table of animations, with a frame on each line: how far each joint
is from its place. `size` is the box that a creature was drawn to fill.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Vector2

from suave_env.app.drawing.colours import Colour, from_hex, mix
from suave_env.app.drawing.neon import tinted
from suave_env.app.drawing.sprites import Sheet, Sprite, clear, edged, read_tables

_ART = Path(__file__).with_name("art")
_FILES = sorted(_ART.glob("*.toml"))
BITS = Sheet(_ART / "bits.toml")

_ROOM = 120  # across and up, for the largest figure at its own size
_LIGHT: Colour = (255, 246, 214)
_SHADE: Colour = (38, 22, 70)
_OUTLINE: Colour = (84, 66, 104)  # multiplies the colour that it borders


class Puppet(NamedTuple):
    figures: tuple[str, ...]
    """A body, and whatever it carries."""
    stretch: tuple[float, float] = (1.0, 1.0)
    dye: Colour | None = None
    """Takes the place of the body's `main` paint."""


def size_of(figure: str) -> tuple[float, float]:
    width, height = read_tables(*_FILES)[figure]["size"]
    return width, height


def animations_of(puppet: Puppet) -> list[str]:
    return list(_poses(puppet))


@lru_cache(maxsize=256)
def frames_of(puppet: Puppet, animation: str) -> tuple[Sprite, ...]:
    """Facing right, all of one size, and with the feet at the middle of the lower edge."""
    poses = _poses(puppet)[animation].strip().splitlines()
    frames = [soft_outline(_paint(puppet, pose)) for pose in poses]
    used = frames[0].get_bounding_rect().unionall([each.get_bounding_rect() for each in frames])
    middle, floor = frames[0].width // 2, frames[0].height - 1
    half = max(middle - used.left, used.right - middle)
    area = middle - half, used.top, 2 * half, floor - used.top
    return tuple(frame.subsurface(area).copy() for frame in frames)


@lru_cache(maxsize=64)
def bit(name: str, frame: int = 0) -> Sprite:
    return soft_outline(BITS(name, frame))


def soft_outline(sprite: Sprite) -> Sprite:
    """One pixel larger on every side, in a dark shade of whatever that pixel touches."""
    return edged(sprite, tinted(sprite, _OUTLINE))


def _paint(puppet: Puppet, pose: str) -> Sprite:
    across, up = puppet.stretch
    sprite = clear(2 * round(_ROOM * across / 2 + 2), round(_ROOM * up) + 2)
    joints = {name: _pair(by) for name, by in (word.split(":") for word in pose.split())}
    for shape, paint, *words in _parts(puppet.figures):
        girth = Vector2(1)
        if shape in ("oval", "limb"):
            girth = _pair(words.pop(0)).elementwise() * Vector2(across, up)
        places = [_place(word, joints) for word in words]
        points = [Vector2(sprite.width / 2 + x * across, sprite.height - y * up) for x, y in places]
        if shape == "bit":
            sprite.blit(BITS(paint), BITS(paint).get_rect(center=points[0]))
        else:
            layer = clear(*sprite.size)
            area = _draw_shape(layer, shape, points, girth).clip(layer.get_rect())
            mask = pygame.mask.from_surface(layer.subsurface(area))
            is_flat = shape in ("line", "dots")
            for tone, colour in _tones(mask, _colour(puppet, paint), is_flat):
                tone.to_surface(sprite, setcolor=colour, unsetcolor=None, dest=area.topleft)
    return sprite


def _draw_shape(layer: Sprite, shape: str, points: list[Vector2], girth: Vector2) -> pygame.Rect:
    if shape == "slab":
        return pygame.draw.polygon(layer, _LIGHT, points)
    if shape in ("limb", "line"):
        points = [spot for start, end in pairwise(points) for spot in _between(start, end)]
    size = max(1, round(girth.x)), max(1, round(girth.y))
    brush = pygame.draw.ellipse if min(size) > 2 else pygame.draw.rect
    corners = [(int(x - size[0] / 2 + 0.5), int(y - size[1] / 2 + 0.5)) for x, y in points]
    dabs = [brush(layer, _LIGHT, (corner, size)) for corner in corners]
    return dabs[0].unionall(dabs)


def _between(start: Vector2, end: Vector2) -> list[Vector2]:
    steps = max(1, round(max(abs(end.x - start.x), abs(end.y - start.y))))
    return [start.lerp(end, step / steps) for step in range(steps + 1)]


def _tones(mask: pygame.Mask, paint: Colour, is_flat: bool) -> Iterator[tuple[pygame.Mask, Colour]]:
    """Lit from above and ahead, so a shape's shadow is what it leaves bare when moved that way."""
    yield mask, paint
    if is_flat or min(mask.get_size()) < 2:
        return
    depth = max(1, min(mask.get_size()) // 5)
    for by, colour in (
        ((depth, -depth), mix(paint, _SHADE, 0.3)),
        ((0, 1), mix(paint, _LIGHT, 0.36)),
        ((0, -1), mix(paint, _SHADE, 0.48)),
    ):
        rim = mask.copy()
        rim.erase(mask, by)
        yield rim, colour


def _parts(figures: tuple[str, ...]) -> Iterator[list[str]]:
    for figure in figures:
        for words in map(str.split, read_tables(*_FILES)[figure]["parts"].strip().splitlines()):
            yield from _parts((words[1],)) if words[0] == "use" else [words]


def _place(word: str, joints: Mapping[str, Vector2]) -> Vector2:
    names, _, place = word.rpartition(":")
    return sum((joints[name] for name in names.split("+") if name in joints), _pair(place))


def _pair(word: str) -> Vector2:
    numbers = word.split(",")
    return Vector2(float(numbers[0]), float(numbers[-1]))


def _colour(puppet: Puppet, paint: str) -> Colour:
    if paint == "main" and puppet.dye:
        return puppet.dye
    tables = read_tables(*_FILES)
    name = tables[puppet.figures[0]]["main"] if paint == "main" else paint
    return from_hex(tables["paints"][name])


def _poses(puppet: Puppet) -> dict[str, str]:
    tables = read_tables(*_FILES)
    poses: dict[str, str] = tables[tables[puppet.figures[0]]["poses"]]
    return poses
