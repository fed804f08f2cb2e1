"""The player's attack: a swing of the sword, or a shot, and what upgrades send with it."""

from suave_env.games.oblivion.arena import free_share, is_clear
from suave_env.games.oblivion.controls import ATTACK
from suave_env.games.oblivion.rules.damage import break_windup, hurt_enemy, knock_back, roll_damage
from suave_env.games.oblivion.rules.enemies import PROJECTILE_RADIUS, fanned
from suave_env.games.oblivion.settings import ANY_DISTANCE, ECHO, FORK, SEEK, SMITE, Params
from suave_env.games.oblivion.world import (
    ECHOED,
    MAX_SHOTS,
    PLAIN,
    SHARD,
    SMITING,
    WISP,
    Enemy,
    Event,
    Shot,
    World,
)
from suave_env.kit import (
    SLACK,
    Command,
    Spot,
    emit,
    heading,
    length,
    path_distance_squared,
    polar,
    rotate,
    rule,
    take_out,
)

EXTRA_RADIUS = 0.8
"""The radius of a shard or a wisp."""


@rule
def attack(world: World, command: Command, params: Params) -> None:
    player = world.player
    player.echo_ticks -= 1
    if command.buttons & ATTACK and player.cooldown_ticks == 0 and world.shot_count < MAX_SHOTS:
        form, share = begin_attack(world, params)
    elif player.echo_ticks == 0:
        form, share = ECHOED, player.gains[ECHO]
        emit(world, Event.ECHO, player.x, player.y, share)
    else:
        return
    if length(player.moved_x, player.moved_y) > SLACK:
        share *= 1.0 + player.momentum
    if params.weapon.speed > 0.0:
        shoot(world, form, share, params)
    else:
        swing(world, form, share, params)
    if form != ECHOED:
        send_extras(world, params)


@rule
def begin_attack(world: World, params: Params) -> tuple[int, float]:
    """Start the cooldown, and return the attack's form and its share of the player's power."""
    player = world.player
    player.cooldown_ticks = player.attack_ticks
    world.stats.attacks += 1
    if player.gains[ECHO] > 0.0:
        player.echo_ticks = min(params.upgrades.echo.delay, player.attack_ticks - 1)
    return (SMITING, 1.0 + player.gains[SMITE]) if is_smiting(world, params) else (PLAIN, 1.0)


@rule
def is_smiting(world: World, params: Params) -> bool:
    """Whether the latest attack is a smite."""
    is_due = world.stats.attacks % params.upgrades.smite.every == 0
    return is_due and world.player.gains[SMITE] > 0.0


@rule
def land_hit(
    world: World, enemy: Enemy, damage: float, form: int, x: float, y: float, params: Params
) -> None:
    """Hit an enemy with an attack that travels along the unit vector (x, y)."""
    enemy.hit_for += damage
    hurt_enemy(world, enemy, damage, Event.NICK if form >= SHARD else Event.STRIKE)
    if form in (PLAIN, SMITING):
        knock_back(enemy, x, y, params.weapon.knockback, params)
    if form == SMITING:
        break_windup(enemy)
        emit(world, Event.SMITE, enemy.x, enemy.y, damage)


@rule
def swing(world: World, form: int, share: float, params: Params) -> None:
    """Swing the sword, which hits every enemy and cuts every projectile in its arc."""
    player = world.player
    emit(world, Event.SWING, player.x, player.y, params.player_class.max_range)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.hp > 0.0 and is_in_sweep(world, enemy, enemy.radius, params):
            _, x, y = polar(enemy.x - player.x, enemy.y - player.y)
            land_hit(world, enemy, share * roll_damage(world, params), form, x, y, params)
    for i in range(world.projectile_count - 1, -1, -1):
        projectile = world.projectiles[i]
        if is_in_sweep(world, projectile, PROJECTILE_RADIUS, params):
            emit(world, Event.CUT, projectile.x, projectile.y, params.boss.orb_power)
            world.projectile_count = take_out(world.projectiles, world.projectile_count, i)


@rule
def is_in_sweep(world: World, spot: Spot, radius: float, params: Params) -> bool:
    """Whether a disc's edge is in range and sight, and its centre in the arc or on the player."""
    player = world.player
    distance, x, y = polar(spot.x - player.x, spot.y - player.y)
    gap = max(0.0, distance - radius)
    cosine = x * player.aim_x + y * player.aim_y
    is_in_arc = cosine >= params.weapons.sword.half_arc_cosine - SLACK
    is_in_reach = gap <= params.player_class.max_range + SLACK and (is_in_arc or gap == 0.0)
    return is_in_reach and is_clear(world.grid, player, x * gap, y * gap)


