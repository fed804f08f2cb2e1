"""Building a room from its map, and throwing the hero into it."""

from suave_env.games.tenebris.params import FIRST_ARENA_LAYOUT, Params
from suave_env.games.tenebris.rules.bosses.routine import start_fight
from suave_env.games.tenebris.rules.foes import add_bulb, add_monster
from suave_env.games.tenebris.rules.pickups import drop_energy, lay_pickup
from suave_env.games.tenebris.rules.ways import EVERY_WAY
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
)
from suave_env.games.tenebris.world import Event, Room, World
from suave_env.kit import emit, randint, random_share, rule, seed_rng, uniform, wipe
from suave_env.parts.paths import UNREACHED
from suave_env.parts.tiles import NO_CELL, cell_of, lay_out

_FIRST_ROOM_STREAM = 1


@rule
def travel(world: World, params: Params) -> None:
    if not world.leaving:
        return
    hero = world.hero
    clear_room(world)
    build(world, params)
    start_fight(world, params)
    hero.held_ticks = hero.spiked_ticks = 0
    hero.moved_x = hero.moved_y = hero.beam = 0.0
    emit(world, Event.ENTER, hero.x, hero.y, world.arena + 1)


@rule
def clear_room(world: World) -> None:
    world.leaving = world.has_exit = False
    world.exit_open, world.fewest_steps = world.room == Room.LABYRINTH, UNREACHED
    world.foe_count = world.shot_count = world.bolt_count = 0
    world.pickup_count = world.place_count = 0
    world.hero_cell, world.stale_ways = NO_CELL, EVERY_WAY
    wipe(world.omen)


@rule
def build(world: World, params: Params) -> None:
    index = FIRST_ARENA_LAYOUT + world.arena if world.room == Room.ARENA else world.room
    layout, grid = params.layouts[index], world.grid
    seed_rng(world.spawns, world.seed, _FIRST_ROOM_STREAM + index)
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
        world.hero.x, world.hero.y = x, y
    elif mark == EXIT:
        world.exit.x, world.exit.y, world.has_exit = x, y, True
    elif mark == PLACE:
        world.places[world.place_count].x, world.places[world.place_count].y = x, y
        world.place_count += 1
    elif mark == BULB:
        add_bulb(world, x, y, params)
    elif mark == ORB:
        drop_energy(world, x, y, params.orb_energy, False)
    elif mark == ANY_MONSTER or mark <= FIRST_KIND:
        place_monster(world, mark, x, y, params)
    elif params.weapons[FIRST_WEAPON - mark].enabled:
        lay_pickup(world, x, y, FIRST_WEAPON - mark, 0.0, False)


@rule
def place_monster(world: World, mark: int, x: float, y: float, params: Params) -> None:
    """Somewhere on its tile. Every mark makes the same draws, so one never reshuffles the rest."""
    appears = random_share(world.spawns) < params.crowd
    drawn = params.roster[randint(world.spawns, 0, params.roster_length - 1)]
    off_x, off_y = uniform(world.spawns, -1.0, 1.0), uniform(world.spawns, -1.0, 1.0)
    if appears or mark != ANY_MONSTER:
        kind = drawn if mark == ANY_MONSTER else FIRST_KIND - mark
        room = 0.5 - params.kinds[kind].radius
        add_monster(world, kind, x + off_x * room, y + off_y * room, params)
