"""One tick of Oblivion, in the order things happen."""

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.commands import Command
from suave_env.engine.compiling import rule
from suave_env.engine.outcome import Outcome
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.abilities import use_abilities
from suave_env.games.oblivion.rules.boss import fly_orbs, run_boss
from suave_env.games.oblivion.rules.enemies import run_enemies, track_hero
from suave_env.games.oblivion.rules.hero import move_hero, recover
from suave_env.games.oblivion.rules.score import bury_enemies, score_clearing
from suave_env.games.oblivion.rules.waves import send_wave
from suave_env.games.oblivion.rules.weapons import attack, fly_shots
from suave_env.games.oblivion.world import World


@rule
def tick(world: World, command: Command, config: Params) -> None:
    """Advance the world by 1/60 s."""
    count_down(world)
    recover(world.hero, config)
    move_hero(world, command)
    use_abilities(world, command, config)
    attack(world, command, config)
    fly_shots(world, config)
    bury_enemies(world, config)
    track_hero(world)
    run_enemies(world, config)
    run_boss(world, config)
    fly_orbs(world, config)
    send_wave(world, config)
    score_clearing(world, config)
    decide_outcome(world)


@rule
def count_down(world: World) -> None:
    world.ticks_left -= 1
    world.elapsed_ticks += 1
    world.ledger.earned.time += 1.0 / TICKS_PER_SECOND


@rule
def decide_outcome(world: World) -> None:
    """A last kill wins, even in the tick of a fatal orb or of the end of time."""
    if world.enemy_count == 0:
        world.outcome = Outcome.WON
    elif world.hero.hp == 0:
        world.outcome = Outcome.DIED
    elif world.ticks_left == 0:
        world.outcome = Outcome.TIMEOUT
