"""The pause menu."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import Item, MenuScreen
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.settings import SettingsScreen


class PauseScreen(MenuScreen):
    title = "Paused"
    width = 360.0

    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play.app)
        self.play = play

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self.play.level)

    def items(self) -> list[Item]:
        return [
            self.resume_item("Resume"),
            self.retry_item("Retry"),
            self.link("How to play", GuideScreen),
            self.link("Settings", SettingsScreen),
            Item("Main menu", self.app.home),
        ]

    def resume_item(self, label: str) -> Item:
        return Item(label, self.app.back, keys=tuple(self.app.keys("back")))

    def retry_item(self, label: str) -> Item:
        return Item(label, self.play.retry, keys=tuple(self.app.keys("retry")))

    def press(self, press: Press) -> None:
        if press.meaning == "retry":
            self.play.retry()
        elif press.meaning == "pause":
            self.dismiss()
        else:
            super().press(press)

    def draw_behind(self, canvas: Canvas) -> None:
        self.play.draw_world(canvas)
        canvas.shade(0.4)
