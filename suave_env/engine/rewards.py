"""Reward terms, and the three that every game has."""

from suave_env.engine.compiling import rule
from suave_env.engine.outcome import Outcome
from suave_env.engine.records import Record
from suave_env.engine.world import BaseInfo, BaseWorld


class Stakes(Record):
    """A game's weights extend this with one for each of its own terms."""

    hurt: float
    win: float
    loss: float


@rule
def weigh(weight: float, amount: float) -> float:
    """A reward term."""
    return weight * amount + 0.0  # adding zero turns -0.0 into 0.0


@rule
def pay_stakes(world: BaseWorld, hurt: float, weights: Stakes, info: BaseInfo) -> float:
    """Fill in the terms for HP lost and for the outcome, and return their sum. Set `info.hp` first.

    Any loss forfeits the HP that is left: stalling must not pay better than dying in the attempt.
    """
    is_won = world.outcome == Outcome.WON
    is_lost = world.outcome != Outcome.RUNNING and not is_won
    info.reward_hurt = weigh(weights.hurt, hurt + (info.hp if is_lost else 0))
    info.reward_win = weights.win if is_won else 0.0
    info.reward_loss = weights.loss if is_lost else 0.0
    return info.reward_hurt + info.reward_win + info.reward_loss
