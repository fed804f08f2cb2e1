"""The reward terms, and the rest of `info`."""

from suave_env.kit import rule
from suave_env.engine.rewards import pay_stakes, weigh
from suave_env.kit import BaseInfo
from suave_env.games.suave.params import Params, Weights
from suave_env.games.suave.world import World


class Info(BaseInfo):
    bonus: int
    enemies_left: int
    enemies_in_combat: int
    reward_damage: float
    reward_heal: float
    reward_near_miss: float


@rule
def report(world: World, params: Params, info: Info) -> float:
    info.hp = world.player.hp
    info.bonus = world.player.bonus
    info.enemies_left = world.enemy_count
    info.enemies_in_combat = world.enemies_in_combat
    return pay(world, params.reward, info)


@rule
def pay(world: World, weights: Weights, info: Info) -> float:
    stats, paid = world.stats, world.paid
    dealt = stats.damage_dealt - paid.damage_dealt
    info.reward_damage = weigh(weights.damage, dealt) / world.total_enemy_hp
    info.reward_heal = weigh(weights.heal, stats.healed - paid.healed)
    info.reward_near_miss = weigh(weights.near_miss, stats.near_misses - paid.near_misses)
    reward = pay_stakes(world, stats.damage_taken - paid.damage_taken, weights, info)
    paid.damage_dealt, paid.damage_taken = stats.damage_dealt, stats.damage_taken
    paid.healed, paid.near_misses = stats.healed, stats.near_misses
    return reward + info.reward_damage + info.reward_heal + info.reward_near_miss
