"""Enemies follow the player and attack, each by its behaviour. The boss also fires rings.

For a blow, an enemy marks a disc on the ground, winds up, and strikes it. The player can step out.
"""

from suave_env.games.oblivion import arena
from suave_env.games.oblivion.arena import BLOCK, TILE, cell_under, walked, within_edges
from suave_env.games.oblivion.rules.damage import hurt_player, leech
from suave_env.games.oblivion.rules.habits import predicted_position
from suave_env.games.oblivion.rules.waves import choose_behaviour
from suave_env.games.oblivion.settings import MAX_WALK, Params
from suave_env.games.oblivion.world import (
    BY_PROJECTILES,
    MAX_PROJECTILES,
    TO_PLAYER,
    Enemy,
    Event,
    World,
)
from suave_env.kit import (
    SLACK,
    TICKS_PER_SECOND,
    emit,
    heading,
    length,
    path_distance_squared,
    polar,
    rotate,
    rule,
    take_out,
    uniform,
)
from suave_env.parts.bodies import around, move_to
from suave_env.parts.compass import turned
from suave_env.parts.paths import add_goal, begin, downhill, flood
from suave_env.parts.tiles import NO_CELL, centre_of, has

_LOOK_EVERY_TICKS = 8
_TRACK_EVERY_TICKS = 16  # about a tile of the player's walk
_JOSTLE = 0.3  # of its overlap with another enemy that one backs out of in a tick
_CLOSE = 0.75  # of its range, at which it stops walking
_STRAIGHT_WITHIN = 1.5  # times its range, from where it no longer swerves
_STUCK = 0.25  # of the step that it meant to take
_LONGEST_STEP = MAX_WALK / TICKS_PER_SECOND
_LONGEST_WAIT = 60 * TICKS_PER_SECOND

PROJECTILE_RADIUS = 0.6


@rule
def track_player(world: World) -> None:
    """Update the paths that lead round obstacles to the player."""
    cell = cell_under(world.grid, world.player.x, world.player.y)
    is_due = world.tick % _TRACK_EVERY_TICKS == 0 or world.player_cell == NO_CELL
    if is_due and cell != world.player_cell:
        world.player_cell = cell
        begin(world.paths, TO_PLAYER, world.grid)
        add_goal(world.paths, TO_PLAYER, cell)
        flood(world.paths, TO_PLAYER, world.grid, BLOCK, 0)


@rule
def run_enemies(world: World, params: Params) -> None:
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.emerge_ticks > 0:
            enemy.emerge_ticks -= 1
            enemy.pushed_ticks = 0
        elif not enemy.frozen:
            run_enemy(world, enemy, (world.tick + i) % _LOOK_EVERY_TICKS == 0, params)


@rule
def run_enemy(world: World, enemy: Enemy, looks: bool, params: Params) -> None:
    dx, dy = world.player.x - enemy.x, world.player.y - enemy.y
    distance, x, y = polar(dx, dy)
    is_due = run_blow(world, enemy, params) and distance <= range_of(enemy, params) + SLACK
    if looks or is_due:
        look(enemy, params.enemies[enemy.kind].flies or arena.is_clear(world.grid, enemy, dx, dy))
    if is_due and enemy.sees_player:
        wind_up(world, enemy, params)
    if 0 < enemy.windup_ticks <= params.enemies[enemy.kind].leap:
        leap(enemy)
    if enemy.pushed_ticks > 0:
        enemy.pushed_ticks -= 1
        move_enemy(world, enemy, enemy.push_x, enemy.push_y, params)
    elif enemy.windup_ticks > 0:
        enemy.moved_x = enemy.moved_y = 0.0
    else:
        sees = enemy.sees_player
        x, y = steer(enemy, distance, x, y, params) if sees else follow_path(world, enemy)
        speed = enemy.speed / (1.0 + enemy.chill)
        move_enemy(world, enemy, x * speed, y * speed, params)
        if looks:
            turn_if_stuck(enemy, length(x, y) * speed)


@rule
def leap(enemy: Enemy) -> None:
    """Throw an enemy at its marked disc, so that it arrives as the blow lands."""
    distance, x, y = polar(enemy.blow.x - enemy.x, enemy.blow.y - enemy.y)
    step = min(distance / enemy.windup_ticks, _LONGEST_STEP)
    enemy.push_x, enemy.push_y, enemy.pushed_ticks = x * step, y * step, 1


