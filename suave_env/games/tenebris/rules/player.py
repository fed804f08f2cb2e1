"""The player walks, recovers energy, and grows with experience."""

from suave_env.games.tenebris.rules.damage import hurt_player
from suave_env.games.tenebris.rules.movement import around_enemies, walk
from suave_env.games.tenebris.rules.pickups import set_weapon_level
from suave_env.games.tenebris.rules.weapons import can_afford
from suave_env.games.tenebris.settings import WEAPONS, Carry, Params, WeaponLevels
from suave_env.games.tenebris.world import BY_SPIKES, SIMPLE, Event, Player, World
from suave_env.kit import Command, aim_after, emit, movement, rule


@rule
def move_player(world: World, command: Command, params: Params) -> None:
    player = world.player
    player.aim_x, player.aim_y = aim_after(command, player.aim_x, player.aim_y)
    move_x, move_y = movement(command)
    speed = params.hero.speed if player.held_ticks == 0 else 0.0
    player.held_ticks = max(0, player.held_ticks - 1)
    dx, dy = move_x * speed, move_y * speed
    if speed > 0.0:
        dx, dy = around_enemies(world, player, dx, dy, 1.0)
    if walk(world.grid, player, dx, dy, params):
        hurt_player(world, params.tiles.spike_damage, BY_SPIKES, params)


@rule
def recover_energy(world: World, params: Params) -> None:
    player = world.player
    player.energy = min(player.max_energy, player.energy + player.regen)
    if world.enemy_count > 0 and not can_afford(player, SIMPLE, params):
        world.stats.starved_ticks += 1


@rule
def give_carry(world: World, params: Params, carry: Carry) -> None:
    set_weapons(world.player, carry.weapons, params)
    reset_player(world.player, carry.experience, params)


@rule
def set_weapons(player: Player, levels: WeaponLevels, params: Params) -> None:
    for weapon in range(len(WEAPONS)):
        set_weapon_level(player, weapon, levels.by_number[weapon], params)


@rule
def reset_player(player: Player, experience: int, params: Params) -> None:
    """Give him the rank that this much experience earns, with full HP and energy."""
    player.experience, player.rank = experience, 1
    player.next_rank_at = params.experience.first_rank
    player.hp = player.max_hp = params.chosen_difficulty.hp
    player.max_energy = params.hero.energy
    player.regen = params.chosen_difficulty.regen
    while has_earned_rank(player, params):
        promote(player, params)
    player.energy = player.max_energy


@rule
def rank_up(world: World, params: Params) -> None:
    player = world.player
    while has_earned_rank(player, params) and player.hp > 0:
        promote(player, params)
        emit(world, Event.RANK, player.x, player.y, player.rank)


@rule
def can_rank_up(player: Player, params: Params) -> bool:
    return params.experience.enabled and player.rank < params.experience.top_rank


@rule
def has_earned_rank(player: Player, params: Params) -> bool:
    return player.experience >= player.next_rank_at and can_rank_up(player, params)


@rule
def promote(player: Player, params: Params) -> None:
    player.next_rank_at += params.experience.first_rank + params.experience.growth * player.rank
    player.rank += 1
    player.max_hp += params.experience.hp
    player.hp += params.experience.hp
    player.max_energy += params.experience.energy
    gained = player.energy + params.experience.energy
    player.energy = player.max_energy if params.experience.fills_energy else gained
    player.regen += params.experience.regen
