"""The hero walks, recovers energy, and grows with experience."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.arsenal import can_afford
from suave_env.games.tenebris.rules.bodies import around_foes, walk
from suave_env.games.tenebris.rules.harm import hurt_hero
from suave_env.games.tenebris.world import BY_SPIKES, SIMPLE, Event, Hero, World
from suave_env.kit import Command, aim_after, emit, movement, rule


@rule
def move_hero(world: World, command: Command, params: Params) -> None:
    hero = world.hero
    hero.aim_x, hero.aim_y = aim_after(command, hero.aim_x, hero.aim_y)
    move_x, move_y = movement(command)
    speed = params.hero_speed if hero.held_ticks == 0 else 0.0
    hero.held_ticks = max(0, hero.held_ticks - 1)
    dx, dy = move_x * speed, move_y * speed
    if speed > 0.0:
        dx, dy = around_foes(world, hero, dx, dy, 1.0)
    if walk(world.grid, hero, dx, dy, params):
        hurt_hero(world, params.spike_damage, BY_SPIKES, params)


@rule
def recover_energy(world: World, params: Params) -> None:
    hero = world.hero
    hero.energy = min(hero.max_energy, hero.energy + hero.regen)
    if world.foe_count > 0 and not can_afford(hero, SIMPLE, params):
        world.ledger.starved_ticks += 1


@rule
def raise_hero(hero: Hero, experience: int, params: Params) -> None:
    """Make him as he is at the start of a level, with this much experience."""
    hero.experience, hero.rank, hero.next_rank_at = experience, 1, params.first_rank
    hero.hp = hero.max_hp = params.hero_hp
    hero.energy = hero.max_energy = params.hero_energy
    hero.regen = params.hero_regen
    while has_earned_rank(hero, params):
        promote(hero, params)


@rule
def rank_up(world: World, params: Params) -> None:
    hero = world.hero
    while has_earned_rank(hero, params) and hero.hp > 0:
        promote(hero, params)
        emit(world, Event.RANK, hero.x, hero.y, hero.rank)


@rule
def has_earned_rank(hero: Hero, params: Params) -> bool:
    return hero.experience >= hero.next_rank_at and hero.rank < params.top_rank


@rule
def promote(hero: Hero, params: Params) -> None:
    hero.next_rank_at += params.first_rank + params.rank_growth * hero.rank
    hero.rank += 1
    hero.max_hp += params.hp_per_rank
    hero.hp += params.hp_per_rank
    hero.energy = hero.max_energy = hero.max_energy + params.energy_per_rank
    hero.regen += params.regen_per_rank
