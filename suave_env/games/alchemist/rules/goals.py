"""A segment's goals, and the way to the first that is unmet."""

from suave_env.games.alchemist.layouts import NO_WAY, Layout, Step
from suave_env.games.alchemist.terrain import MAX_GOALS
from suave_env.games.alchemist.world import NO_GOAL, World
from suave_env.kit import rule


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
    """Once every battery is taken and every vital enemy destroyed. A switch only opens doors."""
    optional = 1 << layout.switch if layout.switch != NO_GOAL else 0
    return layout.gateway != NO_GOAL and world.unmet & ~optional == 1 << layout.gateway


@rule
def step_from(cell: int, goal: int, layout: Layout) -> Step:
    return layout.goals[goal].way[int(layout.foothold_of[cell])]


@rule
def follow_way(world: World, layout: Layout) -> int:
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
