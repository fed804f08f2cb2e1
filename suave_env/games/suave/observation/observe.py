"""Filling in the observation: the player and the fight here, and the threats in the file beside."""

from suave_env.games.suave.observation.entries import (
    HALF_COUNT,
    HALF_DAMAGE,
    HALF_ENEMY_HP,
    HALF_HP,
    HALF_SPEED,
    HALF_TICKS,
    HALF_TICKS_LEFT,
    FightSeen,
    Observation,
    PlayerSeen,
)
from suave_env.games.suave.observation.prediction import Prediction, predict
from suave_env.games.suave.observation.threats import observe_enemies, observe_projectiles
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Player, World
from suave_env.kit import InputQueue, flag, rule, softsign


@rule
def observe(world: World, params: Params, seen: Observation, inputs: InputQueue) -> None:
    ahead = predict(world, inputs, params)
    observe_player(world.player, ahead, params, seen.player)
    observe_fight(world, seen.fight)
    observe_enemies(world, ahead, params, seen)
    observe_projectiles(world, ahead, params, seen)


@rule
def observe_player(player: Player, ahead: Prediction, params: Params, seen: PlayerSeen) -> None:
    seen.x = 2.0 * ahead.x / params.arena.width - 1.0
    seen.y = 2.0 * ahead.y / params.arena.height - 1.0
    seen.aim_x, seen.aim_y = player.aim_x, player.aim_y
    seen.hp = softsign(player.hp, HALF_HP)
    seen.hp_share = player.hp / params.player.hp
    seen.swing_dmg = softsign(swing_damage(player, params), HALF_ENEMY_HP)
    seen.invincible = softsign(max(player.invincible_ticks, player.untouchable_ticks), HALF_TICKS)
    seen.swinging = flag(player.swing_ticks > 0)
    seen.swing_cooldown = softsign(ahead.swing_cooldown_ticks, HALF_TICKS)
    seen.parry_cooldown = (
        softsign(player.parry_cooldown_ticks, HALF_TICKS) if params.parry.enabled else 1.0
    )
    seen.dashing = flag(player.dash_ticks > 0)
    seen.dash_cooldown = (
        softsign(ahead.dash_cooldown_ticks, HALF_TICKS) if params.dash.enabled else 1.0
    )
    seen.speed = softsign(params.player.speed, HALF_SPEED)
    seen.swing_period = softsign(params.swing.cooldown, HALF_TICKS)
    seen.near_miss_gain = (
        softsign(params.near_miss.bonus_per_dmg, HALF_DAMAGE) if params.near_miss.enabled else 0.0
    )


@rule
def observe_fight(world: World, seen: FightSeen) -> None:
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.enemies_left = softsign(world.enemy_count, HALF_COUNT)
    seen.enemies_in_combat = softsign(world.enemies_in_combat, HALF_COUNT)
    seen.enemy_hp_share = 1.0 - world.stats.damage_dealt / world.total_enemy_hp
    seen.projectiles = softsign(world.projectile_count, HALF_COUNT)
