"""The Nightmare Sovereign meets the hero face to face, between the four rooms of its dream."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.bolts import fire_fan
from suave_env.games.tenebris.rules.foes import add_foe, count_of
from suave_env.games.tenebris.world import BY_SOVEREIGN, Event, Foe, Role, Room, World
from suave_env.kit import Rng, clamp, emit, randint, rule

_MOVES_PER_ROUND = 4  # it takes new places, fires two fans, and then a ring
_STORM_SWEEP = (-36.0, -12.0, 12.0, 36.0, 0.0, 24.0, -24.0)


@rule
def choose_trials(stream: Rng) -> int:
    """A bit for each of its rooms. The lair is one other boss's or the other's."""
    lair = randint(stream, Room.EMISSARY.value, Room.ARCHON.value)
    return 1 << lair | 1 << Room.LABYRINTH.value | 1 << Room.STORM.value | 1 << Room.GAUNTLET.value


@rule
def next_trial(world: World) -> int:
    """One of the rooms that are left, of which there must be one."""
    room = randint(world.fight.stream, 0, Room.GAUNTLET.value)
    while not world.trials_left & (1 << room):
        room = randint(world.fight.stream, 0, Room.GAUNTLET.value)
    world.trials_left &= ~(1 << room)
    return room


@rule
def resume_duel(world: World, sovereign: Foe, params: Params) -> None:
    """Until its last room is beaten, it flees before it can lose more than a share of its HP."""
    sovereign.hp = world.sovereign_hp
    least = max(min(1.0, sovereign.hp), sovereign.hp - params.duel_share * sovereign.max_hp)
    sovereign.least_hp = least if world.trials_left else 0.0


@rule
def flees(world: World, sovereign: Foe) -> bool:
    """However soon it loses its share, it stays until it has fired both of its fans."""
    is_done = sovereign.shielded and world.fight.move >= _MOVES_PER_ROUND - 1
    return (is_done or world.fight.room_ticks == 0) and world.trials_left != 0


@rule
def wound_sovereign(world: World, params: Params) -> None:
    """For a room beaten. Only a blow can end it."""
    wound = params.room_share * params.bosses[Room.DUEL.value].hp
    wound = clamp(world.sovereign_hp - 1.0, 0.0, wound)
    world.sovereign_hp -= wound
    emit(world, Event.WOUND, world.hero.x, world.hero.y, wound)


@rule
def sovereign_moves(world: World, sovereign: Foe, params: Params) -> None:
    fight, traits = world.fight, params.bosses[world.room]
    move = fight.move % _MOVES_PER_ROUND
    if move == 0:
        take_places(world, sovereign, params)
    for i in range(world.foe_count if move else 0):
        figure = world.foes[i]
        if figure.role == Role.BOSS or figure.role == Role.CLONE:
            count, apart = (9, 40.0) if move == _MOVES_PER_ROUND - 1 else (move, 30.0)
            fire_fan(world, figure, count, apart, 0.0, traits, BY_SOVEREIGN)
    fight.move, fight.ticks = fight.move + 1, traits.pause_ticks


@rule
def take_places(world: World, sovereign: Foe, params: Params) -> None:
    """It moves to one of the hall's places, and new clones stand in some of the others."""
    free = (1 << world.place_count) - 1
    for _ in range(min(params.clones, world.place_count - 1) - count_of(world, Role.CLONE)):
        add_foe(world, Role.CLONE, 0.0, 0.0, sovereign.radius, sovereign.max_hp)
    for i in range(world.foe_count):
        figure = world.foes[i]
        if free and (figure.role == Role.BOSS or figure.role == Role.CLONE):
            place = randint(world.fight.stream, 0, world.place_count - 1)
            while not free & (1 << place):
                place = randint(world.fight.stream, 0, world.place_count - 1)
            free &= ~(1 << place)
            figure.x, figure.y = world.places[place].x, world.places[place].y
            emit(world, Event.SUMMON, figure.x, figure.y, 0.0)


@rule
def storm_moves(world: World, params: Params) -> None:
    """Each place in turn fires three bolts, which sweep across the hero."""
    fight, traits = world.fight, params.bosses[Room.DUEL.value]
    turned = _STORM_SWEEP[fight.move % len(_STORM_SWEEP)]
    fire_fan(
        world, world.places[fight.move % world.place_count], 3, 32.0, turned, traits, BY_SOVEREIGN
    )
    fight.move, fight.ticks = fight.move + 1, params.storm_every_ticks
