"""The main menu."""

from dataclasses import replace
from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import TEXT, Colour
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item, Question
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import start_level
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.games.alchemist.view.brass import draw_logo, draw_menu_plate
from suave_env.games.alchemist.view.campaign import campaign_of
from suave_env.games.alchemist.view.looks import AQUA
from suave_env.games.alchemist.view.screens.credits import RollingCredits


class MainMenu(HomeScreen):
    top, bottom, width = 238.0, 574.0, 300.0

    @property
    def accent(self) -> Colour:
        return AQUA

    def own_items(self) -> list[Item]:
        return [
            *self._game_items(),
            self.link("Levels", Regions),
            self.link("How to play", GuideScreen),
            self.link("Replays", ReplaysScreen),
            self.link("Settings", SettingsScreen),
            self.link("Credits", RollingCredits),
        ]

    def draw_title(self, canvas: Canvas) -> None:
        draw_logo(canvas, self.app.view.title, (MARGIN - 36, 108), self.app.seconds)
        draw_menu_plate(canvas, self)
        canvas.text(self.app.view.tagline, (MARGIN + 130, 168), 12, TEXT)

    def _game_items(self) -> list[Item]:
        app, game = self.app, campaign_of(self.app)
        level = game.next_to_win
        play, reached = partial(start_level, app, level), game.checkpoint(level)
        if not game.has_begun:
            return [Item("Play" if game.designing else "New game", play)]
        anew = self.link("New game", NewGameQuestion)
        if game.save.finished and not reached:
            return [self.link("See the ending", app.view.flow.ending), anew]
        place = f"checkpoint {reached.segment}" if reached and reached.segment > 1 else "its start"
        return [Item("Continue", play, hint=f"{app.view.level_name(level)}, from {place}."), anew]


class NewGameQuestion(Question):
    title = "Start over?"
    warning = (
        "The levels lock again, and your checkpoints are lost.",
        "Your best times and your replays are kept.",
    )

    def items(self) -> list[Item]:
        return [Item("No, keep my game", self.app.back), Item("Yes, start over", self._begin)]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_menu_plate(canvas, self)

    def _begin(self) -> None:
        game = campaign_of(self.app)
        game.begin_anew()
        start_level(self.app, game.next_to_win, closing=1)


class Regions(LevelsScreen):
    top, width = 205.0, 490.0

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_menu_plate(canvas, self)

    def item(self, level: int) -> Item:
        item, reached = super().item(level), campaign_of(self.app).checkpoint(level)
        if not (reached and reached.segment > 1):
            return item
        hint = f"It goes on from checkpoint {reached.segment}. The pause menu can restart it."
        return replace(item, hint=hint)
