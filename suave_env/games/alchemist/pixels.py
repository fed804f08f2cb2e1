"""The pixel observation: the hero's screen, with foes in red, finds in green and shots in blue."""

from typing import Any, NamedTuple

from suave_env.games.alchemist.layouts import NO_WAY, Layout
from suave_env.games.alchemist.observation.entries import HALF_HP, HALF_SPEED
from suave_env.games.alchemist.params import REIGNS, Params
from suave_env.games.alchemist.rules.foes import is_winding_up
from suave_env.games.alchemist.rules.goals import step_from
from suave_env.games.alchemist.rules.missiles import MISSILE_RADIUS
from suave_env.games.alchemist.terrain import AIR, HURTS, MADE, OPENS, SOLID, WARD
from suave_env.games.alchemist.world import HEIGHT, Foe, World
from suave_env.kit import rule, softsign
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
from suave_env.parts.tiles import Grid, cell_of, centre_of, tile_of

ACROSS, DOWN = 28, 16

_TAIL_TICKS = 8.0


class Window(NamedTuple):
    sheet: Sheet
    left: int
    top: int


@rule
def paint(world: World, params: Params, frame: Any) -> None:
    hero, sheet = world.hero, sheet_for(frame, float(ACROSS), float(DOWN))
    window = Window(sheet, int(hero.x) - ACROSS // 2, int(hero.y) - DOWN // 2)
    paint_tiles(window, world.grid)
    paint_finds(window, world, params.layouts[world.segment])
    paint_hero(window, world)
    for i in range(world.foe_count):
        paint_foe(window, world, world.foes[i], params)
    for i in range(world.missile_count):
        missile = world.missiles[i]
        body = Round(missile.x - window.left, missile.y - window.top, MISSILE_RADIUS)
        if is_in_sight(body):
            streak(sheet, body, missile.vx * _TAIL_TICKS, missile.vy * _TAIL_TICKS, 255, 200)
    paint_gauges(sheet, world, params)


@rule
def is_in_sight(body: Round) -> bool:
    x, y, radius = body
    return -radius <= x < ACROSS + radius and -radius <= y < DOWN + radius


@rule
def dot(window: Window, x: float, y: float, radius: float, channel: int, level: int) -> None:
    x, y = x - window.left, y - window.top
    if is_in_sight(Round(x, y, radius)):
        disc(window.sheet, x, y, radius, channel, level)


@rule
def paint_tiles(window: Window, grid: Grid) -> None:
    """Tiles are dim, so that all else shows over them."""
    for row in range(DOWN):
        for column in range(ACROSS):
            tile = tile_of(grid, cell_of(grid, window.left + column, window.top + row))
            if tile != AIR:
                level = 90 if tile & (OPENS | MADE) else 60 if tile & SOLID else 30
                channel = RED if tile & HURTS else BLUE if tile & WARD else GREEN
                square(window.sheet, column, row, channel, 90 if tile & HURTS else level)


@rule
def paint_finds(window: Window, world: World, layout: Layout) -> None:
    """With the goal, and the next landing on the way to it."""
    for i in range(world.item_count):
        dot(window, world.items[i].x, world.items[i].y - 0.5, 0.3, GREEN, 150)
    if layout.has_deer:
        dot(window, layout.deer.x, layout.deer.y - 0.8, 0.8, GREEN, 130)
    goal, step = layout.goals[world.goal], step_from(world.hero.footing, world.goal, layout)
    dot(window, goal.x, goal.y - 0.5, 0.5, GREEN, 190)
    if step.steps != NO_WAY:
        x, y = centre_of(world.grid, int(step.landing))
        disc(window.sheet, x - window.left, y - window.top, 0.0, GREEN, 120)


@rule
def paint_hero(window: Window, world: World) -> None:
    hero, y = world.hero, world.hero.y - 0.5 * HEIGHT
    dot(window, hero.x, y, 0.5 * HEIGHT, GREEN, 255)
    dx, dy = (2.0 * hero.aim_x, 2.0 * hero.aim_y) if hero.aiming else (0.8 * hero.facing, 0.0)
    line(window.sheet, hero.x - window.left, y - window.top, dx, dy, GREEN, 210)
    for i in range(world.shot_count):
        dot(window, world.shots[i].x, world.shots[i].y, 0.0, GREEN, 110)


@rule
def paint_foe(window: Window, world: World, foe: Foe, params: Params) -> None:
    """Brighter with more HP, brightest in a wind-up. Blue marks a shield, or the king's state."""
    kind = params.kinds[foe.kind]
    y, level = foe.y - 0.5 * kind.height, 130 + int(100 * softsign(foe.hp, HALF_HP))
    radius = 0.25 * kind.height + 0.5 * kind.half_width
    dot(window, foe.x, y, radius, RED, 255 if is_winding_up(foe, kind) else level)
    if kind.moves == REIGNS:
        dot(window, foe.x, y, radius, BLUE, 50 + 50 * world.king.state)
    elif kind.shield:
        dot(window, foe.x + foe.facing * kind.half_width, y, 0.0, BLUE, 150)


@rule
def paint_gauges(sheet: Sheet, world: World, params: Params) -> None:
    hero = world.hero
    gauge(sheet, 0, hero.hp / hero.max_hp)
    gauge(sheet, 1, hero.mana / params.mana)
    gauge(sheet, 2, world.ticks_left / params.time_limit_ticks)
    gauge(sheet, 3, world.deer_hp / params.deer_hp)
    gauge(sheet, 4, 0.5 + 0.5 * softsign(hero.vx, HALF_SPEED))
    gauge(sheet, 5, 0.5 + 0.5 * softsign(hero.vy, HALF_SPEED))
