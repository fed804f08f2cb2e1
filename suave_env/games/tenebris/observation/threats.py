"""What an agent sees of foes and bolts, and what each move would make of them."""

from suave_env.games.tenebris.observation.entries import (
    HALF_DAMAGE,
    HALF_DISTANCE,
    HALF_FOE_HP,
    HALF_SPEED,
    HALF_TICKS,
    BoltSeen,
    FoeSeen,
    Observation,
    TargetSeen,
    WaySeen,
    point,
)
from suave_env.games.tenebris.observation.ground import PROBE, PROBES
from suave_env.games.tenebris.observation.prediction import Prediction, foe_offset
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.bolts import BOLT_RADIUS
from suave_env.games.tenebris.rules.harm import can_be_hurt
from suave_env.games.tenebris.terrain import STOPS_SHOTS
from suave_env.games.tenebris.world import Foe, Missile, Role, World
from suave_env.kit import (
    EMPTY_RANKING,
    RANKS,
    SLACK,
    closest_pass,
    closest_time,
    flag,
    index_at,
    length,
    ranked,
    rule,
    softsign,
)
from suave_env.parts.compass import DIRECTIONS
from suave_env.parts.prediction import danger_of, more_crowded, projectile_offset
from suave_env.parts.tiles import NO_CELL, trace

_CROWD_REACH = 2.5
_CROWD_STEP = 1.2  # how far a move is taken to lead
_BOLT_TICKS = 30.0  # how long a move is taken to be held
_BOLT_MARGIN = 0.4
_BOLT_REACH = 7.0
_SCORES_PER_TILE = 64.0
_FAR = 1e9


@rule
def observe_foes(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    nearest = EMPTY_RANKING
    for i in range(world.foe_count):
        foe = world.foes[i]
        dx, dy = foe_offset(foe, ahead)
        gap = length(dx, dy) - foe.radius
        nearest = ranked(nearest, i, _SCORES_PER_TILE * max(0.0, gap))
        if (
            foe.hunting
            and gap < _CROWD_REACH + _CROWD_STEP
            and params.kinds[foe.kind].projectile_speed == 0.0
        ):
            feel_crowd(dx, dy, seen)
    for rank in range(RANKS):
        if index_at(nearest, rank) >= 0:
            observe_foe(
                world, world.foes[index_at(nearest, rank)], ahead, params, seen.enemies[rank]
            )


@rule
def feel_crowd(dx: float, dy: float, seen: Observation) -> None:
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        step = min(_CROWD_STEP, float(move.room) * PROBE * PROBES)
        x, y = dx - x * step, dy - y * step
        move.crowd = more_crowded(float(move.crowd), x, y, _CROWD_REACH, 0.8)


@rule
def is_in_sight(world: World, ahead: Prediction, dx: float, dy: float) -> bool:
    return trace(world.grid, ahead.x, ahead.y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


@rule
def observe_foe(world: World, foe: Foe, ahead: Prediction, params: Params, seen: FoeSeen) -> None:
    dx, dy = foe_offset(foe, ahead)
    point(seen, dx, dy)
    seen.distance = softsign(length(dx, dy) - foe.radius, HALF_DISTANCE)
    seen.in_sight, seen.can_be_hurt = (
        flag(is_in_sight(world, ahead, dx, dy)),
        flag(can_be_hurt(foe)),
    )
    seen.hp = softsign(foe.hp, HALF_FOE_HP)
    if foe.role == Role.MONSTER and not foe.frozen:
        kind = params.kinds[foe.kind]
        seen.damage, seen.range = (
            softsign(kind.damage, HALF_DAMAGE),
            softsign(kind.range, HALF_DISTANCE),
        )
        seen.speed = softsign(kind.speed, HALF_SPEED)
        seen.vx, seen.vy = softsign(foe.moved_x, HALF_SPEED), softsign(foe.moved_y, HALF_SPEED)
        seen.strikes_soon = (
            1.0 - softsign(foe.windup_ticks, HALF_TICKS) if foe.windup_ticks else 0.0
        )
        seen.resting = softsign(max(0, foe.rest_ticks - ahead.ticks), HALF_TICKS)


@rule
def observe_target(
    world: World, ahead: Prediction, errand: WaySeen, params: Params, seen: TargetSeen
) -> None:
    chosen, least, aim_x, aim_y = -1, _FAR, 0.0, 0.0
    for i in range(world.foe_count):
        foe = world.foes[i]
        dx, dy = foe_offset(foe, ahead)
        gap = length(dx, dy) - foe.radius
        if gap < least and can_be_hurt(foe) and is_in_sight(world, ahead, dx, dy):
            chosen, least, aim_x, aim_y = i, gap, dx, dy
    if chosen < 0:
        if errand.blocked > 0.0:
            point(seen, float(errand.x), float(errand.y))
        return
    target, speed = world.foes[chosen], params.weapons[ahead.weapon].speed
    flight = max(0.0, least) / speed if speed > 0.0 else 0.0
    point(seen, aim_x + target.moved_x * flight, aim_y + target.moved_y * flight)
    seen.distance, seen.hp = softsign(least, HALF_DISTANCE), softsign(target.hp, HALF_FOE_HP)
    company = 0.0
    for i in range(world.foe_count):
        foe = world.foes[i]
        if i != chosen and can_be_hurt(foe):
            apart = length(foe.x - target.x, foe.y - target.y)
            company += max(0.0, 1.0 - apart / max(params.burst_reach, SLACK))
    seen.company = softsign(company, 1.0)


@rule
def observe_bolts(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    """Those within reach, the nearest in aim and time first."""
    worst, touching = EMPTY_RANKING, world.hero.radius + BOLT_RADIUS
    for i in range(world.bolt_count):
        bolt = world.bolts[i]
        dx, dy = projectile_offset(bolt, ahead)
        if dx * dx + dy * dy < _BOLT_REACH * _BOLT_REACH:
            miss, ticks = closest_pass(dx, dy, bolt.vx, bolt.vy, 1e3)
            worst = ranked(worst, i, _SCORES_PER_TILE * miss + ticks)
            feel_bolt(bolt, dx, dy, touching, params, seen)
    for rank in range(RANKS):
        if index_at(worst, rank) >= 0:
            observe_bolt(world.bolts[index_at(worst, rank)], ahead, touching, seen.bolts[rank])


@rule
def feel_bolt(
    bolt: Missile, dx: float, dy: float, touching: float, params: Params, seen: Observation
) -> None:
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        speed = params.hero_speed * float(move.room)
        vx, vy = bolt.vx - x * speed, bolt.vy - y * speed
        danger = danger_of(dx, dy, vx, vy, touching, _BOLT_MARGIN, _BOLT_TICKS)
        move.bolts = max(float(move.bolts), danger)


@rule
def observe_bolt(bolt: Missile, ahead: Prediction, touching: float, seen: BoltSeen) -> None:
    dx, dy = projectile_offset(bolt, ahead)
    ticks = closest_time(dx, dy, bolt.vx, bolt.vy)
    point(seen, dx, dy)
    seen.vx, seen.vy = softsign(bolt.vx, HALF_SPEED), softsign(bolt.vy, HALF_SPEED)
    seen.miss_by = softsign(length(dx + bolt.vx * ticks, dy + bolt.vy * ticks) - touching, 1.0)
