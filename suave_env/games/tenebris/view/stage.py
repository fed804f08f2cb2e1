"""Everything in the room. Only the ground is under the light map, so no threat is ever dim."""

from collections.abc import Callable, Iterator
from functools import partial

from suave_env.app.drawing.colours import dim
from suave_env.app.drawing.geometry import around, bearing
from suave_env.app.drawing.raster import Raster
from suave_env.app.render_state import snapshot, snapshot_pool
from suave_env.games.tenebris.terrain import STOPS_BODIES
from suave_env.games.tenebris.view import bosses, missiles, monsters, things
from suave_env.games.tenebris.view.emissary import draw_emissary
from suave_env.games.tenebris.view.hero import MUZZLE, draw_fallen_hero, draw_hero
from suave_env.games.tenebris.view.lighting import lights_in
from suave_env.games.tenebris.view.looks import HEX, TILE, pixels_at
from suave_env.games.tenebris.view.omens import doom_of, draw_omen
from suave_env.games.tenebris.view.reactions import Effects
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.view.resizing import RADIUS_AS_DRAWN, resized, zoom_of
from suave_env.games.tenebris.view.room import draw_room
from suave_env.games.tenebris.world import NO_WEAPON, TO_EXIT, Foe, Role, Room
from suave_env.parts.paths import downhill
from suave_env.parts.tiles import cell_at, centre_of

_FOLLOW_THROUGH_TICKS = 9
_POINTER_LOOKS_AHEAD = 3  # steps along the way to the exit


