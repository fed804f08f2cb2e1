"""One tick of Tenebris, in the order things happen."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.arsenal import choose_weapon
from suave_env.games.tenebris.rules.bolts import fly_bolts
from suave_env.games.tenebris.rules.bosses.routine import run_boss
from suave_env.games.tenebris.rules.foes import shed_and_bury
from suave_env.games.tenebris.rules.hero import move_hero, rank_up, recover_energy
from suave_env.games.tenebris.rules.monsters import run_monsters
from suave_env.games.tenebris.rules.omens import run_omen
from suave_env.games.tenebris.rules.pickups import gather_pickups
from suave_env.games.tenebris.rules.progress import (
    break_off_duel,
    is_beaten,
    is_last_room,
    leave_beaten_room,
    open_exit,
)
from suave_env.games.tenebris.rules.rooms import travel
from suave_env.games.tenebris.rules.shots import fly_shots
from suave_env.games.tenebris.rules.ways import chart_ways, track_hero
from suave_env.games.tenebris.rules.weapons import fire_weapon
from suave_env.games.tenebris.world import WEAPONS, World
from suave_env.kit import TICKS_PER_SECOND, Command, Outcome, rule


@rule
def tick(world: World, command: Command, params: Params) -> None:
    """Advance the world by 1/60 s."""
    count_down(world)
    recover_energy(world, params)
    move_hero(world, command, params)
    choose_weapon(world, command)
    fire_weapon(world, command, params)
    fly_shots(world, params)
    track_hero(world)
    run_monsters(world, params)
    run_boss(world, params)
    run_omen(world, params)
    fly_bolts(world, params)
    shed_and_bury(world, params)
    gather_pickups(world, params)
    rank_up(world, params)
    open_exit(world)
    break_off_duel(world)
    leave_beaten_room(world, params)
    decide_outcome(world, params)
    travel(world, params)
    chart_ways(world)


@rule
def count_down(world: World) -> None:
    hero = world.hero
    world.ticks_left -= 1
    world.ledger.earned.time += 1.0 / TICKS_PER_SECOND
    hero.grace_ticks = max(0, hero.grace_ticks - 1)
    for weapon in range(len(WEAPONS)):
        hero.cooldown_ticks[weapon] = max(0, hero.cooldown_ticks[weapon] - 1)


@rule
def decide_outcome(world: World, params: Params) -> None:
    """A last blow wins, even in the tick of a fatal hit or of the end of time."""
    if is_last_room(world, params) and not world.leaving and is_beaten(world):
        world.outcome = Outcome.WON
    elif world.hero.hp == 0:
        world.outcome = Outcome.DIED
    elif world.ticks_left == 0:
        world.outcome = Outcome.TIMEOUT
