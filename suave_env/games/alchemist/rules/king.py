"""The demon king's three states. He fires from the air, charges, and fires along the floor."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.projectiles import fire
from suave_env.games.alchemist.settings import EnemyKind
from suave_env.games.alchemist.terrain import side_of
from suave_env.games.alchemist.world import (
    ALOFT,
    CHARGING,
    HEIGHT,
    KING_STATES,
    Enemy,
    Event,
    World,
)
from suave_env.kit import SLACK, emit, polar, rule

_FROM_THE_WALL = 3.0


@rule
def state_for(king: Enemy, params: Params) -> int:
    return int((king.max_hp - king.hp + SLACK) / params.king.state_hp) % len(KING_STATES)


@rule
def run_king(world: World, enemy: Enemy, params: Params) -> None:
    king = world.king
    if state_for(enemy, params) != king.state:
        take_state(world, state_for(enemy, params), params.enemies[enemy.kind])
        emit(world, Event.STATE, enemy.x, enemy.y, king.state)
    if not king.rushing:
        enemy.facing = side_of(world.player.x - enemy.x)
    if king.gliding:
        king.gliding = not fly_to_post(world, enemy, params.king.glide_speed, params)
    elif king.rushing:
        king.rushing = not fly_to_post(world, enemy, params.king.rush_speed, params)
    else:
        if king.state == ALOFT and fly_to_post(
            world, enemy, params.enemies[enemy.kind].speed, params
        ):
            king.side = -king.side
        attack(world, enemy, params)


@rule
def take_state(world: World, state: int, kind: EnemyKind) -> None:
    """He glides to the side of the hall that is farther from the player."""
    king = world.king
    king.state, king.ticks, king.gliding, king.rushing = state, kind.fire_period, True, False
    king.side = side_of(0.5 * world.grid.width - world.player.x)


@rule
def fly_to_post(world: World, enemy: Enemy, speed: float, params: Params) -> bool:
    """Returns whether he arrives in this tick."""
    middle, lift = 0.5 * world.grid.width, params.king.height if world.king.state == ALOFT else 0.0
    x = middle + world.king.side * max(0.0, middle - _FROM_THE_WALL)
    y = max(enemy.home.y - lift, min(enemy.home.y, params.enemies[enemy.kind].height))
    distance, x_way, y_way = polar(x - enemy.x, y - enemy.y)
    enemy.vx, enemy.vy = x_way * min(speed, distance), y_way * min(speed, distance)
    return distance <= speed


@rule
def attack(world: World, enemy: Enemy, params: Params) -> None:
    """He winds up, and then makes the move of his state."""
    king, kind, player = world.king, params.enemies[enemy.kind], world.player
    king.ticks -= 1
    if king.ticks == kind.windup:
        emit(world, Event.WINDUP, enemy.x, enemy.y, kind.shot_damage)
    if king.ticks > 0:
        return
    king.ticks, y = kind.fire_period, enemy.y - 0.5
    if king.state == CHARGING:
        king.side, king.rushing = -king.side, True
        enemy.facing = king.side
        emit(world, Event.RUSH, enemy.x, enemy.y, kind.touch)
    else:
        _, x_way, y_way = polar(player.x - enemy.x, player.y - 0.5 * HEIGHT - y)
        x_way, y_way = (x_way, y_way) if king.state == ALOFT else (enemy.facing, 0.0)
        fire(world, enemy, y, x_way, y_way, params)
