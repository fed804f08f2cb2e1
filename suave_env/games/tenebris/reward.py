"""The reward terms, and the rest of `info`."""

from suave_env.engine.rewards import pay_stakes, weigh
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.foes import find_boss
from suave_env.games.tenebris.world import Earnings, Room, World
from suave_env.kit import BaseInfo, rule, wipe


class Info(BaseInfo):
    energy: float
    experience: int
    arena: int
    enemies_left: int
    boss_hp: float
    reward_damage: float
    reward_room: float
    reward_approach: float
    reward_weapon: float
    reward_time: float


@rule
def report(world: World, params: Params, info: Info) -> float:
    hero = world.hero
    info.hp, info.energy, info.experience = hero.hp, hero.energy, hero.experience
    info.arena = world.arena + 1
    info.enemies_left = world.foe_count
    info.boss_hp = boss_hp(world, params)[0]
    return pay(world, params.reward, info)


@rule
def boss_hp(world: World, params: Params) -> tuple[float, float]:
    """The HP and full HP of the boss in this room, or of the Sovereign whose dream it is."""
    index = find_boss(world)
    if index >= 0:
        return world.foes[index].hp, world.foes[index].max_hp
    if world.room >= Room.LABYRINTH:
        return world.sovereign_hp, params.bosses[Room.DUEL.value].hp
    return 0.0, 0.0


@rule
def pay(world: World, weights: Earnings, info: Info) -> float:
    earned = world.ledger.earned
    info.reward_damage = weigh(weights.damage, earned.damage)
    info.reward_room = weigh(weights.room, earned.room)
    info.reward_approach = weigh(weights.approach, earned.approach)
    info.reward_weapon = weigh(weights.weapon, earned.weapon)
    info.reward_time = weigh(weights.time, earned.time)
    reward = pay_stakes(world, earned.hurt, weights, info)
    reward += info.reward_damage + info.reward_room + info.reward_approach
    reward += info.reward_weapon + info.reward_time
    wipe(earned)
    return reward
