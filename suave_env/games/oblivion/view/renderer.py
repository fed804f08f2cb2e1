"""Drawing one run of Oblivion, from the ground up."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import CORNER, SCREEN, ZOOM, Raster
from suave_env.app.renderer import Style
from suave_env.app.soundtrack import Reaction
from suave_env.engine.clock import to_seconds
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.arena import obstacles_in
from suave_env.games.oblivion.view import attacks, upgrades
from suave_env.games.oblivion.view.backdrop import draw_cloud_shadows, draw_sky, draw_weather
from suave_env.games.oblivion.view.character import SOLES, Stance, draw_fallen_player, draw_player
from suave_env.games.oblivion.view.effects import (
    BEFORE,
    BEHIND,
    Cues,
    Effects,
    Glint,
    Number,
    Shock,
)
from suave_env.games.oblivion.view.enemies import Pose, draw_enemy, draw_rift, draw_tag
from suave_env.games.oblivion.view.ground import island
from suave_env.games.oblivion.view.hud import BARS, Banners, Tutorial, draw_hud
from suave_env.games.oblivion.view.looks import (
    ABILITY_COLOURS,
    ARENA,
    ARENA_AT,
    ROYAL,
    UNIT,
    UPGRADE_COLOURS,
)
from suave_env.games.oblivion.view.obstacles import Obstacle, obstacles_on
from suave_env.games.oblivion.view.render_state import OblivionRenderState, TrackedEnemy, blow_at
from suave_env.games.oblivion.view.shapes import draw_shadow, translucent
from suave_env.games.oblivion.world import ECHOED, SHARD, SMITING, WISP, Shot

_ATTACK, _FLINCH, _FALL = 0.24, 0.12, 0.4  # seconds
_RING_WARNING = 0.9
_SHIELD_WANES = 0.7
_TALLEST = 36  # pixels from a figure's place to the top of its head
_COATS = {ECHOED: UPGRADE_COLOURS["echo"], SMITING: UPGRADE_COLOURS["smite"]}

_PAIN = 0.3  # seconds
_PAIN_DRAINS = (0, 190, 170)  # taken away, since a bright picture has no room for more red


class Frame:
    """Draws one frame. The raster's origin is the arena's corner."""

    def __init__(
        self, raster: Raster, state: OblivionRenderState, effects: Effects, flashes: bool
    ) -> None:
        self._raster, self._state, self._effects, self._flashes = raster, state, effects, flashes
        self._now = effects.now
        self._cast = [
            (each, each.pose(state, self._now, flashes)) for each in effects.tracker.members
        ]
        self._marks = [self._mark(member, pose) for member, pose in self._cast if pose.windup]
        self._tags: list[Callable[[], None]] = []

    def draw(self, obstacles: list[Obstacle]) -> None:
        raster, particles = self._raster, self._effects.particles
        self._draw_floor(obstacles)
        particles.draw(raster, *BEHIND, *([Shock] if self._flashes else []))
        attacks.draw_marks(raster, self._marks)
        for _, draw in sorted(self._figures(obstacles), key=lambda figure: figure[0]):
            draw()
        attacks.trace_marks(raster, self._marks)
        for draw in self._tags:
            draw()
        particles.draw(raster, *BEFORE, *([Glint] if self._flashes else []))
        self._draw_projectiles()
        particles.draw(raster, Number)

    def draw_over(self, bar: pygame.Rect) -> None:
        """Draw again what a bar of the HUD would hide. A boss is too large to be hidden."""
        raster, state = self._raster, self._state
        near = bar.move(-raster.left, -raster.top).inflate(2 * _TALLEST, 2 * _TALLEST)
        raster.surface.set_clip(bar)
        self._tags.clear()
        for member, pose in self._cast:
            if not member.enemy.is_boss and near.collidepoint(state.place_of(member.enemy)):
                self._draw_enemy(member, pose)
        if near.collidepoint(state.player_at):
            self._draw_player()
            attacks.trace_marks(raster, self._marks)
            self._draw_orbs()
        raster.surface.set_clip(None)

    def _draw_floor(self, obstacles: list[Obstacle]) -> None:
        raster, state = self._raster, self._state
        raster.stamp(island(state.theme), (-ARENA_AT[0], -ARENA_AT[1]), CORNER)
        draw_cloud_shadows(raster, self._now)
        for obstacle in obstacles:
            obstacle.draw_shadow(raster)
        draw_shadow(raster, (state.player_at[0], state.player_at[1] + SOLES - 2), 9)
        for member, pose in self._cast:
            (x, y), radius = state.place_of(member.enemy), member.species.radius
            if pose.emerged < 1:
                draw_rift(raster, (x, y), radius, pose.emerged, self._now)
            else:
                draw_shadow(raster, (x, y + radius * 0.6), radius * 1.15)

    def _mark(self, member: TrackedEnemy, pose: Pose) -> attacks.Mark:
        radius = member.kind.blow_radius * UNIT
        return attacks.Mark(blow_at(member.enemy), radius, pose.windup, bool(member.enemy.foresaw))

    def _figures(self, obstacles: list[Obstacle]) -> Iterator[tuple[float, Callable[[], None]]]:
        """Each figure's depth and draw call. Fliers cover obstacles, but never the player."""
        state = self._state
        places, player_depth = [state.player_at], state.player_at[1]
        for member, pose in self._cast:
            places.append(at := state.place_of(member.enemy))
            depth = at[1]
            if member.kind.flies:
                depth += ARENA[1]
                if math.dist(at, state.player_at) < 2.2 * member.species.radius:
                    player_depth = math.inf
            yield depth, partial(self._draw_enemy, member, pose)
        yield player_depth, self._draw_player
        for obstacle in obstacles:
            hides = any(map(obstacle.cover.collidepoint, places))
            yield obstacle.base.centery, partial(obstacle.draw, self._raster, hides)

    def _draw_enemy(self, member: TrackedEnemy, pose: Pose) -> None:
        enemy, at = member.enemy, self._state.place_of(member.enemy)
        top = draw_enemy(self._raster, at, member.species, pose, self._now + member.beat)
        if enemy.chill_ticks and not pose.leap:
            upgrades.draw_rime(self._raster, at, member.species.radius)
        if enemy.burn_ticks and not pose.leap:
            upgrades.draw_flames(self._raster, at, member.species.radius, self._now + member.beat)
        if pose.emerged == 1 and not enemy.is_boss:
            above, width = (at[0], max(top - 4, 5)), round(member.species.radius * 1.5) + 4
            health = enemy.hp / enemy.max_hp
            self._tags.append(partial(draw_tag, self._raster, above, pose.manner, health, width))

    def _draw_player(self) -> None:
        state, since = self._state, self._effects.since
        at, look = state.player_at, state.config.look
        if state.outcome is Outcome.DIED:
            draw_fallen_player(self._raster, at, look, since("hit") / _FALL)
            return
        stance = Stance(
            aim=state.aim,
            walking=state.is_walking(state.player),
            attack=min(1.0, since("shot", "swing") / _ATTACK),
            sweep=state.sweep,
            struck=self._flashes and since("hit") < _FLINCH,
        )
        draw_player(self._raster, at, look, state.weapon, stance, self._now)
        if state.player.shield_ticks:
            self._draw_shield(to_seconds(state.player.shield_ticks))

    def _draw_shield(self, seconds_left: float) -> None:
        raster, (x, y) = self._raster, self._state.player_at
        at, colour, strength = (x, y - 8), ABILITY_COLOURS["shield"], seconds_left / _SHIELD_WANES
        with translucent(raster, at, 19, 0.2 + 0.3 * min(1.0, strength)) as layer:
            layer.ring(at, 19, 5, colour)
        if strength >= 1:
            raster.ring(at, 20, 3, ROYAL)
            raster.ring(at, 19, 1, WHITE)
        for nth in range(min(8, math.ceil(8 * strength))):
            raster.disc(around(at, 19, self._now * 3 + nth * math.tau / 8), 2, WHITE)

    def _draw_projectiles(self) -> None:
        raster, state, now = self._raster, self._state, self._now
        for member, pose in self._cast:
            start, orbs = state.place_of(member.enemy), member.kind.orbs
            if pose.windup and member.throws:
                attacks.draw_lob(raster, start, self._mark(member, pose), now)
            if pose.windup and orbs:
                attacks.draw_gathering(raster, start, member.species.radius, orbs, pose.windup)
        for shot in state.shots if state.running else ():
            self._draw_shot(shot)
        self._draw_orbs()
        boss, count = state.boss, state.config.boss.orbs
        progress = 1 - to_seconds(state.world.ring_ticks) / _RING_WARNING
        if boss and count and progress > 0 and not boss.emerge_ticks:
            radius = boss.radius * UNIT
            attacks.draw_gathering(raster, state.place_of(boss), radius, count, progress)

    def _draw_orbs(self) -> None:
        state = self._state
        for projectile in state.projectiles if state.outcome is not Outcome.WON else ():
            attacks.draw_projectile(self._raster, *state.flight_of(projectile))

    def _draw_shot(self, shot: Shot) -> None:
        raster, state, now = self._raster, self._state, self._now
        (at, heading), coat = state.flight_of(shot), _COATS.get(shot.form)
        if shot.form == SMITING:
            upgrades.draw_halo(raster, at, now)
        if shot.form == SHARD:
            upgrades.draw_shard(raster, at, heading)
        elif shot.form == WISP:
            upgrades.draw_wisp(raster, at, heading, now)
        elif state.weapon == "bow":
            attacks.draw_arrow(raster, at, heading, coat)
        else:
            radius = state.config.weapons.magic.radius * UNIT
            attacks.draw_magic(raster, at, heading, radius, now, coat)


