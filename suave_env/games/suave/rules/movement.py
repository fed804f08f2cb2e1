"""How the player aims, walks and dashes, and how solid bodies move inside the arena."""

import math

from suave_env.games.suave.controls import DASH
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Body, Event, World
from suave_env.kit import SLACK, Command, aim_after, clamp, emit, movement, polar, rule

FAR = 1e12

_SAFETY = 0.001  # pixels, far more than rounding can cost


@rule
def move_player_body(world: World, dx: float, dy: float, slide: bool, params: Params) -> bool:
    """`push`, with a short cut for the usual case that nobody is within reach."""
    player = world.player
    if abs(dx) + abs(dy) + _SAFETY >= player.clearance:
        return push(world, player, dx, dy, slide, params)
    player.x, player.y = _inside(player, dx, dy, params)
    return False


@rule
def move_enemy(world: World, index: int, dx: float, dy: float, params: Params) -> None:
    """`push` for an enemy. Its clearance is measured again only when it may have run out."""
    enemy, stride = world.enemies[index], world.top_enemy_speed + _SAFETY
    enemy.clearance -= 2.0 * stride  # by now its neighbour has moved, and it is about to
    is_moving = dx != 0.0 or dy != 0.0
    if is_moving and enemy.clearance <= 0.0:
        enemy.clearance = _gap_to_nearest(world, index) - stride
    crowded = is_moving and enemy.clearance <= 0.0
    if crowded or enemy.distance <= enemy.radius + world.player.radius + stride:
        push(world, enemy, dx, dy, True, params)
    else:
        enemy.x, enemy.y = _inside(enemy, dx, dy, params)


@rule
def _gap_to_nearest(world: World, index: int) -> float:
    enemy, nearest = world.enemies[index], FAR
    for i in range(world.enemy_count):
        dx, dy = world.enemies[i].x - enemy.x, world.enemies[i].y - enemy.y
        nearest = min(nearest, FAR if i == index else dx * dx + dy * dy)
    return math.sqrt(nearest) - enemy.radius - world.top_enemy_radius


@rule
def _inside(body: Body, dx: float, dy: float, params: Params) -> tuple[float, float]:
    return (
        clamp(body.x + dx, body.radius, params.arena.width - body.radius),
        clamp(body.y + dy, body.radius, params.arena.height - body.radius),
    )


@rule
def push(world: World, body: Body, dx: float, dy: float, slide: bool, params: Params) -> bool:
    """Move until another body is in the way, then `slide` along it. Returns whether one was."""
    blocked = False
    for _ in range(2):
        x, y = _inside(body, dx, dy, params)
        dx, dy = x - body.x, y - body.y
        share, other_x, other_y = _first_contact(world, body, dx, dy)
        if share == 1.0:
            body.x, body.y = x, y
            break
        blocked = True
        body.x += dx * share
        body.y += dy * share
        if not slide:
            break
        _distance, normal_x, normal_y = polar(other_x - body.x, other_y - body.y)
        along = (dy * normal_x - dx * normal_y) * (1.0 - share)
        dx, dy = -normal_y * along, normal_x * along
    return blocked


@rule
def _first_contact(world: World, body: Body, dx: float, dy: float) -> tuple[float, float, float]:
    """The share of the move that is free, and the centre of the body that ends it."""
    first, x, y = _free_share(body, world.player, dx, dy), world.player.x, world.player.y
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        share = _free_share(body, enemy, dx, dy)
        if share < first:
            first, x, y = share, enemy.x, enemy.y
    return first, x, y


@rule
def _free_share(body: Body, other: Body, dx: float, dy: float) -> float:
    """The share of a move before `body` hits `other`. Moving away or along the rim is free."""
    x, y, apart = other.x - body.x, other.y - body.y, body.radius + other.radius
    closing = x * dx + y * dy
    outside = x * x + y * y - apart * apart
    if outside >= 2.0 * closing or closing <= SLACK:
        return 1.0
    move = dx * dx + dy * dy
    discriminant = closing * closing - move * outside
    if discriminant <= 0.0 or move <= 0.0:
        return 1.0
    return clamp((closing - math.sqrt(discriminant)) / move, 0.0, 1.0)


@rule
def take_aim(world: World, command: Command) -> None:
    player = world.player
    player.aim_x, player.aim_y = aim_after(command, player.aim_x, player.aim_y)


@rule
def move_player(world: World, command: Command, params: Params) -> None:
    player = world.player
    move_x, move_y = movement(command)
    if command.buttons & DASH and params.dash.enabled and player.dash_cooldown_ticks == 0:
        start_dash(world, move_x, move_y, params)
    walking = player.dash_ticks == 0
    if walking:
        dx, dy = move_x * params.player.speed, move_y * params.player.speed
    else:
        dx, dy = player.dash_x * params.dash.speed, player.dash_y * params.dash.speed
    from_x, from_y = player.x, player.y
    if move_player_body(world, dx, dy, walking, params):
        player.dash_ticks = 0
    player.moved_x, player.moved_y = player.x - from_x, player.y - from_y


@rule
def start_dash(world: World, move_x: float, move_y: float, params: Params) -> None:
    """Dash along the move, or along the aim when standing still."""
    player = world.player
    tilt, x, y = polar(move_x, move_y)
    player.dash_x, player.dash_y = (x, y) if tilt > 0.0 else (player.aim_x, player.aim_y)
    player.dash_ticks = params.dash.duration
    player.dash_cooldown_ticks = params.dash.cooldown
    player.untouchable_ticks = params.dash.untouchable
    world.stats.dashes += 1
    emit(world, Event.DASH, player.x, player.y, 0.0)
