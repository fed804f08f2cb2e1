"""The main menu."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import dim
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.screens.pages import CreditsScreen, GuideScreen
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.games.tenebris.view.campaign import saved_games
from suave_env.games.tenebris.view.screens.fire import FLAME, PARCHMENT, draw_embers, draw_torch
from suave_env.games.tenebris.view.screens.levels import UnlockedLevels
from suave_env.games.tenebris.view.screens.load_game import LoadGameMenu
from suave_env.games.tenebris.view.screens.new_game import NewGameMenu
from suave_env.games.tenebris.view.words import difficulty_name


class MainMenu(HomeScreen):
    top, bottom, width = 256.0, 584.0, 310.0

    def enter(self) -> None:
        games = saved_games(self.app)
        self._saves = games.latest_first()
        self._latest = next((each for each in self._saves if games.can_continue(each[1])), None)
        super().enter()

    def own_items(self) -> list[Item]:
        return [
            self.link("New Game", NewGameMenu),
            self.link("Load Game", LoadGameMenu),
            *self._levels_items(),
            self.link("Replays", ReplaysScreen),
            self.link("Settings", SettingsScreen),
            self.link("How to Play", GuideScreen),
            self.link("Credits", CreditsScreen),
        ]

    def draw_title(self, canvas: Canvas) -> None:
        view, seconds = self.app.view, self.app.seconds
        canvas.glow((MARGIN + 240, 120), 330, dim(FLAME, 0.16))
        canvas.text(view.title.upper(), (MARGIN + 9, 125), 66, (90, 14, 10))
        width = canvas.text(view.title.upper(), (MARGIN + 5, 120), 66, (255, 176, 84))
        canvas.text(view.tagline, (MARGIN, 196), 15, PARCHMENT)
        draw_torch(canvas, (MARGIN - 48, 125), seconds)
        draw_torch(canvas, (MARGIN + width + 58, 125), seconds + 1.7)
        draw_embers(canvas, seconds)

    def _levels_items(self) -> list[Item]:
        if self.app.campaign.designing:
            return [Item("Levels", self._open_levels)]
        if self._latest:
            difficulty = difficulty_name(self._latest[1].difficulty)
            hint = f"Those unlocked in your latest game, on {difficulty}."
            return [Item("Levels", self._open_levels, hint=hint)]
        return [Item("Levels", hint="No saved game can be continued.")] if self._saves else []

    def _open_levels(self) -> None:
        if self._latest:
            saved_games(self.app).resume(*self._latest)
        self.app.open(UnlockedLevels(self.app))
