"""A prompt where a move is first needed, until it has been made, and a hint at a wasted blow."""

import math

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.renderer import Prompts
from suave_env.games.alchemist.layouts import Step
from suave_env.games.alchemist.navigation.pilot import BLOCK_LEAP, DASH_LEAP, DROP, JUMP, NO_LEAP
from suave_env.games.alchemist.rules.goals import step_from
from suave_env.games.alchemist.terrain import PLANK, Mark
from suave_env.games.alchemist.view.looks import PAPER
from suave_env.games.alchemist.view.render_state import AlchemistRenderState, Since
from suave_env.games.alchemist.view.scenery.regions import TILE
from suave_env.games.alchemist.world import ALOFT, CHARGING
from suave_env.parts.tiles import has

_NEAR = 4.5  # tiles, or steps of the way
_HINT_TIME = 3.5
_STRIDES_TO_LEARN = 2  # tiles


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0
        self._leaps_made: set[int] = set()
        self._leap, self._steps_after = NO_LEAP, 0  # the one that he is near

    def follow(self, state: AlchemistRenderState) -> None:
        """A leap is learned only once it has brought him as far as its landing."""
        self._walked += abs(state.player.vx)
        if state.world.steps_to_go <= self._steps_after:
            self._leaps_made.add(self._leap)
        step = step_from(state.player.footing, state.world.goal, state.layout)
        gap = abs(state.middle_of(step.take_off)[0] - state.player_at[0]) / TILE
        is_near = gap <= _NEAR or not state.player.grounded or state.player.on_block
        is_ledge = step.leap == DROP and not _is_through_plank(state, step)
        self._leap = int(step.leap) if is_near and not is_ledge else NO_LEAP
        self._steps_after = int(step_from(step.landing, state.world.goal, state.layout).steps)

    def draw(
        self, canvas: Canvas, state: AlchemistRenderState, since: Since, keys: Prompts
    ) -> None:
        is_hinting = since("deflect") < min(_HINT_TIME, since("state"), since("kill"))
        if parts := _hint(state, keys) if is_hinting else self._lesson(state, since, keys):
            canvas.shaded_caption(parts, (WIDTH / 2, HEIGHT - 36), 12, PAPER)

    def _lesson(self, state: AlchemistRenderState, since: Since, keys: Prompts) -> list[str]:
        world, params, is_new = state.world, state.params, state.level == 1
        leap = NO_LEAP if self._leap in self._leaps_made else self._leap
        if is_new and state.segment == 0 and self._walked < _STRIDES_TO_LEARN:
            return [*keys("move"), "to move"]
        if is_new and not world.stats.kills and _has_enemy_near(state):
            return [*keys("jab"), "to jab"]
        if leap == DASH_LEAP and params.dash.enabled:
            return ["Jump, then", *keys("dash"), "at the top to dash across"]
        if leap == BLOCK_LEAP and params.block.enabled:
            return ["Jump, then", *keys("block"), "in mid-air for a block to stand on"]
        if params.shot.enabled and _faces_first_switch(state, since):
            hold = ["Hold", *keys("shot")[:1]]
            return [*hold, "aim at the switch with", *keys("move"), "and let go"]
        if leap == DROP:
            return [*keys("move_down"), "to drop through"]
        if is_new and leap == JUMP:
            return [*keys("jump"), "to jump; hold it to go higher"]
        teaches_roll = is_new and params.roll.enabled and math.isinf(since("roll"))
        if teaches_roll and _has_enemy_near(state, shield=True):
            return [*keys("roll"), "to roll through an enemy"]
        return []


def _hint(state: AlchemistRenderState, keys: Prompts) -> list[str]:
    if not state.king:
        past = ["Roll past with", *keys("roll")] if state.params.roll.enabled else ["Jump over"]
        return ["Its shield stops that.", *past, "and strike its back"]
    if state.world.king.state == ALOFT:
        return ["Only a shot wounds him now:", *keys("shot")]
    if state.world.king.state == CHARGING:
        return ["Only a dash through him wounds him now:", *keys("dash")]
    return ["Turn his orbs back with a block:", *keys("block")]


def _is_through_plank(state: AlchemistRenderState, step: Step) -> bool:
    grid = state.world.grid
    is_straight_down = (int(step.landing) - int(step.take_off)) % grid.stride == 0
    return is_straight_down and has(grid, step.take_off + grid.stride, PLANK)


def _faces_first_switch(state: AlchemistRenderState, since: Since) -> bool:
    is_next = state.layout.goals[state.world.goal].mark == Mark.SWITCH
    return is_next and state.world.steps_to_go <= _NEAR and math.isinf(since("switch"))


def _has_enemy_near(state: AlchemistRenderState, shield: bool = False) -> bool:
    player = state.player
    near = (
        enemy
        for enemy in state.enemies
        if abs(enemy.x - player.x) < _NEAR and abs(enemy.y - player.y) < 2
    )
    return any(state.kinds[enemy.kind].shield == shield for enemy in near)