class OblivionRenderer:
    def __init__(self) -> None:
        self._screen = Raster.of_size(*SCREEN)
        self._effects, self._cues = Effects(), Cues()
        self._banners, self._tutorial = Banners(), Tutorial()

    def follow(self, world_view: WorldView) -> Reaction:
        state, events = OblivionRenderState(world_view), world_view.events()
        self._effects.follow(events, state)
        self._banners.follow(events, state)
        self._tutorial.follow(state)
        return self._cues.react(events, world_view)

    def advance(self, seconds: float) -> None:
        self._effects.advance(seconds)
        self._banners.advance(seconds)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        state = OblivionRenderState(world_view, style.lag)
        screen, effects = self._screen, self._effects
        effects.tracker.update(state)
        shake_x, shake_y = effects.jolt(style.shake)
        arena = screen.moved(ARENA_AT[0] + shake_x, ARENA_AT[1] + shake_y)
        tiles = frozenset((column, row) for column, row in obstacles_in(state.world.grid))
        draw_sky(screen, state.theme, effects.now)
        frame = Frame(arena, state, effects, style.flashes)
        frame.draw(obstacles_on(tiles, state.theme))
        draw_weather(screen, state.theme, effects.now)
        if style.flashes:
            screen.vignette(_PAIN_DRAINS, effects.fading(_PAIN, "hit"), pygame.BLEND_RGB_SUB)
        if style.hud:
            self._banners.draw(screen, state)
            draw_hud(screen, state, effects, style.prompts)
            for bar in BARS:
                frame.draw_over(bar)
        screen.show_on(canvas)
        if style.prompts and style.hud and state.running:
            self._tutorial.draw(canvas, state, style.prompts)

    def player_at(self, world_view: WorldView) -> Point:
        x, y = OblivionRenderState(world_view).player_at
        return ZOOM * (ARENA_AT[0] + x), ZOOM * (ARENA_AT[1] + y)


def draw_whole_room(world_view: WorldView) -> pygame.Surface:
    OblivionRenderer().draw(canvas := Canvas.of_width(SCREEN[0]), world_view, Style(hud=False))
    return canvas.surface.subsurface(ARENA_AT, ARENA)
