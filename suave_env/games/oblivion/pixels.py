"""The pixel observation: enemies in red, the player in green, and danger in blue."""

from typing import Any

from suave_env.games.oblivion.arena import BLOCK, COLUMNS, HEIGHT, ROWS, WIDTH
from suave_env.games.oblivion.observation import HALF_DAMAGE, HALF_HP, HALF_TICKS
from suave_env.games.oblivion.rules.enemies import PROJECTILE_RADIUS
from suave_env.games.oblivion.settings import SLOTS, Params
from suave_env.games.oblivion.world import Enemy, World
from suave_env.kit import rule, softsign
from suave_env.parts.raster import BLUE, GREEN, RED, Canvas, disc, fit, gauge, line, square, streak
from suave_env.parts.tiles import Grid, cell_of, has

_TAIL_TICKS = 12.0
_AIM_LENGTH = 4.0


@rule
def paint(world: World, params: Params, frame: Any) -> None:
    paint_obstacles(fit(frame, float(COLUMNS), float(ROWS)), world.grid)
    canvas = fit(frame, WIDTH, HEIGHT)
    paint_player(canvas, world)
    for i in range(world.enemy_count):
        paint_enemy(canvas, world.enemies[i], params)
    for i in range(world.projectile_count):
        streak(canvas, world.projectiles[i], PROJECTILE_RADIUS, _TAIL_TICKS, 255, 220)
    paint_gauges(canvas, world, params)


@rule
def paint_obstacles(canvas: Canvas, grid: Grid) -> None:
    for row in range(ROWS):
        for column in range(COLUMNS):
            if has(grid, cell_of(grid, column, row), BLOCK):
                square(canvas, column, row, GREEN, 50)


@rule
def paint_player(canvas: Canvas, world: World) -> None:
    player, x, y = world.player, world.player.x, world.player.y
    disc(canvas, x, y, player.radius + (1.5 if player.shield_ticks else 0.3), GREEN, 255)
    line(canvas, x, y, player.aim_x * _AIM_LENGTH, player.aim_y * _AIM_LENGTH, GREEN, 150)
    for i in range(world.shot_count):
        disc(canvas, world.shots[i].x, world.shots[i].y, 0.0, GREEN, 110)


@rule
def paint_enemy(canvas: Canvas, enemy: Enemy, params: Params) -> None:
    """Brighter with more HP, and dim as it emerges. Its mark brightens until the blow lands."""
    kind, level = params.enemies[enemy.kind], 130 + int(125 * softsign(enemy.hp, HALF_HP))
    disc(canvas, enemy.x, enemy.y, enemy.radius, RED, level // 2 if enemy.emerge_ticks else level)
    disc(canvas, enemy.x, enemy.y, 0.0, BLUE, 10 + int(60 * softsign(kind.power, HALF_DAMAGE)))
    if enemy.windup_ticks > 0:
        glow = 200 - int(120 * softsign(enemy.windup_ticks, HALF_TICKS))
        disc(canvas, enemy.blow.x, enemy.blow.y, kind.blow_radius, BLUE, glow)


@rule
def paint_gauges(canvas: Canvas, world: World, params: Params) -> None:
    player = world.player
    gauge(canvas, 0, player.hp / player.max_hp)
    gauge(canvas, 1, player.energy / params.player_class.energy)
    gauge(canvas, 2, world.ticks_left / params.level.time_limit)
    gauge(canvas, 3, player.cooldown_ticks / player.attack_ticks)
    for slot in range(len(SLOTS)):
        gauge(canvas, 4 + slot, 1.0 - player.ability_ticks[slot] / params.slots[slot].cooldown)
