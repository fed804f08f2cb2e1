"""Small pieces in Oblivion's style: shadows, plates, gauges, and the icons of perks."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Area, Point
from suave_env.app.drawing.neon import Field, to_surface
from suave_env.app.drawing.raster import Raster, show_sprite
from suave_env.app.drawing.sprites import INK, Sprite, clear
from suave_env.app.formatting import spoken
from suave_env.games.oblivion.settings import ABILITIES, UPGRADES, Config
from suave_env.games.oblivion.view.looks import ART, NIGHT, PLATE, PLATE_EDGE

SHADOW = (*NIGHT, 80)


def draw_shadow(raster: Raster, at: Point, radius: float) -> None:
    raster.stamp(_shadow(round(radius)), at)


@contextmanager
def translucent(raster: Raster, at: Point, radius: float, alpha: float) -> Iterator[Raster]:
    """Yield a layer around `at`, which is then blended onto the raster with opacity `alpha`."""
    (x, y), side = raster.pixel(*at), 2 * math.ceil(radius) + 4
    area = pygame.Rect(x - side / 2, y - side / 2, side, side).clip(raster.surface.get_rect())
    layer = clear(*area.size)
    yield Raster(layer, 1.0, raster.left - area.x, raster.top - area.y)
    if area:
        layer.set_alpha(round(255 * alpha))
        raster.surface.blit(layer, area)


def draw_plate(raster: Raster, box: Area, edge: Colour = PLATE_EDGE, face: Colour = PLATE) -> None:
    x, y, width, height = box
    for inset, colour in enumerate((INK, edge, face)):
        raster.fill(x + inset + 1, y + inset, width - 2 * inset - 2, height - 2 * inset, colour)
        raster.fill(x + inset, y + inset + 1, width - 2 * inset, height - 2 * inset - 2, colour)


def draw_gauge(raster: Raster, box: Area, share: float, colour: Colour, was: float = 0.0) -> None:
    """Draw a bar that is `share` full. The part from `share` to `was` shows as just lost."""
    x, y, width, height = box
    filled, lost = (math.ceil(width * min(1.0, max(0.0, each))) for each in (share, was))
    raster.fill(x - 1, y - 1, width + 2, height + 2, INK)
    raster.fill(x, y, width, height, mix(NIGHT, colour, 0.2))
    raster.fill(x, y, lost, height, mix(colour, WHITE, 0.4))
    raster.fill(x, y, filled, height, colour)
    if height > 3:
        raster.fill(x, y + 1, filled, 1, mix(colour, WHITE, 0.5))
        raster.fill(x, y + height - 2, filled, 2, mix(colour, NIGHT, 0.3))


@lru_cache(maxsize=64)
def _shadow(radius: int) -> Sprite:
    shadow = clear(2 * radius, max(3, round(radius * 0.8)))
    pygame.draw.ellipse(shadow, SHADOW, shadow.get_rect())
    return shadow


def noise(size: tuple[int, int], grain: tuple[int, int], seed: int) -> Field:
    """Value noise from 0 to 1, in blots of about `grain` pixels with ragged edges."""
    rng, total = np.random.default_rng(seed), np.zeros(size, np.float32)
    for finer, weight in ((1, 0.62), (3, 0.26), (8, 0.12)):
        knots = [side * finer // blot + 2 for side, blot in zip(size, grain, strict=True)]
        smooth = pygame.transform.smoothscale(to_surface(rng.random(knots)), size)
        total += pygame.surfarray.array_red(smooth) * np.float32(weight / 255)
    return total


def cut_out(colours: NDArray[np.floating], mask: NDArray[np.bool_], alpha: int = 255) -> Sprite:
    """A sprite from an array of width x height x 3, transparent outside `mask`."""
    sprite = clear(*mask.shape)
    pygame.surfarray.pixels3d(sprite)[:] = np.clip(colours, 0, 255)
    pygame.surfarray.pixels_alpha(sprite)[:] = mask * alpha
    return sprite


def ability_text(config: Config, name: str) -> tuple[str, str]:
    own = getattr(config.abilities, name)
    price = f"{own.energy:g} energy, every {own.cooldown:g} s"
    return spoken(name), f"{_effect(config, name)}. {price}."


def _effect(config: Config, name: str) -> str:
    abilities = config.abilities
    return {
        "blink": f"Leap {abilities.blink.distance:g} units, over anything",
        "blast": f"Hurl back all near you, at {abilities.blast.power:g}× power",  # noqa: RUF001
        "shield": f"Take no harm for {abilities.shield.duration:g} s",
        "heal": f"Regain {abilities.heal.hp} HP",
    }[name]


def icon(name: str) -> Sprite:
    return ART(f"icon_{name}" if name in (*ABILITIES, *UPGRADES) else "star")


def draw_icon(canvas: Canvas, name: str, at: Point, zoom: int) -> None:
    """Centred at `at`. A pixel takes `zoom` units, and an icon 14 by 14 pixels."""
    show_sprite(canvas, icon(name), at, zoom)
