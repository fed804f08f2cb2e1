"""One tick of Oblivion, in the order things happen."""

from suave_env.games.oblivion.rules.damage import remove_dead_enemies, score_clearing
from suave_env.games.oblivion.rules.enemies import (
    fly_projectiles,
    run_boss,
    run_enemies,
    track_player,
)
from suave_env.games.oblivion.rules.habits import record_move
from suave_env.games.oblivion.rules.on_hit import follow_up_hits
from suave_env.games.oblivion.rules.player import move_player, refill_energy, use_abilities
from suave_env.games.oblivion.rules.waves import send_wave
from suave_env.games.oblivion.rules.weapons import attack, fly_shots
from suave_env.games.oblivion.settings import Params
from suave_env.games.oblivion.world import World
from suave_env.kit import TICKS_PER_SECOND, Command, Outcome, rule


@rule
def tick(world: World, command: Command, params: Params) -> None:
    """Advance the world by 1/60 s."""
    count_time(world)
    refill_energy(world.player, params)
    move_player(world, command)
    record_move(world, command)
    use_abilities(world, command, params)
    attack(world, command, params)
    fly_shots(world, params)
    if params.upgrades.change_attacks:
        follow_up_hits(world, params)
    remove_dead_enemies(world, params)
    track_player(world)
    run_enemies(world, params)
    run_boss(world, params)
    fly_projectiles(world, params)
    send_wave(world, params)
    score_clearing(world, params)
    decide_outcome(world)


@rule
def count_time(world: World) -> None:
    world.elapsed_ticks += 1
    world.earned.time += 1.0 / TICKS_PER_SECOND


@rule
def decide_outcome(world: World) -> None:
    """A last kill wins, even in the tick of a fatal projectile or of the end of time."""
    if world.enemy_count == 0:
        world.outcome = Outcome.WON
    elif world.player.hp == 0:
        world.outcome = Outcome.DIED
