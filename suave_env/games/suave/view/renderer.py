"""One run of Suave on screen."""

import math
from collections import deque
from itertools import pairwise

import pygame

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.particles import Decoration, Flare, Label, Spark, Wave
from suave_env.app.renderer import Style, snapshot, snapshot_pool
from suave_env.app.soundtrack import Reaction
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.suave.settings import Params
from suave_env.games.suave.view import effects, figures
from suave_env.games.suave.view.floor import draw_floor
from suave_env.games.suave.view.hud import Tutorial, draw_hud
from suave_env.games.suave.view.looks import HURT, PLAYER, PLAYER_SHAPE, Look, enemy_look
from suave_env.games.suave.world import World

_TRAIL_STEPS = 12
_GRAZE_TIME = 0.35  # seconds


class SuaveRenderer(Decoration):
    def __init__(self) -> None:
        super().__init__()
        self._cues, self._tutorial = effects.Cues(), Tutorial()
        self._trail: deque[tuple[int, Point]] = deque(maxlen=_TRAIL_STEPS)
        self._enemies: list[tuple[Point, Colour]] = []  # as last seen, since the dead are gone

    def follow(self, world_view: WorldView) -> Reaction:
        world: World = world_view.world
        player, events = snapshot(world.player), world_view.events()
        for event in events:
            self.note(event.kind)
            effects.decorate(self.particles, event, player, self._enemy_near((event.x, event.y)))
        if world_view.outcome is Outcome.DIED:
            effects.shatter(self.particles, player)
        self._remember(world_view)
        return self._cues.react(events, world_view)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        world: World = world_view.world
        params: Params = snapshot(world_view.params)
        x, y, zoom = _placement(params)
        shake_x, shake_y = self.particles.offset if style.shake else (0, 0)
        arena = canvas.moved(x + shake_x, y + shake_y, zoom)
        draw_floor(arena, world_view.stage.level, params.arena.width, params.arena.height)
        self._draw_trail(arena, world)
        self.particles.draw(arena, Spark, Wave, figures.Ghost, *([Flare] if style.flashes else []))
        self._draw_fight(arena, world_view, params, style.lag)
        self.particles.draw(arena, Label)
        if style.flashes and (flash := self.fading(0.2, "hit")):
            canvas.box(0, 0, WIDTH, HEIGHT, dim(HURT, 0.13 * flash))
        if style.hud:
            draw_hud(canvas, world, world_view.stage.level, self.fading(_GRAZE_TIME, "near_miss"))
        if style.prompts and world_view.stage.level == 1 and world_view.outcome is Outcome.RUNNING:
            self._tutorial.draw(canvas, world, params, style.prompts)

    def player_at(self, world_view: WorldView) -> Point:
        x, y, zoom = _placement(world_view.params)
        return x + world_view.world.player.x * zoom, y + world_view.world.player.y * zoom

    def _draw_fight(self, arena: Canvas, world_view: WorldView, params: Params, lag: float) -> None:
        world: World = world_view.world
        player, looks = snapshot(world.player), _looks(world_view)
        for enemy in snapshot_pool(world.enemies, world.enemy_count):
            figures.draw_enemy(arena, enemy, looks[enemy.kind], player, params, self.now)
        shots = snapshot_pool(world.projectiles, world.projectile_count)
        for shot in shots:
            figures.draw_projectile(arena, shot, lag, self.now)
        if world_view.outcome is not Outcome.DIED:
            at = player.x - player.moved_x * lag, player.y - player.moved_y * lag
            is_grazing = any(shot.grazing for shot in shots)
            graze = max(self.fading(_GRAZE_TIME, "near_miss"), 0.55 * is_grazing)
            figures.draw_player(arena, at, player, params, graze, self.now)

    def _draw_trail(self, arena: Canvas, world: World) -> None:
        colour, now = figures.blade_colour(snapshot(world.player)), int(world.tick)
        for (tick, start), (_, end) in pairwise(self._trail):
            fresh = 1 - (now - tick) / _TRAIL_STEPS
            if fresh > 0 and start != end:
                arena.line(start, end, 1 + 4 * fresh, dim(colour, 0.2 + 0.25 * fresh))

    def _remember(self, world_view: WorldView) -> None:
        world: World = world_view.world
        player, looks = snapshot(world.player), _looks(world_view)
        at, enemies = (player.x, player.y), snapshot_pool(world.enemies, world.enemy_count)
        self._trail.append((world_view.tick, at))
        if player.dash_ticks:
            angle = math.atan2(player.dash_y, player.dash_x)
            self.particles.add(figures.Ghost(at, PLAYER, 0.22, PLAYER_SHAPE, player.radius, angle))
        self._enemies = [((each.x, each.y), looks[each.kind].colour) for each in enemies]
        self._tutorial.follow(world)

    def _enemy_near(self, at: Point) -> Colour:
        return min(self._enemies, key=lambda enemy: math.dist(enemy[0], at), default=(at, WHITE))[1]


def draw_whole_room(world_view: WorldView) -> pygame.Surface:
    x, y, _ = _placement(world_view.params)
    SuaveRenderer().draw(canvas := Canvas.of_width(WIDTH), world_view, Style(hud=False))
    return canvas.surface.subsurface(canvas.rect(x, y, WIDTH - 2 * x, HEIGHT - 2 * y))


def _looks(world_view: WorldView) -> list[Look]:
    return [enemy_look(kind) for kind in world_view.stage.config.enemies]  # type: ignore[attr-defined]


def _placement(params: Params) -> tuple[float, float, float]:
    """The corner and zoom at which an arena of any size fits the screen."""
    zoom = float(min(WIDTH / params.arena.width, HEIGHT / params.arena.height))
    return (WIDTH - params.arena.width * zoom) / 2, (HEIGHT - params.arena.height * zoom) / 2, zoom
