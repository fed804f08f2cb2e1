"""The player walks, recovers energy, and is made stronger by upgrades."""

from suave_env.games.oblivion.arena import HEIGHT, TILE, WIDTH, walked
from suave_env.games.oblivion.settings import (
    HP,
    LEECH,
    MAX_PICKS,
    POWER,
    RATE,
    REFILL,
    SPEED,
    UPGRADES,
    Carry,
    Params,
)
from suave_env.games.oblivion.world import Player, World
from suave_env.kit import TICKS_PER_SECOND, Command, aim_after, fill, movement, rule, to_ticks
from suave_env.parts.bodies import move_to
from suave_env.parts.tiles import LONGEST_STRIDE


@rule
def place_player(player: Player, params: Params) -> None:
    player.x, player.y, player.radius, player.aim_x = WIDTH / 2, HEIGHT / 2, params.hero.radius, 1.0
    for upgrade in range(len(UPGRADES)):
        player.upgrades[upgrade] = params.level.carry.picks[upgrade]
    equip(player, params.level.carry.unspent, params)


def give_carry(world: World, params: Params, carry: Carry) -> None:
    """Replace the level's own carry with one from the wave before."""
    world.score, world.seconds_before = carry.score, carry.time
    fill(world.player, upgrades=carry.picks)
    equip(world.player, carry.unspent, params)


@rule
def refill_energy(player: Player, params: Params) -> None:
    player.energy = min(params.player_class.energy, player.energy + player.refill)


@rule
def move_player(world: World, command: Command) -> None:
    """Enemies never block the way, or a ring of them would leave no blow to step out of."""
    player = world.player
    player.aim_x, player.aim_y = aim_after(command, player.aim_x, player.aim_y)
    x, y = movement(command)
    x, y = walked(world.grid, player.x, player.y, x * player.speed, y * player.speed, player.radius)
    move_to(player, x, y)


@rule
def equip(player: Player, unspent: int, params: Params) -> None:
    """Spend `unspent` picks in the config's order, apply all upgrades, and fill HP and energy."""
    own, order, taken = params.player_class, params.upgrades.order, 0
    for upgrade in range(len(UPGRADES)):
        taken += player.upgrades[upgrade]
    for nth in range(taken, taken + unspent):
        upgrade = order.ids[nth % order.length]
        player.upgrades[upgrade] = min(player.upgrades[upgrade] + 1, MAX_PICKS)
    rate = own.rate * (1.0 + gain(player, RATE, params))
    player.attack_ticks = max(1, to_ticks(1.0 / rate))
    player.damage = own.power * (1.0 + gain(player, POWER, params))
    player.speed = min(own.speed * (1.0 + gain(player, SPEED, params)), LONGEST_STRIDE * TILE)
    refill = params.hero.refill * own.refill / TICKS_PER_SECOND
    player.refill = refill * (1.0 + gain(player, REFILL, params))
    player.leech = int(gain(player, LEECH, params))
    player.hp = player.max_hp = own.hp + int(gain(player, HP, params))
    player.energy = own.energy


@rule
def gain(player: Player, upgrade: int, params: Params) -> float:
    return player.upgrades[upgrade] * params.upgrades.gains[upgrade]
