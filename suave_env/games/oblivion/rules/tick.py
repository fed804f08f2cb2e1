"""One tick of Oblivion, in the order things happen."""

from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.abilities import use_abilities
from suave_env.games.oblivion.rules.boss import fly_orbs, run_boss
from suave_env.games.oblivion.rules.enemies import run_enemies, track_hero
from suave_env.games.oblivion.rules.hero import move_hero, recover
from suave_env.games.oblivion.rules.score import bury_enemies, score_clearing
from suave_env.games.oblivion.rules.waves import send_wave
from suave_env.games.oblivion.rules.weapons import attack, fly_shots
from suave_env.games.oblivion.world import World
from suave_env.kit import TICKS_PER_SECOND, Command, Outcome, rule


@rule
def tick(world: World, command: Command, params: Params) -> None:
    """Advance the world by 1/60 s."""
    count_down(world)
    recover(world.hero, params)
    move_hero(world, command)
    use_abilities(world, command, params)
    attack(world, command, params)
    fly_shots(world, params)
    bury_enemies(world, params)
    track_hero(world)
    run_enemies(world, params)
    run_boss(world, params)
    fly_orbs(world, params)
    send_wave(world, params)
    score_clearing(world, params)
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
