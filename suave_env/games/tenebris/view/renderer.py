"""Drawing one run of Tenebris."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import dim
from suave_env.app.drawing.geometry import Point, around, bearing, map_corner
from suave_env.app.drawing.particles import Flare
from suave_env.app.drawing.raster import SCREEN, ZOOM, Raster
from suave_env.app.renderer import Style, snapshot, snapshot_pool
from suave_env.app.soundtrack import Reaction
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.terrain import STOPS_BODIES, Room
from suave_env.games.tenebris.view import attacks, bosses, figures, room
from suave_env.games.tenebris.view.bosses import RADIUS_AS_DRAWN, draw_emissary, resized, zoom_of
from suave_env.games.tenebris.view.effects import BEFORE, BEHIND, Cues, Effects, FloatingText
from suave_env.games.tenebris.view.hud import ROW, Banners, Tutorial, draw_curtain, draw_hud
from suave_env.games.tenebris.view.looks import (
    ENERGY,
    GILT,
    HEX,
    TILE,
    WEAPON_COLOURS,
    pixels_at,
    weapon_colour,
)
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.view.room import Light, draw_room
from suave_env.games.tenebris.world import NO_WEAPON, RAY, TO_ENERGY, TO_EXIT, Enemy, Role
from suave_env.parts.paths import UNREACHED, downhill, steps_from
from suave_env.parts.tiles import cell_at, centre_of

_FOLLOW_THROUGH_TICKS = 9
_POINTER_LOOKS_AHEAD = 3  # steps along its way

_RECOIL_TIME, _PAIN_TIME = 0.14, 0.35  # seconds
_PAIN = (130, 8, 12)
_VIEWPORT = pygame.Rect(0, ROW, SCREEN[0], SCREEN[1] - 2 * ROW)


class Frame:
    """Draws one frame."""

    def __init__(
        self, raster: Raster, state: TenebrisRenderState, effects: Effects, flashes: bool
    ) -> None:
        self._raster, self._state, self._effects, self._flashes = raster, state, effects, flashes
        self._now = effects.now

    def draw(self) -> None:
        raster, state, particles = self._raster, self._state, self._effects.particles
        lights = lights_in(state, self._effects, self._flashes)
        draw_room(raster, state.tiles, state.theme, self._now, lights, state.worn())
        self._draw_floor()
        particles.draw(raster, *BEHIND)
        for _, draw in sorted(self._figures(), key=lambda figure: figure[0]):
            draw()
        particles.draw(raster, *BEFORE)
        particles.draw(raster, FloatingText, *([Flare] if self._flashes else []))
        self._draw_projectiles()

    def draw_pointer(self, way: int) -> None:
        world, (x, y) = self._state.world, self._state.player_at
        cell = cell_at(world.grid, x / TILE, y / TILE)
        if steps_from(world.paths, way, cell) == UNREACHED:
            return
        for _ in range(_POINTER_LOOKS_AHEAD):
            cell = downhill(world.paths, way, world.grid, cell, STOPS_BODIES)
        column, row = centre_of(world.grid, cell)
        angle = bearing((x, y), (column * TILE, row * TILE))
        room.draw_pointer(self._raster, (x, y), angle, self._now, to_energy=way == TO_ENERGY)

    def _draw_floor(self) -> None:
        raster, state, world = self._raster, self._state, self._state.world
        if world.omen.ticks:
            lit, kind = state.lit(), attacks.omen_kind(world.omen)
            attacks.draw_omen(raster, lit, kind, self._omen_progress(), self._flashes)
        if world.has_exit:
            room.draw_exit(raster, pixels_at(world.exit), self._now, is_open=world.exit_open)
        shielded = [pixels_at(enemy) for enemy in state.enemies if enemy.shielded]
        for enemy in state.enemies:
            if enemy.role == Role.BULB and shielded:
                bosses.draw_tether(raster, pixels_at(enemy), shielded[0], self._now)
            elif enemy.windup_ticks:
                self._draw_warning(enemy)

    def _draw_warning(self, enemy: Enemy) -> None:
        state, at = self._state, self._state.place_of(enemy)
        kind, windup = state.params.monsters[enemy.kind], self._windup(enemy)
        if kind.projectile_speed:
            figures.draw_aim(self._raster, at, state.player_at, windup)
        else:
            figures.draw_reach(self._raster, at, float(kind.range) * TILE, windup)

    def _figures(self) -> Iterator[tuple[float, Callable[[], None]]]:
        """Each figure's depth, and the call that draws it."""
        raster, state, now = self._raster, self._state, self._now
        yield state.player.y, self._draw_player
        lesser: dict[int, Callable[[Enemy], None]] = {
            Role.MONSTER: self._draw_ordinary,
            Role.BULB: self._draw_bulb,
        }
        for enemy in state.enemies:
            yield enemy.y, partial(lesser.get(enemy.role, self._draw_boss), enemy)
        for pickup in state.pickups:
            at = pixels_at(pickup)
            if pickup.homing:
                yield pickup.y - 0.5, partial(room.draw_shed_energy, raster, at)
            elif pickup.weapon == NO_WEAPON:
                yield pickup.y - 0.5, partial(room.draw_orb, raster, at, now)
            else:
                yield pickup.y - 0.5, partial(room.draw_weapon, raster, at, pickup.weapon, now)
        if state.room is Room.STORM:
            yield 0.0, self._draw_storm

    def _draw_player(self) -> None:
        state, player = self._state, self._state.player
        if state.outcome is Outcome.DIED:
            figures.draw_fallen_player(self._raster, state.player_at)
            return
        figures.draw_player(
            self._raster,
            state.player_at,
            state.aim,
            self._now,
            weapon=player.weapon,
            walking=state.running and bool(player.moved_x or player.moved_y),
            recoil=self._effects.fading(_RECOIL_TIME, "shot", "launch"),
            blinking=state.running and player.grace_ticks > 0,
            steady=not self._flashes,
            held=player.held_ticks > 0,
        )

    def _draw_ordinary(self, enemy: Enemy) -> None:
        state, at = self._state, self._state.place_of(enemy)
        look = figures.look_of(state.kinds[enemy.kind])
        since_blow = state.params.monsters[enemy.kind].rest - enemy.rest_ticks
        awake = enemy.hunting or enemy.windup_ticks > 0
        pose = figures.Pose(
            toward=state.toward_player(at) if awake else 0.0,
            awake=awake,
            walking=state.running and bool(enemy.moved_x or enemy.moved_y),
            windup=self._windup(enemy),
            swung=enemy.rest_ticks > 0 and since_blow < _FOLLOW_THROUGH_TICKS,
            struck=self._is_struck(enemy),
        )
        figures.draw_enemy(self._raster, at, look, pose, self._now + enemy.kind * 0.3)
        if awake or enemy.hp < enemy.max_hp:
            above = at[0], at[1] + 5 - look.awake.height - 4 * look.floats
            figures.draw_health(self._raster, above, 14, enemy.hp / enemy.max_hp)

    def _draw_bulb(self, bulb: Enemy) -> None:
        at = pixels_at(bulb)
        bosses.draw_bulb(self._raster, at, self._now, struck=self._is_struck(bulb))
        figures.draw_health(self._raster, (at[0], at[1] - 19), 26, bulb.hp / bulb.max_hp)

    def _draw_boss(self, boss: Enemy) -> None:
        state, now, at, struck = self._state, self._now, pixels_at(boss), self._is_struck(boss)
        with resized(self._raster, at, zoom_of(boss, state.room)) as raster:
            if state.room is Room.EMISSARY:
                hem = at[0] - TILE / 2, at[1] + RADIUS_AS_DRAWN[state.room] * TILE
                charge, enraged = self._omen_progress(), bool(state.world.fight.enraged)
                draw_emissary(raster, hem, now, charge=charge, enraged=enraged, struck=struck)
            elif state.room is Room.ARCHON:
                toward = state.toward_player(at)
                bosses.draw_archon(raster, at, toward, now, shielded=boss.shielded, struck=struck)
            else:
                real, warded = boss.role == Role.BOSS, boss.shielded
                bosses.draw_sovereign(raster, at, now, real=real, struck=struck, warded=warded)

    def _draw_storm(self) -> None:
        world = self._state.world
        firing = world.fight.move % world.place_count
        for nth, place in enumerate(snapshot_pool(world.places, world.place_count)):
            at = pixels_at(place)
            bosses.draw_storm_eye(self._raster, at, self._now, next_to_fire=bool(nth == firing))
            self._raster.glow(at, 60, dim(HEX, 0.08))

    def _draw_projectiles(self) -> None:
        raster, state, now = self._raster, self._state, self._now
        if state.player.beam and state.running:
            reach = state.player.beam * TILE
            muzzle = around(state.player_at, min(figures.MUZZLE, reach), state.aim)
            attacks.draw_ray(raster, muzzle, around(state.player_at, reach, state.aim), now)
        for shot in state.shots:
            attacks.draw_shot(raster, *state.flight_of(shot), shot.source, now)
        for projectile in state.projectiles:
            attacks.draw_projectile(raster, *state.flight_of(projectile), now)

    def _is_struck(self, enemy: Enemy) -> bool:
        return self._flashes and self._effects.has_struck(enemy)

    def _omen_progress(self) -> float:
        omen = snapshot(self._state.world.omen)
        return 1 - omen.ticks / omen.warning_ticks if omen.ticks else 0.0

    def _windup(self, enemy: Enemy) -> float:
        if not enemy.windup_ticks:
            return 0.0
        whole = int(self._state.params.monsters[enemy.kind].windup)
        return max(0.05, 1 - (enemy.windup_ticks - 1) / whole)


