"""Damage to the hero and to foes, and healing."""

from suave_env.games.alchemist.params import REIGNS, Params
from suave_env.games.alchemist.world import DASH, NO_GOAL, WEAKNESS, Event, Foe, Hero, World
from suave_env.kit import SLACK, emit, rule
from suave_env.parts.stats import book_hit

REEL_TICKS = 14
KING_REEL_TICKS = 40


@rule
def is_untouchable(hero: Hero, params: Params) -> bool:
    return hero.dash_ticks > 0 and params.powers[hero.upgrades[DASH]].dash_untouchable


@rule
def hit_hero(world: World, damage: int, source: int, away: float, params: Params) -> None:
    """A blow from an enemy, which throws him back."""
    hero = world.hero
    if not is_untouchable(hero, params) and hurt_hero(world, damage, source, params):
        hero.vx, hero.stun_ticks, hero.dash_ticks = away * params.recoil, params.stun_ticks, 0


@rule
def hurt_hero(world: World, damage: int, source: int, params: Params) -> bool:
    """Returns whether it did."""
    hero = world.hero
    if hero.grace_ticks > 0 or damage == 0:
        return False
    hero.hp = book_hit(world.ledger, hero.hp, damage, source)
    hero.grace_ticks = params.grace_ticks
    emit(world, Event.HIT, hero.x, hero.y, damage)
    return True


@rule
def heal_hero(world: World, hp: int) -> None:
    hero = world.hero
    gained = min(hp, hero.max_hp - hero.hp)
    if gained > 0 and hero.hp > 0:
        hero.hp += gained
        world.ledger.stats.healed += gained
        emit(world, Event.HEAL, hero.x, hero.y, gained)


@rule
def overlaps(foe: Foe, x: float, y: float, across: float, down: float, params: Params) -> bool:
    """With the box that reaches this far from (x, y)."""
    kind = params.kinds[foe.kind]
    half = 0.5 * kind.height
    return abs(foe.x - x) < kind.half_width + across and abs(foe.y - half - y) < half + down


@rule
def strike(world: World, foe: Foe, damage: float, means: int, way: float, params: Params) -> None:
    """A blow that travels toward the side `way`. In each state, one power wounds the king."""
    kind = params.kinds[foe.kind]
    y, is_king = foe.y - 0.5 * kind.height, kind.moves == REIGNS
    if foe.hp == 0.0 or (is_king and foe.reel_ticks > 0):
        return
    if (kind.shield and way * foe.facing < 0.0) or (
        is_king and means != WEAKNESS[world.king.state]
    ):
        emit(world, Event.DEFLECT, foe.x, y, damage)
        return
    damage = params.king_wound if is_king else damage
    removed = foe.hp if damage > foe.hp - SLACK else damage
    foe.hp, foe.reel_ticks = foe.hp - removed, KING_REEL_TICKS if is_king else REEL_TICKS
    world.ledger.stats.damage_dealt += removed
    world.ledger.earned.damage += removed if foe.goal != NO_GOAL else 0.0
    emit(world, Event.STRIKE, foe.x, y, damage)
