"""Monsters find their way to the hero, wind up, and strike."""

from suave_env.games.tenebris.params import Kind, Params
from suave_env.games.tenebris.rules.bodies import around_foes, cell_under, walk
from suave_env.games.tenebris.rules.bolts import fire_bolt
from suave_env.games.tenebris.rules.harm import hurt_foe, hurt_hero
from suave_env.games.tenebris.rules.ways import mark_stale
from suave_env.games.tenebris.terrain import STOPS_BODIES, STOPS_SHOTS
from suave_env.games.tenebris.world import TO_MONSTER, Event, Foe, Role, Room, World
from suave_env.kit import SLACK, emit, polar, rule
from suave_env.parts.bodies import around
from suave_env.parts.paths import UNREACHED, downhill, steps_from
from suave_env.parts.tiles import NO_CELL, centre_of, trace

_STRAIGHT_WITHIN = 2  # steps, from where a monster makes straight for the hero
_GIVE = 0.3  # of its overlap with another foe that a monster backs out of in a tick


@rule
def run_monsters(world: World, params: Params) -> None:
    for i in range(world.foe_count):
        monster = world.foes[i]
        if monster.role == Role.MONSTER and monster.hp > 0.0 and not monster.frozen:
            run_monster(world, monster, params)


@rule
def run_monster(world: World, monster: Foe, params: Params) -> None:
    kind, cell = params.kinds[monster.kind], cell_under(world, monster)
    steps = steps_from(world.to_hero, cell)
    follow_scent(world, monster, steps)
    in_range = has_in_range(world, monster, kind)
    run_attack(world, monster, in_range, params)
    stands = kind.projectile_speed > 0.0 and (in_range or monster.windup_ticks > 0)
    x = y = 0.0
    if monster.hunting and not stands and monster.rest_ticks == 0:
        x, y = way_to_hero(world, monster, cell, steps)
    if monster.hunting:
        move_monster(world, monster, x * kind.speed, y * kind.speed, params)


@rule
def follow_scent(world: World, monster: Foe, steps: int) -> None:
    """It hunts once the hero is near or has hurt it, for as long as there is a way to him."""
    roused = monster.hunting or steps <= monster.sight or monster.hp < monster.max_hp
    if monster.hunting != (roused and steps != UNREACHED):
        monster.hunting = not monster.hunting
        monster.moved_x = monster.moved_y = 0.0
        mark_stale(world, TO_MONSTER)


@rule
def has_in_range(world: World, monster: Foe, kind: Kind) -> bool:
    dx, dy, reach = world.hero.x - monster.x, world.hero.y - monster.y, kind.range + SLACK
    if dx * dx + dy * dy > reach * reach:
        return False
    return trace(world.grid, monster.x, monster.y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


@rule
def run_attack(world: World, monster: Foe, in_range: bool, params: Params) -> None:
    kind = params.kinds[monster.kind]
    monster.rest_ticks = max(0, monster.rest_ticks - 1)
    if monster.windup_ticks > 0:
        monster.windup_ticks -= 1
        if monster.windup_ticks == 0:
            strike(world, monster, in_range, params)
            monster.rest_ticks = kind.rest_ticks
    elif in_range and monster.rest_ticks == 0:
        monster.windup_ticks = kind.windup_ticks
        emit(world, Event.WINDUP, monster.x, monster.y, kind.damage)


@rule
def strike(world: World, monster: Foe, in_range: bool, params: Params) -> None:
    """A blow misses a hero who has stepped out of range. A bolt flies at where he is."""
    kind, speed = params.kinds[monster.kind], params.kinds[monster.kind].projectile_speed
    if speed > 0.0:
        _, x, y = polar(world.hero.x - monster.x, world.hero.y - monster.y)
        fire_bolt(world, monster, x * speed, y * speed, kind.damage, monster.kind)
        emit(world, Event.BOLT, monster.x, monster.y, kind.damage)
    else:
        emit(world, Event.SWIPE, monster.x, monster.y, kind.damage)
        if in_range:
            hurt_hero(world, kind.damage, monster.kind, params)


@rule
def way_to_hero(world: World, monster: Foe, cell: int, steps: int) -> tuple[float, float]:
    x, y = world.hero.x, world.hero.y
    if steps > _STRAIGHT_WITHIN:
        x, y = centre_of(world.grid, downhill(world.to_hero, world.grid, cell, STOPS_BODIES))
    _, x, y = polar(x - monster.x, y - monster.y)
    return (x, y) if world.room == Room.ARENA else skirt(world, monster, x, y)


@rule
def skirt(world: World, monster: Foe, x: float, y: float) -> tuple[float, float]:
    """Its way knows only tiles, so it follows the rim of a bulb or a boss that it walks into."""
    for i in range(world.foe_count):
        foe = world.foes[i]
        if foe.role != Role.MONSTER:
            distance, to_x, to_y = polar(foe.x - monster.x, foe.y - monster.y)
            if distance < foe.radius + monster.radius and x * to_x + y * to_y > 0.0:
                across = to_x * (world.hero.y - foe.y) - to_y * (world.hero.x - foe.x)
                return (-to_y, to_x) if across >= 0.0 else (to_y, -to_x)
    return x, y


@rule
def move_monster(world: World, monster: Foe, dx: float, dy: float, params: Params) -> None:
    dx, dy = around_foes(world, monster, dx, dy, _GIVE)
    dx, dy = around(monster, world.hero, dx, dy, 1.0)
    if walk(world.grid, monster, dx, dy, params) and params.spike_damage > 0:
        hurt_foe(world, monster, params.spike_damage, monster.x, monster.y)
