"""Character creation: the look, and then a class and abilities."""

import random
from functools import partial

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas
from suave_env.app.drawing.colours import FAINT, WHITE
from suave_env.app.drawing.font import wrapped
from suave_env.app.formatting import spoken
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import MARGIN, Item, Question
from suave_env.app.shell import App
from suave_env.games.oblivion.settings import ABILITIES, SLOTS, UNLIMITED, Look, PlayerClass
from suave_env.games.oblivion.view.campaign import OblivionCampaign
from suave_env.games.oblivion.view.character import PARTS, draw_character
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN
from suave_env.games.oblivion.view.saves import Character
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.play import continue_game
from suave_env.games.oblivion.view.screens.widgets import (
    DialsScreen,
    dial,
    draw_panel,
    draw_portrait,
    draw_profile,
    turned,
)
from suave_env.games.oblivion.view.shapes import ability_text, draw_icon

_CARDS_AT, _WIDTH, _CLASS_HEIGHT, _ABILITY_HEIGHT, _GAP = (630, 60), 570, 350, 108, 10
_BAR_LEFT, _BAR_WIDTH = 290, 250
_FIGURES = {
    "hp": "Health",
    "power": "Power",
    "rate": "Attacks a second",
    "speed": "Speed",
    "range": "Range",
    "refill": "Energy refill",
}
_ENDLESS = 100  # as long as the bar of an unlimited range

_STAGE_AT, _STAGE_WIDTH, _STAGE_HEIGHT = (660, 60), 520, 460
_SWATCH_WIDTH, _SWATCH_HEIGHT, _SWATCH_GAP = 96, 116, 10
_SWATCHES_TOP = _STAGE_AT[1] + _STAGE_HEIGHT + _SWATCH_GAP


