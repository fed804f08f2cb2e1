"""Foes appear, shed energy, and die."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.pickups import drop_energy
from suave_env.games.tenebris.rules.shots import heart_of
from suave_env.games.tenebris.rules.ways import mark_stale
from suave_env.games.tenebris.world import MAX_EXPERIENCE, TO_MONSTER, Event, Foe, Role, Room, World
from suave_env.kit import emit, rule, take_out, wipe

_SMALLEST_SHEDDING = 10.0
_BULB_RADIUS = 0.7


@rule
def add_foe(world: World, role: int, x: float, y: float, radius: float, hp: float) -> Foe:
    """There is always room: maps, scenes and summons are all held to `MAX_MONSTERS`."""
    foe = world.foes[world.foe_count]
    wipe(foe)
    foe.role, foe.x, foe.y, foe.radius = role, x, y, radius
    foe.hp = foe.max_hp = hp
    world.foe_count += 1
    mark_stale(world, TO_MONSTER)
    return foe


@rule
def add_monster(world: World, kind: int, x: float, y: float, params: Params) -> Foe:
    traits = params.kinds[kind]
    monster = add_foe(world, Role.MONSTER, x, y, traits.radius, traits.hp)
    monster.kind, monster.sight = kind, traits.sight
    return monster


@rule
def add_bulb(world: World, x: float, y: float, params: Params) -> None:
    add_foe(world, Role.BULB, x, y, _BULB_RADIUS, params.bulb_hp * boss_scale(world, params))


@rule
def boss_scale(world: World, params: Params) -> float:
    """Another boss is weaker in the Sovereign's dream."""
    is_echo = params.boss_room == Room.DUEL and world.room != Room.DUEL
    return params.echo_share if is_echo else 1.0


@rule
def count_of(world: World, role: int) -> int:
    count = 0
    for i in range(world.foe_count):
        count += int(world.foes[i].role == role)
    return count


@rule
def find_boss(world: World) -> int:
    """Its index among the foes, or -1."""
    for i in range(world.foe_count):
        if world.foes[i].role == Role.BOSS:
            return i
    return -1


@rule
def shed_and_bury(world: World, params: Params) -> None:
    """What is no monster sheds energy for its wounds, and the dead leave their drops."""
    for i in range(world.foe_count - 1, -1, -1):
        foe = world.foes[i]
        if foe.role != Role.MONSTER:
            shed_energy(world, foe, params)
        if foe.hp == 0.0:
            bury(world, foe, params)
            world.foe_count = take_out(world.foes, world.foe_count, i)


@rule
def shed_energy(world: World, foe: Foe, params: Params) -> None:
    """Without this, a boss on an empty floor would be a quarter of an hour of waiting."""
    energy = foe.unshed * params.bosses[world.room].sheds
    if energy >= _SMALLEST_SHEDDING or foe.hp == 0.0:
        x, y = heart_of(foe, world.hero)
        drop_energy(world, x, y, energy, True)
        foe.unshed = 0.0


@rule
def bury(world: World, foe: Foe, params: Params) -> None:
    mark_stale(world, TO_MONSTER)
    if foe.role == Role.CLONE:
        emit(world, Event.DISPEL, foe.x, foe.y, 0.0)
        return
    experience = 0
    if foe.role == Role.MONSTER:
        experience = params.kinds[foe.kind].experience
        drop_energy(world, foe.x, foe.y, params.kinds[foe.kind].energy, False)
    elif foe.role == Role.BOSS:
        experience = int(params.bosses[world.room].experience * boss_scale(world, params))
        world.fight.beaten = True
    world.hero.experience = min(world.hero.experience + experience, MAX_EXPERIENCE)
    world.ledger.stats.experience_gained += experience
    world.ledger.stats.kills += int(foe.role != Role.BULB)
    emit(world, Event.KILL, foe.x, foe.y, foe.max_hp)
