"""Choosing among the names that are known."""

from functools import partial

from suave_env.app.drawing.canvas import RIGHT, Canvas
from suave_env.app.drawing.colours import WHITE
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.shell import App, Screen
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import MIST
from suave_env.games.oblivion.view.saves import Profile, ProfileFile
from suave_env.games.oblivion.view.screens.name_entry import NameScreen, welcome
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.portrait import draw_profile

_NEW = "For a new name, just start typing."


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
