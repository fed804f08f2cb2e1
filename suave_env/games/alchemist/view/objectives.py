"""A level's goal in a few words, worked out from what stands on its maps."""

import math
from typing import NamedTuple

from suave_env.app.drawing.geometry import Point
from suave_env.app.formatting import spoken
from suave_env.app.render_state import snapshot_pool
from suave_env.games.alchemist.layouts import Placing
from suave_env.games.alchemist.params import REIGNS
from suave_env.games.alchemist.rules.goals import is_unmet
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery import TILE

_ERRANDS = {
    Mark.SWITCH: "Shoot the switch",
    Mark.BATTERY: "Fetch the battery",
    Mark.GATEWAY: "Reach the gateway",
    Mark.GUARD: "Reach the eruption guard",
}


class Errand(NamedTuple):
    """What to do next."""

    words: str
    at: Point


def errand_of(state: AlchemistRenderState) -> Errand:
    goal = state.layout.goals[state.world.goal]
    foe = next((foe for foe in state.foes if foe.goal == state.world.goal), None)
    if foe is None:
        at = float(goal.x * TILE), float((goal.y - 0.5) * TILE)
        return Errand(_ERRANDS.get(Mark(goal.mark), ""), at)
    verb = "Defeat" if foe is state.king else "Destroy"
    words = f"{verb} the {spoken(state.name_of(foe.kind), 16).lower()}"
    return Errand(words, (foe.x * TILE, (foe.y - 0.5) * TILE))


def objective_of(state: AlchemistRenderState) -> str:
    """With its progress. Segments before this one count as done, since no other way leads here."""
    layouts = [state.params.layouts[index] for index in range(state.params.segment_count)]
    maps = [snapshot_pool(layout.placings, layout.placing_count) for layout in layouts]
    marks = [placing.mark for placings in maps for placing in placings]
    ahead = [placing.mark for placings in maps[state.segment + 1 :] for placing in placings]
    unmet = [each for each in maps[state.segment] if is_unmet(state.world, each.goal)]
    if state.layout.has_deer:
        return f"Keep the deer alive: {state.world.deer_hp}/{state.params.deer_hp}"
    if total := marks.count(Mark.GENERATOR):
        left = ahead.count(Mark.GENERATOR) + _choked(maps[state.segment], unmet)
        return f"Generators cleared: {total - left}/{total}"
    if total := marks.count(Mark.BATTERY):
        left = [*ahead, *(each.mark for each in unmet)].count(Mark.BATTERY)
        return f"Batteries carried: {total - left}/{total}"
    if Mark.DEER in ahead:
        return "Find the sacred deer"
    kinds = (state.kinds[mark - Mark.ENEMY] for mark in marks if mark >= Mark.ENEMY)
    return "Storm the castle" if any(kind.moves == REIGNS for kind in kinds) else "Find the way"


def _choked(placings: list[Placing], unmet: list[Placing]) -> int:
    """Each vital enemy chokes the generator nearest to it."""
    generators = [(each.x, each.y) for each in placings if each.mark == Mark.GENERATOR]
    foes = [(each.x, each.y) for each in unmet if each.mark >= Mark.ENEMY and generators]
    return len({min(generators, key=lambda at: math.dist(at, foe)) for foe in foes})
