"""One tick of Alchemist, in the order things happen."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.blocks import wear_blocks
from suave_env.games.alchemist.rules.enemies import remove_dead_enemies, run_enemies
from suave_env.games.alchemist.rules.hordes import send_horde
from suave_env.games.alchemist.rules.player import (
    gather_items,
    jab,
    move_player,
    refill_mana,
    touch_enemies,
    touch_hazards,
    use_powers,
)
from suave_env.games.alchemist.rules.progress import enter_gateway, open_gateway, pass_checkpoint
from suave_env.games.alchemist.rules.projectiles import fly_projectiles, fly_shots
from suave_env.games.alchemist.world import World
from suave_env.kit import TICKS_PER_SECOND, Command, Outcome, rule


@rule
def tick(world: World, command: Command, params: Params) -> None:
    """Advance the world by 1/60 s."""
    world.earned.time += 1.0 / TICKS_PER_SECOND
    refill_mana(world, params)
    moves = move_player(world, command, params)
    use_powers(world, moves, params)
    jab(world, command, params)
    fly_shots(world, params)
    run_enemies(world, params)
    touch_enemies(world, params)
    remove_dead_enemies(world)
    fly_projectiles(world, params)
    wear_blocks(world, params)
    send_horde(world, params)
    gather_items(world, params)
    touch_hazards(world, params)
    open_gateway(world, params)
    enter_gateway(world, params)
    pass_checkpoint(world, params)
    decide_outcome(world)


@rule
def decide_outcome(world: World) -> None:
    """Meeting the last goal wins, even in the tick of a fatal hit or of the end of time."""
    if world.unmet == 0:
        world.outcome = Outcome.WON
    elif world.player.hp == 0:
        world.outcome = Outcome.DIED
    elif world.deer_hp == 0:
        world.outcome = Outcome.FAILED
    if world.outcome == Outcome.DIED or world.outcome == Outcome.FAILED:
        world.earned.forfeit += world.ticks_left / TICKS_PER_SECOND
