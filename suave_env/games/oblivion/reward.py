"""The reward terms, and the rest of `info`."""

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.compiling import rule
from suave_env.engine.outcome import Outcome
from suave_env.engine.wiping import wipe
from suave_env.engine.world import AnyInfo, weigh
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.boss import find_boss
from suave_env.games.oblivion.world import World


class Info(AnyInfo):
    score: int
    energy: float
    enemies_left: int
    boss_hp: float
    reward_damage: float
    reward_kill: float
    reward_hurt: float
    reward_time: float
    reward_win: float
    reward_loss: float


@rule
def report(world: World, config: Params, info: Info) -> float:
    boss = find_boss(world)
    info.hp, info.energy, info.score = world.hero.hp, world.hero.energy, world.score
    info.time_left = world.ticks_left / TICKS_PER_SECOND
    info.enemies_left = enemies_left(world)
    info.boss_hp = world.enemies[boss].hp if boss >= 0 else 0.0
    pay(world, config, info)
    built_up = info.reward_damage + info.reward_kill + info.reward_hurt + info.reward_time
    return built_up + info.reward_win + info.reward_loss


@rule
def enemies_left(world: World) -> int:
    """With those yet to come."""
    return world.enemy_count + world.waiting + int(world.boss_waiting)


@rule
def pay(world: World, config: Params, info: Info) -> None:
    earned, weights = world.ledger.earned, config.reward
    timed_out = world.outcome == Outcome.TIMEOUT
    info.reward_damage = weigh(weights.damage, earned.damage)
    info.reward_kill = weigh(weights.kill, earned.kill)
    # Running away until the end must not pay better than dying in the attempt.
    info.reward_hurt = weigh(weights.hurt, earned.hurt + (world.hero.hp if timed_out else 0))
    info.reward_time = weigh(weights.time, earned.time)
    info.reward_win = config.reward_win if world.outcome == Outcome.WON else 0.0
    info.reward_loss = config.reward_loss if timed_out or world.outcome == Outcome.DIED else 0.0
    wipe(earned)
