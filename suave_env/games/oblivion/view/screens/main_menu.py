"""The title screen, logging in, and a user's main menu with its lists of waves and of replays."""

import string
from functools import partial

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas, Keycap
from suave_env.app.drawing.colours import BAD, WHITE
from suave_env.app.drawing.geometry import Area
from suave_env.app.input.devices import Press
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.screens.pages import CreditsScreen, GuideScreen
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.shell import App, Screen
from suave_env.games.oblivion.view.campaign import OblivionCampaign
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN
from suave_env.games.oblivion.view.saves import (
    LONGEST_NAME,
    Profile,
    ProfileFile,
    SavedGame,
    legible,
    signature,
    tidied,
)
from suave_env.games.oblivion.view.screens import widgets
from suave_env.games.oblivion.view.screens.creation import LookScreen
from suave_env.games.oblivion.view.screens.ending import HighScoresPage
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.play import OptionsScreen, continue_game

_NEW_GAME, _LOAD_SAVE = range(2)
_NAME_AT, _ROOM = MARGIN + 310, 330

_FIELD: Area = (MARGIN, 160, 1080, 92)
_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_."
_COLUMNS, _KEYS_TOP, _KEY_WIDTH, _KEY_HEIGHT, _GAP = 13, 280, 84, 52, 12
_WIDE_KEYS = ((0, 4), (4, 4), (8, 5))  # the first column of each, and how many it spans

_NEW = "For a new name, just start typing."


def first_screen(app: App) -> Screen:
    known = app.campaign.designing or OblivionCampaign.of(app).users.logged_in
    return MainMenu(app) if known else Title(app)


class Title(HomeScreen):
    top, width = 380.0, 330.0

    def own_items(self) -> list[Item]:
        return [self.link("Log In", login_screen, hint="Only a name is needed.")]

    def draw_title(self, canvas: Canvas) -> None:
        widgets.draw_menu_panel(canvas, self)
        widgets.draw_logo(canvas, self.app.view.title, (MARGIN + 8, 190), 96, self.app.seconds)
        canvas.text(self.app.view.tagline, (MARGIN, 290), 16, CREAM)


class MainMenu(HomeScreen):
    top, bottom, width = 172.0, 570.0, 330.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._games = OblivionCampaign.of(app)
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
        return [
            self.link("New Game", LookScreen, hint=warning),
            self._load_item(),
            self.extras(self._extras),
            self.link("Help", GuideScreen),
            self.link("Options", OptionsScreen),
            self.link("Credits", CreditsScreen),
        ]

    def _extras(self, _: MenuScreen) -> list[Item]:
        items = [
            self._practice_item(),
            self.link("High Scores", HighScoresPage),
            self.link("Replays", SignedReplays),
        ]
        if self._games.designing:
            return items
        return [*items, self.link("Change User", login_screen)]

    def draw_title(self, canvas: Canvas) -> None:
        widgets.draw_menu_panel(canvas, self)
        widgets.draw_logo(canvas, self.app.view.title, (MARGIN - 20, 84), 54, self.app.seconds)
        widgets.draw_profile(self.app, canvas.moved(816, 144), self._games.users.profile)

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
        OblivionCampaign.of(app).practise()
        super().__init__(app)


class SignedReplays(ReplaysScreen):
    width = 900.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        profiles = OblivionCampaign.of(app).users.latest_first()
        self._names = {signature(profile.name): profile.name for _, profile in profiles}

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        widgets.draw_menu_panel(canvas, self)

    def draw_item(self, canvas: Canvas, item: Item, y: float, selected: bool) -> None:
        super().draw_item(canvas, item, y, selected)
        stem = self.paths[item].stem if item.value else ""  # a renamed file takes the whole row
        for signed, name in self._names.items():
            if signed in stem:
                draw_name(canvas, name, (_NAME_AT, y), 14, CREAM if selected else MIST, _ROOM)


def welcome(app: App) -> None:
    """Once a user has logged in, their main menu is the first screen."""
    app.open(app.view.flow.home(app), closing=len(app.screens))


class NameScreen(widgets.TilesScreen):
    title = "Your name"
    text_field = _FIELD

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._users = OblivionCampaign.of(app).users
        self._known = {profile.name for _, profile in self._users.latest_first()}
        self._name, self._was_refused = "", False
        self._done = len(self.items()) - 1
        self.selected = 0 if app.devices.on_pad else self._done

    def items(self) -> list[Item]:
        keys = [Item(letter, partial(self._type, letter)) for letter in _LETTERS]
        space = Item("Space", partial(self._type, " "))
        return [*keys, space, Item("Erase", self._erase), Item("Done", self._log_in)]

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
            case "pause":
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
        composing, middle = legible(self.app.devices.composing), y + height / 2
        is_wanting = self._was_refused and not (self._name or composing)
        widgets.draw_panel(canvas, _FIELD, BAD if is_wanting else SUN)
        if is_wanting:
            canvas.text("A name needs at least one character.", (x + 64, middle), 18, BAD)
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
        widgets.draw_panel(canvas, area, SUN if lit else MIST, lit=lit)
        colour = WHITE if lit else MIST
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
        self._was_refused = not tidied(self._name)
        if self._was_refused:
            self.app.speaker.play("denied")
        else:
            self._users.log_in_as(self._name)
            welcome(self.app)


def _key_area(row: int, column: int, span: int = 1) -> Area:
    x, y = MARGIN + column * _KEY_WIDTH, _KEYS_TOP + row * (_KEY_HEIGHT + _GAP / 2)
    return x, y, span * _KEY_WIDTH - _GAP, _KEY_HEIGHT


def login_screen(app: App) -> Screen:
    profiles = OblivionCampaign.of(app).users.latest_first()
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
            widgets.draw_profile(self.app, canvas.moved(780, 168), profile)

    def draw_item(self, canvas: Canvas, item: Item, y: float, selected: bool) -> None:
        draw_name(canvas, item.label, (MARGIN, y), 18, WHITE if selected else MIST, 400)
        canvas.text(item.value, (MARGIN + self.width, y), 13, self.accent, RIGHT)

    def _ask(self) -> None:
        self.app.open(NameScreen(self.app))

    def _log_in(self, file: ProfileFile, profile: Profile) -> None:
        OblivionCampaign.of(self.app).users.log_in(file, profile)
        welcome(self.app)


def _progress(profile: Profile) -> str:
    return f"wave {profile.game.wave}" if profile.game else ""
