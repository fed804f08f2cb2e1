"""The recorded runs of every profile, each with its player's name."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.shell import App
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import CREAM, MIST
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.users import signature

_NAME_AT, _ROOM = MARGIN + 290, 230


class SignedReplays(ReplaysScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        profiles = survival(app).users.latest_first()
        self._names = {signature(profile.name): profile.name for _, profile in profiles}

    def draw_item(self, canvas: Canvas, item: Item, y: float, selected: bool) -> None:
        super().draw_item(canvas, item, y, selected)
        stem = self.paths[item].stem if item.value else ""  # a renamed file takes the whole row
        for signed, name in self._names.items():
            if signed in stem:
                draw_name(canvas, name, (_NAME_AT, y), 14, CREAM if selected else MIST, _ROOM)
