"""Tiles light up, and a moment later strike whoever stands on them."""

from suave_env.games.tenebris.params import Params, Strike
from suave_env.games.tenebris.rules.bodies import cell_under
from suave_env.games.tenebris.rules.harm import hurt_foe, hurt_hero
from suave_env.games.tenebris.terrain import FLOOR, LIT, STOPS_BODIES
from suave_env.games.tenebris.world import Event, Pattern, Role, World
from suave_env.kit import TICKS_PER_SECOND, Rng, emit, length, randint, random_share, rule
from suave_env.parts.tiles import cell_count, cell_of, has, tile_of

_TENTACLE_REACH = 6.0
_TENTACLE_SHARE = 0.4


@rule
def foretell(world: World, pattern: int, strike: Strike, source: int) -> None:
    omen = world.omen
    omen.pattern, omen.source, omen.fresh = pattern, source, True
    omen.ticks = omen.warning_ticks = strike.warning_ticks
    omen.damage, omen.hold_ticks = strike.damage, strike.hold_ticks


@rule
def run_omen(world: World, params: Params) -> None:
    omen = world.omen
    if omen.fresh:
        light_tiles(world, params)
        omen.fresh = False
        emit(world, Event.OMEN, world.hero.x, world.hero.y, omen.damage)
    elif omen.ticks > 0:
        omen.ticks -= 1
        if omen.ticks == 0:
            smite(world, params)
            for cell in range(cell_count(world.grid)):
                world.grid.cells[cell] = tile_of(world.grid, cell) & ~LIT


@rule
def light_tiles(world: World, params: Params) -> None:
    grid, hero, stream = world.grid, world.hero, world.fight.stream
    shift = randint(stream, 0, 1)
    for row in range(grid.height):
        for column in range(grid.width):
            cell = cell_of(grid, column, row)
            if not has(grid, cell, STOPS_BODIES):
                dx, dy = column - int(hero.x), row - int(hero.y)
                is_lit = in_pattern(world.omen.pattern, dx, dy, shift, stream, params)
                grid.cells[cell] = LIT if is_lit else FLOOR


@rule
def in_pattern(pattern: int, dx: int, dy: int, shift: int, stream: Rng, params: Params) -> bool:
    """For the tile at (dx, dy) from the hero's, which every pattern lights."""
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
            distance <= _TENTACLE_REACH and random_share(stream) < _TENTACLE_SHARE
        )
    return distance <= params.blast_radius


@rule
def smite(world: World, params: Params) -> None:
    omen, hero = world.omen, world.hero
    emit(world, Event.SMITE, hero.x, hero.y, omen.damage)
    if has(world.grid, cell_under(world, hero), LIT):
        hero.grace_ticks = 0  # a graze taken on purpose must be no shelter
        hurt_hero(world, omen.damage, omen.source, params)
        if omen.hold_ticks > 0:
            hero.held_ticks = omen.hold_ticks
            emit(world, Event.HELD, hero.x, hero.y, omen.hold_ticks / TICKS_PER_SECOND)
    for i in range(world.foe_count):
        foe = world.foes[i]
        if foe.role == Role.MONSTER and has(world.grid, cell_under(world, foe), LIT):
            hurt_foe(world, foe, omen.damage, foe.x, foe.y)
