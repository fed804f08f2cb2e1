"""The reward terms, and the rest of `info`."""

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.compiling import rule
from suave_env.engine.outcome import Outcome
from suave_env.engine.wiping import wipe
from suave_env.engine.world import AnyInfo, weigh
from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.world import MAX_GOALS, World


class Info(AnyInfo):
    max_hp: int
    mana: float
    segment: int
    goals_left: int
    reward_progress: float
    reward_goal: float
    reward_damage: float
    reward_hurt: float
    reward_deer: float
    reward_time: float
    reward_win: float
    reward_loss: float


@rule
def report(world: World, config: Params, info: Info) -> float:
    info.hp, info.max_hp, info.mana = world.hero.hp, world.hero.max_hp, world.hero.mana
    info.time_left = world.ticks_left / TICKS_PER_SECOND
    info.segment, info.goals_left = world.segment + 1, goals_left(world)
    pay(world, config, info)
    gains = info.reward_progress + info.reward_goal + info.reward_damage + info.reward_win
    return gains + info.reward_hurt + info.reward_deer + info.reward_time + info.reward_loss


@rule
def goals_left(world: World) -> int:
    """In this segment."""
    count = 0
    for goal in range(MAX_GOALS):
        count += world.unmet >> goal & 1
    return count


@rule
def pay(world: World, config: Params, info: Info) -> None:
    earned, weights = world.ledger.earned, config.reward
    is_lost = world.outcome != Outcome.RUNNING and world.outcome != Outcome.WON
    info.reward_progress = weigh(weights.progress, earned.progress)
    info.reward_goal = weigh(weights.goal, earned.goal)
    info.reward_damage = weigh(weights.damage, earned.damage)
    # Standing still until the end must not pay better than dying in the attempt.
    info.reward_hurt = weigh(weights.hurt, earned.hurt + (world.hero.hp if is_lost else 0))
    info.reward_deer = weigh(weights.deer, earned.deer)
    info.reward_time = weigh(weights.time, earned.time)
    info.reward_win = config.reward_win if world.outcome == Outcome.WON else 0.0
    info.reward_loss = config.reward_loss if is_lost else 0.0
    wipe(earned)
