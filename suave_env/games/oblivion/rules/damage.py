"""Damage, healing and kills, and the points that they score."""

from suave_env.games.oblivion.settings import MAX_SCORE, Params
from suave_env.games.oblivion.world import Enemy, Event, World
from suave_env.kit import SLACK, TICKS_PER_SECOND, emit, rule, take_out, uniform
from suave_env.parts.bodies import damage_player

PUSH_TICKS = 12


@rule
def hurt_player(world: World, damage: int, source: int, params: Params) -> None:
    player = world.player
    if player.shield_ticks > 0 or params.cheat:
        emit(world, Event.BLOCK, player.x, player.y, damage)
        return
    damage_player(world, damage, source)
    emit(world, Event.HIT, player.x, player.y, damage)


@rule
def heal_player(world: World, hp: int) -> int:
    """Heal the player by up to `hp`, and return the HP gained."""
    gained = min(hp, world.player.max_hp - world.player.hp)
    world.player.hp += gained
    world.stats.healed += gained
    world.earned.heal += gained
    return gained


@rule
def roll_damage(world: World, params: Params) -> float:
    roll = params.hero.roll
    return world.player.damage * uniform(world.damage_rng, 1.0 - roll, 1.0 + roll)


@rule
def hurt_enemy(world: World, enemy: Enemy, damage: float, event: int) -> None:
    removed = enemy.hp if damage > enemy.hp - SLACK else damage
    enemy.hp -= removed
    world.stats.damage_dealt += removed
    world.earned.damage += removed
    emit(world, event, enemy.x, enemy.y, damage)


@rule
def knock_back(enemy: Enemy, x: float, y: float, distance: float, params: Params) -> None:
    """Push an enemy along the unit vector (x, y). A blow that it has marked still lands."""
    pace = distance * params.enemies[enemy.kind].give / PUSH_TICKS
    if pace > 0.0:
        enemy.push_x, enemy.push_y, enemy.pushed_ticks = x * pace, y * pace, PUSH_TICKS


@rule
def break_windup(enemy: Enemy) -> None:
    """Cancel an enemy's wind-up, unless it is the boss."""
    if not enemy.is_boss:
        enemy.windup_ticks = 0


@rule
def remove_dead_enemies(world: World, params: Params) -> None:
    """A blow that a dead enemy had marked never lands."""
    for i in range(world.enemy_count - 1, -1, -1):
        if world.enemies[i].hp == 0.0:
            score_kill(world, world.enemies[i], params)
            world.enemy_count = take_out(world.enemies, world.enemy_count, i)


@rule
def score_kill(world: World, enemy: Enemy, params: Params) -> None:
    points = params.enemies[enemy.kind].points
    add_points(world, points)
    world.stats.kills += 1
    world.earned.kill += 1.0
    emit(world, Event.KILL, enemy.x, enemy.y, points)
    leech(world)


@rule
def leech(world: World) -> None:
    leeched = heal_player(world, world.player.leech)
    if leeched > 0:
        emit(world, Event.LEECH, world.player.x, world.player.y, leeched)


@rule
def score_clearing(world: World, params: Params) -> None:
    """Score `score.clear` divided by the seconds taken, once the wave is won. Halves round up."""
    if world.enemy_count > 0:
        return
    ticks = world.elapsed_ticks
    bonus = (2 * params.score.clear * TICKS_PER_SECOND + ticks) // (2 * ticks)
    add_points(world, bonus)
    world.stats.clear_bonus = bonus
    emit(world, Event.CLEARED, world.player.x, world.player.y, bonus)


@rule
def add_points(world: World, points: int) -> None:
    world.score = min(world.score + points, MAX_SCORE)
    world.stats.points += points
