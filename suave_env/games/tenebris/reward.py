"""The reward terms, and the rest of `info`."""

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.compiling import rule
from suave_env.engine.outcome import Outcome
from suave_env.engine.wiping import wipe
from suave_env.engine.world import AnyInfo, weigh
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.foes import find_boss
from suave_env.games.tenebris.world import Earnings, Room, World


class Info(AnyInfo):
    energy: float
    experience: int
    arena: int
    enemies_left: int
    boss_hp: float
    reward_damage: float
    reward_hurt: float
    reward_room: float
    reward_approach: float
    reward_weapon: float
    reward_time: float
    reward_win: float
    reward_loss: float


@rule
def report(world: World, config: Params, info: Info) -> float:
    hero = world.hero
    info.hp, info.energy, info.experience = hero.hp, hero.energy, hero.experience
    info.time_left = world.ticks_left / TICKS_PER_SECOND
    info.arena = world.arena + 1
    info.enemies_left = world.foe_count
    info.boss_hp = boss_hp(world, config)[0]
    pay(world, config.reward, info)
    return (
        info.reward_damage
        + info.reward_hurt
        + info.reward_room
        + info.reward_approach
        + info.reward_weapon
        + info.reward_time
        + info.reward_win
        + info.reward_loss
    )


@rule
def boss_hp(world: World, config: Params) -> tuple[float, float]:
    """The HP and full HP of the boss in this room, or of the Sovereign whose dream it is."""
    index = find_boss(world)
    if index >= 0:
        return world.foes[index].hp, world.foes[index].max_hp
    if world.room >= Room.LABYRINTH:
        return world.sovereign_hp, config.bosses[Room.DUEL.value].hp
    return 0.0, 0.0


@rule
def pay(world: World, weights: Earnings, info: Info) -> None:
    earned, timed_out = world.ledger.earned, world.outcome == Outcome.TIMEOUT
    info.reward_damage = weigh(weights.damage, earned.damage)
    # Hiding until the end must not pay better than dying in the attempt.
    info.reward_hurt = weigh(weights.hurt, earned.hurt + (world.hero.hp if timed_out else 0))
    info.reward_room = weigh(weights.room, earned.room)
    info.reward_approach = weigh(weights.approach, earned.approach)
    info.reward_weapon = weigh(weights.weapon, earned.weapon)
    info.reward_time = weigh(weights.time, earned.time)
    info.reward_win = weights.win if world.outcome == Outcome.WON else 0.0
    info.reward_loss = weights.loss if timed_out or world.outcome == Outcome.DIED else 0.0
    wipe(earned)
