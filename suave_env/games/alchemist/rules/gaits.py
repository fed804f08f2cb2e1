"""How each sort of enemy moves. A gait sets its velocity for this tick."""

from suave_env.games.alchemist.params import FLOATS, HOVERS, PACES, WANDERS, Kind, Params
from suave_env.games.alchemist.rules.blocks import damage_block
from suave_env.games.alchemist.terrain import FOOTING, HURTS, MADE, SOLID
from suave_env.games.alchemist.way.piloting import side_of
from suave_env.games.alchemist.world import Event, Foe, Hero, World
from suave_env.kit import clamp, emit, heading, randint, random_share, rule
from suave_env.parts.tiles import Grid, cell_at, has

_SAME_FLOOR = 2.0  # tiles up or down, within which a defender minds the hero
_SWAY = 1.2  # of a floater's wave, up and down
_OFF_SCREEN = 15.0
_BITE_REACH = 1.0


@rule
def run_gait(world: World, foe: Foe, params: Params) -> None:
    kind = params.kinds[foe.kind]
    if kind.shield and stands_guard(world.hero, foe, kind):
        return
    if kind.moves == PACES or kind.moves == WANDERS:
        pace(world, foe, params)
    elif kind.moves == FLOATS:
        float_across(world, foe, kind)
    elif kind.moves == HOVERS:
        hover(world, foe, kind)


@rule
def stands_guard(hero: Hero, foe: Foe, kind: Kind) -> bool:
    """With the hero near it holds its ground, and is slow to turn round."""
    if abs(hero.x - foe.x) > kind.sight or abs(hero.y - foe.y) > _SAME_FLOOR:
        foe.turn_ticks = 0
        return False
    foe.turn_ticks = foe.turn_ticks + 1 if (hero.x - foe.x) * foe.facing < 0.0 else 0
    if foe.turn_ticks > kind.turn_ticks:
        foe.facing, foe.turn_ticks = -foe.facing, 0
    return True


@rule
def pace(world: World, foe: Foe, params: Params) -> None:
    """A pacer turns round after each rest. A wanderer picks its way and its times by chance."""
    kind = params.kinds[foe.kind]
    if foe.gait_ticks <= 0:
        foe.resting = not foe.resting and kind.rest_ticks > 0
        foe.gait_ticks = kind.rest_ticks if foe.resting else kind.walk_ticks
        is_turning = not foe.resting
        if kind.moves == WANDERS:
            foe.gait_ticks = randint(foe.choices, foe.gait_ticks // 2, foe.gait_ticks * 3 // 2)
            is_turning &= random_share(foe.choices) < 0.5
        foe.facing = -foe.facing if is_turning else foe.facing
    foe.gait_ticks = max(0, foe.gait_ticks - 1)
    if not foe.resting and not walk_on(world, foe, params):
        damage_block(world, cell_ahead(world.grid, foe, kind), kind.touch, params)
        foe.gait_ticks = 0


@rule
def cell_ahead(grid: Grid, foe: Foe, kind: Kind) -> int:
    return first_in_way(grid, foe, foe.x + foe.facing * (kind.half_width + kind.speed))


@rule
def first_in_way(grid: Grid, foe: Foe, front_x: float) -> int:
    """The cell at its front, or a nearer wall: a wide foe may start with its front beyond one."""
    front = cell_at(grid, front_x, foe.y - 0.5)
    if abs(front_x - foe.x) > 1.0:
        step = 1 if front_x > foe.x else -1
        for cell in range(cell_at(grid, foe.x, foe.y - 0.5) + step, front, step):
            if has(grid, cell, SOLID):
                return cell
    return front


@rule
def walk_on(world: World, foe: Foe, params: Params) -> bool:
    """Returns whether it could: it stops at a wall, a hazard or a ledge."""
    grid, kind = world.grid, params.kinds[foe.kind]
    cell = cell_ahead(grid, foe, kind)
    has_floor = has(grid, cell + grid.stride, FOOTING) and not has(grid, cell + grid.stride, MADE)
    if has(grid, cell, SOLID | HURTS) or not has_floor:
        return False
    foe.vx = foe.facing * kind.speed
    return True


@rule
def float_across(world: World, foe: Foe, kind: Kind) -> None:
    """In waves, through the tiles. While the hero is near its home, it comes round again."""
    hero = world.hero
    if foe.age_ticks == 0:
        if abs(hero.x - foe.x) > kind.sight:
            return
        foe.facing = side_of(hero.x - foe.x)
    foe.age_ticks += 1
    _, swing = heading(360.0 * (foe.age_ticks % kind.walk_ticks) / kind.walk_ticks)
    foe.vx, foe.vy = foe.facing * kind.speed, foe.home.y + _SWAY * swing - foe.y
    if (foe.x - hero.x) * foe.facing > _OFF_SCREEN:
        if abs(hero.x - foe.home.x) < kind.sight:
            foe.x = hero.x - foe.facing * _OFF_SCREEN
        elif abs(hero.x - foe.home.x) > _OFF_SCREEN:
            foe.x, foe.age_ticks = foe.home.x, 0


@rule
def hover(world: World, foe: Foe, kind: Kind) -> None:
    """Toward the hero, as far as its sight from its home, or a wall."""
    wanted = clamp(world.hero.x, foe.home.x - kind.sight, foe.home.x + kind.sight)
    vx = clamp(wanted - foe.x, -kind.speed, kind.speed)
    ahead = first_in_way(world.grid, foe, foe.x + vx + side_of(vx) * kind.half_width)
    foe.vx = 0.0 if has(world.grid, ahead, SOLID) else vx


@rule
def march(world: World, foe: Foe, params: Params) -> None:
    """On the deer, which it bites, as it does a block in its way."""
    deer, kind = params.layouts[world.segment].deer, params.kinds[foe.kind]
    foe.facing = side_of(deer.x - foe.x)
    is_there = abs(deer.x - foe.x) <= _BITE_REACH + kind.half_width and abs(deer.y - foe.y) < 1.0
    if foe.reel_ticks > 0 or (not is_there and walk_on(world, foe, params)):
        foe.fire_ticks = params.bite_ticks
        return
    foe.fire_ticks -= 1
    if foe.fire_ticks <= 0:
        foe.fire_ticks = params.bite_ticks
        if is_there:
            lost = min(params.bite, world.deer_hp)
            world.deer_hp -= lost
            world.ledger.earned.deer += lost
            emit(world, Event.BITE, deer.x, deer.y, params.bite)
        else:
            damage_block(world, cell_ahead(world.grid, foe, kind), kind.touch, params)
