"""The Abyssal Archon hides behind its bulbs and their guards, and then rages."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.bolts import fire_fan
from suave_env.games.tenebris.rules.foes import add_monster, count_of
from suave_env.games.tenebris.rules.omens import foretell
from suave_env.games.tenebris.terrain import STOPS_BODIES
from suave_env.games.tenebris.world import BY_ARCHON, Event, Foe, Pattern, Role, World
from suave_env.kit import emit, heading, polar, rotate, rule, uniform
from suave_env.parts.paths import UNREACHED
from suave_env.parts.tiles import cell_at, centre_of, has

# Its attacks, in the order that it cycles through them: rings, aimed fans, a spiral, and beams.
_BEAMS = 3
_VOLLEYS = (2, 3, 16, 1)
_TICKS_BETWEEN = (50, 35, 10, 0)
_BOLTS = (14, 3, 3, 0)
_DEGREES_APART = (360.0 / 14, 22.0, 120.0, 0.0)
_TURN_PER_VOLLEY = (180.0 / 14, 0.0, 17.0, 0.0)


@rule
def raise_alarm(world: World) -> None:
    """Once a bulb has been hurt, the warriors hunt the hero wherever he stands."""
    is_alarmed = False
    for i in range(world.foe_count):
        is_alarmed |= world.foes[i].role == Role.BULB and world.foes[i].hp < world.foes[i].max_hp
    for i in range(world.foe_count if is_alarmed else 0):
        if world.foes[i].summoned:
            world.foes[i].sight = UNREACHED


@rule
def wake_rage(world: World, archon: Foe, params: Params) -> None:
    if archon.shielded and count_of(world, Role.BULB) == 0:
        archon.shielded, world.fight.enraged = False, True
        foretell(world, Pattern.BLAST, params.blast, BY_ARCHON)
        world.fight.ticks = world.omen.ticks + params.bosses[world.room].pause_ticks
        emit(world, Event.RAGE, archon.x, archon.y, 0.0)


@rule
def archon_moves(world: World, archon: Foe, params: Params) -> None:
    if archon.shielded:
        send_warriors(world, params)
        world.fight.ticks = params.summon_ticks
    else:
        attack(world, archon, params)


@rule
def send_warriors(world: World, params: Params) -> None:
    """One to each bulb, on the side that faces the hero if there is floor."""
    for i in range(world.foe_count):
        bulb = world.foes[i]
        if bulb.role == Role.BULB and count_of(world, Role.MONSTER) < params.most_warriors:
            x, y = post_at(world, bulb)
            warrior = add_monster(world, params.warrior, x, y, params)
            warrior.summoned, warrior.sight = True, params.warrior_sight
            emit(world, Event.SUMMON, x, y, 0.0)


@rule
def post_at(world: World, bulb: Foe) -> tuple[float, float]:
    _, to_x, to_y = polar(world.hero.x - bulb.x, world.hero.y - bulb.y)
    turned = uniform(world.fight.stream, -70.0, 70.0)
    for nth in range(8):
        by_x, by_y = heading(turned + 40.0 * nth)
        x, y = rotate(to_x, to_y, by_x, by_y)
        cell = cell_at(world.grid, bulb.x + 1.8 * x, bulb.y + 1.8 * y)
        if not has(world.grid, cell, STOPS_BODIES):
            return centre_of(world.grid, cell)
    return bulb.x, bulb.y


@rule
def attack(world: World, archon: Foe, params: Params) -> None:
    fight, traits = world.fight, params.bosses[world.room]
    move = fight.move % len(_VOLLEYS)
    if move == _BEAMS:
        foretell(world, Pattern.CROSS, params.archon_beams, BY_ARCHON)
    else:
        turned = _TURN_PER_VOLLEY[move] * fight.volley
        fire_fan(world, archon, _BOLTS[move], _DEGREES_APART[move], turned, traits, BY_ARCHON)
    fight.volley += 1
    fight.ticks = _TICKS_BETWEEN[move]
    if fight.volley >= _VOLLEYS[move]:
        fight.move, fight.volley = fight.move + 1, 0
        fight.ticks = world.omen.ticks + traits.pause_ticks
