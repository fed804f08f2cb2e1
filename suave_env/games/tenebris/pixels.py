"""The pixel observation: enemies in red, the player and his finds in green, and danger in blue."""

from typing import Any

from suave_env.games.tenebris.observation import HALF_DAMAGE, HALF_ENEMY_HP, HALF_TICKS
from suave_env.games.tenebris.rules.damage import can_be_hurt
from suave_env.games.tenebris.rules.enemies import boss_hp
from suave_env.games.tenebris.rules.projectiles import PROJECTILE_RADIUS
from suave_env.games.tenebris.settings import WEAPONS, Params
from suave_env.games.tenebris.terrain import BREAKS, FLOOR, HOLDS_ENERGY, HURTS, LIT, STOPS_SHOTS
from suave_env.games.tenebris.world import NO_WEAPON, Enemy, Role, World
from suave_env.kit import SLACK, rule, softsign
from suave_env.parts.raster import BLUE, GREEN, RED, Canvas, disc, fit, gauge, line, square, streak
from suave_env.parts.tiles import Grid, cell_of, tile_of

_TAIL_TICKS = 10.0
_DEEP_INSIDE = 0.6  # of a wide enemy's radius, between the discs that it is drawn with


@rule
def paint(world: World, params: Params, frame: Any) -> None:
    canvas = fit(frame, float(world.grid.width), float(world.grid.height))
    paint_tiles(canvas, world)
    paint_player(canvas, world)
    for i in range(world.enemy_count):
        paint_enemy(canvas, world.enemies[i], world.grid, params)
    for i in range(world.projectile_count):
        streak(canvas, world.projectiles[i], PROJECTILE_RADIUS, _TAIL_TICKS, 255, 200)
    paint_gauges(canvas, world, params)


@rule
def paint_tiles(canvas: Canvas, world: World) -> None:
    """Tiles are dim, so that all else shows over them. Lit ones brighten toward their strike."""
    grid, omen = world.grid, world.omen
    glow = 170 - 80 * omen.ticks // max(1, omen.warning_ticks)
    for row in range(grid.height):
        for column in range(grid.width):
            tile = tile_of(grid, cell_of(grid, column, row))
            if tile & LIT:
                square(canvas, column, row, BLUE, glow)
            elif tile != FLOOR:
                red = 90 if tile & HURTS else 50 if tile & STOPS_SHOTS else 0
                green = 90 if tile & HOLDS_ENERGY else 50 if tile & BREAKS else 25
                square(canvas, column, row, RED, red)
                square(canvas, column, row, GREEN, green)
                square(canvas, column, row, BLUE, 0 if tile & (BREAKS | HURTS) else 50)


@rule
def paint_player(canvas: Canvas, world: World) -> None:
    player = world.player
    disc(canvas, player.x, player.y, player.radius + 0.2, GREEN, 225 if player.held_ticks else 255)
    reach = max(player.beam, 1.2)
    line(canvas, player.x, player.y, player.aim_x * reach, player.aim_y * reach, GREEN, 110)
    for i in range(world.shot_count):
        disc(canvas, world.shots[i].x, world.shots[i].y, 0.0, GREEN, 110)
    for i in range(world.pickup_count):
        pickup = world.pickups[i]
        is_orb = pickup.weapon == NO_WEAPON
        disc(canvas, pickup.x, pickup.y, 0.0 if is_orb else 0.4, GREEN, 170 + 15 * pickup.weapon)
    if world.has_exit:
        disc(canvas, world.exit.x, world.exit.y, 0.8, GREEN, 135 if world.exit_open else 40)


@rule
def paint_enemy(canvas: Canvas, enemy: Enemy, grid: Grid, params: Params) -> None:
    """Brighter with more HP, and dim if it cannot be hurt. A blue dot gives an enemy's damage."""
    level = 130 + int(100 * softsign(enemy.hp, HALF_ENEMY_HP)) if can_be_hurt(enemy) else 110
    x = max(enemy.x - enemy.half_width, 0.0)
    while x <= min(enemy.x + enemy.half_width, float(grid.width)):
        disc(canvas, x, enemy.y, enemy.radius, RED, 255 if enemy.windup_ticks else level)
        x += enemy.radius * _DEEP_INSIDE
    if enemy.role == Role.MONSTER:
        kind = params.monsters[enemy.kind]
        disc(canvas, enemy.x, enemy.y, 0.0, BLUE, 10 + int(75 * softsign(kind.damage, HALF_DAMAGE)))


@rule
def paint_gauges(canvas: Canvas, world: World, params: Params) -> None:
    player, (hp, full_hp) = world.player, boss_hp(world, params)
    gauge(canvas, 0, player.hp / player.max_hp)
    gauge(canvas, 1, player.energy / player.max_energy)
    gauge(canvas, 2, world.ticks_left / params.level.time_limit)
    gauge(canvas, 3, hp / max(full_hp, SLACK))
    weapon = player.weapon + player.levels[player.weapon] / params.upgrades.highest_level
    gauge(canvas, 4, weapon / len(WEAPONS))
    gauge(canvas, 5, softsign(player.cooldown_ticks[player.weapon], HALF_TICKS))
