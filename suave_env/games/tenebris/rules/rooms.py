"""Starting a level, building each room, deciding when it is beaten, and moving on."""

from suave_env.games.tenebris import terrain
from suave_env.games.tenebris.rules import bosses
from suave_env.games.tenebris.rules.enemies import add_bulb, add_monster, find_boss
from suave_env.games.tenebris.rules.movement import (
    EVERY_WAY,
    cell_under,
    track_player,
    update_paths,
)
from suave_env.games.tenebris.rules.pickups import add_pickup, drop_energy
from suave_env.games.tenebris.rules.player import give_carry
from suave_env.games.tenebris.settings import EACH_ARENA, WEAPONS, Params
from suave_env.games.tenebris.terrain import FLOOR, WALL, Room
from suave_env.games.tenebris.world import TO_EXIT, Event, World
from suave_env.kit import (
    TICKS_PER_SECOND,
    Outcome,
    emit,
    length,
    randint,
    rule,
    seed_rng,
    uniform,
    wipe,
)
from suave_env.parts.paths import UNREACHED, steps_from
from suave_env.parts.tiles import NO_CELL, cell_of, lay_out

_BOSS_RNG, _FIRST_ROOM_RNG = range(2)
_FIRST_ARENA_LAYOUT = len(Room)
_EXIT_REACH = 0.8


@rule
def reset(world: World, params: Params) -> None:
    world.player.radius, world.player.aim_x = params.hero.radius, 1.0
    give_carry(world, params, params.level.carry)
    seed_rng(world.fight.rng, world.seed, _BOSS_RNG)
    world.sovereign_hp = params.sovereign.hp
    world.rooms_left = bosses.choose_rooms(world.fight.rng)
    leave_for(world, params.level.arenas.length if params.level.start_at_boss else 0, params)
    enter_next_room(world, params)
    world.event_count = 0
    track_player(world)
    update_paths(world)


@rule
def enter_next_room(world: World, params: Params) -> None:
    if not world.leaving:
        return
    player = world.player
    clear_room(world)
    build(world, params)
    bosses.start_fight(world, params)
    player.held_ticks = player.spiked_ticks = 0
    player.moved_x = player.moved_y = player.beam = 0.0
    emit(world, Event.ENTER, player.x, player.y, world.arena + 1)


@rule
def reach_checkpoint(world: World, params: Params) -> None:
    """Record what the player brings to the boss, since another try starts with that."""
    checkpoint = world.checkpoint
    if params.has_checkpoint and world.room != Room.ARENA and not checkpoint.reached:
        checkpoint.reached, checkpoint.experience = True, world.player.experience
        for weapon in range(len(WEAPONS)):
            checkpoint.levels[weapon] = world.player.levels[weapon]


@rule
def clear_room(world: World) -> None:
    world.leaving = world.has_exit = False
    world.exit_open, world.fewest_steps = world.room == Room.LABYRINTH, UNREACHED
    world.enemy_count = world.shot_count = world.projectile_count = 0
    world.pickup_count = world.place_count = 0
    world.player_cell, world.stale_ways = NO_CELL, EVERY_WAY
    wipe(world.omen)


@rule
def build(world: World, params: Params) -> None:
    index = _FIRST_ARENA_LAYOUT + world.arena if world.room == Room.ARENA else world.room
    layout, grid = params.layouts[index], world.grid
    seed_rng(world.spawns, world.seed, _FIRST_ROOM_RNG + index)
    lay_out(grid, layout.width, layout.height, WALL)
    glyphs, cells, wear = layout.glyphs, grid.cells, world.wear
    for row in range(layout.height):
        first = cell_of(grid, 0, row)
        for column in range(layout.width):
            glyph = int(glyphs[row * layout.width + column])
            cells[first + column] = max(glyph, FLOOR)
            if wear[first + column] != 0.0:  # a page that is only read takes no memory
                wear[first + column] = 0.0
            if glyph < FLOOR:
                place(world, glyph, column + 0.5, row + 0.5, params)


