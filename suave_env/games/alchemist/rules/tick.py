"""One tick of Alchemist, in the order things happen."""

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.commands import Command
from suave_env.engine.compiling import rule
from suave_env.engine.outcome import Outcome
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


@rule
def tick(world: World, command: Command, config: Params) -> None:
    """Advance the world by 1/60 s."""
    count_down(world)
    refill_mana(world, config)
    moves = move_hero(world, command, config)
    use_powers(world, moves, config)
    jab(world, command, config)
    fly_shots(world, config)
    run_foes(world, config)
    touch_foes(world, config)
    bury_foes(world)
    fly_missiles(world, config)
    wear_blocks(world, config)
    send_horde(world, config)
    gather_items(world, config)
    suffer_hazards(world, config)
    open_gateway(world, config)
    enter_gateway(world, config)
    pass_checkpoint(world, config)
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
