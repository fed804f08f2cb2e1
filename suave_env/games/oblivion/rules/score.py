"""Kills score points, and a quick wave scores more."""

from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.harm import heal_hero
from suave_env.games.oblivion.world import MAX_SCORE, Enemy, Event, World
from suave_env.kit import TICKS_PER_SECOND, emit, rule, take_out


@rule
def bury_enemies(world: World, params: Params) -> None:
    """A blow that a dead enemy had marked never lands."""
    for i in range(world.enemy_count - 1, -1, -1):
        if world.enemies[i].hp == 0.0:
            score_kill(world, world.enemies[i], params)
            world.enemy_count = take_out(world.enemies, world.enemy_count, i)


@rule
def score_kill(world: World, enemy: Enemy, params: Params) -> None:
    points = params.kinds[enemy.kind].points
    add_points(world, points)
    world.ledger.stats.kills += 1
    world.ledger.earned.kill += 1.0
    emit(world, Event.KILL, enemy.x, enemy.y, points)
    leeched = heal_hero(world, world.hero.leech)
    if leeched > 0:
        emit(world, Event.LEECH, world.hero.x, world.hero.y, leeched)


@rule
def score_clearing(world: World, params: Params) -> None:
    """round(100 x 100 / seconds taken), with halves rounded up."""
    if world.enemy_count > 0:
        return
    ticks = world.elapsed_ticks
    bonus = (2 * params.clear_points * TICKS_PER_SECOND + ticks) // (2 * ticks)
    add_points(world, bonus)
    world.ledger.stats.clear_bonus = bonus
    emit(world, Event.CLEARED, world.hero.x, world.hero.y, bonus)


@rule
def add_points(world: World, points: int) -> None:
    world.score = min(world.score + points, MAX_SCORE)
    world.ledger.stats.points += points