@rule
def place(world: World, mark: int, x: float, y: float, params: Params) -> None:
    if mark == terrain.START:
        world.player.x, world.player.y = x, y
    elif mark == terrain.EXIT:
        world.exit.x, world.exit.y, world.has_exit = x, y, True
    elif mark == terrain.PLACE:
        world.places[world.place_count].x, world.places[world.place_count].y = x, y
        world.place_count += 1
    elif mark == terrain.BULB:
        add_bulb(world, x, y, params)
    elif mark == terrain.ORB:
        drop_energy(world, x, y, params.tiles.orb_energy, False)
    elif mark == terrain.ANY_MONSTER or mark <= terrain.FIRST_KIND:
        place_monster(world, mark, x, y, params)
    elif params.weapons.by_number[terrain.FIRST_WEAPON - mark].enabled:
        add_pickup(world, x, y, terrain.FIRST_WEAPON - mark, 0.0, False)


@rule
def place_monster(world: World, mark: int, x: float, y: float, params: Params) -> None:
    """Put a monster somewhere on its tile. Every mark draws four numbers, used or not."""
    appears = uniform(world.spawns, 0.0, 1.0) < params.level.crowd
    drawn = params.level.monsters.ids[randint(world.spawns, 0, params.level.monsters.length - 1)]
    off_x, off_y = uniform(world.spawns, -1.0, 1.0), uniform(world.spawns, -1.0, 1.0)
    if appears or mark != terrain.ANY_MONSTER:
        kind = drawn if mark == terrain.ANY_MONSTER else terrain.FIRST_KIND - mark
        leeway = 0.5 - params.monsters[kind].radius
        add_monster(world, kind, x + off_x * leeway, y + off_y * leeway, params)


@rule
def open_exit(world: World) -> None:
    """Open the exit once no enemy is left, and reward each step that is the nearest to it yet."""
    if not world.has_exit:
        return
    if not world.exit_open and world.enemy_count == 0:
        world.exit_open = True
        emit(world, Event.CLEARED, world.exit.x, world.exit.y, 0.0)
    if world.exit_open:
        steps = steps_from(world.paths, TO_EXIT, cell_under(world, world.player))
        if world.fewest_steps != UNREACHED:
            world.earned.approach += max(0, world.fewest_steps - steps)
        world.fewest_steps = min(world.fewest_steps, steps)


@rule
def break_off_duel(world: World) -> None:
    """The Sovereign flees, and throws the player into one of its rooms."""
    if world.room == Room.DUEL and not world.fight.beaten:
        sovereign = world.enemies[find_boss(world)]
        world.sovereign_hp, sovereign.shielded = sovereign.hp, sovereign.hp <= sovereign.least_hp
        if bosses.flees(world, sovereign):
            world.room, world.leaving = bosses.next_room(world), True


@rule
def leave_beaten_room(world: World, params: Params) -> None:
    if not world.leaving and is_beaten(world):
        world.stats.rooms_cleared += 1
        world.earned.room += 1.0
        if not is_last_room(world, params):
            move_on(world, params)


@rule
def decide_outcome(world: World, params: Params) -> None:
    """A last blow wins, even in the tick of a fatal hit or of the end of time."""
    if is_last_room(world, params) and not world.leaving and is_beaten(world):
        world.outcome = Outcome.WON
    elif world.player.hp == 0:
        world.outcome = Outcome.DIED
        world.earned.forfeit += world.ticks_left / TICKS_PER_SECOND


@rule
def is_last_room(world: World, params: Params) -> bool:
    is_last_arena = world.arena == params.level.arenas.length - 1
    return world.room == params.level.boss.id and (is_last_arena or world.room != Room.ARENA)


@rule
def is_beaten(world: World) -> bool:
    if world.has_exit:
        dx, dy = world.exit.x - world.player.x, world.exit.y - world.player.y
        return world.exit_open and length(dx, dy) <= _EXIT_REACH
    if world.room == Room.STORM:
        return world.fight.room_ticks == 0
    return world.enemy_count == 0 if world.room == Room.GAUNTLET else world.fight.beaten


@rule
def move_on(world: World, params: Params) -> None:
    if world.room == Room.ARENA:
        leave_for(world, world.arena + 1, params)
        if params.chosen_difficulty.refill.id == EACH_ARENA and world.player.hp > 0:
            world.player.hp = world.player.max_hp
    else:
        bosses.wound_sovereign(world, params)
        world.room, world.leaving = Room.DUEL, True


@rule
def leave_for(world: World, arena: int, params: Params) -> None:
    world.arena, world.leaving = arena, True
    world.room = Room.ARENA.value if arena < params.level.arenas.length else params.level.boss.id
