"""The hero moves, uses his powers, jabs, and finds things."""

from suave_env.games.alchemist.controls import JAB_BUTTON
from suave_env.games.alchemist.params import REIGNS, Params
from suave_env.games.alchemist.rules.blocks import make_block, remove_blocks
from suave_env.games.alchemist.rules.collision import is_in_hazard
from suave_env.games.alchemist.rules.goals import meet_goal
from suave_env.games.alchemist.rules.harm import heal_hero, hit_hero, hurt_hero, overlaps, strike
from suave_env.games.alchemist.rules.moves import (
    AIMED,
    CONJURED,
    DASHED,
    JUMPED,
    LANDED,
    LOOSED,
    REFUSED,
    ROLLED,
    is_free,
    move,
)
from suave_env.games.alchemist.rules.progress import stand_on
from suave_env.games.alchemist.rules.shots import shoot
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.way.piloting import side_of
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
from suave_env.kit import TICKS_PER_SECOND, Command, emit, pressed, rule, take_out

_EVENTS = (
    (JUMPED, Event.JUMP.value),
    (LANDED, Event.LAND.value),
    (ROLLED, Event.ROLL.value),
    (DASHED, Event.DASH.value),
    (AIMED, Event.AIM.value),
)
_JAB_ABOVE = 0.3  # his head, and below his feet
_ITEM_REACH = 0.8


@rule
def refill_mana(world: World, params: Params) -> None:
    world.hero.mana = min(params.mana, world.hero.mana + params.mana_refill)


@rule
def move_hero(world: World, command: Command, params: Params) -> int:
    """Returns what came of it, as the bits of `moves.py`."""
    hero, fall_speed = world.hero, world.hero.vy * TICKS_PER_SECOND
    done = move(hero, command, world.grid, params.feel)
    world.ledger.stats.jumps += int(done & JUMPED != 0)
    world.ledger.stats.powers_used += int(done & DASHED != 0)
    for bit, event in _EVENTS:
        if done & bit:
            emit(world, event, hero.x, hero.y, fall_speed if bit == LANDED else 0.0)
    return done


@rule
def use_powers(world: World, moves: int, params: Params) -> None:
    """The shot and the block. The dash is one of his moves."""
    if moves & LOOSED:
        shoot(world, params)
    if moves & CONJURED and not make_block(world, params):
        moves |= REFUSED
    if moves & REFUSED:
        emit(world, Event.DENIED, world.hero.x, world.hero.y, 0.0)


@rule
def jab(world: World, command: Command, params: Params) -> None:
    hero = world.hero
    if not (pressed(command, JAB_BUTTON) and hero.jab_ticks == 0 and is_free(hero)):
        return
    hero.jab_ticks, half = params.jab_ticks, 0.5 * params.jab_reach
    emit(world, Event.JAB, hero.x, hero.y, params.jab_reach)
    x, y = hero.x + hero.facing * half, hero.y - 0.5 * HEIGHT
    for i in range(world.foe_count):
        if overlaps(world.foes[i], x, y, half, 0.5 * HEIGHT + _JAB_ABOVE, params):
            strike(world, world.foes[i], params.jab_damage, JAB, hero.facing, params)


@rule
def touch_foes(world: World, params: Params) -> None:
    """A roll passes through enemies, and so does a dash that is upgraded or that hurts the king."""
    hero = world.hero
    for i in range(world.foe_count if hero.roll_ticks == 0 else 0):
        foe = world.foes[i]
        foe.rammed &= 0 < hero.dash_ticks < params.feel.dash_ticks
        if not overlaps(foe, hero.x, hero.y - 0.5 * HEIGHT, HALF_WIDTH, 0.5 * HEIGHT, params):
            continue
        kind, damage = params.kinds[foe.kind], params.powers[hero.upgrades[DASH]].dash_damage
        if hero.dash_ticks > 0 and not foe.rammed and (damage > 0.0 or kind.moves == REIGNS):
            foe.rammed = True
            strike(world, foe, damage, DASH, hero.facing, params)
        is_harmless = kind.moves == REIGNS and (world.king.gliding or foe.reel_ticks > 0)
        if foe.hp > 0.0 and not is_harmless:
            hit_hero(world, kind.touch, foe.kind, side_of(hero.x - foe.x), params)


@rule
def gather_items(world: World, params: Params) -> None:
    """A potion stays where it is until he needs it."""
    hero = world.hero
    for i in range(world.item_count - 1, -1, -1):
        item = world.items[i]
        is_near = abs(item.x - hero.x) < _ITEM_REACH and abs(item.y - hero.y) < _ITEM_REACH
        if is_near and hero.hp > 0 and (item.mark != Mark.POTION or hero.hp < hero.max_hp):
            take_item(world, item, params)
            world.item_count = take_out(world.items, world.item_count, i)


@rule
def take_item(world: World, item: Item, params: Params) -> None:
    if item.mark == Mark.POTION:
        world.ledger.stats.potions += 1
        heal_hero(world, params.potion_hp)
    elif item.mark == Mark.HEART:
        world.ledger.stats.hearts += 1
        world.hero.max_hp += params.heart_hp
        world.hero.hp += params.heart_hp
        emit(world, Event.HEART, item.x, item.y, params.heart_hp)
    else:
        meet_goal(world, item.goal)
        emit(world, Event.BATTERY, item.x, item.y, 0.0)


@rule
def suffer_hazards(world: World, params: Params) -> None:
    """He is put back where he last stood, so that no pit is a trap."""
    hero = world.hero
    if is_in_hazard(hero, world.grid):
        emit(world, Event.FALL, hero.x, hero.y, 0.0)
        world.ledger.stats.falls += 1
        remove_blocks(world)
        stand_on(hero, world.grid, hero.footing)
        hurt_hero(world, params.hazard_damage, BY_HAZARDS, params)
        hero.stun_ticks = 2 * params.stun_ticks
