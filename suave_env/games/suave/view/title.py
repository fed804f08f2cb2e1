"""The main menu."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.captions import Keycap
from suave_env.app.drawing.colours import TEXT, WHITE, dim, mix
from suave_env.app.input.devices import Press
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.screens.pages import CreditsScreen, GuideScreen
from suave_env.app.screens.play import start_level
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.screens.settings import SettingsScreen


class MainMenu(HomeScreen):
    def own_items(self) -> list[Item]:
        app, level = self.app, self.app.campaign.next_to_win
        first = level == app.campaign.levels[0]
        space = () if app.devices.on_pad else (Keycap("Space"),)
        return [
            Item("Play" if first else f"Play level {level}", self._play, keys=space),
            self.link("Levels", LevelsScreen),
            self.link("How to play", GuideScreen),
            self.link("Replays", ReplaysScreen),
            self.link("Settings", SettingsScreen),
            self.link("Credits", CreditsScreen),
        ]

    def press(self, press: Press) -> None:
        if press.trigger == "key:space":
            self._play()
        else:
            super().press(press)

    def draw_title(self, canvas: Canvas) -> None:
        view = self.app.view
        canvas.glow((MARGIN + 190, 135), 260, dim(self.accent, 0.22))
        canvas.text(
            view.title.upper(), (MARGIN + 4, 135), 84, mix(self.accent, WHITE, 0.4), spacing=0.3
        )
        canvas.text(view.tagline, (MARGIN, 218), 15, TEXT)

    def _play(self) -> None:
        start_level(self.app, self.app.campaign.next_to_win)
