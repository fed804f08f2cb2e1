"""The player's attack: a swing of the sword, or a shot."""

from suave_env.games.oblivion.arena import free_share, is_clear
from suave_env.games.oblivion.controls import ATTACK
from suave_env.games.oblivion.rules.damage import hurt_enemy, knock_back, roll_damage
from suave_env.games.oblivion.rules.enemies import PROJECTILE_RADIUS
from suave_env.games.oblivion.settings import Params
from suave_env.games.oblivion.world import MAX_SHOTS, Enemy, Event, Shot, World
from suave_env.kit import SLACK, Command, Spot, emit, path_distance_squared, polar, rule, take_out


@rule
def attack(world: World, command: Command, params: Params) -> None:
    player = world.player
    if command.buttons & ATTACK and player.cooldown_ticks == 0 and world.shot_count < MAX_SHOTS:
        player.cooldown_ticks = player.attack_ticks
        world.stats.attacks += 1
        if params.weapon.speed > 0.0:
            shoot(world, params)
        else:
            swing(world, params)


@rule
def swing(world: World, params: Params) -> None:
    """It hits every enemy within its sweep, and cuts every projectile."""
    player = world.player
    emit(world, Event.SWING, player.x, player.y, params.player_class.max_range)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.hp > 0.0 and is_in_sweep(world, enemy, enemy.radius, params):
            _, x, y = polar(enemy.x - player.x, enemy.y - player.y)
            hurt_enemy(world, enemy, roll_damage(world, params))
            knock_back(enemy, x, y, params.weapon.knockback, params)
    for i in range(world.projectile_count - 1, -1, -1):
        projectile = world.projectiles[i]
        if is_in_sweep(world, projectile, PROJECTILE_RADIUS, params):
            emit(world, Event.CUT, projectile.x, projectile.y, params.boss.orb_power)
            world.projectile_count = take_out(world.projectiles, world.projectile_count, i)


@rule
def is_in_sweep(world: World, spot: Spot, radius: float, params: Params) -> bool:
    """Its edge is in range and sight, and its centre in the arc, unless it covers the player."""
    player = world.player
    distance, x, y = polar(spot.x - player.x, spot.y - player.y)
    gap = max(0.0, distance - radius)
    cosine = x * player.aim_x + y * player.aim_y
    is_in_arc = cosine >= params.weapons.sword.half_arc_cosine - SLACK
    is_in_reach = gap <= params.player_class.max_range + SLACK and (is_in_arc or gap == 0.0)
    return is_in_reach and is_clear(world.grid, player, x * gap, y * gap)


@rule
def shoot(world: World, params: Params) -> None:
    player, weapon = world.player, params.weapon
    vx, vy = player.aim_x * weapon.speed, player.aim_y * weapon.speed
    shot = add_shot(world, vx, vy, roll_damage(world, params), params)
    emit(world, Event.SHOT, player.x, player.y, shot.damage)


@rule
def add_shot(world: World, vx: float, vy: float, damage: float, params: Params) -> Shot:
    shot = world.shots[world.shot_count]
    world.shot_count += 1
    world.shots_fired += 1
    shot.x, shot.y, shot.vx, shot.vy = world.player.x, world.player.y, vx, vy
    shot.damage, shot.serial = damage, world.shots_fired
    shot.range_left, shot.pierce = params.player_class.max_range, params.weapon.pierce
    return shot


@rule
def fly_shots(world: World, params: Params) -> None:
    for i in range(world.shot_count - 1, -1, -1):
        if not fly_shot(world, world.shots[i], params):
            world.shot_count = take_out(world.shots, world.shot_count, i)


@rule
def fly_shot(world: World, shot: Shot, params: Params) -> bool:
    """Returns whether it flies on."""
    speed, x, y = polar(shot.vx, shot.vy)
    wanted = min(speed, shot.range_left)
    flown = wanted * free_share(world.grid, shot.x, shot.y, x * wanted, y * wanted)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if shot.pierce >= 0 and meets(shot, enemy, x * flown, y * flown, params):
            enemy.last_shot, shot.pierce = max(enemy.last_shot, shot.serial), shot.pierce - 1
            hurt_enemy(world, enemy, shot.damage)
            knock_back(enemy, x, y, params.weapon.knockback, params)
    shot.x, shot.y = shot.x + x * flown, shot.y + y * flown
    shot.range_left -= flown
    is_spent = flown < wanted or shot.range_left <= SLACK or speed == 0.0
    if is_spent and shot.pierce >= 0:
        emit(world, Event.SPLINTER, shot.x, shot.y, shot.damage)
    return shot.pierce >= 0 and not is_spent


@rule
def meets(shot: Shot, enemy: Enemy, dx: float, dy: float, params: Params) -> bool:
    """A shot that passes through an enemy hits it only once, even if a newer one follows it in."""
    x, y, touching = shot.x - enemy.x, shot.y - enemy.y, enemy.radius + params.weapon.radius
    if abs(x) > touching + abs(dx) or enemy.hp == 0.0 or enemy.last_shot == shot.serial:
        return False
    has_hit = enemy.last_shot > shot.serial and x * x + y * y <= touching * touching + SLACK
    return not has_hit and path_distance_squared(x, y, dx, dy) <= touching * touching
