"""The reward terms, and the rest of `info`."""

from suave_env.engine.rewards import pay_stakes, weigh
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.boss import find_boss
from suave_env.games.oblivion.world import Earnings, World
from suave_env.kit import BaseInfo, rule, wipe


class Info(BaseInfo):
    score: int
    energy: float
    enemies_left: int
    boss_hp: float
    reward_damage: float
    reward_kill: float
    reward_time: float


@rule
def report(world: World, params: Params, info: Info) -> float:
    boss = find_boss(world)
    info.hp, info.energy, info.score = world.hero.hp, world.hero.energy, world.score
    info.enemies_left = enemies_left(world)
    info.boss_hp = world.enemies[boss].hp if boss >= 0 else 0.0
    return pay(world, params.reward, info)


@rule
def enemies_left(world: World) -> int:
    """With those yet to come."""
    return world.enemy_count + world.waiting + int(world.boss_waiting)


@rule
def pay(world: World, weights: Earnings, info: Info) -> float:
    earned = world.ledger.earned
    info.reward_damage = weigh(weights.damage, earned.damage)
    info.reward_kill = weigh(weights.kill, earned.kill)
    info.reward_time = weigh(weights.time, earned.time)
    reward = pay_stakes(world, earned.hurt, weights, info)
    reward += info.reward_damage + info.reward_kill + info.reward_time
    wipe(earned)
    return reward
