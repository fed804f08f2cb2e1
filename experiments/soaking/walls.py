"""Where each game's bodies and missiles may be. The geometry here is apart from the rules' own."""

import math
from collections.abc import Callable
from typing import Any

from soaking.errors import IN_BODY, IN_WALL, OFF_MAP, THROUGH_WALL, unless
from suave_env.engine.compiling import rule
from suave_env.engine.world import BaseWorld
from suave_env.games.alchemist import layouts, terrain
from suave_env.games.alchemist import settings as alchemist_settings
from suave_env.games.alchemist import world as alchemist
from suave_env.games.oblivion import arena
from suave_env.games.oblivion import settings as oblivion_params
from suave_env.games.oblivion import world as oblivion
from suave_env.games.suave import settings as suave_params
from suave_env.games.suave import world as suave
from suave_env.games.tenebris import terrain as ground
from suave_env.games.tenebris import world as tenebris
from suave_env.kit import Spot
from suave_env.parts.bodies import Disc
from suave_env.parts.tiles import Grid, cell_of, has
from suave_env.templates import flier

_ROUNDING = 1e-5
_LOOKS_PER_TILE = 8


@rule
def _in_suave(world: suave.World, config: suave_params.Params) -> int:
    errors = _of_solid_body(world, world.player, 0, config)
    for i in range(world.enemy_count):
        errors |= _of_solid_body(world, world.enemies[i], i + 1, config)
    for i in range(world.projectile_count):
        shot = world.projectiles[i]
        errors |= _of_place(shot.x, shot.y, 0.0, config.arena.width, config.arena.height)
    return errors


@rule
def _of_solid_body(
    world: suave.World, body: suave.Body, first_other: int, config: suave_params.Params
) -> int:
    errors = _of_place(body.x, body.y, body.radius, config.arena.width, config.arena.height)
    for i in range(first_other, world.enemy_count):
        other = world.enemies[i]
        dx, dy, apart = other.x - body.x, other.y - body.y, other.radius + body.radius - _ROUNDING
        errors |= unless(dx * dx + dy * dy >= apart * apart, IN_BODY)
    return errors


@rule
def _in_tenebris(world: tenebris.World, config: object) -> int:
    grid = world.grid
    errors = _of_disc(grid, world.player, 1.0, ground.STOPS_BODIES)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.role == tenebris.Role.MONSTER:
            errors |= _of_disc(grid, enemy, 1.0, ground.STOPS_BODIES)
        else:  # it stands still, and may be larger than its room
            errors |= _of_spot(grid, enemy)
    for i in range(world.shot_count + world.projectile_count):
        shot = world.shots[i] if i < world.shot_count else world.projectiles[i - world.shot_count]
        errors |= _of_move(grid, shot.x, shot.y, shot.vx, shot.vy, 1.0, ground.STOPS_SHOTS)
    for i in range(world.pickup_count):
        errors |= _of_spot(grid, world.pickups[i])
    return errors


@rule
def _in_oblivion(world: oblivion.World, params: oblivion_params.Params) -> int:
    grid, side = world.grid, arena.TILE
    errors = _of_disc(grid, world.player, side, arena.BLOCK)
    if errors and _may_have_happened(world, oblivion.Event.BLINK):
        errors &= ~THROUGH_WALL
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        solid = 0 if params.enemies[enemy.kind].flies else arena.BLOCK
        errors |= _of_disc(grid, enemy, side, solid)
    for i in range(world.shot_count):
        shot = world.shots[i]
        errors |= _of_move(grid, shot.x, shot.y, shot.vx, shot.vy, side, arena.BLOCK)
    for i in range(world.projectile_count):
        fired = world.projectiles[i]
        errors |= _of_move(grid, fired.x, fired.y, fired.vx, fired.vy, side, arena.BLOCK)
    return errors


