"""Enemies appear, move, fire and die. Those far off the screen wait."""

from suave_env.games.alchemist.params import (
    AHEAD,
    AIMED_SHOTS,
    BOMBS,
    NOTHING,
    REIGNS,
    Kind,
    Params,
)
from suave_env.games.alchemist.rules.gaits import march, run_gait
from suave_env.games.alchemist.rules.goals import meet_goal
from suave_env.games.alchemist.rules.king import reign
from suave_env.games.alchemist.rules.missiles import fire
from suave_env.games.alchemist.terrain import STOPS_SHOTS
from suave_env.games.alchemist.way.piloting import side_of
from suave_env.games.alchemist.world import HEIGHT, MAX_SEGMENTS, NO_GOAL, Event, Foe, World
from suave_env.kit import emit, polar, randint, rule, seed_rng, take_out, wipe
from suave_env.parts.tiles import NO_CELL, trace

AWAKE_ACROSS, AWAKE_DOWN = 18.0, 12.0

_BOMB_WITHIN = 1.5  # tiles to either side of the hero
_BOMB_FROM = 9.0  # tiles above him


@rule
def add_foe(world: World, kind: int, x: float, y: float, params: Params) -> Foe:
    """There is always room: maps, scenes and hordes are all held to `MAX_FOES`."""
    foe, traits = world.foes[world.foe_count], params.kinds[kind]
    wipe(foe)
    seed_rng(foe.choices, world.seed, world.segment + MAX_SEGMENTS * world.spawned)
    foe.kind, foe.goal, foe.hp, foe.max_hp = kind, NO_GOAL, traits.hp, traits.hp
    foe.x, foe.y, foe.home.x, foe.home.y = x, y, x, y
    foe.facing = side_of(world.hero.x - x)
    foe.gait_ticks = randint(foe.choices, 1, traits.walk_ticks)
    foe.fire_ticks = randint(foe.choices, traits.windup_ticks + 1, traits.interval_ticks)
    world.foe_count += 1
    world.spawned += 1
    return foe


@rule
def run_foes(world: World, params: Params) -> None:
    hero = world.hero
    for i in range(world.foe_count):
        foe = world.foes[i]
        is_near = abs(foe.x - hero.x) < AWAKE_ACROSS and abs(foe.y - hero.y) < AWAKE_DOWN
        foe.vx = foe.vy = 0.0
        foe.reel_ticks = max(0, foe.reel_ticks - 1)
        is_awake = is_near or foe.marching or params.kinds[foe.kind].moves == REIGNS
        if is_awake and not foe.frozen and foe.hp > 0.0:
            run_foe(world, foe, params)
            foe.x, foe.y = foe.x + foe.vx, foe.y + foe.vy


@rule
def run_foe(world: World, foe: Foe, params: Params) -> None:
    kind = params.kinds[foe.kind]
    if kind.moves == REIGNS:
        reign(world, foe, params)
    elif foe.marching:
        march(world, foe, params)
    else:
        if kind.fires != NOTHING:
            run_weapon(world, foe, params)
        if foe.reel_ticks == 0 and not is_winding_up(foe, kind):
            run_gait(world, foe, params)


@rule
def is_winding_up(foe: Foe, kind: Kind) -> bool:
    return kind.fires != NOTHING and not foe.marching and foe.fire_ticks <= kind.windup_ticks


@rule
def run_weapon(world: World, foe: Foe, params: Params) -> None:
    kind, hero = params.kinds[foe.kind], world.hero
    y = foe.y - 0.5 * min(kind.height, 1.0)
    dx, dy = hero.x - foe.x, hero.y - 0.5 * HEIGHT - y
    if foe.fire_ticks == kind.windup_ticks + 1:
        if not has_target(world, foe.x, y, dx, dy, kind):
            return
        foe.facing = side_of(dx)
        emit(world, Event.WINDUP, foe.x, y, kind.shot_damage)
    foe.fire_ticks -= 1
    if foe.fire_ticks <= 0:
        foe.fire_ticks, (_, x_way, y_way) = kind.interval_ticks, polar(dx, dy)
        if kind.fires != AIMED_SHOTS:
            x_way, y_way = foe.facing if kind.fires == AHEAD else 0.0, 0.0
        fire(world, foe, y, x_way, y_way, params)


@rule
def has_target(world: World, x: float, y: float, dx: float, dy: float, kind: Kind) -> bool:
    if kind.fires == AHEAD:
        return abs(dx) <= kind.sight
    if kind.fires == BOMBS:
        return abs(dx) <= _BOMB_WITHIN and 0.0 < dy <= _BOMB_FROM
    is_near = dx * dx + dy * dy <= kind.sight * kind.sight
    return is_near and trace(world.grid, x, y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


@rule
def bury_foes(world: World) -> None:
    for i in range(world.foe_count - 1, -1, -1):
        foe = world.foes[i]
        if foe.hp == 0.0:
            meet_goal(world, foe.goal)
            world.ledger.stats.kills += 1
            emit(world, Event.KILL, foe.x, foe.y, foe.kind)
            world.foe_count = take_out(world.foes, world.foe_count, i)
