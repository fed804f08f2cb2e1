"""One run of Suave on screen."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pygame

from suave_env.app.drawing.canvas import WIDTH, Canvas
from suave_env.app.drawing.colours import dim
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.particles import Decoration, Flare, Label, Spark, Wave
from suave_env.app.renderer import Style, snapshot, snapshot_pool
from suave_env.app.soundtrack import Reaction
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.view import effects, figures, hud
from suave_env.games.suave.view.cast import Cast, Role, cast_of
from suave_env.games.suave.view.enemies import draw_enemy
from suave_env.games.suave.view.floor import draw_floor
from suave_env.games.suave.view.looks import ADRENALINE, HURT, PLAYER, PLAYER_SHAPE
from suave_env.games.suave.view.palettes import Palette, palette, theme_of
from suave_env.games.suave.view.shots import Glints, draw_projectiles
from suave_env.games.suave.world import Enemy, World

_TRAIL_STEPS = 12
_GRAZE_TIME = 0.35  # seconds


class SuaveRenderer(Decoration):
    def __init__(self) -> None:
        super().__init__()
        self._cues, self._tutorial = effects.Cues(), hud.Tutorial()
        self._trail: deque[tuple[int, Point]] = deque(maxlen=_TRAIL_STEPS)
        # As last seen, since the dead and the swept are gone.
        self._enemies: list[tuple[Point, Role]] = []
        self._shots = np.zeros((0, 2))
        self._cast: tuple[object, Cast] | None = None

    def follow(self, world_view: WorldView) -> Reaction:
        world: World = world_view.world
        player, events = snapshot(world.player), world_view.events()
        for event in events:
            self.note(event.kind)
            effects.decorate(self.particles, event, player, self._role_near((event.x, event.y)))
            if event.kind == "sweep":
                self.particles.add(Glints((event.x, event.y), ADRENALINE, 0.7, self._shots))
        if world_view.outcome is Outcome.WON:
            self.particles.add(Glints((player.x, player.y), ADRENALINE, 0.7, self._shots))
        if world_view.outcome is Outcome.DIED:
            effects.shatter(self.particles, player)
        enemies, roles = (
            snapshot_pool(world.enemies, world.enemy_count),
            self._cast_of(world_view).roles,
        )
        self._remember(world_view, enemies, roles)
        armour = max((each.hp for each in enemies if roles[each.kind].armoured), default=0)
        return self._cues.react(events, world_view, armour - int(world_view.params.swing.dmg))

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        world: World = world_view.world
        params: Params = snapshot(world_view.params)
        stage, cast = world_view.stage, self._cast_of(world_view)
        colours = palette(stage.level, theme_of(stage.config.level))
        enemies = snapshot_pool(world.enemies, world.enemy_count)
        self._draw_arena(canvas, world_view, params, colours, enemies, style)
        if style.hud:
            hud.draw_hud(canvas, world, stage, colours, self.fading(_GRAZE_TIME, "near_miss"))
            hud.draw_charge(canvas, swing_damage(world.player, params), enemies)
            hud.draw_progress(canvas, world, cast, enemies, colours.accent)
        is_running = world_view.outcome is Outcome.RUNNING
        if style.prompts and is_running and hud.is_first_lesson(stage, cast):
            self._tutorial.draw(canvas, world, params, style.prompts)

    def player_at(self, world_view: WorldView) -> Point:
        x, y, zoom = _placement(world_view.params)
        return x + world_view.world.player.x * zoom, y + world_view.world.player.y * zoom

    def _draw_arena(
        self,
        canvas: Canvas,
        world_view: WorldView,
        params: Params,
        colours: Palette,
        enemies: Sequence[Enemy],
        style: Style,
    ) -> None:
        x, y, zoom = _placement(params)
        shake_x, shake_y = self.particles.offset if style.shake else (0, 0)
        arena = canvas.moved(x + shake_x, y + shake_y, zoom)
        width, height = params.arena.width, params.arena.height
        draw_floor(arena, colours, width, height)
        whole = canvas.surface.get_clip()
        canvas.surface.set_clip(arena.rect(0, 0, width, height).clip(whole))
        self._draw_trail(arena, world_view.world)
        flares = [Flare] if style.flashes else []
        self.particles.draw(arena, Spark, Wave, figures.Ghost, Glints, *flares)
        self._draw_fight(arena, world_view, params, enemies, style.lag)
        if style.flashes and (flash := self.fading(0.2, "hit")):
            arena.box(0, 0, width, height, dim(HURT, 0.13 * flash))
        canvas.surface.set_clip(whole)
        self.particles.draw(arena, Label)

    def _draw_fight(
        self,
        arena: Canvas,
        world_view: WorldView,
        params: Params,
        enemies: Sequence[Enemy],
        lag: float,
    ) -> None:
        player, roles = snapshot(world_view.world.player), self._cast_of(world_view).roles
        for enemy in enemies:
            draw_enemy(arena, enemy, roles[enemy.kind], player, params, self.now)
        draw_projectiles(arena, shots := _shots_in(world_view), roles, lag, self.now)
        if world_view.outcome is not Outcome.DIED:
            at = player.x - player.moved_x * lag, player.y - player.moved_y * lag
            graze = max(self.fading(_GRAZE_TIME, "near_miss"), 0.55 * bool(shots["grazing"].any()))
            figures.draw_player(arena, at, player, params, graze, self.now)

    def _draw_trail(self, arena: Canvas, world: World) -> None:
        colour, now = figures.blade_colour(snapshot(world.player)), int(world.tick)
        for (tick, start), (_, end) in pairwise(self._trail):
            fresh = 1 - (now - tick) / _TRAIL_STEPS
            if fresh > 0 and start != end:
                arena.line(start, end, 1 + 4 * fresh, dim(colour, 0.2 + 0.25 * fresh))

    def _remember(
        self, world_view: WorldView, enemies: Sequence[Enemy], roles: Sequence[Role]
    ) -> None:
        player, shots = snapshot(world_view.world.player), _shots_in(world_view)
        at = player.x, player.y
        self._trail.append((world_view.tick, at))
        if player.dash_ticks:
            angle = math.atan2(player.dash_y, player.dash_x)
            self.particles.add(figures.Ghost(at, PLAYER, 0.22, PLAYER_SHAPE, player.radius, angle))
        self._enemies = [((each.x, each.y), roles[each.kind]) for each in enemies]
        self._shots = np.column_stack((shots["x"], shots["y"]))
        self._tutorial.follow(world_view.world)

    def _role_near(self, at: Point) -> Role | None:
        return min(self._enemies, key=lambda enemy: math.dist(enemy[0], at), default=(at, None))[1]

    def _cast_of(self, world_view: WorldView) -> Cast:
        """The stage's `Cast`, kept here since even hashing a config for the cache is slow."""
        if not self._cast or self._cast[0] is not world_view.stage:
            self._cast = world_view.stage, cast_of(world_view.stage.config)
        return self._cast[1]


def draw_whole_room(world_view: WorldView) -> pygame.Surface:
    (x, y, zoom), (width, height) = _placement(world_view.params), world_view.size
    SuaveRenderer().draw(canvas := Canvas.of_width(WIDTH), world_view, Style(hud=False))
    return canvas.surface.subsurface(canvas.rect(x, y, width * zoom, height * zoom))


def _shots_in(world_view: WorldView) -> Any:
    """The live projectiles. There are none after a win, which turns them into glints."""
    world = world_view.world
    return world.projectiles[: 0 if world_view.outcome is Outcome.WON else world.projectile_count]


def _placement(params: Params) -> tuple[float, float, float]:
    """The corner and zoom at which an arena of any size fits inside the HUD."""
    (left, top, room_x, room_y), width, height = hud.ARENA, params.arena.width, params.arena.height
    zoom = float(min(room_x / width, room_y / height))
    return left + (room_x - width * zoom) / 2, top + (room_y - height * zoom) / 2, zoom