@rule
def _in_alchemist(world: alchemist.World, params: layouts.Params) -> int:
    """Floaters and the king fly through tiles, and what is fired from there starts in a wall."""
    grid, player = world.grid, world.player
    errors = _of_place(player.x, player.y - 0.5 * alchemist.HEIGHT, 0.0, grid.width, grid.height)
    errors |= unless(max(abs(player.vx), abs(player.vy)) < alchemist.HEIGHT, THROUGH_WALL)
    for x in (
        player.x - alchemist.HALF_WIDTH + _ROUNDING,
        player.x + alchemist.HALF_WIDTH - _ROUNDING,
    ):
        for y in (player.y - alchemist.HEIGHT + _ROUNDING, player.y - _ROUNDING):
            errors |= unless(not _is_in(grid, x, y, terrain.SOLID), IN_WALL)
    map_alone = params.layouts[world.segment].grid  # a block may be made on top of an enemy
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        moves = params.enemies[enemy.kind].moves.id
        if moves == alchemist_settings.REIGNS:
            errors |= _of_spot(grid, enemy)
        elif moves != alchemist_settings.FLOATS or enemy.marching:
            walls = _of_move(grid, enemy.x, enemy.y - 0.5, enemy.vx, enemy.vy, 1.0, terrain.SOLID)
            errors |= walls & _of_move(
                map_alone, enemy.x, enemy.y - 0.5, enemy.vx, enemy.vy, 1.0, terrain.SOLID
            )
    for i in range(world.shot_count + world.projectile_count):
        shot = world.shots[i] if i < world.shot_count else world.projectiles[i - world.shot_count]
        errors |= _of_spot(grid, shot)
    return errors


@rule
def _in_template(world: Any, params: object) -> int:
    return _of_place(world.player.x, world.player.y, 0.0, flier.WIDTH, flier.HEIGHT)


@rule
def _may_have_happened(world: BaseWorld, kind: int) -> bool:
    happened = world.event_count == len(world.events)
    for i in range(world.event_count):
        happened |= world.events[i].kind == kind
    return happened


@rule
def _of_disc(grid: Grid, body: Disc, side: float, solid: int) -> int:
    """`side` is a tile's."""
    x, y, radius = body.x / side, body.y / side, body.radius / side - _ROUNDING
    errors = _of_place(x, y, radius, grid.width, grid.height)
    if errors:
        return errors
    for row in range(int(y - radius), int(y + radius) + 1):
        for column in range(int(x - radius), int(x + radius) + 1):
            if has(grid, cell_of(grid, column, row), solid):
                dx, dy = max(column - x, 0.0, x - column - 1), max(row - y, 0.0, y - row - 1)
                errors |= unless(dx * dx + dy * dy >= radius * radius, IN_WALL)
    return errors | _of_move(grid, body.x, body.y, body.moved_x, body.moved_y, side, solid)


@rule
def _of_move(grid: Grid, x: float, y: float, dx: float, dy: float, side: float, solid: int) -> int:
    """Of a point that came to (x, y) by the move (dx, dy)."""
    x, y, dx, dy = x / side, y / side, dx / side, dy / side
    errors = _of_place(x, y, 0.0, grid.width, grid.height)
    looks = 1 + int(_LOOKS_PER_TILE * max(abs(dx), abs(dy)))
    for nth in range(looks):
        back_x, back_y = x - dx * nth / looks, y - dy * nth / looks
        if _is_in(grid, back_x, back_y, solid):
            is_rim = min(abs(back_x - round(back_x)), abs(back_y - round(back_y))) < _ROUNDING
            errors |= unless(is_rim, THROUGH_WALL if nth else IN_WALL)
    return errors


@rule
def _is_in(grid: Grid, x: float, y: float, solid: int) -> bool:
    return has(grid, cell_of(grid, math.floor(x), math.floor(y)), solid)


@rule
def _of_spot(grid: Grid, spot: Spot) -> int:
    return _of_place(spot.x, spot.y, 0.0, grid.width, grid.height)


@rule
def _of_place(x: float, y: float, radius: float, width: float, height: float) -> int:
    return unless(min(x, y, width - x, height - y) >= radius - _ROUNDING, OFF_MAP)


WALL_FAULTS: dict[str, Callable[[Any, Any], int]] = {
    "suave": _in_suave,
    "tenebris": _in_tenebris,
    "oblivion": _in_oblivion,
    "alchemist": _in_alchemist,
    "demo": _in_template,
}
"""By game: (world, params)."""
