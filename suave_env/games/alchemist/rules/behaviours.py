"""How each sort of enemy moves, and the demon king's three states."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.blocks import damage_block
from suave_env.games.alchemist.rules.projectiles import fire
from suave_env.games.alchemist.settings import FLOATS, HOVERS, PACES, WANDERS, EnemyKind
from suave_env.games.alchemist.terrain import FOOTING, HURTS, MADE, SOLID, side_of
from suave_env.games.alchemist.world import (
    ALOFT,
    CHARGING,
    HEIGHT,
    KING_STATES,
    Enemy,
    Event,
    Player,
    World,
)
from suave_env.kit import SLACK, clamp, emit, heading, polar, randint, rule, uniform
from suave_env.parts.tiles import Grid, cell_at, has

_SAME_FLOOR = 2.0  # tiles up or down, within which a defender minds the player
_SWAY = 1.2  # of a floater's wave, up and down
_OFF_SCREEN = 15.0
_BITE_REACH = 1.0

_FROM_THE_WALL = 3.0


@rule
def move_enemy(world: World, enemy: Enemy, params: Params) -> None:
    kind = params.enemies[enemy.kind]
    if kind.shield and stands_guard(world.player, enemy, kind):
        return
    if kind.moves.id == PACES or kind.moves.id == WANDERS:
        pace(world, enemy, params)
    elif kind.moves.id == FLOATS:
        float_across(world, enemy, kind)
    elif kind.moves.id == HOVERS:
        hover(world, enemy, kind)


@rule
def stands_guard(player: Player, enemy: Enemy, kind: EnemyKind) -> bool:
    """Whether a shielded enemy holds its ground, as it does near the player. It turns slowly."""
    if abs(player.x - enemy.x) > kind.sight or abs(player.y - enemy.y) > _SAME_FLOOR:
        enemy.turn_ticks = 0
        return False
    enemy.turn_ticks = enemy.turn_ticks + 1 if (player.x - enemy.x) * enemy.facing < 0.0 else 0
    if enemy.turn_ticks > kind.turn_time:
        enemy.facing, enemy.turn_ticks = -enemy.facing, 0
    return True


@rule
def pace(world: World, enemy: Enemy, params: Params) -> None:
    """A pacer turns round after each rest. A wanderer picks its way and its times by chance."""
    kind = params.enemies[enemy.kind]
    if enemy.pace_ticks <= 0:
        enemy.resting = not enemy.resting and kind.rest_time > 0
        enemy.pace_ticks = kind.rest_time if enemy.resting else kind.walk_time
        is_turning = not enemy.resting
        if kind.moves.id == WANDERS:
            enemy.pace_ticks = randint(enemy.rng, enemy.pace_ticks // 2, enemy.pace_ticks * 3 // 2)
            is_turning &= uniform(enemy.rng, 0.0, 1.0) < 0.5
        enemy.facing = -enemy.facing if is_turning else enemy.facing
    enemy.pace_ticks = max(0, enemy.pace_ticks - 1)
    if not enemy.resting and not walk_on(world, enemy, params):
        damage_block(world, cell_ahead(world.grid, enemy, kind), kind.touch, params)
        enemy.pace_ticks = 0


@rule
def cell_ahead(grid: Grid, enemy: Enemy, kind: EnemyKind) -> int:
    return first_in_way(grid, enemy, enemy.x + enemy.facing * (kind.half_width + kind.speed))


@rule
def first_in_way(grid: Grid, enemy: Enemy, front_x: float) -> int:
    """The cell at an enemy's front, or a nearer wall, since a wide enemy may overlap one."""
    front = cell_at(grid, front_x, enemy.y - 0.5)
    if abs(front_x - enemy.x) > 1.0:
        step = 1 if front_x > enemy.x else -1
        for cell in range(cell_at(grid, enemy.x, enemy.y - 0.5) + step, front, step):
            if has(grid, cell, SOLID):
                return cell
    return front


@rule
def walk_on(world: World, enemy: Enemy, params: Params) -> bool:
    """Walk an enemy forward, and return whether it could. Walls, hazards and ledges stop it."""
    grid, kind = world.grid, params.enemies[enemy.kind]
    cell = cell_ahead(grid, enemy, kind)
    has_floor = has(grid, cell + grid.stride, FOOTING) and not has(grid, cell + grid.stride, MADE)
    if has(grid, cell, SOLID | HURTS) or not has_floor:
        return False
    enemy.vx = enemy.facing * kind.speed
    return True


