"""The prompts of level 1. Each stays until the player has done what it asks."""

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.captions import shaded_caption
from suave_env.app.drawing.colours import Colour
from suave_env.app.renderer import Prompts
from suave_env.games.tenebris.settings import WEAPONS
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view.looks import ENERGY, GILT, PARCHMENT, WEAPON_NAMES
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.world import SIMPLE

_TILES_TO_LEARN = 3
_TEXT = 12


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0
        self._wielded = {SIMPLE}

    def follow(self, state: TenebrisRenderState) -> None:
        self._walked += abs(state.player.moved_x) + abs(state.player.moved_y)
        self._wielded.add(state.player.weapon)

    def draw(self, canvas: Canvas, state: TenebrisRenderState, keys: Prompts) -> None:
        if state.level == 1 and state.room is Room.ARENA and (lesson := self._lesson(state, keys)):
            parts, colour = lesson
            shaded_caption(canvas, parts, (WIDTH / 2, HEIGHT - 64), _TEXT, colour)

    def _lesson(self, state: TenebrisRenderState, keys: Prompts) -> tuple[list[str], Colour] | None:
        if state.world.arena == 0 and (lesson := self._first_lesson(state, keys)):
            return lesson
        for weapon, name in enumerate(WEAPONS):
            if state.player.levels[weapon] and weapon not in self._wielded:
                new, old = (f"for the {WEAPON_NAMES[each].lower()}" for each in (weapon, SIMPLE))
                return [*keys(name), f"{new},  ", *keys("simple"), old], GILT
        return None

    def _first_lesson(
        self, state: TenebrisRenderState, keys: Prompts
    ) -> tuple[list[str], Colour] | None:
        stats = state.world.stats
        if self._walked < _TILES_TO_LEARN:
            return [*keys("move"), "to move"], PARCHMENT
        if not stats.shots:
            return [*keys("attack"), "to fire"], PARCHMENT
        if state.world.exit_open:
            return ["The exit is open: follow the arrow"], GILT
        if not stats.energy_found or state.player.energy < state.player.max_energy / 4:
            return ["Every shot costs energy. Gather orbs, and break the crates that glow"], ENERGY
        return None
