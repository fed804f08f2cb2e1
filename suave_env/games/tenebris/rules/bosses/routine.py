"""Whose turn it is in a boss's room."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.bosses.archon import archon_moves, raise_alarm, wake_rage
from suave_env.games.tenebris.rules.bosses.emissary import emissary_moves
from suave_env.games.tenebris.rules.bosses.sovereign import (
    resume_duel,
    sovereign_moves,
    storm_moves,
)
from suave_env.games.tenebris.rules.foes import add_foe, boss_scale, find_boss
from suave_env.games.tenebris.world import Role, Room, World
from suave_env.kit import rule

_BREATH_TICKS = 90  # in a new room, before anything happens


@rule
def start_fight(world: World, params: Params) -> None:
    fight = world.fight
    fight.ticks, fight.move, fight.volley = _BREATH_TICKS, 0, 0
    fight.enraged = fight.beaten = False
    fight.room_ticks = (
        _BREATH_TICKS + params.storm_ticks if world.room == Room.STORM else params.duel_ticks
    )
    if world.room == Room.EMISSARY or world.room == Room.ARCHON or world.room == Room.DUEL:
        traits, place = params.bosses[world.room], world.places[0]
        hp = traits.hp * boss_scale(world, params)
        boss = add_foe(world, Role.BOSS, place.x, place.y, traits.radius, hp)
        boss.half_width = float(world.grid.width) if world.room == Room.EMISSARY else 0.0
        boss.shielded = world.room == Room.ARCHON
        if world.room == Room.DUEL:
            resume_duel(world, boss, params)


@rule
def run_boss(world: World, params: Params) -> None:
    if world.room == Room.ARENA:
        return
    fight, index = world.fight, find_boss(world)
    if index >= 0 and (world.foes[index].frozen or world.foes[index].hp == 0.0):
        return
    fight.ticks -= 1
    fight.room_ticks = max(0, fight.room_ticks - 1)
    if world.room == Room.ARCHON and index >= 0:
        raise_alarm(world)
        wake_rage(world, world.foes[index], params)
    if fight.ticks > 0:
        return
    if world.room == Room.STORM:
        storm_moves(world, params)
    elif index >= 0 and world.room == Room.EMISSARY:
        emissary_moves(world, world.foes[index], params)
    elif index >= 0 and world.room == Room.ARCHON:
        archon_moves(world, world.foes[index], params)
    elif index >= 0:
        sovereign_moves(world, world.foes[index], params)