class ClassScreen(DialsScreen):
    title = "Your class"

    def __init__(self, app: App, character: Character) -> None:
        super().__init__(app)
        self._character, self._config = character, OblivionCampaign.of(app).config

    def items(self) -> list[Item]:
        config, character = self._config, self._character
        abilities = [
            dial(f"Ability {index + 1}", ability_text(config, name)[0], partial(self._arm, index))
            for index, name in enumerate(character.abilities)
        ]
        return [
            dial("Class", spoken(character.class_), self._change_class),
            *(abilities if config.abilities.enabled else ()),
            Item("Begin", partial(begin_game, self.app, character)),
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        canvas.text("Step 2 of 2", (MARGIN, 146), 12, MIST)
        cards = canvas.moved(*_CARDS_AT)
        self._draw_class(cards)
        for index in range(len(SLOTS) * self._config.abilities.enabled):
            top = _CLASS_HEIGHT + _GAP + index * (_ABILITY_HEIGHT + _GAP)
            self._draw_ability(cards.moved(0, top), index)

    def _draw_class(self, card: Canvas) -> None:
        classes, name = self._config.classes, self._character.class_
        draw_panel(card, (0, 0, _WIDTH, _CLASS_HEIGHT), SUN, lit=self.selected == 0)
        card.text(spoken(name).upper(), (140, 38), 20, WHITE, CENTRE, 1)
        draw_portrait(self.app, card, (140, 172), self._character, 6)
        for row, (key, label) in enumerate(_FIGURES.items()):
            y, value = 38 + 51 * row, getattr(classes[name], key)
            shown = (
                value if value == UNLIMITED else f"{value:.0%}" if key == "refill" else f"{value:g}"
            )
            card.text(label, (_BAR_LEFT, y), 12, MIST)
            card.text(shown, (_BAR_LEFT + _BAR_WIDTH, y), 13, CREAM, RIGHT)
            share = _size(classes[name], key) / (max(_size(c, key) for c in classes.values()) or 1)
            card.box(_BAR_LEFT, y + 15, _BAR_WIDTH * share, 8, SUN)
            card.box(_BAR_LEFT + _BAR_WIDTH * share, y + 15, _BAR_WIDTH * (1 - share), 8, FAINT)

    def _draw_ability(self, card: Canvas, index: int) -> None:
        name = self._character.abilities[index]
        title, words = ability_text(self._config, name)
        draw_panel(card, (0, 0, _WIDTH, _ABILITY_HEIGHT), SUN, lit=self.selected == index + 1)
        draw_icon(card, name, (58, _ABILITY_HEIGHT / 2), 5)
        card.text(title.upper(), (116, 30), 16, WHITE, spacing=1)
        card.caption(self.app.keys(f"ability_{SLOTS[index]}"), (_WIDTH - 24, 30), 11, MIST, RIGHT)
        for row, line in enumerate(wrapped(words, 12, _WIDTH - 140)):
            card.text(line, (116, 62 + 22 * row), 12, CREAM)

    def _change_class(self, steps: int) -> None:
        chosen = turned(list(self._config.classes), self._character.class_, steps)
        self._character = self._character.model_copy(update={"class_": chosen})

    def _arm(self, index: int, steps: int) -> None:
        """Step to another ability for one slot, skipping the ability in the other slot."""
        held = list(self._character.abilities)
        free = [name for name in ABILITIES if name == held[index] or name not in held]
        held[index] = turned(free, held[index], steps)
        self._character = self._character.model_copy(update={"abilities": tuple(held)})


def _size(own: PlayerClass, key: str) -> float:
    value = getattr(own, key)
    return _ENDLESS if value == UNLIMITED else float(value)


def begin_game(app: App, character: Character) -> None:
    if OblivionCampaign.of(app).users.reread().game:
        app.open(ReplaceScreen(app, character))
    else:
        _begin(app, character)


class ReplaceScreen(Question):
    title = "End your game?"
    warning = "You have a game in progress,", "and each name keeps only one."
    width, ink = 540.0, CREAM

    def __init__(self, app: App, character: Character) -> None:
        super().__init__(app)
        self._character = character

    def items(self) -> list[Item]:
        final = "Its score so far is final, and it cannot be continued."
        begin = partial(_begin, self.app, self._character)
        agree = Item("Yes, end it and begin anew", begin, hint=final)
        return [Item("No, keep it", self.app.home), agree]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_profile(self.app, canvas.moved(780, 160), OblivionCampaign.of(self.app).users.profile)


def _begin(app: App, character: Character) -> None:
    OblivionCampaign.of(app).begin(character)
    continue_game(app, closing=len(app.screens) - 1)


class LookScreen(DialsScreen):
    title = "Your hero"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        games = OblivionCampaign.of(app)
        self._character = games.character_of(games.users.profile)
        self._part = next(iter(PARTS))

    def items(self) -> list[Item]:
        look = dict(self._character.look)
        dials = [
            dial(part.capitalize(), names[look[part] - 1], partial(self._turn, part))
            for part, names in PARTS.items()
        ]
        next_step = partial(ClassScreen, character=self._character)
        onward = self.link("Next: class and abilities", next_step)
        return [*dials, Item("Randomise", self._randomise), onward]

    def press(self, press: Press) -> None:
        x, y = self.app.devices.cursor
        index, down = int((x - _STAGE_AT[0]) // (_SWATCH_WIDTH + _SWATCH_GAP)), y - _SWATCHES_TOP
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
        name = OblivionCampaign.of(self.app).users.profile.name
        draw_name(stage, name, (middle, 36), 18, CREAM, _STAGE_WIDTH - 60, CENTRE)
        draw_portrait(self.app, stage, (middle, 204), self._character, 9, armed=False)
        self._draw_swatches(canvas.moved(_STAGE_AT[0], _SWATCHES_TOP))

    def _draw_swatches(self, row: Canvas) -> None:
        """The character in each of the five choices for one part."""
        for index in range(len(PARTS[self._part])):
            look, x = self._with(self._part, index), index * (_SWATCH_WIDTH + _SWATCH_GAP)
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
