"""The demon king's three states. Aloft he rains bolts, then he charges, and then he casts orbs."""

from suave_env.games.alchemist.params import Kind, Params
from suave_env.games.alchemist.rules.missiles import fire
from suave_env.games.alchemist.way.piloting import side_of
from suave_env.games.alchemist.world import ALOFT, CHARGING, HEIGHT, KING_STATES, Event, Foe, World
from suave_env.kit import SLACK, emit, polar, rule

_FROM_THE_WALL = 3.0


@rule
def state_for(king: Foe, params: Params) -> int:
    return int((king.max_hp - king.hp + SLACK) / params.king_state_hp) % len(KING_STATES)


@rule
def reign(world: World, foe: Foe, params: Params) -> None:
    king = world.king
    if state_for(foe, params) != king.state:
        take_state(world, state_for(foe, params), params.kinds[foe.kind])
        emit(world, Event.STATE, foe.x, foe.y, king.state)
    if not king.rushing:
        foe.facing = side_of(world.hero.x - foe.x)
    if king.gliding:
        king.gliding = not fly_to_post(world, foe, params.glide_speed, params)
    elif king.rushing:
        king.rushing = not fly_to_post(world, foe, params.rush_speed, params)
    else:
        if king.state == ALOFT and fly_to_post(world, foe, params.kinds[foe.kind].speed, params):
            king.side = -king.side
        plot(world, foe, params)


@rule
def take_state(world: World, state: int, kind: Kind) -> None:
    """He glides to the side of the hall that is farther from the hero."""
    king = world.king
    king.state, king.ticks, king.gliding, king.rushing = state, kind.interval_ticks, True, False
    king.side = side_of(0.5 * world.grid.width - world.hero.x)


@rule
def fly_to_post(world: World, foe: Foe, speed: float, params: Params) -> bool:
    """Returns whether he arrives in this tick."""
    middle, lift = 0.5 * world.grid.width, params.king_height if world.king.state == ALOFT else 0.0
    x = middle + world.king.side * max(0.0, middle - _FROM_THE_WALL)
    y = max(foe.home.y - lift, min(foe.home.y, params.kinds[foe.kind].height))
    distance, x_way, y_way = polar(x - foe.x, y - foe.y)
    foe.vx, foe.vy = x_way * min(speed, distance), y_way * min(speed, distance)
    return distance <= speed


@rule
def plot(world: World, foe: Foe, params: Params) -> None:
    """He winds up, and then makes the move of his state."""
    king, kind, hero = world.king, params.kinds[foe.kind], world.hero
    king.ticks -= 1
    if king.ticks == kind.windup_ticks:
        emit(world, Event.WINDUP, foe.x, foe.y, kind.shot_damage)
    if king.ticks > 0:
        return
    king.ticks, y = kind.interval_ticks, foe.y - 0.5
    if king.state == CHARGING:
        king.side, king.rushing = -king.side, True
        foe.facing = king.side
        emit(world, Event.RUSH, foe.x, foe.y, kind.touch)
    else:
        _, x_way, y_way = polar(hero.x - foe.x, hero.y - 0.5 * HEIGHT - y)
        x_way, y_way = (x_way, y_way) if king.state == ALOFT else (foe.facing, 0.0)
        fire(world, foe, y, x_way, y_way, params)
