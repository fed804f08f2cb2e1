"""Character creation: the character's look."""

import random
from functools import partial

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.shell import App
from suave_env.games.oblivion.settings import Look
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.character import PARTS, draw_character
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN
from suave_env.games.oblivion.view.screens.class_choice import ClassScreen
from suave_env.games.oblivion.view.screens.menus import DialsScreen, dial
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.ornaments import draw_panel
from suave_env.games.oblivion.view.screens.portrait import draw_portrait

_STAGE_AT, _STAGE_WIDTH, _STAGE_HEIGHT = (660, 60), 520, 460
_SWATCH_WIDTH, _SWATCH_HEIGHT, _GAP = 96, 116, 10
_SWATCHES_TOP = _STAGE_AT[1] + _STAGE_HEIGHT + _GAP


class LookScreen(DialsScreen):
    title = "Your hero"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        games = survival(app)
        self._character = games.character_of(games.users.profile)
        self._part = next(iter(PARTS))

    def items(self) -> list[Item]:
        look = dict(self._character.look)
        dials = [
            dial(part.capitalize(), names[look[part] - 1], partial(self._turn, part))
            for part, names in PARTS.items()
        ]
        onward = Item("Next: class and abilities", self._go_on)
        return [*dials, Item("Randomise", self._randomise), onward]

    def press(self, press: Press) -> None:
        x, y = self.app.devices.cursor
        index, down = int((x - _STAGE_AT[0]) // (_SWATCH_WIDTH + _GAP)), y - _SWATCHES_TOP
        on_swatch = 0 <= index < len(PARTS[self._part]) and 0 <= down < _SWATCH_HEIGHT
        if press.meaning == "click" and on_swatch:
            self.app.speaker.play("choose")
            self._wear(self._with(self._part, index))
        else:
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._part = dict(enumerate(PARTS)).get(self.selected, self._part)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        canvas.text("Step 1 of 2", (MARGIN, 146), 12, MIST)
        stage, middle = canvas.moved(*_STAGE_AT), _STAGE_WIDTH / 2
        draw_panel(stage, (0, 0, _STAGE_WIDTH, _STAGE_HEIGHT), SUN)
        name = survival(self.app).users.profile.name
        draw_name(stage, name, (middle, 36), 18, CREAM, _STAGE_WIDTH - 60, CENTRE)
        draw_portrait(self.app, stage, (middle, 204), self._character, 9, armed=False)
        self._draw_swatches(canvas.moved(_STAGE_AT[0], _SWATCHES_TOP))

    def _draw_swatches(self, row: Canvas) -> None:
        """The character in each of the five choices for one part."""
        for index in range(len(PARTS[self._part])):
            look, x = self._with(self._part, index), index * (_SWATCH_WIDTH + _GAP)
            lit = look == self._character.look
            draw_panel(row, (x, 0, _SWATCH_WIDTH, _SWATCH_HEIGHT), SUN if lit else MIST, lit=lit)
            draw_character(row, (x + _SWATCH_WIDTH / 2, _SWATCH_HEIGHT / 2), look, None, 3, 0.0)

    def _with(self, part: str, index: int) -> Look:
        return self._character.look.model_copy(update={part: index % len(PARTS[part]) + 1})

    def _wear(self, look: Look) -> None:
        self._character = self._character.model_copy(update={"look": look})

    def _turn(self, part: str, steps: int) -> None:
        self._wear(self._with(part, getattr(self._character.look, part) - 1 + steps))

    def _randomise(self) -> None:
        self._wear(Look(**{part: random.randint(1, len(names)) for part, names in PARTS.items()}))

    def _go_on(self) -> None:
        self.app.open(ClassScreen(self.app, self._character))
