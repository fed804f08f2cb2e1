"""One tick of Alchemist, in the order things happen."""

from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.rules.blocks import wear_blocks
from suave_env.games.alchemist.rules.foes import bury_foes, run_foes
from suave_env.games.alchemist.rules.hero import (
    gather_items,
    jab,
    move_hero,
    refill_mana,
    suffer_hazards,
    touch_foes,
    use_powers,
)
from suave_env.games.alchemist.rules.hordes import send_horde
from suave_env.games.alchemist.rules.missiles import fly_missiles
from suave_env.games.alchemist.rules.progress import enter_gateway, open_gateway, pass_checkpoint
from suave_env.games.alchemist.rules.shots import fly_shots
from suave_env.games.alchemist.world import World
from suave_env.kit import TICKS_PER_SECOND, Command, Outcome, rule


@rule
def tick(world: World, command: Command, params: Params) -> None:
    """Advance the world by 1/60 s."""
    count_down(world)
    refill_mana(world, params)
    moves = move_hero(world, command, params)
    use_powers(world, moves, params)
    jab(world, command, params)
    fly_shots(world, params)
    run_foes(world, params)
    touch_foes(world, params)
    bury_foes(world)
    fly_missiles(world, params)
    wear_blocks(world, params)
    send_horde(world, params)
    gather_items(world, params)
    suffer_hazards(world, params)
    open_gateway(world, params)
    enter_gateway(world, params)
    pass_checkpoint(world, params)
    decide_outcome(world)


@rule
def count_down(world: World) -> None:
    hero = world.hero
    world.ticks_left -= 1
    world.ledger.earned.time += 1.0 / TICKS_PER_SECOND
    hero.grace_ticks = max(0, hero.grace_ticks - 1)
    hero.jab_ticks = max(0, hero.jab_ticks - 1)


@rule
def decide_outcome(world: World) -> None:
    """Meeting the last goal wins, even in the tick of a fatal hit or of the end of time."""
    if world.unmet == 0:
        world.outcome = Outcome.WON
    elif world.hero.hp == 0:
        world.outcome = Outcome.DIED
    elif world.deer_hp == 0:
        world.outcome = Outcome.FAILED
    elif world.ticks_left == 0:
        world.outcome = Outcome.TIMEOUT
