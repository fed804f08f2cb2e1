"""The start of a level, and one tick of it in the order things happen."""

from suave_env.games.tenebris.rules.bosses import choose_rooms, run_boss, run_omen
from suave_env.games.tenebris.rules.enemies import drop_and_remove_dead, run_enemies
from suave_env.games.tenebris.rules.movement import track_player, update_paths
from suave_env.games.tenebris.rules.pickups import gather_pickups
from suave_env.games.tenebris.rules.player import (
    give_carry,
    move_player,
    rank_up,
    recover_energy,
)
from suave_env.games.tenebris.rules.projectiles import fly_projectiles, fly_shots
from suave_env.games.tenebris.rules.rooms import (
    break_off_duel,
    enter_next_room,
    is_beaten,
    is_last_room,
    leave_beaten_room,
    leave_for,
    open_exit,
)
from suave_env.games.tenebris.rules.weapons import choose_weapon, fire_weapon
from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.world import World
from suave_env.kit import TICKS_PER_SECOND, Command, Outcome, rule, seed_rng

_BOSS_RNG = 0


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
    update_paths(world)


@rule
def decide_outcome(world: World, params: Params) -> None:
    """A last blow wins, even in the tick of a fatal hit or of the end of time."""
    if is_last_room(world, params) and not world.leaving and is_beaten(world):
        world.outcome = Outcome.WON
    elif world.player.hp == 0:
        world.outcome = Outcome.DIED


@rule
def reset(world: World, params: Params) -> None:
    world.player.radius, world.player.aim_x = params.hero.radius, 1.0
    give_carry(world, params, params.level.carry)
    seed_rng(world.fight.rng, world.seed, _BOSS_RNG)
    world.sovereign_hp = params.sovereign.hp
    world.rooms_left = choose_rooms(world.fight.rng)
    leave_for(world, 0, params)
    enter_next_room(world, params)
    world.event_count = 0
    track_player(world)
    update_paths(world)
