"""Choosing a known name, or entering a new one."""

import string
from functools import partial

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas, Keycap
from suave_env.app.drawing.colours import BAD, WHITE
from suave_env.app.drawing.geometry import Area
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.shell import App, Screen
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN
from suave_env.games.oblivion.view.saves import LONGEST_NAME, Profile, ProfileFile, legible, tidied
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.widgets import TilesScreen, draw_panel, draw_profile

_FIELD: Area = (MARGIN, 160, 1080, 92)
_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_."
_COLUMNS, _KEYS_TOP, _KEY_WIDTH, _KEY_HEIGHT, _GAP = 13, 280, 84, 52, 12
_WIDE_KEYS = ((0, 4), (4, 4), (8, 5))  # the first column of each, and how many it spans

_NEW = "For a new name, just start typing."


def welcome(app: App) -> None:
    """Once a user has logged in, their main menu is the first screen."""
    app.open(app.view.flow.home(app), closing=len(app.screens))


class NameScreen(TilesScreen):
    title = "Your name"
    text_field = _FIELD

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._users = survival(app).users
        self._known = {profile.name for _, profile in self._users.latest_first()}
        self._name = ""
        self._done = len(self.items()) - 1
        self.selected = 0 if app.devices.on_pad else self._done

    def items(self) -> list[Item]:
        keys = [Item(letter, partial(self._type, letter)) for letter in _LETTERS]
        space, done = partial(self._type, " "), self._log_in if tidied(self._name) else None
        return [*keys, Item("Space", space), Item("Erase", self._erase), Item("Done", done)]

    def areas(self) -> list[Area]:
        letters = [_key_area(*divmod(index, _COLUMNS)) for index in range(len(_LETTERS))]
        return letters + [_key_area(len(_LETTERS) // _COLUMNS, *key) for key in _WIDE_KEYS]

    def footer(self) -> list[str]:
        if self.app.devices.on_pad:
            return [Keycap("X"), "erase   ", Keycap("Start"), "done   ", *super().footer()]
        return super().footer()

    def press(self, press: Press) -> None:
        match press.meaning:
            case "typed":
                self._type(press.text)
                self.selected = self._done
            case "erase":
                self._erase()
            case "pause" if tidied(self._name):
                self._log_in()
            case "hover":  # or a nudge of the mouse would make Enter add a letter
                pass
            case _:
                super().press(press)
        if press.meaning == "click":
            self.selected = self._done

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        x, y, width, height = _FIELD
        draw_panel(canvas, _FIELD, SUN)
        composing, middle = legible(self.app.devices.composing), y + height / 2
        end = x + 30 + draw_name(canvas, self._name, (x + 30, middle), 30, CREAM, 720)
        end += draw_name(canvas, composing, (end, middle), 30, SUN, 200)
        if self.app.seconds % 1 < 0.6:
            canvas.box(end + 10, middle - 22, 4, 44, SUN)
        count, full = f"{len(self._name)} / {LONGEST_NAME}", len(self._name) == LONGEST_NAME
        canvas.text(count, (x + width - 24, middle), 12, BAD if full else MIST, RIGHT)
        canvas.text(self._verdict(), (x + width, 112), 13, CREAM, RIGHT)

    def draw_tile(self, canvas: Canvas, index: int, item: Item, area: Area) -> None:
        x, y, width, height = area
        lit = index == self.selected
        draw_panel(canvas, area, SUN if lit else MIST, lit=lit)
        colour = WHITE if lit and item.choose else MIST
        canvas.text(item.label, (x + width / 2, y + height / 2), 18, colour, CENTRE)

    def _verdict(self) -> str:
        if not (name := tidied(self._name)):
            return "Type it in any script, or pick its letters."
        return "Welcome back." if name in self._known else "This name starts a new profile."

    def _type(self, text: str) -> None:
        longer = legible(self._name + text).lstrip()
        self.app.speaker.play("typing" if len(longer) <= LONGEST_NAME else "denied")
        self._name = longer[:LONGEST_NAME]

    def _erase(self) -> None:
        self.app.speaker.play("erase" if self._name else "denied")
        self._name = self._name[:-1]

    def _log_in(self) -> None:
        self._users.log_in_as(self._name)
        welcome(self.app)


def _key_area(row: int, column: int, span: int = 1) -> Area:
    x, y = MARGIN + column * _KEY_WIDTH, _KEYS_TOP + row * (_KEY_HEIGHT + _GAP / 2)
    return x, y, span * _KEY_WIDTH - _GAP, _KEY_HEIGHT


def login_screen(app: App) -> Screen:
    profiles = survival(app).users.latest_first()
    return LoginScreen(app, profiles) if profiles else NameScreen(app)


class LoginScreen(MenuScreen):
    """Typing goes straight on to a name."""

    title = "Who goes there?"
    width, pitch, rows = 560.0, 50.0, 8
    text_field = NameScreen.text_field

    def __init__(self, app: App, profiles: list[tuple[ProfileFile, Profile]]) -> None:
        super().__init__(app)
        self._profiles = profiles

    def items(self) -> list[Item]:
        known = [
            Item(profile.name, partial(self._log_in, file, profile), _progress(profile), hint=_NEW)
            for file, profile in self._profiles
        ]
        return [*known, Item("+ New name", self._ask, hint=_NEW)]

    def press(self, press: Press) -> None:
        if press.text.strip():
            self._ask()
            self.app.screens[-1].press(press)
        else:
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.app.devices.composing:
            self._ask()

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        for _, profile in self._profiles[self.selected : self.selected + 1]:
            draw_profile(self.app, canvas.moved(780, 168), profile)

    def draw_item(self, canvas: Canvas, item: Item, y: float, selected: bool) -> None:
        draw_name(canvas, item.label, (MARGIN, y), 18, WHITE if selected else MIST, 400)
        canvas.text(item.value, (MARGIN + self.width, y), 13, self.accent, RIGHT)

    def _ask(self) -> None:
        self.app.open(NameScreen(self.app))

    def _log_in(self, file: ProfileFile, profile: Profile) -> None:
        survival(self.app).users.log_in(file, profile)
        welcome(self.app)


def _progress(profile: Profile) -> str:
    return f"wave {profile.game.wave}" if profile.game else ""
