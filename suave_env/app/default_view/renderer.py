"""One run on screen: a game's list of shapes under a HUD, with sound and sparks for each event."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame

from suave_env.app.drawing import neon
from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import (
    BAD,
    FAINT,
    GOLD,
    GOOD,
    QUIET,
    TEXT,
    WHITE,
    Colour,
    dim,
    from_hue,
    hue_of,
    mix,
)
from suave_env.app.drawing.geometry import Area, Point
from suave_env.app.drawing.particles import Decoration, Flare, Spark, Wave
from suave_env.app.formatting import countdown
from suave_env.app.renderer import Style
from suave_env.app.soundtrack import Cue, Reaction, Repeats, pan_at
from suave_env.engine.clock import to_seconds
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.engine.shapes import Shape, ShapeKind
from suave_env.envs.events import GameEvent
from suave_env.envs.world_view import WorldView

HUD_HEIGHT = 60

_MARGIN = 20
_ROOM = (_MARGIN, HUD_HEIGHT, WIDTH - 2 * _MARGIN, HEIGHT - HUD_HEIGHT - _MARGIN)
_WIDEST_HUD_MARGIN = 240
_HURRY = 5  # seconds
_HP_BAR = 200
_EFFECT_COLOURS = {"chime": GOLD, "whoosh": TEXT, "zap": (120, 200, 255), "pop": GOOD, "thud": BAD}
_EFFECT_BY_WORD = {
    word: effect
    for effect, words in {
        "chime": "coin collect gate gem goal heal pass pick point score star",
        "whoosh": "boost dash flap hop jump swing thrust",
        "zap": "attack fire laser shoot shot",
        "pop": "bounce break kill land",
        "thud": "crash damage death die hit hurt",
    }.items()
    for word in words.split()
}

_NIGHT = (7, 9, 18)
_DUSK = (70, 110, 255)  # mixed into the backdrop, where a dim yellow alone would be brown
_GRID = 48
_LARGEST_GLOWING = 60  # radius, in the screen's units


class ShapeRenderer(Decoration):
    def __init__(self) -> None:
        super().__init__()
        self._repeats = Repeats({})
        self._hp = self._most_hp = 0

    def follow(self, world_view: WorldView) -> Reaction:
        hp, at = world_view.player[0] or 0, self.player_at(world_view)
        if hp < self._hp:
            self.note("hurt")
            self.particles.shake(5)
        self._hp, self._most_hp = hp, max(hp, self._most_hp)
        if world_view.outcome is Outcome.WON:
            self._burst(at, GOLD, 5)
        elif world_view.outcome is Outcome.DIED:
            self._burst(at, BAD, 4)
            self.particles.shake(8)
        fresh = [each for each in world_view.events() if self._repeats.admit(each.kind, each.tick)]
        return Reaction([self._react_to(event, world_view) for event in fresh], hit_stop=0.0)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        colour, area = level_colour(world_view.game, world_view.stage.level), _area(world_view)
        canvas.surface.fill(mix((3, 4, 9), colour, 0.03))
        shaken = canvas.moved(*self.particles.offset) if style.shake else canvas
        draw_map(shaken, area, world_view.size, world_view.shapes(), colour)
        self.particles.draw(shaken, Spark, Wave, *([Flare] if style.flashes else []))
        if style.flashes and (flash := self.fading(0.25, "hurt")):
            shaken.box(*area, dim(BAD, 0.15 * flash))
        if style.hud:
            self._draw_hud(canvas, world_view, colour)
        else:  # a menu will be drawn on top, and a game's colours may be bright
            canvas.shade(0.6)

    def player_at(self, world_view: WorldView) -> Point:
        return _on_screen(world_view, *world_view.player[1:])

    def _react_to(self, event: GameEvent, world_view: WorldView) -> Cue:
        """An event's name picks its effect if it can. Each kind has a pitch of its own."""
        number = [kind.name.lower() for kind in world_view.game.events].index(event.kind)
        words = event.kind.split("_")
        keys = (key for key in _EFFECT_BY_WORD if any(word.startswith(key) for word in words))
        named = (_EFFECT_BY_WORD[key] for key in keys)
        effect = next(named, list(_EFFECT_COLOURS)[number % len(_EFFECT_COLOURS)])
        at = _on_screen(world_view, event.x, event.y)
        self._burst(at, _EFFECT_COLOURS[effect], 1)
        return Cue(effect, 7 * number % 12 - 5, pan_at(at[0] - WIDTH / 2, WIDTH))

    def _burst(self, at: Point, colour: Colour, size: int) -> None:
        self.particles.burst(at, colour, 10 * size, 45 * size)
        self.particles.add(
            Wave(at, dim(colour, 0.7), 0.25 + 0.1 * size, 6, 30 * size),
            Flare(at, dim(colour, 0.4), 0.15 * size, 50 * size),
        )

    def _draw_hud(self, canvas: Canvas, world_view: WorldView, colour: Colour) -> None:
        margin = min(_area(world_view)[0], _WIDEST_HUD_MARGIN)
        y, right = HUD_HEIGHT / 2, WIDTH - margin
        canvas.text(f"LEVEL {world_view.stage.level}", (margin, y), 18, colour, spacing=0.6)
        seconds = to_seconds(world_view.world.ticks_left)
        ink = BAD if seconds <= _HURRY else TEXT
        canvas.text(countdown(seconds), (WIDTH / 2, y), 22, ink, CENTRE, 0.4)
        if (hp := world_view.player[0]) is not None:
            share, left = max(hp, 0) / max(hp, self._most_hp, 1), right - _HP_BAR
            canvas.box(left, y - 7, _HP_BAR, 14, dim(FAINT, 0.6))
            if share:
                ink = dim(GOOD if share > 0.35 else BAD, 0.8)
                canvas.box(left, y - 7, _HP_BAR * share, 14, ink)
            width = canvas.text(str(hp), (left - 14, y), 18, WHITE, RIGHT)
            canvas.text("HP", (left - 26 - width, y + 3), 11, QUIET, RIGHT, 1)


