"""Damage to the player and to enemies, and healing."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.goals import is_besieged
from suave_env.games.alchemist.world import NO_GOAL, WEAKNESS, Enemy, Event, Player, World
from suave_env.kit import SLACK, emit, rule
from suave_env.parts.bodies import damage_player

FLINCH_TICKS = 14
KING_FLINCH_TICKS = 40


@rule
def is_untouchable(player: Player, params: Params) -> bool:
    return player.dash_ticks > 0 and params.dash.untouchable[player.upgrades.dash] != 0


@rule
def hit_player(world: World, damage: int, source: int, away: float, params: Params) -> None:
    """Hit the player with an enemy's attack, which also knocks him back and stuns him."""
    player = world.player
    if not is_untouchable(player, params) and hurt_player(world, damage, source, params):
        player.vx = away * params.hero.recoil
        player.stun_ticks, player.dash_ticks = params.hero.stun, 0


@rule
def hurt_player(world: World, damage: int, source: int, params: Params) -> bool:
    """Damage the player, unless he is still invincible from a hit. Returns whether he was hurt."""
    player = world.player
    if player.grace_ticks > 0 or damage == 0:
        return False
    damage_player(world, damage, source)
    player.grace_ticks = params.hero.grace
    emit(world, Event.HIT, player.x, player.y, damage)
    return True


@rule
def heal_player(world: World, hp: int) -> None:
    player = world.player
    gained = min(hp, player.max_hp - player.hp)
    if gained > 0 and player.hp > 0:
        player.hp += gained
        world.stats.healed += gained
        emit(world, Event.HEAL, player.x, player.y, gained)


@rule
def overlaps(enemy: Enemy, x: float, y: float, across: float, down: float, params: Params) -> bool:
    """Whether the enemy touches the box that reaches `across` and `down` from (x, y)."""
    kind = params.enemies[enemy.kind]
    half = 0.5 * kind.height
    return abs(enemy.x - x) < kind.half_width + across and abs(enemy.y - half - y) < half + down


@rule
def strike(
    world: World, enemy: Enemy, damage: float, weapon: int, way: float, params: Params
) -> None:
    """Hit an enemy with a blow that travels toward the side `way`, which a shield may stop.

    In each of his states, only one power wounds the king.
    """
    kind = params.enemies[enemy.kind]
    y, is_king = enemy.y - 0.5 * kind.height, kind.is_king
    if enemy.hp == 0.0 or (is_king and enemy.flinch_ticks > 0):
        return
    is_immune = is_king and weapon != WEAKNESS[world.king.state]
    is_immune |= enemy.goal != NO_GOAL and is_besieged(world, params)
    if is_immune or (kind.shield and way * enemy.facing < 0.0):
        emit(world, Event.DEFLECT, enemy.x, y, damage)
        return
    damage = float(params.king.wound) if is_king else damage
    removed = enemy.hp if damage > enemy.hp - SLACK else damage
    enemy.hp -= removed
    enemy.flinch_ticks = KING_FLINCH_TICKS if is_king else FLINCH_TICKS
    world.stats.damage_dealt += removed
    world.earned.damage += removed if enemy.goal != NO_GOAL else 0.0
    emit(world, Event.STRIKE, enemy.x, y, damage)
