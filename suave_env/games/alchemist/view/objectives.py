"""A level's goal in a few words, worked out from what stands on its maps."""

import math
from typing import NamedTuple

from suave_env.app.drawing.geometry import Point
from suave_env.app.formatting import spoken
from suave_env.app.renderer import snapshot_pool
from suave_env.games.alchemist.layouts import Placement
from suave_env.games.alchemist.rules.goals import is_unmet
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery.regions import TILE

_GOAL_WORDS = {
    Mark.SWITCH: "Shoot the switch",
    Mark.BATTERY: "Fetch the battery",
    Mark.GATEWAY: "Reach the gateway",
    Mark.GUARD: "Reach the eruption guard",
}


class NextGoal(NamedTuple):
    """What to do next."""

    words: str
    at: Point


def next_goal(state: AlchemistRenderState) -> NextGoal:
    goal = state.layout.goals[state.world.goal]
    enemy = next((enemy for enemy in state.enemies if enemy.goal == state.world.goal), None)
    if enemy is None:
        at = float(goal.x * TILE), float((goal.y - 0.5) * TILE)
        return NextGoal(_GOAL_WORDS.get(Mark(goal.mark), ""), at)
    verb = "Defeat" if enemy is state.king else "Destroy"
    words = f"{verb} the {spoken(state.name_of(enemy.kind), 16).lower()}"
    return NextGoal(words, (enemy.x * TILE, (enemy.y - 0.5) * TILE))


def objective_of(state: AlchemistRenderState) -> str:
    """With its progress. Segments before this one count as done, since no other way leads here."""
    layouts = [state.params.layouts[index] for index in range(state.params.level.segments.length)]
    maps = [snapshot_pool(layout.placements, layout.placement_count) for layout in layouts]
    marks = [placement.mark for placements in maps for placement in placements]
    ahead = [placement.mark for placements in maps[state.segment + 1 :] for placement in placements]
    unmet = [each for each in maps[state.segment] if is_unmet(state.world, each.goal)]
    if state.layout.has_deer:
        return f"Keep the deer alive: {state.world.deer_hp}/{state.params.horde.deer_hp}"
    if total := marks.count(Mark.GENERATOR):
        left = ahead.count(Mark.GENERATOR) + _choked(maps[state.segment], unmet)
        return f"Generators cleared: {total - left}/{total}"
    if total := marks.count(Mark.BATTERY):
        left = [*ahead, *(each.mark for each in unmet)].count(Mark.BATTERY)
        return f"Batteries carried: {total - left}/{total}"
    if Mark.DEER in ahead:
        return "Find the sacred deer"
    kinds = (state.kinds[mark - Mark.ENEMY] for mark in marks if mark >= Mark.ENEMY)
    return "Storm the castle" if any(kind.is_king for kind in kinds) else "Find the way"


def _choked(placements: list[Placement], unmet: list[Placement]) -> int:
    """Each vital enemy chokes the generator nearest to it."""
    generators = [(each.x, each.y) for each in placements if each.mark == Mark.GENERATOR]
    enemies = [(each.x, each.y) for each in unmet if each.mark >= Mark.ENEMY and generators]
    return len({min(generators, key=lambda at: math.dist(at, enemy)) for enemy in enemies})
