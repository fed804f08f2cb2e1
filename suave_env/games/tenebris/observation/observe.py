"""Filling in the observation: the hero and the level here, and the rest in the files beside."""

from suave_env.games.tenebris.observation.entries import (
    HALF_COUNT,
    HALF_ENERGY,
    HALF_HP,
    HALF_SPEED,
    HALF_TICKS,
    HALF_TICKS_LEFT,
    HeroSeen,
    LevelSeen,
    Observation,
)
from suave_env.games.tenebris.observation.ground import (
    feel_spikes,
    observe_errand,
    observe_moves,
    observe_omen,
    observe_pickups,
    observe_tiles,
    observe_ways,
)
from suave_env.games.tenebris.observation.prediction import Prediction, predict
from suave_env.games.tenebris.observation.threats import observe_bolts, observe_foes, observe_target
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.reward import boss_hp
from suave_env.games.tenebris.rules.arsenal import can_afford
from suave_env.games.tenebris.world import WEAPONS, Room, World
from suave_env.kit import SLACK, TICKS_PER_SECOND, InputQueue, flag, rule, softsign, wipe


@rule
def observe(world: World, inputs: InputQueue, params: Params, seen: Observation) -> None:
    ahead = predict(world, inputs, params)
    wipe(seen)
    observe_hero(world, ahead, params, seen.hero)
    observe_level(world, params, seen.level)
    observe_tiles(world.grid, ahead, seen)
    observe_ways(world, ahead, seen)
    observe_errand(world, seen)
    observe_pickups(world, ahead, seen.pickups)
    observe_omen(world, ahead, seen.omen)
    observe_moves(world.grid, ahead, seen)
    feel_spikes(world.grid, ahead, world.hero.radius, seen)
    observe_foes(world, ahead, params, seen)
    observe_target(world, ahead, seen.errand, params, seen.target)
    observe_bolts(world, ahead, params, seen)


@rule
def observe_hero(world: World, ahead: Prediction, params: Params, seen: HeroSeen) -> None:
    hero = world.hero
    seen.hp, seen.hp_share = softsign(hero.hp, HALF_HP), hero.hp / hero.max_hp
    seen.energy, seen.energy_share = (
        softsign(hero.energy, HALF_ENERGY),
        hero.energy / hero.max_energy,
    )
    seen.regen = softsign(hero.regen * TICKS_PER_SECOND, HALF_COUNT)
    seen.speed = softsign(params.hero_speed, HALF_SPEED)
    seen.grace = softsign(max(0, hero.grace_ticks - ahead.ticks), HALF_TICKS)
    seen.held = softsign(max(0, hero.held_ticks - ahead.ticks), HALF_TICKS)
    seen.in_tile_x = 2.0 * (ahead.x - int(ahead.x)) - 1.0
    seen.in_tile_y = 2.0 * (ahead.y - int(ahead.y)) - 1.0
    seen.x, seen.y = 2.0 * ahead.x / world.grid.width - 1.0, 2.0 * ahead.y / world.grid.height - 1.0
    seen.ray_left = 1.0 - hero.ray_spent_ticks / params.ray_ticks
    for index in range(len(WEAPONS)):
        weapon, cooldown = seen.weapons[index], max(0, hero.cooldown_ticks[index] - ahead.ticks)
        weapon.level = hero.levels[index] / params.top_weapon_level
        weapon.chosen = flag(index == ahead.weapon)
        weapon.cooldown = softsign(cooldown, HALF_TICKS)
        weapon.ready = flag(
            hero.levels[index] > 0 and cooldown == 0 and can_afford(hero, index, params)
        )


@rule
def observe_level(world: World, params: Params, seen: LevelSeen) -> None:
    hunters = 0
    for i in range(world.foe_count):
        hunters += int(world.foes[i].hunting)
    hp, full_hp = boss_hp(world, params)
    is_timed = world.room == Room.STORM or (world.room == Room.DUEL and world.trials_left != 0)
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.arenas_left = softsign(params.arena_count - world.arena, HALF_COUNT)
    seen.enemies_left, seen.hunters = (
        softsign(world.foe_count, HALF_COUNT),
        softsign(hunters, HALF_COUNT),
    )
    seen.exit_open = flag(world.exit_open)
    seen.boss_hp_share = hp / max(full_hp, SLACK)
    seen.room_ends_soon = (
        1.0 - softsign(world.fight.room_ticks, 10.0 * HALF_TICKS) if is_timed else 0.0
    )
    seen.refills = flag(params.refills_each_arena and world.room == Room.ARENA)
