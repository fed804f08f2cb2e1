"""The pixel observation: foes in red, the hero and his finds in green, and danger in blue."""

from typing import Any

from suave_env.games.tenebris.observation.entries import HALF_DAMAGE, HALF_FOE_HP, HALF_TICKS
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.reward import boss_hp
from suave_env.games.tenebris.rules.bolts import BOLT_RADIUS
from suave_env.games.tenebris.rules.harm import can_be_hurt
from suave_env.games.tenebris.terrain import BREAKS, FLOOR, HOLDS_ENERGY, HURTS, LIT, STOPS_SHOTS
from suave_env.games.tenebris.world import NO_WEAPON, WEAPONS, Foe, Role, World
from suave_env.kit import SLACK, rule, softsign
from suave_env.parts.raster import (
    BLUE,
    GREEN,
    RED,
    Round,
    Sheet,
    disc,
    gauge,
    line,
    sheet_for,
    square,
    streak,
)
from suave_env.parts.tiles import Grid, cell_of, tile_of

_TAIL_TICKS = 10.0
_DEEP_INSIDE = 0.6  # of a wide foe's radius, between the discs that it is drawn with


@rule
def paint(world: World, params: Params, frame: Any) -> None:
    sheet = sheet_for(frame, float(world.grid.width), float(world.grid.height))
    paint_tiles(sheet, world)
    paint_hero(sheet, world)
    for i in range(world.foe_count):
        paint_foe(sheet, world.foes[i], world.grid, params)
    for i in range(world.bolt_count):
        bolt = world.bolts[i]
        body = Round(bolt.x, bolt.y, BOLT_RADIUS)
        streak(sheet, body, bolt.vx * _TAIL_TICKS, bolt.vy * _TAIL_TICKS, 255, 200)
    paint_gauges(sheet, world, params)


@rule
def paint_tiles(sheet: Sheet, world: World) -> None:
    """Tiles are dim, so that all else shows over them. Lit ones brighten toward their strike."""
    grid, omen = world.grid, world.omen
    glow = 170 - 80 * omen.ticks // max(1, omen.warning_ticks)
    for row in range(grid.height):
        for column in range(grid.width):
            tile = tile_of(grid, cell_of(grid, column, row))
            if tile & LIT:
                square(sheet, column, row, BLUE, glow)
            elif tile != FLOOR:
                red = 90 if tile & HURTS else 50 if tile & STOPS_SHOTS else 0
                green = 90 if tile & HOLDS_ENERGY else 50 if tile & BREAKS else 25
                square(sheet, column, row, RED, red)
                square(sheet, column, row, GREEN, green)
                square(sheet, column, row, BLUE, 0 if tile & (BREAKS | HURTS) else 50)


@rule
def paint_hero(sheet: Sheet, world: World) -> None:
    hero = world.hero
    disc(sheet, hero.x, hero.y, hero.radius + 0.2, GREEN, 225 if hero.held_ticks else 255)
    reach = max(hero.beam, 1.2)
    line(sheet, hero.x, hero.y, hero.aim_x * reach, hero.aim_y * reach, GREEN, 110)
    for i in range(world.shot_count):
        disc(sheet, world.shots[i].x, world.shots[i].y, 0.0, GREEN, 110)
    for i in range(world.pickup_count):
        pickup = world.pickups[i]
        is_orb = pickup.weapon == NO_WEAPON
        disc(sheet, pickup.x, pickup.y, 0.0 if is_orb else 0.4, GREEN, 170 + 15 * pickup.weapon)
    if world.has_exit:
        disc(sheet, world.exit.x, world.exit.y, 0.8, GREEN, 135 if world.exit_open else 40)


@rule
def paint_foe(sheet: Sheet, foe: Foe, grid: Grid, params: Params) -> None:
    """Brighter with more HP, and dim if it cannot be hurt. A blue dot gives a monster's damage."""
    level = 130 + int(100 * softsign(foe.hp, HALF_FOE_HP)) if can_be_hurt(foe) else 110
    x = max(foe.x - foe.half_width, 0.0)
    while x <= min(foe.x + foe.half_width, float(grid.width)):
        disc(sheet, x, foe.y, foe.radius, RED, 255 if foe.windup_ticks else level)
        x += foe.radius * _DEEP_INSIDE
    if foe.role == Role.MONSTER:
        kind = params.kinds[foe.kind]
        disc(sheet, foe.x, foe.y, 0.0, BLUE, 10 + int(75 * softsign(kind.damage, HALF_DAMAGE)))


@rule
def paint_gauges(sheet: Sheet, world: World, params: Params) -> None:
    hero, (hp, full_hp) = world.hero, boss_hp(world, params)
    gauge(sheet, 0, hero.hp / hero.max_hp)
    gauge(sheet, 1, hero.energy / hero.max_energy)
    gauge(sheet, 2, world.ticks_left / params.time_limit_ticks)
    gauge(sheet, 3, hp / max(full_hp, SLACK))
    weapon = hero.weapon + hero.levels[hero.weapon] / params.top_weapon_level
    gauge(sheet, 4, weapon / len(WEAPONS))
    gauge(sheet, 5, softsign(hero.cooldown_ticks[hero.weapon], HALF_TICKS))
