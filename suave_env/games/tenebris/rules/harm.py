"""Damage to the hero, to foes and to tiles."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.pickups import drop_energy
from suave_env.games.tenebris.rules.ways import EVERY_WAY
from suave_env.games.tenebris.terrain import BREAKS, FLOOR, HOLDS_ENERGY, VARIANT
from suave_env.games.tenebris.world import Event, Foe, Role, World
from suave_env.kit import SLACK, emit, rule
from suave_env.parts.stats import book_hit
from suave_env.parts.tiles import NO_CELL, centre_of, tile_of


@rule
def hurt_hero(world: World, damage: int, source: int, params: Params) -> None:
    hero = world.hero
    if hero.grace_ticks > 0 or damage == 0:
        return
    hero.hp = book_hit(world.ledger, hero.hp, damage, source)
    hero.grace_ticks = params.grace_ticks
    emit(world, Event.HIT, hero.x, hero.y, damage)


@rule
def can_be_hurt(foe: Foe) -> bool:
    return not foe.shielded and foe.role != Role.CLONE


@rule
def hurt_foe(world: World, foe: Foe, damage: float, x: float, y: float) -> None:
    """A blow that lands at (x, y). A clone takes no damage: it was never there, and dissolves."""
    if foe.hp == 0.0:
        return
    if foe.role == Role.CLONE:
        foe.hp = 0.0
    elif foe.shielded:
        emit(world, Event.DEFLECT, x, y, damage)
    else:
        left = foe.hp - damage if foe.hp - damage > foe.least_hp + SLACK else foe.least_hp
        removed, foe.hp = foe.hp - left, left
        foe.unshed += removed
        world.ledger.stats.damage_dealt += removed
        world.ledger.earned.damage += 0.0 if foe.summoned else removed
        emit(world, Event.STRIKE, x, y, damage)


@rule
def hurt_tile(world: World, cell: int, damage: float, params: Params) -> None:
    tile = tile_of(world.grid, cell)
    if not tile & BREAKS:
        return
    world.wear[cell] += damage
    if world.wear[cell] >= (params.wall_hp if tile & VARIANT else params.crate_hp) - SLACK:
        x, y = centre_of(world.grid, cell)
        world.grid.cells[cell] = FLOOR
        world.hero_cell, world.stale_ways = NO_CELL, EVERY_WAY
        world.ledger.stats.crates_broken += 1
        emit(world, Event.CRATE, x, y, 0.0)
        if tile & HOLDS_ENERGY:
            drop_energy(world, x, y, params.crate_energy, False)
