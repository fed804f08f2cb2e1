"""Omens: a boss lights up tiles, which a moment later strike whoever stands on them."""

from suave_env.games.tenebris.rules.bodies import cell_under
from suave_env.games.tenebris.rules.damage import hurt_enemy, hurt_player
from suave_env.games.tenebris.settings import Params, Strike
from suave_env.games.tenebris.terrain import FLOOR, LIT, STOPS_BODIES
from suave_env.games.tenebris.world import Event, Pattern, Role, World
from suave_env.kit import TICKS_PER_SECOND, Rng, emit, length, randint, random_share, rule
from suave_env.parts.tiles import cell_count, cell_of, has, tile_of

_TENTACLE_REACH = 6.0
_TENTACLE_SHARE = 0.4


@rule
def start_omen(world: World, pattern: int, strike: Strike, source: int) -> None:
    omen = world.omen
    omen.pattern, omen.source, omen.fresh = pattern, source, True
    omen.ticks = omen.warning_ticks = strike.warning
    omen.damage, omen.hold_ticks = strike.damage, strike.hold


@rule
def run_omen(world: World, params: Params) -> None:
    omen = world.omen
    if omen.fresh:
        light_tiles(world, params)
        omen.fresh = False
        emit(world, Event.OMEN, world.player.x, world.player.y, omen.damage)
    elif omen.ticks > 0:
        omen.ticks -= 1
        if omen.ticks == 0:
            smite(world, params)
            for cell in range(cell_count(world.grid)):
                world.grid.cells[cell] = tile_of(world.grid, cell) & ~LIT


@rule
def light_tiles(world: World, params: Params) -> None:
    grid, player, rng = world.grid, world.player, world.fight.rng
    shift = randint(rng, 0, 1)
    for row in range(grid.height):
        for column in range(grid.width):
            cell = cell_of(grid, column, row)
            if not has(grid, cell, STOPS_BODIES):
                dx, dy = column - int(player.x), row - int(player.y)
                is_lit = in_pattern(world.omen.pattern, dx, dy, shift, rng, params)
                grid.cells[cell] = LIT if is_lit else FLOOR


@rule
def in_pattern(pattern: int, dx: int, dy: int, shift: int, rng: Rng, params: Params) -> bool:
    """Whether the tile at (dx, dy) from the player's lights up. His own always does."""
    if pattern == Pattern.COLUMNS:
        return (dx + shift) % 4 < 2
    if pattern == Pattern.ROWS:
        return (dy + shift) % 4 < 2
    if pattern == Pattern.DIAGONALS:
        return (dx + (dy if shift else -dy) + 1) % 6 < 3
    if pattern == Pattern.CROSS:
        return abs(dx) <= 1 or dy == 0
    distance = length(float(dx), float(dy))
    if pattern == Pattern.TENTACLES:
        return distance == 0.0 or (
            distance <= _TENTACLE_REACH and random_share(rng) < _TENTACLE_SHARE
        )
    return distance <= params.archon.blast_radius


@rule
def smite(world: World, params: Params) -> None:
    omen, player = world.omen, world.player
    emit(world, Event.SMITE, player.x, player.y, omen.damage)
    if has(world.grid, cell_under(world, player), LIT):
        player.grace_ticks = 0  # or a small hit taken on purpose would protect him
        hurt_player(world, omen.damage, omen.source, params)
        if omen.hold_ticks > 0:
            player.held_ticks = omen.hold_ticks
            emit(world, Event.HELD, player.x, player.y, omen.hold_ticks / TICKS_PER_SECOND)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.role == Role.MONSTER and has(world.grid, cell_under(world, enemy), LIT):
            hurt_enemy(world, enemy, omen.damage, enemy.x, enemy.y)
