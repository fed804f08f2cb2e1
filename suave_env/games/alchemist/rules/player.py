"""The player moves, uses his powers, jabs, and finds things."""

from suave_env.games.alchemist.controls import JAB_BUTTON
from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules import movement
from suave_env.games.alchemist.rules.blocks import make_block, remove_blocks
from suave_env.games.alchemist.rules.damage import (
    heal_player,
    hit_player,
    hurt_player,
    overlaps,
    strike,
)
from suave_env.games.alchemist.rules.goals import meet_goal
from suave_env.games.alchemist.rules.progress import stand_on
from suave_env.games.alchemist.rules.projectiles import shoot
from suave_env.games.alchemist.terrain import Mark, side_of
from suave_env.games.alchemist.world import (
    BY_HAZARDS,
    DASH,
    HALF_WIDTH,
    HEIGHT,
    JAB,
    Event,
    Item,
    World,
)
from suave_env.kit import TICKS_PER_SECOND, Command, emit, rule, take_out

_EVENTS = (
    (movement.JUMPED, Event.JUMP.value),
    (movement.LANDED, Event.LAND.value),
    (movement.ROLLED, Event.ROLL.value),
    (movement.DASHED, Event.DASH.value),
    (movement.AIMED, Event.AIM.value),
)
_JAB_ABOVE = 0.3  # his head, and below his feet
_ITEM_REACH = 0.8


@rule
def refill_mana(world: World, params: Params) -> None:
    world.player.mana = min(float(params.level.mana), world.player.mana + params.hero.mana_refill)


@rule
def move_player(world: World, command: Command, params: Params) -> int:
    """Move the player, and return the flags of `movement.py` for what he did, such as `JUMPED`."""
    player, fall_speed = world.player, world.player.vy * TICKS_PER_SECOND
    done = movement.move(player, command, world.grid, params)
    world.stats.jumps += int(done & movement.JUMPED != 0)
    world.stats.powers_used += int(done & movement.DASHED != 0)
    for bit, event in _EVENTS:
        if done & bit:
            emit(world, event, player.x, player.y, fall_speed if bit == movement.LANDED else 0.0)
    return done


@rule
def use_powers(world: World, moves: int, params: Params) -> None:
    """Fire the shot and make the block. The dash is handled in `movement.py`."""
    if moves & movement.FIRED:
        shoot(world, params)
    if moves & movement.WANTS_BLOCK and not make_block(world, params):
        moves |= movement.REFUSED
    if moves & movement.REFUSED:
        emit(world, Event.DENIED, world.player.x, world.player.y, 0.0)


@rule
def jab(world: World, command: Command, params: Params) -> None:
    player = world.player
    if not (command.buttons & JAB_BUTTON and player.jab_in_ticks == 0 and movement.is_free(player)):
        return
    player.jab_in_ticks, half = params.jab.cooldown, 0.5 * params.jab.reach
    emit(world, Event.JAB, player.x, player.y, params.jab.reach)
    x, y = player.x + player.facing * half, player.y - 0.5 * HEIGHT
    for i in range(world.enemy_count):
        if overlaps(world.enemies[i], x, y, half, 0.5 * HEIGHT + _JAB_ABOVE, params):
            strike(world, world.enemies[i], params.jab.damage, JAB, player.facing, params)


@rule
def touch_enemies(world: World, params: Params) -> None:
    """A roll passes through enemies, and so does a dash that is upgraded or that hurts the king."""
    player = world.player
    for i in range(world.enemy_count if player.roll_ticks == 0 else 0):
        enemy = world.enemies[i]
        enemy.rammed &= 0 < player.dash_ticks < params.dash.duration
        if not overlaps(enemy, player.x, player.y - 0.5 * HEIGHT, HALF_WIDTH, 0.5 * HEIGHT, params):
            continue
        kind, damage = params.enemies[enemy.kind], params.dash.damage[player.upgrades.dash]
        if player.dash_ticks > 0 and not enemy.rammed and (damage > 0.0 or kind.is_king):
            enemy.rammed = True
            strike(world, enemy, damage, DASH, player.facing, params)
        is_harmless = kind.is_king and (world.king.gliding or enemy.flinch_ticks > 0)
        if enemy.hp > 0.0 and not is_harmless:
            hit_player(world, kind.touch, enemy.kind, side_of(player.x - enemy.x), params)


@rule
def gather_items(world: World, params: Params) -> None:
    """Pick up items. A potion is left where it is while the player has full HP."""
    player = world.player
    for i in range(world.item_count - 1, -1, -1):
        item = world.items[i]
        is_near = abs(item.x - player.x) < _ITEM_REACH and abs(item.y - player.y) < _ITEM_REACH
        if is_near and player.hp > 0 and (item.mark != Mark.POTION or player.hp < player.max_hp):
            take_item(world, item, params)
            world.item_count = take_out(world.items, world.item_count, i)


@rule
def take_item(world: World, item: Item, params: Params) -> None:
    if item.mark == Mark.POTION:
        world.stats.potions += 1
        heal_player(world, params.items.potion)
    elif item.mark == Mark.HEART:
        world.stats.hearts += 1
        world.player.max_hp += params.items.heart
        world.player.hp += params.items.heart
        emit(world, Event.HEART, item.x, item.y, params.items.heart)
    else:
        meet_goal(world, item.goal)
        emit(world, Event.BATTERY, item.x, item.y, 0.0)


@rule
def touch_hazards(world: World, params: Params) -> None:
    """Hurt a player in a hazard, and put him back where he last stood, so that no pit is a trap."""
    player = world.player
    if movement.is_in_hazard(player, world.grid):
        emit(world, Event.FALL, player.x, player.y, 0.0)
        world.stats.falls += 1
        remove_blocks(world)
        stand_on(player, world.grid, player.footing)
        hurt_player(world, params.hazards.damage, BY_HAZARDS, params)
        player.stun_ticks, player.wary = 2 * params.hero.stun, params.hazards.wary