@rule
def float_across(world: World, enemy: Enemy, kind: EnemyKind) -> None:
    """Float in a wave, through tiles. While the player is near its home, it wraps around."""
    player = world.player
    if enemy.age_ticks == 0:
        if abs(player.x - enemy.x) > kind.sight:
            return
        enemy.facing = side_of(player.x - enemy.x)
    enemy.age_ticks += 1
    _, swing = heading(360.0 * (enemy.age_ticks % kind.walk_time) / kind.walk_time)
    enemy.vx, enemy.vy = enemy.facing * kind.speed, enemy.home.y + _SWAY * swing - enemy.y
    if (enemy.x - player.x) * enemy.facing > _OFF_SCREEN:
        if abs(player.x - enemy.home.x) < kind.sight:
            enemy.x = player.x - enemy.facing * _OFF_SCREEN
        elif abs(player.x - enemy.home.x) > _OFF_SCREEN:
            enemy.x, enemy.age_ticks = enemy.home.x, 0


@rule
def hover(world: World, enemy: Enemy, kind: EnemyKind) -> None:
    """Follow the player sideways, up to a wall or `sight` tiles from its home."""
    wanted = clamp(world.player.x, enemy.home.x - kind.sight, enemy.home.x + kind.sight)
    vx = clamp(wanted - enemy.x, -kind.speed, kind.speed)
    ahead = first_in_way(world.grid, enemy, enemy.x + vx + side_of(vx) * kind.half_width)
    enemy.vx = 0.0 if has(world.grid, ahead, SOLID) else vx


@rule
def march(world: World, enemy: Enemy, params: Params) -> None:
    """Walk to the deer and bite it, or bite a block that is in the way."""
    deer, kind = params.layouts[world.segment].deer, params.enemies[enemy.kind]
    enemy.retreat_ticks = max(0, enemy.retreat_ticks - 1)
    is_coming = enemy.retreat_ticks == 0
    enemy.facing = side_of(deer.x - enemy.x) * (1.0 if is_coming else -1.0)
    reach = _BITE_REACH + kind.half_width
    is_there = is_coming and abs(deer.x - enemy.x) <= reach and abs(deer.y - enemy.y) < 1.0
    if enemy.flinch_ticks > 0 or (not is_there and walk_on(world, enemy, params)):
        enemy.fire_ticks = params.horde.bite_interval
        return
    enemy.fire_ticks -= 1
    if enemy.fire_ticks <= 0:
        enemy.fire_ticks = params.horde.bite_interval
        if is_there:
            lost = min(params.horde.bite, world.deer_hp)
            world.deer_hp -= lost
            world.earned.deer += lost
            enemy.retreat_ticks = params.horde.retreat
            emit(world, Event.BITE, deer.x, deer.y, params.horde.bite)
        else:
            damage_block(world, cell_ahead(world.grid, enemy, kind), kind.touch, params)


@rule
def state_for(king: Enemy, params: Params) -> int:
    return int((king.max_hp - king.hp + SLACK) / params.king.state_hp) % len(KING_STATES)


@rule
def run_king(world: World, enemy: Enemy, params: Params) -> None:
    king = world.king
    if state_for(enemy, params) != king.state:
        enter_state(world, state_for(enemy, params), params.enemies[enemy.kind])
        emit(world, Event.STATE, enemy.x, enemy.y, king.state)
    if not king.rushing:
        enemy.facing = side_of(world.player.x - enemy.x)
    if king.gliding:
        king.gliding = not fly_to_post(world, enemy, params.king.glide_speed, params)
    elif king.rushing:
        king.rushing = not fly_to_post(world, enemy, params.king.rush_speed, params)
    else:
        speed = params.enemies[enemy.kind].speed
        if king.state == ALOFT and fly_to_post(world, enemy, speed, params):
            king.side = -king.side
        attack(world, enemy, params)


@rule
def enter_state(world: World, state: int, kind: EnemyKind) -> None:
    """Change the king's state. He glides to the side of the hall that is far from the player."""
    king = world.king
    king.state, king.ticks, king.gliding, king.rushing = state, kind.fire_period, True, False
    king.side = side_of(0.5 * world.grid.width - world.player.x)


@rule
def fly_to_post(world: World, enemy: Enemy, speed: float, params: Params) -> bool:
    """Fly the king toward his place for this state, and return whether he arrives in this tick."""
    middle, lift = 0.5 * world.grid.width, params.king.height if world.king.state == ALOFT else 0.0
    x = middle + world.king.side * max(0.0, middle - _FROM_THE_WALL)
    y = max(enemy.home.y - lift, min(enemy.home.y, params.enemies[enemy.kind].height))
    distance, x_way, y_way = polar(x - enemy.x, y - enemy.y)
    enemy.vx, enemy.vy = x_way * min(speed, distance), y_way * min(speed, distance)
    return distance <= speed


@rule
def attack(world: World, enemy: Enemy, params: Params) -> None:
    """Wind the king up, and then make the attack of his current state."""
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
