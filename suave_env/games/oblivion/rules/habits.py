"""Foresight: an enemy that knows the player's habits marks where a repeated pattern leads."""

from suave_env.games.oblivion.arena import walked
from suave_env.games.oblivion.world import MOVES_KEPT, World
from suave_env.kit import SLACK, Command, Spot, movement, rule

_NOTE_EVERY_TICKS = 8
_COMPARED = 16  # of the latest moves, about two seconds
_FADING = 0.85  # of a move's weight, against that of the one after it


@rule
def note_move(world: World, command: Command) -> None:
    """Each note is the mean over its ticks, or a quick jitter could read as a straight run."""
    noted, (x, y) = move_at(world, note_of(world.tick)), movement(command)
    if world.tick % _NOTE_EVERY_TICKS == 1:
        noted.x = noted.y = 0.0
    noted.x += x / _NOTE_EVERY_TICKS
    noted.y += y / _NOTE_EVERY_TICKS


@rule
def note_of(tick: int) -> int:
    return (tick + _NOTE_EVERY_TICKS - 1) // _NOTE_EVERY_TICKS


@rule
def move_at(world: World, nth: int) -> Spot:
    return world.moves[nth % MOVES_KEPT]


@rule
def find_period(world: World) -> int:
    """How many noted moves ago the player last moved most as now. A straight run gives 1."""
    latest, period, least = world.tick // _NOTE_EVERY_TICKS, 1, 1e9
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
def foreseen_place(world: World, ticks: int) -> tuple[float, float]:
    """Where the player will be after some ticks, if the moves repeat."""
    player, period = world.player, find_period(world)
    x, y, latest = player.x, player.y, world.tick // _NOTE_EVERY_TICKS
    for tick in range(world.tick + 1, world.tick + ticks + 1):
        move = move_at(world, latest - (latest - note_of(tick)) % period)
        x, y = walked(world.grid, x, y, move.x * player.speed, move.y * player.speed, player.radius)
    return x, y
