"""When a room is beaten, and where the hero goes next."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.bodies import cell_under
from suave_env.games.tenebris.rules.bosses.sovereign import flees, next_trial, wound_sovereign
from suave_env.games.tenebris.rules.foes import find_boss
from suave_env.games.tenebris.world import TO_EXIT, Event, Room, World
from suave_env.kit import emit, length, rule
from suave_env.parts.paths import UNREACHED, steps_from

_EXIT_REACH = 0.8


@rule
def open_exit(world: World) -> None:
    """Once the room is cleared. From then on, each step nearer than he has been counts."""
    if not world.has_exit:
        return
    if not world.exit_open and world.foe_count == 0:
        world.exit_open = True
        emit(world, Event.CLEARED, world.exit.x, world.exit.y, 0.0)
    if world.exit_open:
        steps = steps_from(world.ways[TO_EXIT], cell_under(world, world.hero))
        if world.fewest_steps != UNREACHED:
            world.ledger.earned.approach += max(0, world.fewest_steps - steps)
        world.fewest_steps = min(world.fewest_steps, steps)


@rule
def break_off_duel(world: World) -> None:
    """The Sovereign flees, and throws the hero into one of its rooms."""
    if world.room == Room.DUEL and not world.fight.beaten:
        sovereign = world.foes[find_boss(world)]
        world.sovereign_hp, sovereign.shielded = sovereign.hp, sovereign.hp <= sovereign.least_hp
        if flees(world, sovereign):
            world.room, world.leaving = next_trial(world), True


@rule
def leave_beaten_room(world: World, params: Params) -> None:
    if not world.leaving and is_beaten(world):
        world.ledger.stats.rooms_cleared += 1
        world.ledger.earned.room += 1.0
        if not is_last_room(world, params):
            move_on(world, params)


@rule
def is_last_room(world: World, params: Params) -> bool:
    is_last_arena = world.arena == params.arena_count - 1
    return world.room == params.boss_room and (is_last_arena or world.room != Room.ARENA)


@rule
def is_beaten(world: World) -> bool:
    if world.has_exit:
        dx, dy = world.exit.x - world.hero.x, world.exit.y - world.hero.y
        return world.exit_open and length(dx, dy) <= _EXIT_REACH
    if world.room == Room.STORM:
        return world.fight.room_ticks == 0
    return world.foe_count == 0 if world.room == Room.GAUNTLET else world.fight.beaten


@rule
def move_on(world: World, params: Params) -> None:
    if world.room == Room.ARENA:
        leave_for(world, world.arena + 1, params)
        if params.refills_each_arena and world.hero.hp > 0:
            world.hero.hp = world.hero.max_hp
    else:
        wound_sovereign(world, params)
        world.room, world.leaving = Room.DUEL, True


@rule
def leave_for(world: World, arena: int, params: Params) -> None:
    world.arena, world.leaving = arena, True
    world.room = Room.ARENA.value if arena < params.arena_count else params.boss_room
