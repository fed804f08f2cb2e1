"""What an agent sees of the enemies themselves."""

from suave_env.games.oblivion.arena import BLOCK, TILE, cell_under, free_share
from suave_env.games.oblivion.observation.dangers import SCORES_PER_UNIT, add_crowding
from suave_env.games.oblivion.observation.entries import (
    HALF_COUNT,
    HALF_DAMAGE,
    HALF_DISTANCE,
    HALF_HP,
    HALF_SPEED,
    HALF_TICKS,
    EnemySeen,
    Observation,
    TargetSeen,
)
from suave_env.games.oblivion.observation.prediction import Prediction, enemy_offset
from suave_env.games.oblivion.rules.enemies import range_of
from suave_env.games.oblivion.settings import ANY_DISTANCE, Params
from suave_env.games.oblivion.world import Enemy, World
from suave_env.kit import (
    EMPTY_RANKING,
    RANKS,
    flag,
    index_at,
    length,
    polar,
    ranked,
    rule,
    softsign,
)
from suave_env.parts.paths import downhill, steps_from
from suave_env.parts.tiles import NO_CELL, centre_of

_OUT_OF_SIGHT = 15.0  # units by which such an enemy counts as farther off
_FIRST_STEP = 2  # tiles


@rule
def observe_enemies(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    nearest, in_blast = EMPTY_RANKING, 0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        dx, dy = enemy_offset(enemy, ahead)
        gap = length(dx, dy) - enemy.radius
        nearest = ranked(nearest, i, SCORES_PER_UNIT * max(0.0, gap))
        in_blast += int(gap <= params.abilities.blast.radius)
        add_crowding(dx, dy, gap, seen)
    seen.level.in_blast = softsign(in_blast, HALF_COUNT)
    for rank in range(RANKS):
        if index_at(nearest, rank) >= 0:
            observe_enemy(world.enemies[index_at(nearest, rank)], ahead, params, seen.enemies[rank])


@rule
def observe_enemy(enemy: Enemy, ahead: Prediction, params: Params, seen: EnemySeen) -> None:
    dx, dy = enemy_offset(enemy, ahead)
    distance, seen.x, seen.y = polar(dx, dy)
    seen.present, seen.distance = 1.0, softsign(distance - enemy.radius, HALF_DISTANCE)
    seen.hp = softsign(enemy.hp, HALF_HP)
    if not enemy.frozen:
        seen.power = softsign(params.enemies[enemy.kind].power, HALF_DAMAGE)
        seen.range = softsign(range_of(enemy, params), HALF_DISTANCE)
        seen.speed = softsign(enemy.speed, HALF_SPEED)
        seen.vx, seen.vy = softsign(enemy.moved_x, HALF_SPEED), softsign(enemy.moved_y, HALF_SPEED)
        seen.winding_up = flag(enemy.windup_ticks > ahead.ticks)
        ticks = max(enemy.rest_ticks, enemy.emerge_ticks)
        seen.resting = softsign(max(0, ticks - ahead.ticks), HALF_TICKS)


@rule
def observe_target(world: World, ahead: Prediction, params: Params, seen: TargetSeen) -> None:
    chosen, least, in_sight = -1, ANY_DISTANCE, False
    for i in range(world.enemy_count):
        dx, dy = enemy_offset(world.enemies[i], ahead)
        distance, x, y = polar(dx, dy)
        gap = max(0.0, distance - world.enemies[i].radius)
        if gap < least:
            is_seen = free_share(world.grid, ahead.x, ahead.y, x * gap, y * gap) == 1.0
            gap += 0.0 if is_seen else _OUT_OF_SIGHT
            if gap < least:
                chosen, least, in_sight = i, gap, is_seen
    if chosen < 0:
        return
    target, speed = world.enemies[chosen], params.weapon.speed
    dx, dy = enemy_offset(target, ahead)
    gap = max(0.0, length(dx, dy) - target.radius)
    flight = gap / speed if speed > 0.0 else 0.0
    _, seen.x, seen.y = polar(dx + target.moved_x * flight, dy + target.moved_y * flight)
    seen.present, seen.distance = 1.0, softsign(gap, HALF_DISTANCE)
    seen.in_reach = flag(in_sight and gap <= params.player_class.max_range)
    seen.hp = softsign(target.hp, HALF_HP)
    if not in_sight and world.player_cell != NO_CELL:
        x, y = first_step_to(world, target)
        dx, dy = x - ahead.x, y - ahead.y
    _, seen.way_x, seen.way_y = polar(dx, dy)


@rule
def first_step_to(world: World, enemy: Enemy) -> tuple[float, float]:
    """The enemy's own path to the player, followed almost to its end."""
    grid, cell = world.grid, cell_under(world.grid, enemy.x, enemy.y)
    while steps_from(world.to_player, cell) > _FIRST_STEP:
        cell, before = downhill(world.to_player, grid, cell, BLOCK), cell
        if cell == before:
            break
    x, y = centre_of(grid, cell)
    return x * TILE, y * TILE
