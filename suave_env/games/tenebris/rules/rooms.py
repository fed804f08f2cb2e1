"""Building a room from its map, deciding when it is beaten, and moving on to the next."""

from suave_env.games.tenebris.rules.bosses import flees, next_room, start_fight, wound_sovereign
from suave_env.games.tenebris.rules.enemies import add_bulb, add_monster, find_boss
from suave_env.games.tenebris.rules.movement import EVERY_WAY, cell_under
from suave_env.games.tenebris.rules.pickups import drop_energy, lay_pickup
from suave_env.games.tenebris.settings import EACH_ARENA, Params
from suave_env.games.tenebris.terrain import (
    ANY_MONSTER,
    BULB,
    EXIT,
    FIRST_KIND,
    FIRST_WEAPON,
    FLOOR,
    ORB,
    PLACE,
    START,
    WALL,
    Room,
)
from suave_env.games.tenebris.world import TO_EXIT, Event, World
from suave_env.kit import emit, length, randint, random_share, rule, seed_rng, uniform, wipe
from suave_env.parts.paths import UNREACHED, steps_from
from suave_env.parts.tiles import NO_CELL, cell_of, lay_out

_FIRST_ROOM_RNG = 1
_FIRST_ARENA_LAYOUT = len(Room)
_EXIT_REACH = 0.8


@rule
def enter_next_room(world: World, params: Params) -> None:
    if not world.leaving:
        return
    player = world.player
    clear_room(world)
    build(world, params)
    start_fight(world, params)
    player.held_ticks = player.spiked_ticks = 0
    player.moved_x = player.moved_y = player.beam = 0.0
    emit(world, Event.ENTER, player.x, player.y, world.arena + 1)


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
            cells[first + column], wear[first + column] = max(glyph, FLOOR), 0.0
            if glyph < FLOOR:
                place(world, glyph, column + 0.5, row + 0.5, params)


@rule
def place(world: World, mark: int, x: float, y: float, params: Params) -> None:
    if mark == START:
        world.player.x, world.player.y = x, y
    elif mark == EXIT:
        world.exit.x, world.exit.y, world.has_exit = x, y, True
    elif mark == PLACE:
        world.places[world.place_count].x, world.places[world.place_count].y = x, y
        world.place_count += 1
    elif mark == BULB:
        add_bulb(world, x, y, params)
    elif mark == ORB:
        drop_energy(world, x, y, params.tiles.orb_energy, False)
    elif mark == ANY_MONSTER or mark <= FIRST_KIND:
        place_monster(world, mark, x, y, params)
    elif params.weapons.by_number[FIRST_WEAPON - mark].enabled:
        lay_pickup(world, x, y, FIRST_WEAPON - mark, 0.0, False)


@rule
def place_monster(world: World, mark: int, x: float, y: float, params: Params) -> None:
    """Put it somewhere on its tile. Each mark draws as many numbers, so none changes the others."""
    appears = random_share(world.spawns) < params.level.crowd
    drawn = params.level.monsters.ids[randint(world.spawns, 0, params.level.monsters.length - 1)]
    off_x, off_y = uniform(world.spawns, -1.0, 1.0), uniform(world.spawns, -1.0, 1.0)
    if appears or mark != ANY_MONSTER:
        kind = drawn if mark == ANY_MONSTER else FIRST_KIND - mark
        leeway = 0.5 - params.monsters[kind].radius
        add_monster(world, kind, x + off_x * leeway, y + off_y * leeway, params)


@rule
def open_exit(world: World) -> None:
    """Open it once no enemy is left, and then reward each step that is the nearest to it so far."""
    if not world.has_exit:
        return
    if not world.exit_open and world.enemy_count == 0:
        world.exit_open = True
        emit(world, Event.CLEARED, world.exit.x, world.exit.y, 0.0)
    if world.exit_open:
        steps = steps_from(world.ways[TO_EXIT], cell_under(world, world.player))
        if world.fewest_steps != UNREACHED:
            world.earned.approach += max(0, world.fewest_steps - steps)
        world.fewest_steps = min(world.fewest_steps, steps)


@rule
def break_off_duel(world: World) -> None:
    """The Sovereign flees, and throws the player into one of its rooms."""
    if world.room == Room.DUEL and not world.fight.beaten:
        sovereign = world.enemies[find_boss(world)]
        world.sovereign_hp, sovereign.shielded = sovereign.hp, sovereign.hp <= sovereign.least_hp
        if flees(world, sovereign):
            world.room, world.leaving = next_room(world), True


@rule
def leave_beaten_room(world: World, params: Params) -> None:
    if not world.leaving and is_beaten(world):
        world.stats.rooms_cleared += 1
        world.earned.room += 1.0
        if not is_last_room(world, params):
            move_on(world, params)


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
        wound_sovereign(world, params)
        world.room, world.leaving = Room.DUEL, True


@rule
def leave_for(world: World, arena: int, params: Params) -> None:
    world.arena, world.leaving = arena, True
    world.room = Room.ARENA.value if arena < params.level.arenas.length else params.level.boss.id