def lights_in(state: TenebrisRenderState, effects: Effects, flashes: bool) -> Iterator[Light]:
    yield Light(state.player_at, 124 + 2 * round(math.sin(effects.now * 9)), (195, 138, 80))
    yield from effects.lights() if flashes else ()
    if state.world.exit_open:
        yield Light(pixels_at(state.world.exit), 80, GILT)
    for pickup in state.pickups:
        colour = ENERGY if pickup.weapon == NO_WEAPON else weapon_colour(pickup.weapon)
        yield Light(pixels_at(pickup), 32, dim(colour, 0.6))
    for shot in state.shots:
        yield Light(pixels_at(shot), 42, dim(weapon_colour(shot.source), 0.7))
    for out in range(0, round(state.player.beam * TILE), 36):
        yield Light(around(state.player_at, out, state.aim), 46, dim(WEAPON_COLOURS[RAY], 0.5))
    for enemy in state.enemies:
        if enemy.role == Role.MONSTER:
            yield Light(pixels_at(enemy), 30, (56, 46, 44))
        else:  # bright enough for the Sovereign's shadow to show
            yield Light((enemy.x * TILE, enemy.y * TILE + 16), 76, (190, 150, 190))


class TenebrisRenderer:
    def __init__(self) -> None:
        self._screen = Raster.of_size(*SCREEN)
        self._effects, self._cues = Effects(), Cues()
        self._banners, self._tutorial = Banners(), Tutorial()

    def follow(self, world_view: WorldView) -> Reaction:
        state, events = TenebrisRenderState(world_view), world_view.events()
        self._effects.follow(events, state)
        self._banners.follow(events, state)
        self._tutorial.follow(state)
        return self._cues.react(events, state)

    def advance(self, seconds: float) -> None:
        self._effects.advance(seconds)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        state = TenebrisRenderState(world_view, style.lag)
        screen, effects = self._screen, self._effects
        x, y = _corner(state)
        shake_x, shake_y = effects.jolt(style.shake)
        room = screen.moved(x + shake_x, y + shake_y)
        frame = Frame(room, state, effects, style.flashes)
        frame.draw()
        if style.hud and state.world.exit_open and state.running:
            frame.draw_pointer(TO_EXIT)
        if style.hud and state.world.is_low and state.running:
            frame.draw_pointer(TO_ENERGY)
        if style.flashes:
            screen.vignette(_PAIN, effects.fading(_PAIN_TIME, "hit"))
        draw_curtain(screen, room.pixel(*state.player_at), effects.since("enter"))
        if style.hud:
            self._banners.draw(screen, state, (x, y))
            draw_hud(screen, state, effects.now)
        screen.show_on(canvas)
        if style.prompts and style.hud and state.running:
            self._tutorial.draw(canvas, state, style.prompts, (x, y))

    def player_at(self, world_view: WorldView) -> Point:
        state = TenebrisRenderState(world_view)
        (left, top), (x, y) = _corner(state), state.player_at
        return ZOOM * (left + x), ZOOM * (top + y)


def draw_whole_room(world_view: WorldView) -> pygame.Surface:
    state = TenebrisRenderState(world_view)
    rows, columns = state.tiles.shape
    Frame(room := Raster.of_size(columns * TILE, rows * TILE), state, Effects(), False).draw()
    return room.surface


def _corner(state: TenebrisRenderState) -> tuple[int, int]:
    rows, columns = state.tiles.shape
    return map_corner(_VIEWPORT, (columns * TILE, rows * TILE), state.player_at)
