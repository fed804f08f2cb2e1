"""The reward terms, and the rest of `info`."""

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.compiling import rule
from suave_env.engine.outcome import Outcome
from suave_env.engine.world import AnyInfo, weigh
from suave_env.games.suave.params import Params, Weights
from suave_env.games.suave.world import World


class Info(AnyInfo):
    bonus: int
    enemies_left: int
    enemies_in_combat: int
    reward_damage: float
    reward_hurt: float
    reward_heal: float
    reward_near_miss: float
    reward_win: float
    reward_loss: float


@rule
def report(world: World, config: Params, info: Info) -> float:
    info.hp = world.player.hp
    info.time_left = world.ticks_left / TICKS_PER_SECOND
    info.bonus = world.player.bonus
    info.enemies_left = world.enemy_count
    info.enemies_in_combat = world.enemies_in_combat
    pay(world, config.reward, info)
    return (
        info.reward_damage
        + info.reward_hurt
        + info.reward_heal
        + info.reward_near_miss
        + info.reward_win
        + info.reward_loss
    )


@rule
def pay(world: World, weights: Weights, info: Info) -> None:
    stats, paid = world.stats, world.paid
    timed_out = world.outcome == Outcome.TIMEOUT
    # Outlasting the enemies must not pay better than dying in the attempt.
    hurt = stats.damage_taken - paid.damage_taken + (world.player.hp if timed_out else 0)
    dealt = stats.damage_dealt - paid.damage_dealt
    info.reward_damage = weigh(weights.damage, dealt) / world.total_enemy_hp
    info.reward_hurt = weigh(weights.hurt, hurt)
    info.reward_heal = weigh(weights.heal, stats.healed - paid.healed)
    info.reward_near_miss = weigh(weights.near_miss, stats.near_misses - paid.near_misses)
    info.reward_win = weights.win if world.outcome == Outcome.WON else 0.0
    info.reward_loss = weights.loss if timed_out or world.outcome == Outcome.DIED else 0.0
    paid.damage_dealt, paid.damage_taken = stats.damage_dealt, stats.damage_taken
    paid.healed, paid.near_misses = stats.healed, stats.near_misses
