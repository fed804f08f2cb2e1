"""The pause menu, and the options with cheat mode."""

from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.menus import Item, toggle
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.screens.ornaments import draw_dusk, draw_menu_panel
from suave_env.games.oblivion.view.screens.portrait import draw_profile

_KEPT = "Your game is saved. Load Save goes on from this very moment."
_CHEAT = "No harm and free abilities, from the next start of a wave. The game gets no high score."


class PauseMenu(PauseScreen):
    top, width = 195.0, 420.0

    def items(self) -> list[Item]:
        app, games = self.app, survival(self.app)
        kept = "" if games.practising or games.designing else _KEPT
        return [
            self.resume_item("Resume"),
            self.retry_item("Retry the Wave"),
            self.link("Options", OptionsScreen),
            self.link("Help", GuideScreen),
            Item("Quit to Main Menu", app.home, hint=kept),
            Item("Quit to Desktop", app.quit, hint=kept),
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        self.play.draw_world(canvas)
        draw_dusk(canvas)
        draw_menu_panel(canvas, self)
        games = survival(self.app)
        if not games.practising:
            draw_profile(self.app, canvas.moved(780, 160), games.users.profile)


class OptionsScreen(SettingsScreen):
    title = "Options"
    top, pitch, rows = 180.0, 48.0, 9

    def items(self) -> list[Item]:
        *settings, back = super().items()
        return [*settings, self._cheat_item(), back]

    def _cheat_item(self) -> Item:
        games = survival(self.app)
        if games.config.cheat:
            return Item("Cheat mode", value="On", hint="The config has cheat = true.")
        cheat = games.users.profile.cheat
        flip = partial(games.users.change, cheat=not cheat)
        return toggle("Cheat mode", cheat, flip, _CHEAT)
