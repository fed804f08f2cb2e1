"""Filling in the observation: the hero and the level here, and the rest in the files beside."""

from suave_env.games.oblivion.arena import HEIGHT, WIDTH
from suave_env.games.oblivion.observation.dangers import observe_blows, observe_orbs, observe_room
from suave_env.games.oblivion.observation.enemies import observe_enemies, observe_target
from suave_env.games.oblivion.observation.entries import (
    HALF_COOLDOWN_TICKS,
    HALF_COUNT,
    HALF_DISTANCE,
    HALF_HP,
    HALF_POWER,
    HALF_SPEED,
    HALF_TICKS,
    HALF_TICKS_LEFT,
    HeroSeen,
    LevelSeen,
    Observation,
)
from suave_env.games.oblivion.observation.prediction import Prediction, predict
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.abilities import can_use
from suave_env.games.oblivion.rules.boss import find_boss
from suave_env.games.oblivion.world import SLOTS, Hero, World
from suave_env.kit import InputQueue, flag, rule, softsign, wipe


@rule
def observe(world: World, inputs: InputQueue, params: Params, seen: Observation) -> None:
    ahead = predict(world, inputs)
    wipe(seen)
    observe_hero(world.hero, ahead, params, seen.hero)
    observe_level(world, ahead, seen.level)
    observe_room(world, ahead, seen)
    observe_enemies(world, ahead, params, seen)
    observe_target(world, ahead, params, seen.target)
    observe_blows(world, ahead, params, seen)
    observe_orbs(world, ahead, seen)


@rule
def observe_hero(hero: Hero, ahead: Prediction, params: Params, seen: HeroSeen) -> None:
    seen.hp, seen.hp_share = softsign(hero.hp, HALF_HP), hero.hp / hero.max_hp
    seen.energy_share = hero.energy / params.hero_energy
    seen.speed, seen.power = softsign(hero.speed, HALF_SPEED), softsign(hero.power, HALF_POWER)
    seen.attack_time = softsign(hero.attack_ticks, HALF_TICKS)
    seen.range = softsign(params.hero_range, HALF_DISTANCE)
    seen.swings = flag(params.weapon.speed == 0.0)
    seen.cooldown = softsign(max(0, hero.cooldown_ticks - ahead.ticks), HALF_TICKS)
    seen.shield = softsign(max(0, hero.shield_ticks - ahead.ticks), HALF_TICKS)
    seen.x, seen.y = 2.0 * ahead.x / WIDTH - 1.0, 2.0 * ahead.y / HEIGHT - 1.0
    seen.heading_x = softsign(hero.moved_x, HALF_SPEED)
    seen.heading_y = softsign(hero.moved_y, HALF_SPEED)
    for slot in range(len(SLOTS)):
        ability, ticks = seen.abilities[slot], max(0, hero.ability_ticks[slot] - ahead.ticks)
        ability.cooldown = softsign(ticks, HALF_COOLDOWN_TICKS)
        ability.ready[params.slots[slot].ability] = flag(can_use(hero, slot, ahead.ticks, params))


@rule
def observe_level(world: World, ahead: Prediction, seen: LevelSeen) -> None:
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.enemies = softsign(world.enemy_count, HALF_COUNT)
    seen.waiting = softsign(world.waiting + int(world.boss_waiting), HALF_COUNT)
    boss = find_boss(world)
    if boss >= 0:
        seen.boss_hp_share = world.enemies[boss].hp / world.enemies[boss].max_hp
        seen.ring_soon = 1.0 - softsign(max(0, world.ring_ticks - ahead.ticks), HALF_TICKS)
