"""Foresight: some enemies predict the player by finding a pattern in the recent moves."""

from suave_env.games.oblivion.arena import walked
from suave_env.games.oblivion.world import MOVES_KEPT, World
from suave_env.kit import SLACK, Command, Spot, movement, rule

_RECORD_EVERY_TICKS = 8
_COMPARED = 16  # of the latest moves, about two seconds
_FADING = 0.85  # of a move's weight, against that of the one after it


@rule
def record_move(world: World, command: Command) -> None:
    """Record the mean move of every 8 ticks. Sampling one tick could mistake jitter for a run."""
    recorded, (x, y) = move_at(world, move_number(world.tick)), movement(command)
    if world.tick % _RECORD_EVERY_TICKS == 1:
        recorded.x = recorded.y = 0.0
    recorded.x += x / _RECORD_EVERY_TICKS
    recorded.y += y / _RECORD_EVERY_TICKS


@rule
def move_number(tick: int) -> int:
    return (tick + _RECORD_EVERY_TICKS - 1) // _RECORD_EVERY_TICKS


@rule
def move_at(world: World, nth: int) -> Spot:
    return world.moves[nth % MOVES_KEPT]


@rule
def find_period(world: World) -> int:
    """The period, in recorded moves, with which the player's moves best repeat. A run gives 1."""
    latest, period, least = world.tick // _RECORD_EVERY_TICKS, 1, 1e9
    for ago in range(1, min(latest, MOVES_KEPT - _COMPARED)):
        error, weight = 0.0, 1.0
        for back in range(min(_COMPARED, latest - 1)):
            now, then = move_at(world, latest - back), move_at(world, latest - back - ago)
            dx, dy = now.x - then.x, now.y - then.y
            error, weight = error + weight * (dx * dx + dy * dy), weight * _FADING
            if error >= least:
                break
        if error < least - SLACK:
            period, least = ago, error
    return period


@rule
def predicted_position(world: World, ticks: int) -> tuple[float, float]:
    """Where the player will be after some ticks, if the moves repeat."""
    player, period = world.player, find_period(world)
    x, y, latest = player.x, player.y, world.tick // _RECORD_EVERY_TICKS
    for tick in range(world.tick + 1, world.tick + ticks + 1):
        move = move_at(world, latest - (latest - move_number(tick)) % period)
        x, y = walked(world.grid, x, y, move.x * player.speed, move.y * player.speed, player.radius)
    return x, y