def _area(world_view: WorldView) -> Area:
    return fit(world_view.size, _ROOM)


def _on_screen(world_view: WorldView, x: float, y: float) -> Point:
    """A place on the map, in the screen's units. One outside it moves to the nearest edge."""
    (left, top, width, height), size = _area(world_view), world_view.size
    across, down = (min(1.0, max(0.0, share)) for share in (x / size[0], y / size[1]))
    return left + width * across, top + height * down


def level_colour(game: Game, level: int) -> Colour:
    return from_hue(hue_of(game.name) + 0.17 * (level - 1), 0.55)


def fit(size: Point, room: Area) -> Area:
    """The largest area with the map's proportions, centred in `room`."""
    left, top, width, height = room
    zoom = min(width / size[0], height / size[1])
    across, down = size[0] * zoom, size[1] * zoom
    return left + (width - across) / 2, top + (height - down) / 2, across, down


def draw_backdrop(canvas: Canvas, colour: Colour) -> None:
    canvas.surface.blit(_backdrop(canvas.surface.size, canvas.scale, colour))


def draw_room(world_view: WorldView) -> pygame.Surface:
    _, _, width, height = _area(world_view)
    canvas = Canvas(neon.blank(max(1, round(width)), max(1, round(height))), 1.0)
    colour = level_colour(world_view.game, world_view.stage.level)
    draw_map(canvas, (0, 0, width, height), world_view.size, world_view.shapes(), colour)
    return canvas.surface


def draw_map(
    canvas: Canvas, area: Area, size: Point, shapes: Iterable[Shape], colour: Colour
) -> None:
    """Draw a map of `size` to fill `area`. Shapes are cut off at its edges."""
    left, top, width, height = area
    rect = canvas.rect(*area)
    if rect:
        inside = Canvas(canvas.surface.subsurface(rect), canvas.scale)
        draw_backdrop(inside, colour)
        for shape in shapes:
            _draw_shape(inside, shape, width / size[0])
    canvas.frame(left - 2, top - 2, width + 4, height + 4, dim(colour, 0.6))


