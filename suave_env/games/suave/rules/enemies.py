"""Enemies wander, notice the player, keep their distance, and fire."""

from suave_env.games.suave.rules.movement import FAR, move_enemy
from suave_env.games.suave.rules.patterns import fire_volley
from suave_env.games.suave.rules.projectiles import add_projectile
from suave_env.games.suave.settings import APPROACH, CENTRE, EnemyKind, Params
from suave_env.games.suave.world import Enemy, Event, World
from suave_env.kit import emit, heading, polar, randint, rule, uniform


@rule
def run_enemies(world: World, params: Params) -> None:
    locate_player(world)
    world.enemies_in_combat = 0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.arrives_in_ticks > 0:
            arrive(world, enemy)
        elif not enemy.frozen:
            run_enemy(world, i, params)
        if in_combat(enemy):
            world.enemies_in_combat += 1


@rule
def locate_player(world: World) -> None:
    """Find each enemy's distance and direction to the player. One loop for all is faster."""
    x, y, nearest = world.player.x, world.player.y, FAR
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        enemy.distance, enemy.toward_x, enemy.toward_y = polar(x - enemy.x, y - enemy.y)
        nearest = min(nearest, enemy.distance - enemy.radius)
    world.player.clearance = nearest - world.player.radius - world.top_enemy_speed


@rule
def in_combat(enemy: Enemy) -> bool:
    return enemy.alert_ticks > 0 or enemy.frozen


@rule
def arrive(world: World, enemy: Enemy) -> None:
    enemy.arrives_in_ticks -= 1
    if enemy.arrives_in_ticks == 0:
        emit(world, Event.ARRIVAL, enemy.x, enemy.y, enemy.hp)


@rule
def run_enemy(world: World, index: int, params: Params) -> None:
    enemy = world.enemies[index]
    kind = params.enemies[enemy.kind]
    distance, toward_x, toward_y = enemy.distance, enemy.toward_x, enemy.toward_y
    if enemy.winding_up or distance <= kind.range:
        run_fire_timer(world, enemy, toward_x, toward_y, params)
    if distance <= kind.range + params.behaviour.sight_beyond_range:
        enemy.alert_ticks = params.behaviour.calm_after
        speed = approach_speed(kind, distance, params)
        dx, dy = toward_x * speed, toward_y * speed
        if kind.moves.id != APPROACH:
            dx, dy = manoeuvre(enemy, kind, speed, params)
    else:
        enemy.alert_ticks = max(0, enemy.alert_ticks - 1)
        dx, dy = wander(enemy, kind, params)
    move_enemy(world, index, dx, dy, params)


@rule
def approach_speed(kind: EnemyKind, distance: float, params: Params) -> float:
    """Close in until the player is in range, and back away from one who is too near."""
    if distance > kind.range:
        return kind.speed
    return -kind.speed if distance < kind.range * params.behaviour.retreat_within else 0.0


@rule
def manoeuvre(enemy: Enemy, kind: EnemyKind, closing: float, params: Params) -> tuple[float, float]:
    """Take the arena's centre, or circle the player and turn back after each attack."""
    if kind.moves.id == CENTRE:
        way, x, y = polar(params.arena.width / 2.0 - enemy.x, params.arena.height / 2.0 - enemy.y)
        return x * min(way, kind.speed), y * min(way, kind.speed)
    x, y = enemy.toward_x, enemy.toward_y
    if closing != 0.0:
        return x * closing, y * closing
    speed = -kind.speed if enemy.mirrored else kind.speed
    return y * speed, -x * speed


@rule
def wander(enemy: Enemy, kind: EnemyKind, params: Params) -> tuple[float, float]:
    if enemy.wander_ticks == 0:
        enemy.wander_x, enemy.wander_y = heading(uniform(enemy.rng, -180.0, 180.0))
        enemy.wander_ticks = randint(
            enemy.rng, params.behaviour.wander_time[0], params.behaviour.wander_time[1]
        )
    enemy.wander_ticks -= 1
    enemy.wander_x = off_the_walls(enemy.wander_x, enemy.x, enemy.radius, params.arena.width)
    enemy.wander_y = off_the_walls(enemy.wander_y, enemy.y, enemy.radius, params.arena.height)
    pace = kind.speed * params.behaviour.wander_pace
    return enemy.wander_x * pace, enemy.wander_y * pace


@rule
def off_the_walls(direction: float, position: float, radius: float, extent: float) -> float:
    if position <= radius:
        return abs(direction)
    return -abs(direction) if position >= extent - radius else direction


@rule
def run_fire_timer(world: World, enemy: Enemy, aim_x: float, aim_y: float, params: Params) -> None:
    enemy.fire_in_ticks -= 1
    if not enemy.winding_up and enemy.fire_in_ticks <= params.behaviour.windup:
        enemy.winding_up = True
        emit(world, Event.WINDUP, enemy.x, enemy.y, enemy.damage)
    if enemy.fire_in_ticks <= 0:
        kind = params.enemies[enemy.kind]
        if kind.pattern.is_plain:
            vx, vy = aim_x * kind.projectile_speed, aim_y * kind.projectile_speed
            add_projectile(
                world, enemy.x, enemy.y, vx, vy, kind.projectile_radius, enemy.damage, enemy.kind
            )
        else:
            fire_volley(world, enemy, kind, params)
        emit(world, Event.SHOT, enemy.x, enemy.y, enemy.damage)
        count_volley(enemy, kind)


@rule
def count_volley(enemy: Enemy, kind: EnemyKind) -> None:
    """Start the pause before the next volley, or reload. An attack once begun always finishes."""
    enemy.volleys_fired += 1
    if enemy.volleys_fired < kind.pattern.volleys:
        enemy.fire_in_ticks = kind.pattern.pause
    else:
        enemy.volleys_fired, enemy.mirrored = 0, not enemy.mirrored
        reload(enemy, kind)


@rule
def reload(enemy: Enemy, kind: EnemyKind) -> None:
    charge(enemy, kind, randint(enemy.rng, kind.fire_delay[0], kind.fire_delay[1]))


@rule
def charge(enemy: Enemy, kind: EnemyKind, delay_ticks: int) -> None:
    """Start a fire delay. A longer delay gives more damage, rounded in integers to be exact."""
    spread = max(1, kind.fire_delay[1] - kind.fire_delay[0])
    waited = min(max(delay_ticks - kind.fire_delay[0], 0), spread)
    enemy.damage = kind.dmg[0] + (2 * (kind.dmg[1] - kind.dmg[0]) * waited + spread) // (2 * spread)
    enemy.fire_delay_ticks = enemy.fire_in_ticks = delay_ticks
    enemy.winding_up = False
