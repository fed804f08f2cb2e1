"""The abilities on Q and E. Each costs energy, and has a cooldown."""

from suave_env.games.oblivion.arena import BLOCK, cell_under, walked, within_edges
from suave_env.games.oblivion.controls import FIRST_ABILITY_BUTTON
from suave_env.games.oblivion.rules.damage import heal_player, hurt_enemy, knock_back, roll_damage
from suave_env.games.oblivion.settings import BLAST, BLINK, HEAL, SHIELD, SLOTS, Params
from suave_env.games.oblivion.world import Event, Player, World
from suave_env.kit import (
    SLACK,
    TICKS_PER_SECOND,
    Command,
    emit,
    length,
    movement,
    polar,
    pressed,
    rule,
)
from suave_env.parts.tiles import has

_BLINK_TRIES = 16


@rule
def use_abilities(world: World, command: Command, params: Params) -> None:
    """An ability whose button is held is used as soon as it is ready."""
    player = world.player
    for slot in range(len(SLOTS)):
        button = FIRST_ABILITY_BUTTON << slot
        if pressed(command, button) and can_use(player, slot, 0, params):
            use_ability(world, slot, command, params)
        elif pressed(command, button) and not player.buttons & button:
            emit(world, Event.DENIED, player.x, player.y, slot)
    player.buttons = command.buttons


@rule
def can_use(player: Player, slot: int, in_ticks: int, params: Params) -> bool:
    """A heal is never wasted on full HP."""
    is_needless = params.hero.abilities.ids[slot] == HEAL and player.hp == player.max_hp
    is_ready = params.abilities.enabled and player.ability_ticks[slot] <= in_ticks
    return is_ready and player.energy >= params.slots[slot].energy - SLACK and not is_needless


@rule
def use_ability(world: World, slot: int, command: Command, params: Params) -> None:
    player, cost, ability = world.player, params.slots[slot], params.hero.abilities.ids[slot]
    player.energy = max(0.0, player.energy - cost.energy)
    player.ability_ticks[slot] = cost.cooldown
    world.stats.abilities_used += 1
    if ability == BLINK:
        blink(world, command, params)
    elif ability == BLAST:
        blast(world, params)
    elif ability == SHIELD:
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
    """It breaks the wind-up of each enemy that it reaches, but not the boss's."""
    player, own = world.player, params.abilities.blast
    emit(world, Event.BLAST, player.x, player.y, own.radius)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        distance, x, y = polar(enemy.x - player.x, enemy.y - player.y)
        if distance - enemy.radius <= own.radius + SLACK:
            hurt_enemy(world, enemy, own.power * roll_damage(world, params))
            knock_back(enemy, x, y, own.knockback, params)
            if not enemy.is_boss:
                enemy.windup_ticks = 0
