"""Projectiles fly, hit, or miss narrowly and pay adrenaline."""

from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Event, Player, Projectile, World
from suave_env.kit import SLACK, emit, path_distance_squared, rule, take_out, to_ticks
from suave_env.parts.bodies import damage_player
from suave_env.parts.compass import turned


@rule
def add_projectile(
    world: World, x: float, y: float, vx: float, vy: float, radius: float, damage: int, kind: int
) -> Projectile:
    """There is always room: a config or scene that could fill the pool is refused."""
    shot = world.projectiles[world.projectile_count]
    shot.x, shot.y, shot.vx, shot.vy = x, y, vx, vy
    shot.radius, shot.damage, shot.kind = radius, damage, kind
    shot.in_ring = shot.grazing = shot.gone = shot.homing = False
    shot.can_pay = True
    shot.curve, shot.steer_time_ticks = 0.0, 0
    world.projectile_count += 1
    return shot


@rule
def fly_projectiles(world: World, params: Params) -> None:
    player = world.player
    strongest, most_damage, eventful = -1, 0, False
    for i in range(world.projectile_count):
        shot = world.projectiles[i]
        if shot.steer_time_ticks > 0:
            steer(shot, player)
        if is_in_the_open(shot, player, params):
            shot.x += shot.vx
            shot.y += shot.vy
            shot.in_ring = False
        else:
            eventful = True
            if fly(shot, player, params) and shot.damage > most_damage:
                strongest, most_damage = i, shot.damage
    if strongest >= 0 and player.invincible_ticks == 0 and player.untouchable_ticks == 0:
        take_hit(world, world.projectiles[strongest], params)
    if eventful:
        settle_projectiles(world, params)


@rule
def steer(shot: Projectile, player: Player) -> None:
    """A homing shot curves to whichever side the player is on."""
    shot.steer_time_ticks -= 1
    degrees = shot.curve
    if shot.homing:
        is_clockwise = shot.vx * (player.y - shot.y) > shot.vy * (player.x - shot.x)
        degrees = abs(degrees) if is_clockwise else -abs(degrees)
    shot.vx, shot.vy = turned(shot.vx, shot.vy, degrees)


@rule
def is_in_the_open(shot: Projectile, player: Player, params: Params) -> bool:
    """Whether a projectile is too far from the graze ring and the walls to meet either now."""
    ring = ring_radius(player, shot, params) + 1.0
    beyond_x = abs(shot.x - player.x) - abs(shot.vx) - abs(player.moved_x)
    beyond_y = abs(shot.y - player.y) - abs(shot.vy) - abs(player.moved_y)
    x, y = shot.x + shot.vx, shot.y + shot.vy
    inside = min(min(x, params.arena.width - x), min(y, params.arena.height - y))
    return min(max(beyond_x, beyond_y) - ring, inside) > 0.0 and not shot.grazing


@rule
def settle_projectiles(world: World, params: Params) -> None:
    for i in range(world.projectile_count - 1, -1, -1):
        shot = world.projectiles[i]
        if (shot.in_ring or shot.grazing) and shot.can_pay:
            follow_graze(world, shot, params)
        if shot.gone:
            world.projectile_count = take_out(world.projectiles, world.projectile_count, i)


@rule
def fly(shot: Projectile, player: Player, params: Params) -> bool:
    """Move a projectile, as far as the arena's edge. Returns whether it touched the player."""
    # Its path is seen from the player, who moved in this tick too.
    from_x, from_y = shot.x - player.x + player.moved_x, shot.y - player.y + player.moved_y
    share = min(
        share_inside(shot.x, shot.vx, params.arena.width),
        share_inside(shot.y, shot.vy, params.arena.height),
    )
    shot.gone = share < 1.0
    shot.x += shot.vx * share
    shot.y += shot.vy * share
    dx, dy = (shot.vx - player.moved_x) * share, (shot.vy - player.moved_y) * share
    closest = path_distance_squared(from_x, from_y, dx, dy)
    body, ring = player.radius + shot.radius + SLACK, ring_radius(player, shot, params)
    shot.in_ring = closest <= ring * ring
    return closest <= body * body


@rule
def share_inside(position: float, velocity: float, extent: float) -> float:
    """How much of this tick's flight along one axis stays in the arena."""
    if position + velocity < 0.0 and velocity < 0.0:
        return -position / velocity
    if position + velocity > extent and velocity > 0.0:
        return (extent - position) / velocity
    return 1.0


@rule
def ring_radius(player: Player, shot: Projectile, params: Params) -> float:
    """The graze ring measures to the projectile's edge."""
    return player.radius + params.near_miss.ring + shot.radius + SLACK


@rule
def take_hit(world: World, shot: Projectile, params: Params) -> None:
    player = world.player
    damage_player(
        world, shot.damage, shot.kind
    )  # `NO_KIND` indexes the last source, which is nobody
    player.bonus = max(0, player.bonus - params.near_miss.bonus_lost_per_hit)
    player.invincible_ticks = to_ticks(params.player.invincible_per_dmg * shot.damage)
    shot.gone, shot.can_pay = True, False
    emit(world, Event.HIT, player.x, player.y, shot.damage)


@rule
def heal(world: World, most: int, params: Params) -> int:
    healed = min(most, params.player.hp - world.player.hp)
    world.player.hp += healed
    world.stats.healed += healed
    world.earned.heal += healed
    return healed


@rule
def follow_graze(world: World, shot: Projectile, params: Params) -> None:
    """Pay a near miss when the shot leaves the ring, unless the player was invincible meanwhile."""
    player = world.player
    dx, dy, ring = shot.x - player.x, shot.y - player.y, ring_radius(player, shot, params)
    has_left = dx * dx + dy * dy > ring * ring
    protected = player.invincible_ticks > 0
    shot.can_pay = shot.grazing = not (has_left or protected)
    if has_left and not protected and world.enemies_in_combat > 0 and params.near_miss.enabled:
        pay_near_miss(world, shot, params)


@rule
def pay_near_miss(world: World, shot: Projectile, params: Params) -> None:
    gain = params.near_miss.bonus_per_dmg * shot.damage
    world.player.bonus += gain
    world.stats.near_misses += 1
    world.earned.near_miss += 1
    world.stats.peak_bonus = max(world.stats.peak_bonus, world.player.bonus)
    emit(world, Event.NEAR_MISS, shot.x, shot.y, gain)
