"""The title screen, a user's main menu, and its lists of waves to practise and of replays."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.screens.pages import CreditsScreen, GuideScreen
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.shell import App, Screen
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import CREAM, MIST
from suave_env.games.oblivion.view.saves import SavedGame, signature
from suave_env.games.oblivion.view.screens.creation import LookScreen
from suave_env.games.oblivion.view.screens.ending import HighScoresPage
from suave_env.games.oblivion.view.screens.login import login_screen
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.play import OptionsScreen, continue_game
from suave_env.games.oblivion.view.screens.widgets import draw_logo, draw_menu_panel, draw_profile

_NEW_GAME, _LOAD_SAVE = range(2)
_NAME_AT, _ROOM = MARGIN + 290, 230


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


class MainMenu(HomeScreen):
    top, bottom, width = 172.0, 570.0, 330.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._games = survival(app)
        self._seen: SavedGame | None = None

    def enter(self) -> None:
        """After playing, the likely choice is selected."""
        game = self._games.users.reread().game
        if game != self._seen:
            self._seen, self.selected = game, _LOAD_SAVE if game else _NEW_GAME
        super().enter()

    def own_items(self) -> list[Item]:
        profile = self._games.users.profile
        warning = "It asks before it ends the game in progress." if profile.game else ""
        items = [
            self.link("New Game", LookScreen, hint=warning),
            self._load_item(),
            self._practice_item(),
            self.link("High Scores", HighScoresPage),
            self.link("Replays", SignedReplays),
            self.link("Help", GuideScreen),
            self.link("Options", OptionsScreen),
            self.link("Credits", CreditsScreen),
        ]
        if self._games.designing:
            return items
        return [*items, self.link("Change User", login_screen)]

    def draw_title(self, canvas: Canvas) -> None:
        draw_menu_panel(canvas, self)
        draw_logo(canvas, self.app.view.title, (MARGIN - 20, 84), 54, self.app.seconds)
        draw_profile(self.app, canvas.moved(816, 144), self._games.users.profile)

    def _load_item(self) -> Item:
        profile = self._games.users.profile
        if not (game := profile.game):
            return Item("Load Save", hint="You have no game in progress.")
        if not self._games.can_continue(profile):
            return Item("Load Save", hint="The wave or the class of this game no longer exists.")
        hint = "It goes on from where you paused." if game.suspended else ""
        hint = "An upgrade is waiting for you." if game.carry.unspent else hint
        return Item("Load Save", lambda: continue_game(self.app), f"wave {game.wave}", hint=hint)

    def _practice_item(self) -> Item:
        games = self._games
        if not games.designing and games.users.profile.best.keys().isdisjoint(games.levels):
            return Item("Practice", hint="Clear a wave without cheats, and you can practise it.")
        hint = "Play one wave, apart from your game."
        return self.link("Practice", PracticeScreen, hint=hint)


class PracticeScreen(LevelsScreen):
    title = "Practice"
    lists_locked = False
    top, width, pitch, rows = 186.0, 510.0, 41.0, 10

    def __init__(self, app: App) -> None:
        survival(app).practise()
        super().__init__(app)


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
