"""The boss fights as any enemy does. It also sends out rings of orbs, which obstacles stop."""

from suave_env.games.oblivion.arena import BLOCK, cell_under, free_share, within_edges
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.harm import hurt_hero
from suave_env.games.oblivion.rules.waves import choose_behaviour
from suave_env.games.oblivion.world import BY_ORBS, MAX_ORBS, Enemy, Event, World
from suave_env.kit import emit, heading, path_distance_squared, random_share, rule, take_out
from suave_env.parts.tiles import has

ORB_RADIUS = 0.6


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
    if not world.enraged and boss.hp < params.rage_below * boss.max_hp:
        world.enraged = True
        emit(world, Event.RAGE, boss.x, boss.y, 0.0)
    if boss.emerge_ticks == 0 and not boss.frozen:
        world.ring_ticks -= 1
    if world.ring_ticks == 0:
        world.ring_ticks = params.enraged_ring_ticks if world.enraged else params.ring_ticks
        send_ring(world, boss, params)
        choose_behaviour(boss, params)


@rule
def send_ring(world: World, boss: Enemy, params: Params) -> None:
    turned = random_share(boss.choices)
    for nth in range(min(params.orbs_per_ring, MAX_ORBS - world.orb_count)):
        x, y = heading(360.0 * (nth + turned) / params.orbs_per_ring)
        orb = world.orbs[world.orb_count]
        orb.x, orb.y, orb.vx, orb.vy = boss.x, boss.y, x * params.orb_speed, y * params.orb_speed
        orb.x, orb.y = within_edges(orb.x + x * boss.radius, orb.y + y * boss.radius, ORB_RADIUS)
        world.orb_count += int(not has(world.grid, cell_under(world.grid, orb.x, orb.y), BLOCK))
    emit(world, Event.RING, boss.x, boss.y, params.orbs_per_ring)


@rule
def fly_orbs(world: World, params: Params) -> None:
    hero, touching = world.hero, world.hero.radius + ORB_RADIUS
    for i in range(world.orb_count - 1, -1, -1):
        orb = world.orbs[i]
        share = free_share(world.grid, orb.x, orb.y, orb.vx, orb.vy)
        dx, dy = orb.vx * share, orb.vy * share
        hits = path_distance_squared(orb.x - hero.x, orb.y - hero.y, dx, dy) <= touching * touching
        orb.x, orb.y = orb.x + dx, orb.y + dy
        if hits:
            hurt_hero(world, params.orb_power, BY_ORBS, params)
        if hits or share < 1.0:
            world.orb_count = take_out(world.orbs, world.orb_count, i)