@rule
def shoot(world: World, form: int, share: float, params: Params) -> None:
    player, weapon, total = world.player, params.weapon, 0.0
    for nth in range(min(weapon.shots, MAX_SHOTS - world.shot_count)):
        x, y = fanned(player.aim_x, player.aim_y, nth, weapon.shots, weapon.spread)
        damage = share * roll_damage(world, params)
        add_shot(world, x * weapon.speed, y * weapon.speed, damage, params).form = form
        total += damage
    emit(world, Event.SHOT, player.x, player.y, total)


@rule
def send_extras(world: World, params: Params) -> None:
    """Fire the upgrades' shots, with any weapon: a shard to either side of the aim, and a wisp."""
    player, fork, seek = world.player, params.upgrades.fork, params.upgrades.seek
    for nth in range(3):
        is_wisp = nth == 1
        share = player.gains[SEEK if is_wisp else FORK] * max(1, params.weapon.shots)
        if share > 0.0 and world.shot_count < MAX_SHOTS:
            x, y = fanned(player.aim_x, player.aim_y, nth, 3, fork.spread)
            speed = seek.speed if is_wisp else fork.speed
            shot = add_shot(world, x * speed, y * speed, share * roll_damage(world, params), params)
            shot.form, shot.range_left = (WISP, seek.range) if is_wisp else (SHARD, fork.range)
            shot.pierce = 0


@rule
def add_shot(world: World, vx: float, vy: float, damage: float, params: Params) -> Shot:
    shot = world.shots[world.shot_count]
    world.shot_count += 1
    world.shots_fired += 1
    shot.x, shot.y, shot.vx, shot.vy = world.player.x, world.player.y, vx, vy
    shot.damage, shot.serial = damage, world.shots_fired
    shot.range_left, shot.pierce = params.player_class.max_range, params.weapon.pierce
    # Under the first rules an older shot can lose its hit to a newer one, and replays hold that.
    shot.form, shot.is_unspent = PLAIN, params.upgrades.change_attacks or params.weapon.shots > 1
    return shot


@rule
def fly_shots(world: World, params: Params) -> None:
    for i in range(world.shot_count - 1, -1, -1):
        if world.shots[i].form == WISP:
            home_in(world, world.shots[i], params)
        if not fly_shot(world, world.shots[i], params):
            world.shot_count = take_out(world.shots, world.shot_count, i)


@rule
def home_in(world: World, wisp: Shot, params: Params) -> None:
    """Turn a wisp toward the nearest enemy."""
    x, y, least = wisp.vx, wisp.vy, ANY_DISTANCE
    for i in range(world.enemy_count):
        dx, dy = world.enemies[i].x - wisp.x, world.enemies[i].y - wisp.y
        if length(dx, dy) < least:
            x, y, least = dx, dy, length(dx, dy)
    (_, x, y), (speed, ahead_x, ahead_y) = polar(x, y), polar(wisp.vx, wisp.vy)
    cosine, sine = heading(params.upgrades.seek.turn)
    if x * ahead_x + y * ahead_y < cosine:
        x, y = rotate(ahead_x, ahead_y, cosine, sine if ahead_x * y > ahead_y * x else -sine)
    wisp.vx, wisp.vy = x * speed, y * speed


@rule
def fly_shot(world: World, shot: Shot, params: Params) -> bool:
    """Move one of the player's shots, and return whether it flies on."""
    speed, x, y = polar(shot.vx, shot.vy)
    wanted = min(speed, shot.range_left)
    flown = wanted * free_share(world.grid, shot.x, shot.y, x * wanted, y * wanted)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if shot.pierce >= 0 and meets(shot, enemy, x * flown, y * flown, params):
            enemy.last_shot, shot.pierce = max(enemy.last_shot, shot.serial), shot.pierce - 1
            shot.is_unspent = False
            land_hit(world, enemy, shot.damage, shot.form, x, y, params)
    shot.x, shot.y = shot.x + x * flown, shot.y + y * flown
    shot.range_left -= flown
    is_spent = flown < wanted or shot.range_left <= SLACK or speed == 0.0
    if is_spent and shot.pierce >= 0:
        emit(world, Event.SPLINTER, shot.x, shot.y, shot.damage)
    return shot.pierce >= 0 and not is_spent


@rule
def meets(shot: Shot, enemy: Enemy, dx: float, dy: float, params: Params) -> bool:
    """Whether a shot hits an enemy in this tick. A piercing shot hits each enemy only once."""
    x, y = shot.x - enemy.x, shot.y - enemy.y
    touching = enemy.radius + (EXTRA_RADIUS if shot.form >= SHARD else params.weapon.radius)
    if abs(x) > touching + abs(dx) or enemy.hp == 0.0 or enemy.last_shot == shot.serial:
        return False
    may_have_hit = enemy.last_shot > shot.serial and not shot.is_unspent
    has_hit = may_have_hit and x * x + y * y <= touching * touching + SLACK
    return not has_hit and path_distance_squared(x, y, dx, dy) <= touching * touching
