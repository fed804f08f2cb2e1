"""What an agent sees of its goal, of enemies, and of what they fire."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.observation.entries import (
    ENEMIES_SEEN,
    HALF_DAMAGE,
    HALF_HP,
    HALF_OFFSET,
    HALF_SPEED,
    HALF_TICKS,
    PROJECTILES_SEEN,
    EnemySeen,
    GoalSeen,
    Observation,
    offset,
)
from suave_env.games.alchemist.rules.enemies import AWAKE_ACROSS, AWAKE_DOWN, is_winding_up
from suave_env.games.alchemist.terrain import HURTS, STOPS_SHOTS, Mark
from suave_env.games.alchemist.world import (
    HALF_WIDTH,
    HEIGHT,
    JAB,
    SHOT,
    WEAKNESS,
    Enemy,
    Player,
    Projectile,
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
def enemy_offset(enemy: Enemy, player: Player, ticks: int, params: Params) -> tuple[float, float]:
    y = enemy.y - 0.5 * params.enemies[enemy.kind].height + enemy.vy * ticks
    return enemy.x + enemy.vx * ticks - player.x, y - player.y + 0.5 * HEIGHT


@rule
def observe_goal(world: World, player: Player, ticks: int, params: Params, seen: GoalSeen) -> None:
    goal = params.layouts[world.segment].goals[world.goal]
    dx, dy, vx = goal.x - player.x, goal.y - 0.5 - player.y + 0.5 * HEIGHT, 0.0
    seen.needs[SHOT] = flag(goal.mark == Mark.SWITCH)
    for i in range(world.enemy_count if goal.mark == Mark.ENEMY else 0):
        enemy = world.enemies[i]
        if enemy.goal == world.goal:
            (dx, dy), vx = enemy_offset(enemy, player, ticks, params), enemy.vx
            seen.vx, seen.hp_share = softsign(enemy.vx, HALF_SPEED), enemy.hp / enemy.max_hp
            is_king = params.enemies[enemy.kind].is_king
            seen.needs[WEAKNESS[world.king.state] if is_king else JAB] = 1.0
            if is_king and not (world.king.gliding or world.king.rushing):
                seen.moves_soon = 1.0 - softsign(max(0, world.king.ticks - ticks), HALF_TICKS)
    offset(seen, dx, dy)
    dx += vx * length(dx, dy) / params.shot.speed
    key_x, key_y = keyed(dx, dy)
    _, x, y = polar(key_x, key_y)
    is_near = length(dx, dy) < params.shot.range[player.upgrades.shot]
    if is_near and abs(x * dy - y * dx) < _IN_LINE and seen.needs[SHOT] > 0.0:
        cell = trace(world.grid, player.x, player.y - 0.5 * HEIGHT, dx, dy, STOPS_SHOTS | HURTS)[1]
        seen.in_line = flag(cell == NO_CELL)


@rule
def observe_enemies(
    world: World, player: Player, ticks: int, params: Params, seen: Observation
) -> None:
    """The nearest that are on the screen, or almost."""
    nearest = EMPTY_RANKING
    for i in range(world.enemy_count):
        dx, dy = world.enemies[i].x - player.x, world.enemies[i].y - player.y
        if abs(dx) < AWAKE_ACROSS and abs(dy) < AWAKE_DOWN:
            nearest = ranked(nearest, i, _SCORES_PER_TILE * (abs(dx) + _UPRIGHT_WEIGHT * abs(dy)))
    for rank in range(ENEMIES_SEEN):
        if index_at(nearest, rank) >= 0:
            observe_enemy(
                world.enemies[index_at(nearest, rank)], player, ticks, params, seen.enemies[rank]
            )


@rule
def observe_enemy(
    enemy: Enemy, player: Player, ticks: int, params: Params, seen: EnemySeen
) -> None:
    (dx, dy), kind = enemy_offset(enemy, player, ticks, params), params.enemies[enemy.kind]
    offset(seen, dx, dy)
    seen.gap = softsign(abs(dx) - kind.half_width - HALF_WIDTH, HALF_OFFSET)
    seen.vx, seen.vy = softsign(enemy.vx, HALF_SPEED), softsign(enemy.vy, HALF_SPEED)
    seen.hp, seen.touch = softsign(enemy.hp, HALF_HP), softsign(kind.touch, HALF_DAMAGE)
    seen.shielded = flag(kind.shield and dx * enemy.facing < 0.0)
    if is_winding_up(enemy, kind):
        seen.fires_soon = 1.0 - softsign(max(0, enemy.fire_ticks - ticks), HALF_TICKS)


@rule
def observe_projectiles(world: World, player: Player, ticks: int, seen: Observation) -> None:
    """The nearest in aim and time first."""
    worst = EMPTY_RANKING
    for i in range(world.projectile_count):
        projectile = world.projectiles[i]
        dx, dy = projectile_offset(projectile, player, ticks)
        miss, when = closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
        if abs(dx) < AWAKE_ACROSS and abs(dy) < AWAKE_DOWN:
            worst = ranked(worst, i, _SCORES_PER_TILE * miss + when)
    for rank in range(PROJECTILES_SEEN):
        if index_at(worst, rank) >= 0:
            projectile, entry = world.projectiles[index_at(worst, rank)], seen.missiles[rank]
            dx, dy = projectile_offset(projectile, player, ticks)
            miss, when = closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
            offset(entry, dx, dy)
            entry.vx = softsign(projectile.vx, HALF_SPEED)
            entry.vy = softsign(projectile.vy, HALF_SPEED)
            entry.falls, entry.miss_by = flag(projectile.falls), softsign(miss, 1.0)
            entry.soon = 1.0 - softsign(when, HALF_TICKS) if when > 0.0 else 0.0


@rule
def projectile_offset(projectile: Projectile, player: Player, ticks: int) -> tuple[float, float]:
    x, y = projectile.x + projectile.vx * ticks, projectile.y + projectile.vy * ticks
    return x - player.x, y - player.y + 0.5 * HEIGHT