@rule
def look(enemy: Enemy, sees_player: bool) -> None:
    """An enemy that loses sight of the player swerves the other way, or it would stay hidden."""
    if enemy.sees_player and not sees_player:
        enemy.side = -enemy.side
    enemy.sees_player = sees_player


@rule
def turn_if_stuck(enemy: Enemy, step: float) -> None:
    """Swerve the other way when blocked. A swerve can lead straight into an obstacle."""
    if length(enemy.moved_x, enemy.moved_y) < _STUCK * step:
        enemy.side = -enemy.side


@rule
def steer(enemy: Enemy, distance: float, x: float, y: float, params: Params) -> tuple[float, float]:
    """An enemy's move, as a share of its speed, while it sees the player along (x, y)."""
    behaviour, reach = params.behaviours[enemy.behaviour], range_of(enemy, params)
    if distance < min(behaviour.keeps_off, _CLOSE * reach):
        return -x * behaviour.retreat, -y * behaviour.retreat
    if distance <= _CLOSE * reach:
        return 0.0, 0.0
    if distance <= _STRAIGHT_WITHIN * reach:
        return x, y
    return rotate(x, y, behaviour.swerve_vector[0], behaviour.swerve_vector[1] * enemy.side)


@rule
def follow_path(world: World, enemy: Enemy) -> tuple[float, float]:
    grid, cell = world.grid, cell_under(world.grid, enemy.x, enemy.y)
    x, y = centre_of(grid, downhill(world.paths, TO_PLAYER, grid, cell, BLOCK))
    _, x, y = polar(x * TILE - enemy.x, y * TILE - enemy.y)
    return x, y


@rule
def move_enemy(world: World, enemy: Enemy, dx: float, dy: float, params: Params) -> None:
    kind = params.enemies[enemy.kind]
    for i in range(world.enemy_count):
        dx, dy = around(enemy, world.enemies[i], dx, dy, _JOSTLE * kind.give)
    dx, dy = around(enemy, world.player, dx, dy, _JOSTLE * kind.give)
    if kind.flies:
        x, y = within_edges(enemy.x + dx, enemy.y + dy, enemy.radius)
    else:
        x, y = walked(world.grid, enemy.x, enemy.y, dx, dy, enemy.radius)
    move_to(enemy, x, y)


@rule
def range_of(enemy: Enemy, params: Params) -> float:
    return params.enemies[enemy.kind].range + params.behaviours[enemy.behaviour].reach


@rule
def windup_of(enemy: Enemy, params: Params) -> int:
    kind, patience = params.enemies[enemy.kind], params.behaviours[enemy.behaviour].patience
    return min(max(1, int(kind.windup * patience + 0.5)), kind.attack_ticks)


@rule
def chilled(enemy: Enemy, ticks: int) -> int:
    """A wait of `ticks`, lengthened by frost, but not past the longest that a config can set."""
    return min(int(ticks * (1.0 + enemy.chill) + 0.5), max(ticks, _LONGEST_WAIT))


@rule
def run_blow(world: World, enemy: Enemy, params: Params) -> bool:
    """Count down an enemy's rest and wind-up, and return whether it may wind up again."""
    enemy.rest_ticks = max(0, enemy.rest_ticks - 1)
    if enemy.windup_ticks > 0:
        enemy.windup_ticks -= 1
        if enemy.windup_ticks == 0:
            land_blow(world, enemy, params)
    return enemy.rest_ticks == 0 and enemy.windup_ticks == 0


@rule
def wind_up(world: World, enemy: Enemy, params: Params) -> None:
    """Mark a disc, on or ahead of the player, but at most its radius beyond the enemy's range."""
    player, kind = world.player, params.enemies[enemy.kind]
    behaviour = params.behaviours[enemy.behaviour]
    enemy.rest_ticks = chilled(enemy, kind.attack_ticks)
    enemy.windup_ticks = windup_of(enemy, params)
    lead = uniform(enemy.rng, behaviour.lead[0], behaviour.lead[1])
    ahead = lead * enemy.windup_ticks
    x, y = player.x + player.moved_x * ahead, player.y + player.moved_y * ahead
    enemy.foresaw = kind.foresight > 0.0 and uniform(enemy.rng, 0.0, 1.0) < kind.foresight
    if enemy.foresaw:
        x, y = predicted_position(world, enemy.windup_ticks)
    x, y = within_edges(x, y, player.radius)
    distance, x, y = polar(x - enemy.x, y - enemy.y)
    distance = min(distance, range_of(enemy, params) + kind.blow_radius)
    enemy.blow.x, enemy.blow.y = enemy.x + x * distance, enemy.y + y * distance
    emit(world, Event.WINDUP, enemy.x, enemy.y, kind.power)


