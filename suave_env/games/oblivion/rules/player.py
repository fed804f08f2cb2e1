"""The player walks, recovers energy, uses abilities, and is made stronger by upgrades."""

from suave_env.games.oblivion import arena, settings
from suave_env.games.oblivion.arena import BLOCK, TILE, cell_under, walked, within_edges
from suave_env.games.oblivion.controls import FIRST_ABILITY_BUTTON
from suave_env.games.oblivion.rules.damage import (
    break_windup,
    heal_player,
    hurt_enemy,
    knock_back,
    roll_damage,
)
from suave_env.games.oblivion.settings import MAX_PICKS, SLOTS, UPGRADES, Carry, Params
from suave_env.games.oblivion.world import Event, Player, World
from suave_env.kit import (
    SLACK,
    TICKS_PER_SECOND,
    Command,
    aim_after,
    emit,
    fill,
    length,
    movement,
    polar,
    rule,
    to_ticks,
)
from suave_env.parts.bodies import move_to
from suave_env.parts.tiles import LONGEST_STRIDE, has

_BLINK_TRIES = 16


@rule
def place_player(player: Player, params: Params) -> None:
    player.x, player.y = arena.WIDTH / 2, arena.HEIGHT / 2
    player.radius, player.aim_x = params.hero.radius, 1.0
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
    """Enemies do not block the player, who could otherwise be trapped inside a marked blow."""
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
    for upgrade in range(len(UPGRADES)):
        player.gains[upgrade] = gain(player, upgrade, params)
    rate = own.rate * (1.0 + player.gains[settings.RATE])
    player.attack_ticks = max(1, to_ticks(1.0 / rate))
    player.damage = own.power * (1.0 + player.gains[settings.POWER])
    speed = own.speed * (1.0 + player.gains[settings.SPEED])
    player.speed = min(speed, LONGEST_STRIDE * TILE)
    refill = params.hero.refill * own.refill / TICKS_PER_SECOND
    player.refill = refill * (1.0 + player.gains[settings.REFILL])
    if params.upgrades.enabled:
        player.momentum = player.upgrades[settings.SPEED] * params.upgrades.momentum
        player.haste = player.upgrades[settings.REFILL] * params.upgrades.cooldown
    player.leech = int(player.gains[settings.LEECH])
    player.hp = player.max_hp = own.hp + int(player.gains[settings.HP])
    player.energy = own.energy


@rule
def gain(player: Player, upgrade: int, params: Params) -> float:
    repeat = 1.0 if upgrade < len(settings.BASIC_UPGRADES) else params.upgrades.later_picks
    return worth_of(player.upgrades[upgrade], repeat) * params.upgrades.gains[upgrade]


@rule
def worth_of(picks: int, repeat: float) -> float:
    """How many first picks this many are worth. Each later pick counts as the share `repeat`."""
    return min(picks, 1) + max(0, picks - 1) * repeat


@rule
def use_abilities(world: World, command: Command, params: Params) -> None:
    """An ability whose button is held is used as soon as it is ready."""
    player = world.player
    for slot in range(len(SLOTS)):
        button = FIRST_ABILITY_BUTTON << slot
        if command.buttons & button and can_use(player, slot, 0, params):
            use_ability(world, slot, command, params)
        elif command.buttons & button and not player.buttons & button:
            emit(world, Event.DENIED, player.x, player.y, slot)
    player.buttons = command.buttons


@rule
def can_use(player: Player, slot: int, in_ticks: int, params: Params) -> bool:
    """A heal is never wasted on full HP."""
    is_needless = params.hero.abilities.ids[slot] == settings.HEAL and player.hp == player.max_hp
    is_ready = params.abilities.enabled and player.ability_ticks[slot] <= in_ticks
    return is_ready and player.energy >= params.slots[slot].energy - SLACK and not is_needless


@rule
def use_ability(world: World, slot: int, command: Command, params: Params) -> None:
    player, cost, ability = world.player, params.slots[slot], params.hero.abilities.ids[slot]
    player.energy = max(0.0, player.energy - cost.energy)
    player.ability_ticks[slot] = max(1, int(cost.cooldown / (1.0 + player.haste) + 0.5))
    world.stats.abilities_used += 1
    if ability == settings.BLINK:
        blink(world, command, params)
    elif ability == settings.BLAST:
        blast(world, params)
    elif ability == settings.SHIELD:
        player.shield_ticks = params.abilities.shield.duration
        emit(world, Event.SHIELD, player.x, player.y, player.shield_ticks / TICKS_PER_SECOND)
    else:
        emit(world, Event.HEAL, player.x, player.y, heal_player(world, params.abilities.heal.hp))


@rule
def blink(world: World, command: Command, params: Params) -> None:
    """Jump along the move, or else the aim, over any obstacle, to the farthest free place."""
    player, (move_x, move_y) = world.player, movement(command)
    tilt, way_x, way_y = polar(move_x, move_y)
    if tilt == 0.0:
        way_x, way_y = player.aim_x, player.aim_y
    for tries_left in range(_BLINK_TRIES, -1, -1):
        distance = params.abilities.blink.distance * tries_left / _BLINK_TRIES
        x, y = within_edges(player.x + way_x * distance, player.y + way_y * distance, player.radius)
        if not has(world.grid, cell_under(world.grid, x, y), BLOCK):
            x, y = walked(world.grid, x, y, 0.0, 0.0, player.radius)
            emit(world, Event.BLINK, player.x, player.y, length(x - player.x, y - player.y))
            player.x, player.y = x, y
            return


@rule
def blast(world: World, params: Params) -> None:
    """Damage and push back nearby enemies, and cancel their wind-ups, except the boss's."""
    player, own = world.player, params.abilities.blast
    emit(world, Event.BLAST, player.x, player.y, own.radius)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        distance, x, y = polar(enemy.x - player.x, enemy.y - player.y)
        if distance - enemy.radius <= own.radius + SLACK:
            hurt_enemy(world, enemy, own.power * roll_damage(world, params), Event.STRIKE)
            knock_back(enemy, x, y, own.knockback, params)
            break_windup(enemy)
