"""What an agent sees of its goal, of enemies, and of what they fire."""

from suave_env.games.alchemist.observation.entries import (
    FOES_SEEN,
    HALF_DAMAGE,
    HALF_HP,
    HALF_OFFSET,
    HALF_SPEED,
    HALF_TICKS,
    MISSILES_SEEN,
    FoeSeen,
    GoalSeen,
    Observation,
    offset,
)
from suave_env.games.alchemist.params import REIGNS, Params
from suave_env.games.alchemist.rules.foes import AWAKE_ACROSS, AWAKE_DOWN, is_winding_up
from suave_env.games.alchemist.terrain import HURTS, STOPS_SHOTS, Mark
from suave_env.games.alchemist.world import (
    HALF_WIDTH,
    HEIGHT,
    JAB,
    SHOT,
    WEAKNESS,
    Foe,
    Hero,
    Missile,
    World,
)
from suave_env.kit import (
    EMPTY_RANKING,
    closest_pass,
    flag,
    index_at,
    keyed,
    length,
    polar,
    ranked,
    rule,
    softsign,
)
from suave_env.parts.tiles import NO_CELL, trace

_SCORES_PER_TILE = 32.0
_UPRIGHT_WEIGHT = 1.5  # a tile up or down counts for more than one across
_IN_LINE = 0.7  # tiles to either side


@rule
def foe_offset(foe: Foe, hero: Hero, ticks: int, params: Params) -> tuple[float, float]:
    y = foe.y - 0.5 * params.kinds[foe.kind].height + foe.vy * ticks
    return foe.x + foe.vx * ticks - hero.x, y - hero.y + 0.5 * HEIGHT


@rule
def observe_goal(world: World, hero: Hero, ticks: int, params: Params, seen: GoalSeen) -> None:
    goal = params.layouts[world.segment].goals[world.goal]
    dx, dy, vx = goal.x - hero.x, goal.y - 0.5 - hero.y + 0.5 * HEIGHT, 0.0
    seen.needs[SHOT] = flag(goal.mark == Mark.SWITCH)
    for i in range(world.foe_count if goal.mark == Mark.ENEMY else 0):
        foe = world.foes[i]
        if foe.goal == world.goal:
            (dx, dy), vx = foe_offset(foe, hero, ticks, params), foe.vx
            seen.vx, seen.hp_share = softsign(foe.vx, HALF_SPEED), foe.hp / foe.max_hp
            is_king = params.kinds[foe.kind].moves == REIGNS
            seen.needs[WEAKNESS[world.king.state] if is_king else JAB] = 1.0
            if is_king and not (world.king.gliding or world.king.rushing):
                seen.moves_soon = 1.0 - softsign(max(0, world.king.ticks - ticks), HALF_TICKS)
    offset(seen, dx, dy)
    dx += vx * length(dx, dy) / params.shot_speed
    key_x, key_y = keyed(dx, dy)
    _, x, y = polar(key_x, key_y)
    is_near = length(dx, dy) < params.powers[hero.upgrades[SHOT]].shot_range
    if is_near and abs(x * dy - y * dx) < _IN_LINE and seen.needs[SHOT] > 0.0:
        cell = trace(world.grid, hero.x, hero.y - 0.5 * HEIGHT, dx, dy, STOPS_SHOTS | HURTS)[1]
        seen.in_line = flag(cell == NO_CELL)


@rule
def observe_foes(world: World, hero: Hero, ticks: int, params: Params, seen: Observation) -> None:
    """The nearest that are on the screen, or almost."""
    nearest = EMPTY_RANKING
    for i in range(world.foe_count):
        dx, dy = world.foes[i].x - hero.x, world.foes[i].y - hero.y
        if abs(dx) < AWAKE_ACROSS and abs(dy) < AWAKE_DOWN:
            nearest = ranked(nearest, i, _SCORES_PER_TILE * (abs(dx) + _UPRIGHT_WEIGHT * abs(dy)))
    for rank in range(FOES_SEEN):
        if index_at(nearest, rank) >= 0:
            observe_foe(
                world.foes[index_at(nearest, rank)], hero, ticks, params, seen.enemies[rank]
            )


@rule
def observe_foe(foe: Foe, hero: Hero, ticks: int, params: Params, seen: FoeSeen) -> None:
    (dx, dy), kind = foe_offset(foe, hero, ticks, params), params.kinds[foe.kind]
    offset(seen, dx, dy)
    seen.gap = softsign(abs(dx) - kind.half_width - HALF_WIDTH, HALF_OFFSET)
    seen.vx, seen.vy = softsign(foe.vx, HALF_SPEED), softsign(foe.vy, HALF_SPEED)
    seen.hp, seen.touch = softsign(foe.hp, HALF_HP), softsign(kind.touch, HALF_DAMAGE)
    seen.shielded = flag(kind.shield and dx * foe.facing < 0.0)
    if is_winding_up(foe, kind):
        seen.fires_soon = 1.0 - softsign(max(0, foe.fire_ticks - ticks), HALF_TICKS)


@rule
def observe_missiles(world: World, hero: Hero, ticks: int, seen: Observation) -> None:
    """The nearest in aim and time first."""
    worst = EMPTY_RANKING
    for i in range(world.missile_count):
        missile = world.missiles[i]
        dx, dy = projectile_offset(missile, hero, ticks)
        miss, when = closest_pass(dx, dy, missile.vx, missile.vy, 1e3)
        if abs(dx) < AWAKE_ACROSS and abs(dy) < AWAKE_DOWN:
            worst = ranked(worst, i, _SCORES_PER_TILE * miss + when)
    for rank in range(MISSILES_SEEN):
        if index_at(worst, rank) >= 0:
            missile, entry = world.missiles[index_at(worst, rank)], seen.missiles[rank]
            dx, dy = projectile_offset(missile, hero, ticks)
            miss, when = closest_pass(dx, dy, missile.vx, missile.vy, 1e3)
            offset(entry, dx, dy)
            entry.vx, entry.vy = softsign(missile.vx, HALF_SPEED), softsign(missile.vy, HALF_SPEED)
            entry.falls, entry.miss_by = flag(missile.falls), softsign(miss, 1.0)
            entry.soon = 1.0 - softsign(when, HALF_TICKS) if when > 0.0 else 0.0


@rule
def projectile_offset(missile: Missile, hero: Hero, ticks: int) -> tuple[float, float]:
    x, y = missile.x + missile.vx * ticks, missile.y + missile.vy * ticks
    return x - hero.x, y - hero.y + 0.5 * HEIGHT
