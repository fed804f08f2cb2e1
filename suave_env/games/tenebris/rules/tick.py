"""One tick of Tenebris, in the order things happen."""

from suave_env.games.tenebris.rules.bosses import run_boss, run_omen
from suave_env.games.tenebris.rules.enemies import drop_and_remove_dead, run_enemies
from suave_env.games.tenebris.rules.movement import track_player, update_paths
from suave_env.games.tenebris.rules.pickups import gather_pickups
from suave_env.games.tenebris.rules.player import move_player, rank_up, recover_energy
from suave_env.games.tenebris.rules.projectiles import fly_projectiles, fly_shots
from suave_env.games.tenebris.rules.rooms import (
    break_off_duel,
    decide_outcome,
    enter_next_room,
    leave_beaten_room,
    open_exit,
    reach_checkpoint,
)
from suave_env.games.tenebris.rules.springs import note_low_energy, spawn_spring
from suave_env.games.tenebris.rules.weapons import choose_weapon, fire_weapon
from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.world import World
from suave_env.kit import TICKS_PER_SECOND, Command, rule


@rule
def tick(world: World, command: Command, params: Params) -> None:
    """Advance the world by 1/60 s."""
    world.earned.time += 1.0 / TICKS_PER_SECOND
    recover_energy(world, params)
    move_player(world, command, params)
    choose_weapon(world, command)
    fire_weapon(world, command, params)
    fly_shots(world, params)
    track_player(world)
    spawn_spring(world, params)
    run_enemies(world, params)
    run_boss(world, params)
    run_omen(world, params)
    fly_projectiles(world, params)
    drop_and_remove_dead(world, params)
    gather_pickups(world, params)
    rank_up(world, params)
    open_exit(world)
    break_off_duel(world)
    leave_beaten_room(world, params)
    decide_outcome(world, params)
    enter_next_room(world, params)
    reach_checkpoint(world, params)
    note_low_energy(world, params)
    update_paths(world)
