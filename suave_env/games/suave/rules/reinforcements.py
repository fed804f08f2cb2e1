"""Waves that follow the first, and the phases of a boss. Both come with a warning."""

from suave_env.games.suave.rules.projectiles import heal
from suave_env.games.suave.rules.spawns import add_enemy, find_spawn_point, set_kind, stagger
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Enemy, Event, World
from suave_env.kit import emit, rule, uniform


@rule
def call_reinforcements(world: World, params: Params) -> None:
    if world.wave == params.level.wave_count:
        return
    if world.enemy_count <= params.level.later_waves[world.wave - 1].when_left:
        if world.enemy_count == 0:
            sweep_arena(world, params)
        world.wave += 1
        announce_wave(world, params)


@rule
def announce_wave(world: World, params: Params) -> None:
    for i in range(world.enemy_count):
        world.enemies[i].clearance = 0.0  # a newcomer may take some of it
    listed = params.level.later_waves[world.wave - 2].enemies
    for i in range(listed.length):
        x, y = find_spawn_point(world, params.enemies[listed.ids[i]], params)
        enemy = add_enemy(world, listed.ids[i], x, y, params)
        stagger(enemy, (i + uniform(world.spawns, 0.0, 1.0)) / listed.length, params)
        enemy.arrives_in_ticks = params.reinforcements.warning
    emit(world, Event.WAVE, world.player.x, world.player.y, world.wave)


@rule
def end_phase(world: World, enemy: Enemy, params: Params) -> None:
    """Turn a boss into its next phase. The bonus is spent, so each phase must be earned anew."""
    emit(world, Event.PHASE, enemy.x, enemy.y, enemy.max_hp)
    set_kind(world, enemy, params.enemies[enemy.kind].next_phase.id, params)
    enemy.arrives_in_ticks = params.reinforcements.warning
    world.player.bonus = 0
    sweep_arena(world, params)


@rule
def sweep_arena(world: World, params: Params) -> None:
    """Between waves and phases: remove all projectiles, and heal the player."""
    world.projectile_count = 0
    healed = heal(world, params.reinforcements.heal, params)
    emit(world, Event.SWEEP, world.player.x, world.player.y, healed)
