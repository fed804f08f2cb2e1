"""Enemies wander, notice the player, keep their distance, and fire."""

from suave_env.kit import rule
from suave_env.kit import heading, polar
from suave_env.kit import randint, uniform
from suave_env.kit import emit
from suave_env.games.suave.params import Kind, Params
from suave_env.games.suave.rules.bodies import FAR, move_enemy
from suave_env.games.suave.rules.projectiles import add_projectile
from suave_env.games.suave.world import Enemy, Event, World


@rule
def run_enemies(world: World, params: Params) -> None:
    locate_player(world)
    world.enemies_in_combat = 0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if not enemy.frozen:
            run_enemy(world, i, params)
        if in_combat(enemy):
            world.enemies_in_combat += 1


@rule
def locate_player(world: World) -> None:
    """For all enemies at once, so that the processor overlaps their square roots."""
    x, y, nearest = world.player.x, world.player.y, FAR
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        enemy.distance, enemy.toward_x, enemy.toward_y = polar(x - enemy.x, y - enemy.y)
        nearest = min(nearest, enemy.distance - enemy.radius)
    world.player.elbow_room = nearest - world.player.radius - world.top_enemy_speed


@rule
def in_combat(enemy: Enemy) -> bool:
    return enemy.alert_ticks > 0 or enemy.frozen


@rule
def run_enemy(world: World, index: int, params: Params) -> None:
    enemy = world.enemies[index]
    kind = params.kinds[enemy.kind]
    distance, toward_x, toward_y = enemy.distance, enemy.toward_x, enemy.toward_y
    if enemy.winding_up or distance <= kind.range:
        run_fire_timer(world, enemy, toward_x, toward_y, params)
    if distance <= kind.sight:
        enemy.alert_ticks = params.calm_ticks
        speed = approach_speed(kind, distance)
        dx, dy = toward_x * speed, toward_y * speed
    else:
        enemy.alert_ticks = max(0, enemy.alert_ticks - 1)
        dx, dy = wander(enemy, kind, params)
    move_enemy(world, index, dx, dy, params)


@rule
def approach_speed(kind: Kind, distance: float) -> float:
    """Close in until the player is in range, and back away from one who is too near."""
    if distance > kind.range:
        return kind.speed
    return -kind.speed if distance < kind.retreat_within else 0.0


@rule
def wander(enemy: Enemy, kind: Kind, params: Params) -> tuple[float, float]:
    if enemy.wander_ticks == 0:
        enemy.wander_x, enemy.wander_y = heading(uniform(enemy.stream, -180.0, 180.0))
        enemy.wander_ticks = randint(
            enemy.stream, params.wander_low_ticks, params.wander_high_ticks
        )
    enemy.wander_ticks -= 1
    enemy.wander_x = off_the_walls(enemy.wander_x, enemy.x, enemy.radius, params.width)
    enemy.wander_y = off_the_walls(enemy.wander_y, enemy.y, enemy.radius, params.height)
    pace = kind.speed * params.wander_pace
    return enemy.wander_x * pace, enemy.wander_y * pace


@rule
def off_the_walls(direction: float, position: float, radius: float, extent: float) -> float:
    if position <= radius:
        return abs(direction)
    return -abs(direction) if position >= extent - radius else direction


@rule
def run_fire_timer(world: World, enemy: Enemy, aim_x: float, aim_y: float, params: Params) -> None:
    enemy.fire_in_ticks -= 1
    if not enemy.winding_up and enemy.fire_in_ticks <= params.windup_ticks:
        enemy.winding_up = True
        emit(world, Event.WINDUP, enemy.x, enemy.y, enemy.dmg)
    if enemy.fire_in_ticks <= 0:
        kind = params.kinds[enemy.kind]
        vx, vy = aim_x * kind.projectile_speed, aim_y * kind.projectile_speed
        add_projectile(
            world, enemy.x, enemy.y, vx, vy, kind.projectile_radius, enemy.dmg, enemy.kind
        )
        emit(world, Event.SHOT, enemy.x, enemy.y, enemy.dmg)
        reload(enemy, kind)


@rule
def reload(enemy: Enemy, kind: Kind) -> None:
    charge(enemy, kind, randint(enemy.stream, kind.delay_low_ticks, kind.delay_high_ticks))


@rule
def charge(enemy: Enemy, kind: Kind, delay_ticks: int) -> None:
    """Start a delay. DMG grows with it, rounded half up in whole numbers: floats would err."""
    spread = max(1, kind.delay_high_ticks - kind.delay_low_ticks)
    waited = min(max(delay_ticks - kind.delay_low_ticks, 0), spread)
    enemy.dmg = kind.dmg_low + (2 * (kind.dmg_high - kind.dmg_low) * waited + spread) // (
        2 * spread
    )
    enemy.fire_delay_ticks = enemy.fire_in_ticks = delay_ticks
    enemy.winding_up = False
