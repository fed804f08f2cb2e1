"""Damage to the player, to enemies and to tiles."""

from suave_env.games.tenebris.rules.movement import EVERY_WAY
from suave_env.games.tenebris.rules.pickups import drop_energy
from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.terrain import BREAKS, FLOOR, HOLDS_ENERGY, VARIANT
from suave_env.games.tenebris.world import Enemy, Event, Role, World
from suave_env.kit import SLACK, emit, rule
from suave_env.parts.bodies import damage_player
from suave_env.parts.tiles import NO_CELL, centre_of, tile_of


@rule
def hurt_player(world: World, damage: int, source: int, params: Params) -> None:
    player = world.player
    if player.grace_ticks > 0 or damage == 0:
        return
    damage_player(world, damage, source)
    player.grace_ticks = params.hero.grace
    emit(world, Event.HIT, player.x, player.y, damage)


@rule
def can_be_hurt(enemy: Enemy) -> bool:
    return not enemy.shielded and enemy.role != Role.CLONE


@rule
def hurt_enemy(world: World, enemy: Enemy, damage: float, x: float, y: float) -> None:
    """Damage an enemy, with the hit shown at (x, y). Any hit dispels a clone."""
    if enemy.hp == 0.0:
        return
    if enemy.role == Role.CLONE:
        enemy.hp = 0.0
    elif enemy.shielded:
        emit(world, Event.DEFLECT, x, y, damage)
    else:
        left = enemy.hp - damage if enemy.hp - damage > enemy.least_hp + SLACK else enemy.least_hp
        removed, enemy.hp = enemy.hp - left, left
        enemy.unshed += removed
        world.stats.damage_dealt += removed
        world.earned.damage += 0.0 if enemy.summoned else removed
        emit(world, Event.STRIKE, x, y, damage)


@rule
def hurt_tile(world: World, cell: int, damage: float, params: Params) -> None:
    tile = tile_of(world.grid, cell)
    if not tile & BREAKS:
        return
    world.wear[cell] += damage
    hp = params.tiles.wall_hp if tile & VARIANT else params.tiles.crate_hp
    if world.wear[cell] >= hp - SLACK:
        x, y = centre_of(world.grid, cell)
        world.grid.cells[cell] = FLOOR
        world.player_cell, world.stale_ways = NO_CELL, EVERY_WAY
        world.stats.crates_broken += 1
        emit(world, Event.CRATE, x, y, 0.0)
        if tile & HOLDS_ENERGY:
            drop_energy(world, x, y, params.tiles.crate_energy, False)
