"""Filling in the observation: the hero and the level here, and the rest in the files beside."""

from suave_env.engine.compiling import rule
from suave_env.engine.limits import Hands
from suave_env.engine.signals import flag, soften
from suave_env.engine.wiping import wipe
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
from suave_env.games.oblivion.observation.foresight import Foresight, foresee
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.abilities import can_use
from suave_env.games.oblivion.rules.boss import find_boss
from suave_env.games.oblivion.world import SLOTS, Hero, World


@rule
def observe(world: World, hands: Hands, config: Params, seen: Observation) -> None:
    ahead = foresee(world, hands)
    wipe(seen)
    observe_hero(world.hero, ahead, config, seen.hero)
    observe_level(world, ahead, seen.level)
    observe_room(world, ahead, seen)
    observe_enemies(world, ahead, config, seen)
    observe_target(world, ahead, config, seen.target)
    observe_blows(world, ahead, config, seen)
    observe_orbs(world, ahead, seen)


@rule
def observe_hero(hero: Hero, ahead: Foresight, config: Params, seen: HeroSeen) -> None:
    seen.hp, seen.hp_share = soften(hero.hp, HALF_HP), hero.hp / hero.max_hp
    seen.energy_share = hero.energy / config.hero_energy
    seen.speed, seen.power = soften(hero.speed, HALF_SPEED), soften(hero.power, HALF_POWER)
    seen.attack_time = soften(hero.attack_ticks, HALF_TICKS)
    seen.range = soften(config.hero_range, HALF_DISTANCE)
    seen.swings = flag(config.weapon.speed == 0.0)
    seen.cooldown = soften(max(0, hero.cooldown_ticks - ahead.ticks), HALF_TICKS)
    seen.shield = soften(max(0, hero.shield_ticks - ahead.ticks), HALF_TICKS)
    seen.x, seen.y = 2.0 * ahead.x / WIDTH - 1.0, 2.0 * ahead.y / HEIGHT - 1.0
    seen.heading_x = soften(hero.moved_x, HALF_SPEED)
    seen.heading_y = soften(hero.moved_y, HALF_SPEED)
    for slot in range(len(SLOTS)):
        ability, ticks = seen.abilities[slot], max(0, hero.ability_ticks[slot] - ahead.ticks)
        ability.cooldown = soften(ticks, HALF_COOLDOWN_TICKS)
        ability.ready[config.slots[slot].ability] = flag(can_use(hero, slot, ahead.ticks, config))


@rule
def observe_level(world: World, ahead: Foresight, seen: LevelSeen) -> None:
    seen.time_left = soften(world.ticks_left, HALF_TICKS_LEFT)
    seen.enemies = soften(world.enemy_count, HALF_COUNT)
    seen.waiting = soften(world.waiting + int(world.boss_waiting), HALF_COUNT)
    boss = find_boss(world)
    if boss >= 0:
        seen.boss_hp_share = world.enemies[boss].hp / world.enemies[boss].max_hp
        seen.ring_soon = 1.0 - soften(max(0, world.ring_ticks - ahead.ticks), HALF_TICKS)