@lru_cache(maxsize=4)
def _backdrop(size: tuple[int, int], scale: float, colour: Colour) -> pygame.Surface:
    x, y = neon.grid(WIDTH // 10, HEIGHT // 10, -WIDTH / 20, -HEIGHT / 10)
    light = np.clip(1.0 - np.hypot(x / 110, y / 85), 0.0, 1.0)[..., np.newaxis]
    glow = neon.to_surface(_NIGHT + 0.2 * light * np.array(mix(colour, _DUSK, 0.55)))
    canvas = Canvas(pygame.transform.smoothscale(glow, size), scale)
    width, height = size[0] / scale, size[1] / scale
    for across in np.arange(width / 2 % _GRID, width, _GRID).tolist():
        canvas.box(across, 0, 1, height, dim(colour, 0.03))
    for down in np.arange(height / 2 % _GRID, height, _GRID).tolist():
        canvas.box(0, down, width, 1, dim(colour, 0.03))
    return canvas.surface


def _draw_shape(canvas: Canvas, shape: Shape, zoom: float) -> None:
    x, y, width, height = (each * zoom for each in (shape.x, shape.y, shape.width, shape.height))
    if not math.isfinite(x + y + width + height):
        return
    match shape.kind:
        case ShapeKind.CIRCLE:
            _draw_circle(canvas, (x, y), max(width, 1.0), shape.colour)
        case ShapeKind.BOX:
            _draw_box(canvas, (x, y, width, height), shape.colour)
        case ShapeKind.LINE:
            if ends := _visible(canvas).clipline(x, y, x + width, y + height):
                canvas.line(*ends, 2.5, shape.colour)


def _visible(canvas: Canvas) -> pygame.FRect:
    """The canvas in its own units, with a margin in which the cut edge of a shape is hidden."""
    width, height = canvas.surface.size
    return pygame.FRect(0, 0, width / canvas.scale, height / canvas.scale).inflate(20, 20)


def _draw_box(canvas: Canvas, area: Area, colour: Colour) -> None:
    (x, y, width, height), visible = area, _visible(canvas)
    left, top = max(x, visible.left), max(y, visible.top)
    right, bottom = min(x + width, visible.right), min(y + height, visible.bottom)
    if left < right and top < bottom:
        rim = min(2.0, width / 4, height / 4)
        outer = canvas.rect(left, top, right - left, bottom - top)
        canvas.surface.fill(mix(colour, WHITE, 0.3 * max(colour) / 255), outer)
        inner = left + rim, top + rim, right - left - 2 * rim, bottom - top - 2 * rim
        canvas.surface.fill(colour, canvas.rect(*inner))


def _draw_circle(canvas: Canvas, at: Point, radius: float, colour: Colour) -> None:
    (x, y), visible = at, _visible(canvas)
    if (
        abs(x - visible.centerx) > radius + visible.w
        or abs(y - visible.centery) > radius + visible.h
    ):
        return
    if radius > WIDTH:  # pygame would trace the whole outline, however little of it shows
        for row in range(canvas.surface.height):
            down = row / canvas.scale
            half = math.sqrt(max(0.0, (radius - down + y) * (radius + down - y)))
            left, right = max(x - half, visible.left), min(x + half, visible.right)
            if left < right:
                canvas.surface.fill(colour, canvas.rect(left, down, right - left, 0))
        return
    if radius <= _LARGEST_GLOWING:
        canvas.glow(at, 2.2 * radius + 6, dim(colour, 0.7))
    canvas.disc(at, radius, mix(colour, WHITE, 0.45 * max(colour) / 255))
    canvas.disc(at, radius - min(2.0, radius / 4), colour)
