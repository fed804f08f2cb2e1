"""The boss fights as any enemy does, and also fires rings of projectiles, which obstacles stop."""

from suave_env.games.oblivion.arena import BLOCK, cell_under, free_share, within_edges
from suave_env.games.oblivion.rules.damage import hurt_player
from suave_env.games.oblivion.rules.waves import choose_behaviour
from suave_env.games.oblivion.settings import Params
from suave_env.games.oblivion.world import BY_PROJECTILES, MAX_PROJECTILES, Enemy, Event, World
from suave_env.kit import emit, heading, path_distance_squared, random_share, rule, take_out
from suave_env.parts.tiles import has

PROJECTILE_RADIUS = 0.6


@rule
def find_boss(world: World) -> int:
    """Its index among the enemies, or -1."""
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
    if boss.emerge_ticks == 0 and not boss.frozen:
        world.ring_ticks -= 1
    if world.ring_ticks == 0:
        own = params.boss
        world.ring_ticks = own.enraged_ring_every if world.enraged else own.ring_every
        send_ring(world, boss, params)
        choose_behaviour(boss, params)


@rule
def send_ring(world: World, boss: Enemy, params: Params) -> None:
    count, speed, turned = params.boss.orbs, params.boss.orb_speed, random_share(boss.rng)
    for nth in range(min(count, MAX_PROJECTILES - world.projectile_count)):
        dx, dy = heading(360.0 * (nth + turned) / count)
        x, y = within_edges(boss.x + dx * boss.radius, boss.y + dy * boss.radius, PROJECTILE_RADIUS)
        new = world.projectiles[world.projectile_count]
        new.x, new.y, new.vx, new.vy = x, y, dx * speed, dy * speed
        world.projectile_count += int(not has(world.grid, cell_under(world.grid, x, y), BLOCK))
    emit(world, Event.RING, boss.x, boss.y, count)


@rule
def fly_projectiles(world: World, params: Params) -> None:
    player, touching = world.player, world.player.radius + PROJECTILE_RADIUS
    for i in range(world.projectile_count - 1, -1, -1):
        projectile = world.projectiles[i]
        x, y = projectile.x, projectile.y
        share = free_share(world.grid, x, y, projectile.vx, projectile.vy)
        dx, dy = projectile.vx * share, projectile.vy * share
        hits = path_distance_squared(x - player.x, y - player.y, dx, dy) <= touching * touching
        projectile.x, projectile.y = x + dx, y + dy
        if hits:
            hurt_player(world, params.boss.orb_power, BY_PROJECTILES, params)
        if hits or share < 1.0:
            world.projectile_count = take_out(world.projectiles, world.projectile_count, i)
