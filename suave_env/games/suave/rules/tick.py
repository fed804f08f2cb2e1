"""One tick of Suave, in the order things happen."""

from suave_env.games.suave.rules.enemies import run_enemies
from suave_env.games.suave.rules.movement import move_player, take_aim
from suave_env.games.suave.rules.projectiles import fly_projectiles
from suave_env.games.suave.rules.reinforcements import call_reinforcements
from suave_env.games.suave.rules.sword import swing_sword
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import World
from suave_env.kit import Command, Outcome, rule


@rule
def tick(world: World, command: Command, params: Params) -> None:
    """Advance the world by 1/60 s."""
    take_aim(world, command)
    move_player(world, command, params)
    swing_sword(world, command, params)
    call_reinforcements(world, params)
    run_enemies(world, params)
    fly_projectiles(world, params)
    settle_bonus(world)
    decide_outcome(world)


@rule
def settle_bonus(world: World) -> None:
    if world.enemies_in_combat == 0:
        world.player.bonus = 0


@rule
def decide_outcome(world: World) -> None:
    """A last kill wins, even in the tick of a fatal hit or of the end of time."""
    if world.enemy_count == 0:
        world.outcome = Outcome.WON
    elif world.player.hp == 0:
        world.outcome = Outcome.DIED
