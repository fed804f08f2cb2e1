"""An enemy marks a disc on the ground, winds up, and strikes it. The hero can step out."""

from suave_env.games.oblivion.arena import within_edges
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.harm import hurt_hero
from suave_env.games.oblivion.world import Enemy, Event, World
from suave_env.kit import SLACK, emit, length, polar, rule, uniform


@rule
def range_of(enemy: Enemy, params: Params) -> float:
    return params.kinds[enemy.kind].range + params.behaviours[enemy.behaviour].reach


@rule
def windup_of(enemy: Enemy, params: Params) -> int:
    kind, patience = params.kinds[enemy.kind], params.behaviours[enemy.behaviour].patience
    return min(max(1, int(kind.windup_ticks * patience + 0.5)), kind.attack_ticks)


@rule
def run_blow(world: World, enemy: Enemy, params: Params) -> bool:
    """Returns whether the enemy may wind up again."""
    enemy.rest_ticks = max(0, enemy.rest_ticks - 1)
    if enemy.windup_ticks > 0:
        enemy.windup_ticks -= 1
        if enemy.windup_ticks == 0:
            land_blow(world, enemy, params)
    return enemy.rest_ticks == 0 and enemy.windup_ticks == 0


@rule
def wind_up(world: World, enemy: Enemy, params: Params) -> None:
    """It may aim ahead of a hero on the move, by as much as one blow's radius past its range."""
    hero, kind, behaviour = world.hero, params.kinds[enemy.kind], params.behaviours[enemy.behaviour]
    enemy.rest_ticks, enemy.windup_ticks = kind.attack_ticks, windup_of(enemy, params)
    lead = uniform(enemy.choices, behaviour.least_lead, behaviour.most_lead)
    ahead = lead * enemy.windup_ticks
    x, y = within_edges(hero.x + hero.moved_x * ahead, hero.y + hero.moved_y * ahead, hero.radius)
    distance, x, y = polar(x - enemy.x, y - enemy.y)
    distance = min(distance, range_of(enemy, params) + kind.blow_radius)
    enemy.blow.x, enemy.blow.y = enemy.x + x * distance, enemy.y + y * distance
    emit(world, Event.WINDUP, enemy.x, enemy.y, kind.power)


@rule
def land_blow(world: World, enemy: Enemy, params: Params) -> None:
    kind, blow = params.kinds[enemy.kind], enemy.blow
    emit(world, Event.SLAM, blow.x, blow.y, kind.blow_radius)
    if length(world.hero.x - blow.x, world.hero.y - blow.y) <= kind.blow_radius + SLACK:
        hurt_hero(world, kind.power, enemy.kind, params)
    else:
        world.ledger.stats.blows_dodged += 1
