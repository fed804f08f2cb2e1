"""Filling in the observation: the player and the level here, and the rest in the files beside."""

from suave_env.games.oblivion.arena import HEIGHT, WIDTH
from suave_env.games.oblivion.observation.dangers import (
    observe_blows,
    observe_projectiles,
    observe_room,
)
from suave_env.games.oblivion.observation.enemies import observe_enemies, observe_target
from suave_env.games.oblivion.observation.entries import (
    HALF_COOLDOWN_TICKS,
    HALF_COUNT,
    HALF_DAMAGE,
    HALF_DISTANCE,
    HALF_HP,
    HALF_SPEED,
    HALF_TICKS,
    HALF_TICKS_LEFT,
    LevelSeen,
    Observation,
    PlayerSeen,
)
from suave_env.games.oblivion.observation.prediction import Prediction, predict
from suave_env.games.oblivion.rules.abilities import can_use
from suave_env.games.oblivion.rules.boss import find_boss
from suave_env.games.oblivion.settings import SLOTS, Params
from suave_env.games.oblivion.world import Player, World
from suave_env.kit import InputQueue, flag, rule, softsign, wipe


@rule
def observe(world: World, params: Params, seen: Observation, inputs: InputQueue) -> None:
    ahead = predict(world, inputs)
    wipe(seen)
    observe_player(world.player, ahead, params, seen.hero)
    observe_level(world, ahead, seen.level)
    observe_room(world, ahead, seen)
    observe_enemies(world, ahead, params, seen)
    observe_target(world, ahead, params, seen.target)
    observe_blows(world, ahead, params, seen)
    observe_projectiles(world, ahead, seen)


@rule
def observe_player(player: Player, ahead: Prediction, params: Params, seen: PlayerSeen) -> None:
    seen.hp, seen.hp_share = softsign(player.hp, HALF_HP), player.hp / player.max_hp
    seen.energy_share = player.energy / params.player_class.energy
    seen.speed = softsign(player.speed, HALF_SPEED)
    seen.power = softsign(player.damage, HALF_DAMAGE)
    seen.attack_time = softsign(player.attack_ticks, HALF_TICKS)
    seen.range = softsign(params.player_class.max_range, HALF_DISTANCE)
    seen.swings = flag(params.weapon.speed == 0.0)
    seen.cooldown = softsign(max(0, player.cooldown_ticks - ahead.ticks), HALF_TICKS)
    seen.shield = softsign(max(0, player.shield_ticks - ahead.ticks), HALF_TICKS)
    seen.x, seen.y = 2.0 * ahead.x / WIDTH - 1.0, 2.0 * ahead.y / HEIGHT - 1.0
    seen.heading_x = softsign(player.moved_x, HALF_SPEED)
    seen.heading_y = softsign(player.moved_y, HALF_SPEED)
    for slot in range(len(SLOTS)):
        ability, ticks = seen.abilities[slot], max(0, player.ability_ticks[slot] - ahead.ticks)
        ability.cooldown = softsign(ticks, HALF_COOLDOWN_TICKS)
        is_ready = can_use(player, slot, ahead.ticks, params)
        ability.ready[params.hero.abilities.ids[slot]] = flag(is_ready)


@rule
def observe_level(world: World, ahead: Prediction, seen: LevelSeen) -> None:
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.enemies = softsign(world.enemy_count, HALF_COUNT)
    seen.waiting = softsign(world.waiting + int(world.boss_waiting), HALF_COUNT)
    boss = find_boss(world)
    if boss >= 0:
        seen.boss_hp_share = world.enemies[boss].hp / world.enemies[boss].max_hp
        seen.ring_soon = 1.0 - softsign(max(0, world.ring_ticks - ahead.ticks), HALF_TICKS)
