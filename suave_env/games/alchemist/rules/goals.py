"""A segment's goals, the waves that hold them up, and the way to the first that is unmet."""

import math

from suave_env.games.alchemist.layouts import NO_WAY, Layout, Params, Step
from suave_env.games.alchemist.terrain import MAX_GOALS
from suave_env.games.alchemist.world import NO_GOAL, World
from suave_env.kit import rule

NO_ENEMY = -1


@rule
def is_unmet(world: World, goal: int) -> bool:
    return goal != NO_GOAL and world.unmet & (1 << goal) != 0


@rule
def goals_left(world: World) -> int:
    count = 0
    for goal in range(MAX_GOALS):
        count += world.unmet >> goal & 1
    return count


@rule
def meet_goal(world: World, goal: int) -> None:
    if is_unmet(world, goal):
        world.unmet &= ~(1 << goal)
        world.earned.goal += 1.0


@rule
def is_gateway_open(world: World, layout: Layout) -> bool:
    """Whether every battery is taken and every vital enemy destroyed. The switch is optional."""
    optional = 1 << layout.switch if layout.switch != NO_GOAL else 0
    return layout.gateway != NO_GOAL and world.unmet & ~optional == 1 << layout.gateway


@rule
def count_marching(world: World) -> int:
    count = 0
    for i in range(world.enemy_count):
        count += int(world.enemies[i].marching)
    return count


@rule
def has_waves(world: World, params: Params) -> bool:
    return params.waves.kinds.length > 0 and params.layouts[world.segment].portal_count > 0


@rule
def is_besieged(world: World, params: Params) -> bool:
    """Whether a wave is under way, during which nothing hurts a vital enemy."""
    return has_waves(world, params) and world.to_come + count_marching(world) > 0


@rule
def worst_threat(world: World, params: Params) -> int:
    """The index of the wave's member that is nearest to the deer, or `NO_ENEMY`."""
    deer, worst, nearest = params.layouts[world.segment].deer, NO_ENEMY, math.inf
    for i in range(world.enemy_count if has_waves(world, params) else 0):
        enemy = world.enemies[i]
        if enemy.marching and abs(enemy.x - deer.x) < nearest:
            worst, nearest = i, abs(enemy.x - deer.x)
    return worst


@rule
def step_from(cell: int, goal: int, layout: Layout) -> Step:
    return layout.goals[goal].way[int(layout.foothold_of[cell])]


@rule
def next_step(world: World, cell: int, params: Params) -> Step:
    """The next step from `cell` toward the goal, or during a wave toward the deer."""
    layout = params.layouts[world.segment]
    if is_besieged(world, params):
        return layout.deer.way[int(layout.foothold_of[cell])]
    return step_from(cell, world.goal, layout)


@rule
def update_goal(world: World, layout: Layout) -> int:
    """Update the current goal and the steps to it, and return how many steps nearer he came.

    That is 0 if the goal has changed, or if no route leads from where he is or was.
    """
    before, goal = world.steps_to_go, 0
    while goal < layout.goal_count - 1 and not is_unmet(world, goal):
        goal += 1
    steps = int(step_from(world.player.footing, goal, layout).steps)
    if goal != world.goal:
        world.goal, world.steps_to_go = goal, steps
        return 0
    if steps == NO_WAY:
        return 0
    world.steps_to_go = steps
    return 0 if before == NO_WAY else before - steps
