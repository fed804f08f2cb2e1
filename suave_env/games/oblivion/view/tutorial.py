"""The prompts of the first waves. Each stays until the player has done what it asks."""

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.captions import shaded_caption
from suave_env.app.renderer import Prompts
from suave_env.games.oblivion import arena
from suave_env.games.oblivion.settings import SLOTS
from suave_env.games.oblivion.view.looks import CREAM
from suave_env.games.oblivion.view.render_state import OblivionRenderState

_UNITS_TO_LEARN = 8
_DODGES_TO_LEARN = 2
_LAST_WAVE_TAUGHT = 3
_NOTE_TICKS = 480  # for which a later wave's lesson shows


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0

    def follow(self, state: OblivionRenderState) -> None:
        """In a resumed wave, only the player's place tells of the walk so far."""
        player = state.player
        away = abs(player.x - arena.WIDTH / 2) + abs(player.y - arena.HEIGHT / 2)
        self._walked = max(away, self._walked + abs(player.moved_x) + abs(player.moved_y))

    def draw(self, canvas: Canvas, state: OblivionRenderState, keys: Prompts) -> None:
        if state.level <= _LAST_WAVE_TAUGHT and (parts := self._lesson(state, keys)):
            shaded_caption(canvas, parts, (WIDTH / 2, HEIGHT - 64), 12, CREAM)

    def _lesson(self, state: OblivionRenderState, keys: Prompts) -> list[str]:
        stats = state.world.stats
        if state.level == 1:
            if self._walked < _UNITS_TO_LEARN:
                return [*keys("move"), "to move"]
            if not stats.attacks:
                return [*keys("attack"), "to attack; hold to keep attacking"]
            if stats.blows_dodged < _DODGES_TO_LEARN:
                return ["Step out of a red disc before it fills"]
        elif state.world.elapsed_ticks > _NOTE_TICKS:
            return []
        elif state.level == _LAST_WAVE_TAUGHT:
            return ["Red ones charge, yellow ones flank, and blue ones throw from afar"]
        if stats.abilities_used or not state.config.abilities.enabled:
            return []
        slots = zip(SLOTS, state.config.hero.abilities, strict=True)
        return [part for slot, name in slots for part in (*keys(f"ability_{slot}"), f"to {name}  ")]
