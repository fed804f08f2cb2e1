"""How the player aims, walks and dashes."""

from suave_env.games.suave.controls import DASH
from suave_env.games.suave.rules.bodies import move_player_body
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Event, World
from suave_env.kit import Command, aim_after, emit, movement, polar, pressed, rule


@rule
def take_aim(world: World, command: Command) -> None:
    player = world.player
    player.aim_x, player.aim_y = aim_after(command, player.aim_x, player.aim_y)


@rule
def move_player(world: World, command: Command, params: Params) -> None:
    player = world.player
    move_x, move_y = movement(command)
    if pressed(command, DASH) and params.dash.enabled and player.dash_cooldown_ticks == 0:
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
    """Along the move, or toward the cursor when standing still."""
    player = world.player
    tilt, x, y = polar(move_x, move_y)
    player.dash_x, player.dash_y = (x, y) if tilt > 0.0 else (player.aim_x, player.aim_y)
    player.dash_ticks = params.dash.duration
    player.dash_cooldown_ticks = params.dash.cooldown
    player.untouchable_ticks = params.dash.untouchable
    world.stats.dashes += 1
    emit(world, Event.DASH, player.x, player.y, 0.0)
