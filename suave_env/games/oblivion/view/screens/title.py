"""The title screen."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.shell import App, Screen
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import CREAM
from suave_env.games.oblivion.view.screens.login import login_screen
from suave_env.games.oblivion.view.screens.logo import draw_logo
from suave_env.games.oblivion.view.screens.main_menu import MainMenu
from suave_env.games.oblivion.view.screens.ornaments import draw_menu_panel


def first_screen(app: App) -> Screen:
    known = app.campaign.designing or survival(app).users.logged_in
    return MainMenu(app) if known else Title(app)


class Title(HomeScreen):
    top, width = 380.0, 330.0

    def own_items(self) -> list[Item]:
        return [self.link("Log In", login_screen, hint="Only a name is needed.")]

    def draw_title(self, canvas: Canvas) -> None:
        draw_menu_panel(canvas, self)
        draw_logo(canvas, self.app.view.title, (MARGIN + 8, 190), 96, self.app.seconds)
        canvas.text(self.app.view.tagline, (MARGIN, 290), 16, CREAM)
