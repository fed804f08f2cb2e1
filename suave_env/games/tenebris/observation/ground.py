"""What an agent sees of the floor: tiles, ways, pickups, and room to move."""

from suave_env.games.tenebris.observation.entries import (
    HALF_DAMAGE,
    HALF_ENERGY,
    HALF_STEPS,
    HALF_TICKS,
    WINDOW,
    Observation,
    OmenSeen,
    PickupsSeen,
    Prediction,
    point,
)
from suave_env.games.tenebris.settings import WEAPONS
from suave_env.games.tenebris.terrain import BREAKS, FLOOR, HURTS, LIT, STOPS_BODIES, STOPS_SHOTS
from suave_env.games.tenebris.world import (
    NO_WEAPON,
    TO_ENERGY,
    TO_EXIT,
    TO_MONSTER,
    TO_WEAPON,
    WAYS,
    World,
)
from suave_env.kit import EMPTY_RANKING, flag, index_at, ranked, rule, softsign
from suave_env.parts.compass import DIRECTIONS
from suave_env.parts.paths import UNREACHED, downhill, steps_from
from suave_env.parts.tiles import Grid, cell_at, cell_of, centre_of, has, tile_of

PROBE = 0.8  # tiles between the points at which a move is tried
PROBES = 3

_ESCAPE_WITHIN = 5
_ONE_STEP = 0.4  # tiles, a little more than he walks in four ticks
_LOW_ENERGY = 30.0
_FAR = 1e9


@rule
def observe_tiles(grid: Grid, ahead: Prediction, seen: Observation) -> None:
    left, top = int(ahead.x) - WINDOW // 2, int(ahead.y) - WINDOW // 2
    for row in range(WINDOW):
        for column in range(WINDOW):
            tile = tile_of(grid, cell_of(grid, left + column, top + row))
            blocks = 0.5 * (tile & STOPS_BODIES) + 0.25 * (tile & STOPS_SHOTS)
            blocks -= 0.25 * flag(tile & BREAKS != 0) + 2.0 * flag(tile & HURTS != 0)
            seen.tiles[row * WINDOW + column].blocks = blocks
            seen.tiles[row * WINDOW + column].lit = flag(tile & LIT != 0)


@rule
def observe_ways(world: World, ahead: Prediction, seen: Observation) -> None:
    grid, cell = world.grid, cell_at(world.grid, ahead.x, ahead.y)
    for index in range(len(WAYS)):
        field, way = world.ways[index], seen.ways[index]
        if steps_from(field, cell) != UNREACHED:
            step = downhill(field, grid, cell, STOPS_BODIES)
            x, y = centre_of(grid, step)
            point(way, x - ahead.x, y - ahead.y)
            way.distance = softsign(steps_from(field, cell), HALF_STEPS)
            way.blocked = flag(has(grid, step, BREAKS))


@rule
def observe_errand(world: World, seen: Observation) -> None:
    """Pick his next goal: energy if he is low, else a weapon, a sleeping enemy or the exit."""
    ways, is_calm = seen.ways, seen.level.hunters == 0.0
    if ways[TO_ENERGY].present > 0.0 and world.player.energy < _LOW_ENERGY:
        way = TO_ENERGY
    elif is_calm and ways[TO_WEAPON].present > 0.0:
        way = TO_WEAPON
    elif world.exit_open:
        way = TO_EXIT
    elif is_calm:
        way = TO_MONSTER
    else:
        return
    errand, chosen = seen.errand, ways[way]
    errand.present, errand.x, errand.y = chosen.present, chosen.x, chosen.y
    errand.distance, errand.blocked = chosen.distance, chosen.blocked


@rule
def observe_pickups(world: World, ahead: Prediction, seen: PickupsSeen) -> None:
    """The nearest of each sort, as the crow flies."""
    orb = weapon = EMPTY_RANKING
    for i in range(world.pickup_count):
        pickup = world.pickups[i]
        dx, dy = pickup.x - ahead.x, pickup.y - ahead.y
        if pickup.weapon == NO_WEAPON:
            orb = ranked(orb, i, 16.0 * (dx * dx + dy * dy))
        else:
            weapon = ranked(weapon, i, 16.0 * (dx * dx + dy * dy))
    if index_at(orb, 0) >= 0:
        pickup = world.pickups[index_at(orb, 0)]
        point(seen.energy, pickup.x - ahead.x, pickup.y - ahead.y)
        seen.energy.amount = softsign(pickup.energy, HALF_ENERGY)
    if index_at(weapon, 0) >= 0:
        pickup = world.pickups[index_at(weapon, 0)]
        point(seen.weapon, pickup.x - ahead.x, pickup.y - ahead.y)
        seen.weapon.amount = (pickup.weapon + 1) / len(WEAPONS)


@rule
def observe_omen(world: World, ahead: Prediction, seen: OmenSeen) -> None:
    omen, grid = world.omen, world.grid
    if omen.ticks == 0:
        return
    seen.soon = 1.0 - softsign(max(0, omen.ticks - ahead.ticks), HALF_TICKS)
    seen.damage = softsign(omen.damage, HALF_DAMAGE)
    if not has(grid, cell_at(grid, ahead.x, ahead.y), LIT):
        return
    nearest, best_x, best_y = _FAR, 0.0, 0.0
    for row in range(int(ahead.y) - _ESCAPE_WITHIN, int(ahead.y) + _ESCAPE_WITHIN + 1):
        for column in range(int(ahead.x) - _ESCAPE_WITHIN, int(ahead.x) + _ESCAPE_WITHIN + 1):
            dx, dy = column + 0.5 - ahead.x, row + 0.5 - ahead.y
            if dx * dx + dy * dy < nearest and tile_of(grid, cell_of(grid, column, row)) == FLOOR:
                nearest, best_x, best_y = dx * dx + dy * dy, dx, dy
    if nearest < _FAR:
        point(seen.escape, best_x, best_y)


@rule
def observe_moves(grid: Grid, ahead: Prediction, seen: Observation) -> None:
    seen.moves[0].lit = flag(has(grid, cell_at(grid, ahead.x, ahead.y), LIT))
    for index in range(1, len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        move.lit = seen.moves[0].lit
        for probe in range(1, PROBES + 1):
            tile = tile_of(
                grid, cell_at(grid, ahead.x + x * PROBE * probe, ahead.y + y * PROBE * probe)
            )
            if tile & STOPS_BODIES:
                break
            move.room = probe / PROBES
            if probe == 1:
                move.lit = flag(tile & LIT != 0)


@rule
def observe_spikes(grid: Grid, ahead: Prediction, radius: float, seen: Observation) -> None:
    any_near = False
    for index in range(WINDOW * WINDOW):
        any_near |= seen.tiles[index].blocks < 0.0
    for index in range(1, len(DIRECTIONS) if any_near else 0):
        x, y = DIRECTIONS[index]
        if covers_spikes(grid, ahead.x + x * _ONE_STEP, ahead.y + y * _ONE_STEP, radius):
            seen.moves[index].spikes = 1.0
        elif covers_spikes(grid, ahead.x + x, ahead.y + y, radius):
            seen.moves[index].spikes = 0.5


@rule
def covers_spikes(grid: Grid, x: float, y: float, radius: float) -> bool:
    tiles = 0
    for corner_x in (x - radius, x + radius):
        for corner_y in (y - radius, y + radius):
            tiles |= tile_of(grid, cell_at(grid, corner_x, corner_y))
    return tiles & HURTS != 0
