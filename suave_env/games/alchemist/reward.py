"""The reward terms, and the rest of `info`."""

from suave_env.engine.rewards import pay_stakes, weigh
from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.world import MAX_GOALS, Earnings, World
from suave_env.kit import BaseInfo, rule, wipe


class Info(BaseInfo):
    max_hp: int
    mana: float
    segment: int
    goals_left: int
    reward_progress: float
    reward_goal: float
    reward_damage: float
    reward_deer: float
    reward_time: float


@rule
def report(world: World, params: Params, info: Info) -> float:
    info.hp, info.max_hp, info.mana = world.hero.hp, world.hero.max_hp, world.hero.mana
    info.segment, info.goals_left = world.segment + 1, goals_left(world)
    return pay(world, params.reward, info)


@rule
def goals_left(world: World) -> int:
    """In this segment."""
    count = 0
    for goal in range(MAX_GOALS):
        count += world.unmet >> goal & 1
    return count


@rule
def pay(world: World, weights: Earnings, info: Info) -> float:
    earned = world.ledger.earned
    info.reward_progress = weigh(weights.progress, earned.progress)
    info.reward_goal = weigh(weights.goal, earned.goal)
    info.reward_damage = weigh(weights.damage, earned.damage)
    info.reward_deer = weigh(weights.deer, earned.deer)
    info.reward_time = weigh(weights.time, earned.time)
    reward = pay_stakes(world, earned.hurt, weights, info)
    reward += info.reward_progress + info.reward_goal + info.reward_damage
    reward += info.reward_deer + info.reward_time
    wipe(earned)
    return reward
