"""Weapons and orbs of energy. An orb gives what the player has room for, and keeps the rest."""

from suave_env.games.tenebris.rules.movement import cell_under, mark_stale, way_to
from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.terrain import MAX_PICKUPS
from suave_env.games.tenebris.world import NO_WEAPON, TO_ENERGY, Event, Pickup, Player, World
from suave_env.kit import SLACK, emit, polar, rule, take_out

_REACH = 0.8
_LEAST_REFILL = 10.0  # an orb waits until the player lacks this much energy
_ORB_SPEED = 0.22
_MERGE_WITHIN = 0.5


@rule
def add_pickup(world: World, x: float, y: float, weapon: int, energy: float, homing: bool) -> None:
    pickup = world.pickups[world.pickup_count]
    pickup.x, pickup.y, pickup.weapon, pickup.energy, pickup.homing = x, y, weapon, energy, homing
    world.pickup_count += 1
    if not homing:
        mark_stale(world, way_to(pickup))


@rule
def drop_energy(world: World, x: float, y: float, energy: float, homing: bool) -> None:
    """Lay an orb, or add to one that lies there. If the pool is full, add to any orb."""
    if energy == 0.0:
        return
    is_full = world.pickup_count == MAX_PICKUPS
    for i in range(world.pickup_count):
        orb = world.pickups[i]
        is_here = orb.homing == homing and max(abs(orb.x - x), abs(orb.y - y)) < _MERGE_WITHIN
        if orb.weapon == NO_WEAPON and (is_here or is_full):
            orb.energy += energy
            return
    if not is_full:
        add_pickup(world, x, y, NO_WEAPON, energy, homing)


@rule
def gather_pickups(world: World, params: Params) -> None:
    player = world.player
    for i in range(world.pickup_count - 1, -1, -1):
        pickup = world.pickups[i]
        dx, dy = player.x - pickup.x, player.y - pickup.y
        distance_squared, used_up = dx * dx + dy * dy, False
        if pickup.weapon != NO_WEAPON:
            used_up = distance_squared <= _REACH * _REACH
            if used_up:
                take_weapon(world, pickup, params)
        elif player.max_energy - player.energy >= min(pickup.energy, _LEAST_REFILL):
            if distance_squared <= _REACH * _REACH:
                used_up = absorb_orb(world, pickup)
            elif pickup.homing or distance_squared <= params.hero.magnet * params.hero.magnet:
                attract_orb(world, pickup, dx, dy)
        if used_up:
            if not pickup.homing:
                mark_stale(world, way_to(pickup))
            world.pickup_count = take_out(world.pickups, world.pickup_count, i)


@rule
def set_weapon_level(player: Player, weapon: int, level: int, params: Params) -> None:
    is_enabled = params.weapons.by_number[weapon].enabled
    player.levels[weapon] = min(level, params.upgrades.highest_level) if is_enabled else 0


@rule
def take_weapon(world: World, pickup: Pickup, params: Params) -> None:
    set_weapon_level(world.player, pickup.weapon, world.player.levels[pickup.weapon] + 1, params)
    world.stats.weapons_found += 1
    world.earned.weapon += 1.0
    emit(world, Event.WEAPON, pickup.x, pickup.y, pickup.weapon)


@rule
def absorb_orb(world: World, orb: Pickup) -> bool:
    """Returns whether the orb is used up."""
    player = world.player
    taken = min(orb.energy, player.max_energy - player.energy)
    player.energy = min(player.max_energy, player.energy + taken)
    orb.energy -= taken
    world.stats.energy_found += taken
    emit(world, Event.ENERGY, orb.x, orb.y, taken)
    return orb.energy < SLACK


@rule
def attract_orb(world: World, orb: Pickup, dx: float, dy: float) -> None:
    """Move it toward the player, over any tile."""
    before = cell_under(world, orb)
    _, x, y = polar(dx, dy)
    orb.x, orb.y = orb.x + x * _ORB_SPEED, orb.y + y * _ORB_SPEED
    if not orb.homing and cell_under(world, orb) != before:
        mark_stale(world, TO_ENERGY)