class Stage:
    """One frame."""

    def __init__(
        self, raster: Raster, state: TenebrisRenderState, effects: Effects, flashes: bool
    ) -> None:
        self._raster, self._state, self._effects, self._flashes = raster, state, effects, flashes
        self._now = effects.now

    def draw(self) -> None:
        raster, state = self._raster, self._state
        lights = lights_in(state, self._effects, self._flashes)
        draw_room(raster, state.tiles, state.theme, self._now, lights, state.worn())
        self._draw_floor()
        self._effects.draw_behind(raster)
        for _, draw in sorted(self._figures(), key=lambda figure: figure[0]):
            draw()
        self._effects.draw_before(raster, self._flashes)
        self._draw_missiles()

    def draw_pointer(self) -> None:
        world, (x, y) = self._state.world, self._state.player_at
        cell = cell_at(world.grid, x / TILE, y / TILE)
        for _ in range(_POINTER_LOOKS_AHEAD):
            cell = downhill(world.ways[TO_EXIT], world.grid, cell, STOPS_BODIES)
        column, row = centre_of(world.grid, cell)
        angle = bearing((x, y), (column * TILE, row * TILE))
        things.draw_pointer(self._raster, (x, y), angle, self._now)

    def _draw_floor(self) -> None:
        raster, state, world = self._raster, self._state, self._state.world
        if world.omen.ticks:
            draw_omen(
                raster, state.lit(), doom_of(world.omen), self._omen_progress(), self._flashes
            )
        if world.has_exit:
            things.draw_exit(raster, pixels_at(world.exit), self._now, is_open=world.exit_open)
        shielded = [pixels_at(foe) for foe in state.foes if foe.shielded]
        for foe in state.foes:
            if foe.role == Role.BULB and shielded:
                bosses.draw_tether(raster, pixels_at(foe), shielded[0], self._now)
            elif foe.windup_ticks:
                self._draw_warning(foe)

    def _draw_warning(self, monster: Foe) -> None:
        state, at = self._state, self._state.place_of(monster)
        kind, windup = state.params.kinds[monster.kind], self._windup(monster)
        if kind.projectile_speed:
            monsters.draw_aim(self._raster, at, state.player_at, windup)
        else:
            monsters.draw_reach(self._raster, at, float(kind.range) * TILE, windup)

    def _figures(self) -> Iterator[tuple[float, Callable[[], None]]]:
        """Each with its depth."""
        raster, state, now = self._raster, self._state, self._now
        yield state.player.y, self._draw_hero
        lesser = {Role.MONSTER: self._draw_monster, Role.BULB: self._draw_bulb}
        for foe in state.foes:
            yield foe.y, partial(lesser.get(Role(foe.role), self._draw_boss), foe)
        for pickup in state.pickups:
            at = pixels_at(pickup)
            if pickup.weapon == NO_WEAPON:
                yield pickup.y - 0.5, partial(things.draw_orb, raster, at, now)
            else:
                yield pickup.y - 0.5, partial(things.draw_weapon, raster, at, pickup.weapon, now)
        if state.room is Room.STORM:
            yield 0.0, self._draw_storm

    def _draw_hero(self) -> None:
        state, hero = self._state, self._state.player
        if state.died:
            draw_fallen_hero(self._raster, state.player_at)
            return
        draw_hero(
            self._raster,
            state.player_at,
            state.aim,
            self._now,
            weapon=hero.weapon,
            walking=state.running and bool(hero.moved_x or hero.moved_y),
            recoil=self._effects.recoil,
            blinking=state.running and hero.grace_ticks > 0,
            steady=not self._flashes,
            held=hero.held_ticks > 0,
        )

    def _draw_monster(self, monster: Foe) -> None:
        state, at = self._state, self._state.place_of(monster)
        look = monsters.look_of(state.kinds[monster.kind])
        since_blow = state.params.kinds[monster.kind].rest_ticks - monster.rest_ticks
        awake = monster.hunting or monster.windup_ticks > 0
        pose = monsters.Pose(
            toward=state.toward_hero(at) if awake else 0.0,
            awake=awake,
            walking=state.running and bool(monster.moved_x or monster.moved_y),
            windup=self._windup(monster),
            swung=monster.rest_ticks > 0 and since_blow < _FOLLOW_THROUGH_TICKS,
            struck=self._is_struck(monster),
        )
        monsters.draw_monster(self._raster, at, look, pose, self._now + monster.kind * 0.3)
        if awake or monster.hp < monster.max_hp:
            above = at[0], at[1] + 5 - look.awake.height - 4 * look.floats
            monsters.draw_health(self._raster, above, 14, monster.hp / monster.max_hp)

    def _draw_bulb(self, bulb: Foe) -> None:
        at = pixels_at(bulb)
        bosses.draw_bulb(self._raster, at, self._now, struck=self._is_struck(bulb))
        monsters.draw_health(self._raster, (at[0], at[1] - 19), 26, bulb.hp / bulb.max_hp)

    def _draw_boss(self, boss: Foe) -> None:
        state, now, at, struck = self._state, self._now, pixels_at(boss), self._is_struck(boss)
        with resized(self._raster, at, zoom_of(boss, state.room)) as raster:
            if state.room is Room.EMISSARY:
                hem = at[0] - TILE / 2, at[1] + RADIUS_AS_DRAWN[state.room] * TILE
                charge, enraged = self._omen_progress(), bool(state.world.fight.enraged)
                draw_emissary(raster, hem, now, charge=charge, enraged=enraged, struck=struck)
            elif state.room is Room.ARCHON:
                toward = state.toward_hero(at)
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

    def _draw_missiles(self) -> None:
        raster, state, now = self._raster, self._state, self._now
        if state.player.beam and state.running:
            reach = state.player.beam * TILE
            start, end = (
                around(state.player_at, out, state.aim) for out in (min(MUZZLE, reach), reach)
            )
            missiles.draw_ray(raster, start, end, now)
        for shot in state.shots:
            missiles.draw_shot(raster, *state.flight_of(shot), shot.source, now)
        for bolt in state.bolts:
            missiles.draw_bolt(raster, *state.flight_of(bolt), now)

    def _is_struck(self, foe: Foe) -> bool:
        return self._flashes and self._effects.has_struck(foe)

    def _omen_progress(self) -> float:
        omen = snapshot(self._state.world.omen)
        return 1 - omen.ticks / omen.warning_ticks if omen.ticks else 0.0

    def _windup(self, monster: Foe) -> float:
        if not monster.windup_ticks:
            return 0.0
        whole = int(self._state.params.kinds[monster.kind].windup_ticks)
        return max(0.05, 1 - (monster.windup_ticks - 1) / whole)