@rule
def land_blow(world: World, enemy: Enemy, params: Params) -> None:
    kind, blow = params.enemies[enemy.kind], enemy.blow
    emit(world, Event.SLAM, blow.x, blow.y, kind.blow_radius)
    if length(world.player.x - blow.x, world.player.y - blow.y) <= kind.blow_radius + SLACK:
        hurt_player(world, kind.power, enemy.kind, params)
    else:
        world.stats.blows_dodged += 1
    if kind.orbs > 0:
        spit(world, enemy, params)


@rule
def spit(world: World, enemy: Enemy, params: Params) -> None:
    """Fire a fan of orbs at the player."""
    kind = params.enemies[enemy.kind]
    _, aim_x, aim_y = polar(world.player.x - enemy.x, world.player.y - enemy.y)
    for nth in range(min(kind.orbs, MAX_PROJECTILES - world.projectile_count)):
        x, y = fanned(aim_x, aim_y, nth, kind.orbs, kind.orb_spread)
        send_orb(world, enemy, x, y, params)
    emit(world, Event.SPIT, enemy.x, enemy.y, kind.orbs)


@rule
def fanned(x: float, y: float, nth: int, count: int, spread: float) -> tuple[float, float]:
    """The `nth` of `count` directions that are `spread` degrees apart and centred on (x, y)."""
    return (x, y) if count == 1 else turned(x, y, spread * (nth - 0.5 * (count - 1)))


@rule
def find_boss(world: World) -> int:
    """The boss's index among the enemies, or -1."""
    for i in range(world.enemy_count):
        if world.enemies[i].is_boss:
            return i
    return -1


@rule
def run_boss(world: World, params: Params) -> None:
    index = find_boss(world)
    if index < 0:
        return
    boss = world.enemies[index]
    if not world.enraged and boss.hp < params.boss.rage_below * boss.max_hp:
        world.enraged = True
        emit(world, Event.RAGE, boss.x, boss.y, 0.0)
    every = params.upgrades.leech_every
    if every > 0 and boss.max_hp - boss.hp >= every * (world.boss_leeched + 1):
        world.boss_leeched += 1
        if world.player.hp > 0:
            leech(world)
    if boss.emerge_ticks == 0 and not boss.frozen:
        world.ring_ticks -= 1
    if world.ring_ticks == 0:
        own = params.boss
        world.ring_ticks = chilled(
            boss, own.enraged_ring_every if world.enraged else own.ring_every
        )
        send_ring(world, boss, params)
        choose_behaviour(boss, params)


@rule
def send_ring(world: World, boss: Enemy, params: Params) -> None:
    count, offset = params.boss.orbs, uniform(boss.rng, 0.0, 1.0)
    for nth in range(min(count, MAX_PROJECTILES - world.projectile_count)):
        dx, dy = heading(360.0 * (nth + offset) / count)
        send_orb(world, boss, dx, dy, params)
    emit(world, Event.RING, boss.x, boss.y, count)


@rule
def send_orb(world: World, enemy: Enemy, dx: float, dy: float, params: Params) -> None:
    """Fire an orb from an enemy's edge, along the unit vector (dx, dy)."""
    x, y = within_edges(enemy.x + dx * enemy.radius, enemy.y + dy * enemy.radius, PROJECTILE_RADIUS)
    new, speed = world.projectiles[world.projectile_count], params.boss.orb_speed
    new.x, new.y, new.vx, new.vy = x, y, dx * speed, dy * speed
    world.projectile_count += int(not has(world.grid, cell_under(world.grid, x, y), BLOCK))


@rule
def fly_projectiles(world: World, params: Params) -> None:
    player, touching = world.player, world.player.radius + PROJECTILE_RADIUS
    for i in range(world.projectile_count - 1, -1, -1):
        projectile = world.projectiles[i]
        x, y = projectile.x, projectile.y
        share = arena.free_share(world.grid, x, y, projectile.vx, projectile.vy)
        dx, dy = projectile.vx * share, projectile.vy * share
        hits = path_distance_squared(x - player.x, y - player.y, dx, dy) <= touching * touching
        projectile.x, projectile.y = x + dx, y + dy
        if hits:
            hurt_player(world, params.boss.orb_power, BY_PROJECTILES, params)
        if hits or share < 1.0:
            world.projectile_count = take_out(world.projectiles, world.projectile_count, i)
