"""The pixel observation: enemies in red, items in green and projectiles in blue."""

from typing import Any

from suave_env.games.alchemist.layouts import NO_WAY, Params
from suave_env.games.alchemist.observation import HALF_HP, HALF_SPEED
from suave_env.games.alchemist.rules.enemies import is_winding_up
from suave_env.games.alchemist.rules.goals import is_besieged, next_step
from suave_env.games.alchemist.rules.projectiles import PROJECTILE_RADIUS
from suave_env.games.alchemist.terrain import AIR, HURTS, MADE, OPENS, SOLID, WARD
from suave_env.games.alchemist.world import HEIGHT, NO_GOAL, Enemy, World
from suave_env.kit import rule, softsign
from suave_env.parts.raster import BLUE, GREEN, RED, Canvas, disc, fit, gauge, line, square, streak
from suave_env.parts.tiles import Grid, cell_of, centre_of, tile_of

ACROSS, DOWN = 28, 16

_TAIL_TICKS = 8.0


@rule
def paint(world: World, params: Params, frame: Any) -> None:
    left, top = int(world.player.x) - ACROSS // 2, int(world.player.y) - DOWN // 2
    canvas = fit(frame, float(ACROSS), float(DOWN), left, top)
    paint_tiles(canvas, world.grid)
    paint_items(canvas, world, params)
    paint_player(canvas, world)
    for i in range(world.enemy_count):
        paint_enemy(canvas, world, world.enemies[i], params)
    for i in range(world.projectile_count):
        projectile = world.projectiles[i]
        if is_in_sight(canvas, projectile.x, projectile.y, PROJECTILE_RADIUS):
            streak(canvas, projectile, PROJECTILE_RADIUS, _TAIL_TICKS, 255, 200)
    paint_gauges(canvas, world, params)


@rule
def is_in_sight(canvas: Canvas, x: float, y: float, radius: float) -> bool:
    x, y = x - canvas.left, y - canvas.top
    return -radius <= x < ACROSS + radius and -radius <= y < DOWN + radius


@rule
def dot(canvas: Canvas, x: float, y: float, radius: float, channel: int, level: int) -> None:
    if is_in_sight(canvas, x, y, radius):
        disc(canvas, x, y, radius, channel, level)


@rule
def paint_tiles(canvas: Canvas, grid: Grid) -> None:
    """Tiles are dim, so that all else shows over them."""
    for row in range(DOWN):
        for column in range(ACROSS):
            tile = tile_of(grid, cell_of(grid, canvas.left + column, canvas.top + row))
            if tile != AIR:
                level = 90 if tile & (OPENS | MADE) else 60 if tile & SOLID else 30
                channel = RED if tile & HURTS else BLUE if tile & WARD else GREEN
                square(canvas, column, row, channel, 90 if tile & HURTS else level)


@rule
def paint_items(canvas: Canvas, world: World, params: Params) -> None:
    """Draw the items, the deer, the goal, and the next landing on the route to it."""
    layout = params.layouts[world.segment]
    for i in range(world.item_count):
        dot(canvas, world.items[i].x, world.items[i].y - 0.5, 0.3, GREEN, 150)
    if layout.has_deer:
        dot(canvas, layout.deer.x, layout.deer.y - 0.8, 0.8, GREEN, 130)
    goal, step = layout.goals[world.goal], next_step(world, world.player.footing, params)
    dot(canvas, goal.x, goal.y - 0.5, 0.5, GREEN, 190)
    if step.steps != NO_WAY:
        x, y = centre_of(world.grid, int(step.landing))
        disc(canvas, x, y, 0.0, GREEN, 120)


@rule
def paint_player(canvas: Canvas, world: World) -> None:
    player, y = world.player, world.player.y - 0.5 * HEIGHT
    dot(canvas, player.x, y, 0.5 * HEIGHT, GREEN, 255)
    dx, dy = (
        (2.0 * player.aim_x, 2.0 * player.aim_y) if player.aiming else (0.8 * player.facing, 0.0)
    )
    line(canvas, player.x, y, dx, dy, GREEN, 210)
    for i in range(world.shot_count):
        dot(canvas, world.shots[i].x, world.shots[i].y, 0.0, GREEN, 110)


@rule
def paint_enemy(canvas: Canvas, world: World, enemy: Enemy, params: Params) -> None:
    """Brighter with more HP, brightest in a wind-up. Blue marks a shield, or the king's state."""
    kind = params.enemies[enemy.kind]
    y, level = enemy.y - 0.5 * kind.height, 130 + int(100 * softsign(enemy.hp, HALF_HP))
    radius = 0.25 * kind.height + 0.5 * kind.half_width
    dot(canvas, enemy.x, y, radius, RED, 255 if is_winding_up(enemy, kind) else level)
    if kind.is_king:
        dot(canvas, enemy.x, y, radius, BLUE, 50 + 50 * world.king.state)
    elif enemy.goal != NO_GOAL and is_besieged(world, params):
        dot(canvas, enemy.x, y, radius, BLUE, 150)
    elif kind.shield:
        dot(canvas, enemy.x + enemy.facing * kind.half_width, y, 0.0, BLUE, 150)


@rule
def paint_gauges(canvas: Canvas, world: World, params: Params) -> None:
    player = world.player
    gauge(canvas, 0, player.hp / player.max_hp)
    gauge(canvas, 1, player.mana / params.level.mana)
    gauge(canvas, 2, world.ticks_left / params.level.time_limit)
    gauge(canvas, 3, world.deer_hp / params.horde.deer_hp)
    gauge(canvas, 4, 0.5 + 0.5 * softsign(player.vx, HALF_SPEED))
    gauge(canvas, 5, 0.5 + 0.5 * softsign(player.vy, HALF_SPEED))
