"""The hero walks, recovers energy, and grows with experience."""

from suave_env.engine.commands import Command, aim_after, movement
from suave_env.engine.compiling import rule
from suave_env.engine.world import emit
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.arsenal import can_afford
from suave_env.games.tenebris.rules.bodies import around_foes, walk
from suave_env.games.tenebris.rules.harm import hurt_hero
from suave_env.games.tenebris.world import BY_SPIKES, SIMPLE, Event, Hero, World


@rule
def move_hero(world: World, command: Command, config: Params) -> None:
    hero = world.hero
    hero.aim_x, hero.aim_y = aim_after(command, hero.aim_x, hero.aim_y)
    move_x, move_y = movement(command)
    speed = config.hero_speed if hero.held_ticks == 0 else 0.0
    hero.held_ticks = max(0, hero.held_ticks - 1)
    dx, dy = move_x * speed, move_y * speed
    if speed > 0.0:
        dx, dy = around_foes(world, hero, dx, dy, 1.0)
    if walk(world.grid, hero, dx, dy, config):
        hurt_hero(world, config.spike_damage, BY_SPIKES, config)


@rule
def recover_energy(world: World, config: Params) -> None:
    hero = world.hero
    hero.energy = min(hero.max_energy, hero.energy + hero.regen)
    if world.foe_count > 0 and not can_afford(hero, SIMPLE, config):
        world.ledger.starved_ticks += 1


@rule
def raise_hero(hero: Hero, experience: int, config: Params) -> None:
    """Make him as he is at the start of a level, with this much experience."""
    hero.experience, hero.rank, hero.next_rank_at = experience, 1, config.first_rank
    hero.hp = hero.max_hp = config.hero_hp
    hero.energy = hero.max_energy = config.hero_energy
    hero.regen = config.hero_regen
    while has_earned_rank(hero, config):
        promote(hero, config)


@rule
def rank_up(world: World, config: Params) -> None:
    hero = world.hero
    while has_earned_rank(hero, config) and hero.hp > 0:
        promote(hero, config)
        emit(world, Event.RANK, hero.x, hero.y, hero.rank)


@rule
def has_earned_rank(hero: Hero, config: Params) -> bool:
    return hero.experience >= hero.next_rank_at and hero.rank < config.top_rank


@rule
def promote(hero: Hero, config: Params) -> None:
    hero.next_rank_at += config.first_rank + config.rank_growth * hero.rank
    hero.rank += 1
    hero.max_hp += config.hp_per_rank
    hero.hp += config.hp_per_rank
    hero.energy = hero.max_energy = hero.max_energy + config.energy_per_rank
    hero.regen += config.regen_per_rank
