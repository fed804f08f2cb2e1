"""Filling in the observation: the player and the level here, and the rest in the files beside."""

from suave_env.games.tenebris.observation.entries import (
    HALF_COUNT,
    HALF_ENERGY,
    HALF_HP,
    HALF_SPEED,
    HALF_TICKS,
    HALF_TICKS_LEFT,
    LevelSeen,
    Observation,
    PlayerSeen,
    Prediction,
    predict,
)
from suave_env.games.tenebris.observation.ground import (
    observe_errand,
    observe_moves,
    observe_omen,
    observe_pickups,
    observe_spikes,
    observe_tiles,
    observe_ways,
)
from suave_env.games.tenebris.observation.threats import (
    observe_enemies,
    observe_projectiles,
    observe_target,
)
from suave_env.games.tenebris.rules.enemies import boss_hp
from suave_env.games.tenebris.rules.weapons import can_afford
from suave_env.games.tenebris.settings import EACH_ARENA, WEAPONS, Params
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.world import World
from suave_env.kit import SLACK, TICKS_PER_SECOND, InputQueue, flag, rule, softsign, wipe


@rule
def observe(world: World, params: Params, seen: Observation, inputs: InputQueue) -> None:
    ahead = predict(world, inputs, params)
    wipe(seen)
    observe_player(world, ahead, params, seen.hero)
    observe_level(world, params, seen.level)
    observe_tiles(world.grid, ahead, seen)
    observe_ways(world, ahead, seen)
    observe_errand(world, seen)
    observe_pickups(world, ahead, seen.pickups)
    observe_omen(world, ahead, seen.omen)
    observe_moves(world.grid, ahead, seen)
    observe_spikes(world.grid, ahead, world.player.radius, seen)
    observe_enemies(world, ahead, params, seen)
    observe_target(world, ahead, seen.errand, params, seen.target)
    observe_projectiles(world, ahead, params, seen)


@rule
def observe_player(world: World, ahead: Prediction, params: Params, seen: PlayerSeen) -> None:
    player = world.player
    seen.hp, seen.hp_share = softsign(player.hp, HALF_HP), player.hp / player.max_hp
    seen.energy, seen.energy_share = (
        softsign(player.energy, HALF_ENERGY),
        player.energy / player.max_energy,
    )
    seen.regen = softsign(player.regen * TICKS_PER_SECOND, HALF_COUNT)
    seen.speed = softsign(params.hero.speed, HALF_SPEED)
    seen.grace = softsign(max(0, player.grace_ticks - ahead.ticks), HALF_TICKS)
    seen.held = softsign(max(0, player.held_ticks - ahead.ticks), HALF_TICKS)
    seen.in_tile_x = 2.0 * (ahead.x - int(ahead.x)) - 1.0
    seen.in_tile_y = 2.0 * (ahead.y - int(ahead.y)) - 1.0
    seen.x, seen.y = 2.0 * ahead.x / world.grid.width - 1.0, 2.0 * ahead.y / world.grid.height - 1.0
    seen.ray_left = 1.0 - player.ray_spent_ticks / params.weapons.ray.duration
    for index in range(len(WEAPONS)):
        weapon, cooldown = seen.weapons[index], max(0, player.cooldown_ticks[index] - ahead.ticks)
        weapon.level = player.levels[index] / params.upgrades.highest_level
        weapon.chosen = flag(index == ahead.weapon)
        weapon.cooldown = softsign(cooldown, HALF_TICKS)
        weapon.ready = flag(
            player.levels[index] > 0 and cooldown == 0 and can_afford(player, index, params)
        )


@rule
def observe_level(world: World, params: Params, seen: LevelSeen) -> None:
    hunters = 0
    for i in range(world.enemy_count):
        hunters += int(world.enemies[i].hunting)
    hp, full_hp = boss_hp(world, params)
    is_timed = world.room == Room.STORM or (world.room == Room.DUEL and world.rooms_left != 0)
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.arenas_left = softsign(params.level.arenas.length - world.arena, HALF_COUNT)
    seen.enemies_left, seen.hunters = (
        softsign(world.enemy_count, HALF_COUNT),
        softsign(hunters, HALF_COUNT),
    )
    seen.exit_open = flag(world.exit_open)
    seen.boss_hp_share = hp / max(full_hp, SLACK)
    seen.room_ends_soon = (
        1.0 - softsign(world.fight.room_ticks, 10.0 * HALF_TICKS) if is_timed else 0.0
    )
    seen.refills = flag(
        params.chosen_difficulty.refill.id == EACH_ARENA and world.room == Room.ARENA
    )
