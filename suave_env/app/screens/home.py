"""The main menu, with a bot playing behind it, and its lists of levels and replays."""

import secrets
from functools import partial
from pathlib import Path

from suave_env.app import replay_folder
from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas, Keycap
from suave_env.app.drawing.colours import QUIET, TEXT, WHITE, Colour, dim, mix
from suave_env.app.drawing.font import width_of, wrapped
from suave_env.app.formatting import title_of
from suave_env.app.game_loop import GameLoop
from suave_env.app.input.devices import Press
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.screens.pages import CreditsScreen, GuideScreen
from suave_env.app.screens.play import start_level
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App
from suave_env.app.warmup import demo_agent
from suave_env.engine.storage import NewerFormatError, set_aside
from suave_env.envs.replays.files import load_replay
from suave_env.learning.episodes import Pilot
from suave_env.registry import GAMES

_BETWEEN_DEMOS = 1.5  # seconds
_SHADOW_STEPS = 40
_WIDEST_PITCH = 46.0
_WIDEST_TITLE = 760.0


class HomeScreen(MenuScreen):
    """The base of main menus. A subclass implements `own_items` and `draw_title`."""

    top, bottom, width, rows = 296.0, 618.0, 330.0, 16
    _demo: GameLoop | None = None

    def own_items(self) -> list[Item]:
        raise NotImplementedError

    def draw_title(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)
        count = len(self.items())
        self.pitch = min(_WIDEST_PITCH, (self.bottom - self.top) / (count - 1))
        self.selected = min(self.selected, count - 1)

    def items(self) -> list[Item]:
        app = self.app
        others = [
            Item(f"Switch to {title_of(game)}", partial(app.switch_to, game))
            for game in GAMES
            if game != app.game and app.game in GAMES
        ]
        leave = Item("Exit", app.quit, keys=() if app.devices.on_pad else (Keycap("Esc"),))
        return [*self.own_items(), *others, leave]

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "choose"]

    def press(self, press: Press) -> None:
        if press.trigger != "pad:b":  # one press too many should not end the game
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.app.warmup.done and (not self._demo or self._demo.since_end > _BETWEEN_DEMOS):
            self._demo = self._next_demo()
        if self._demo:
            self._demo.play(seconds)

    def draw_behind(self, canvas: Canvas) -> None:
        if self._demo:
            self._demo.renderer.draw(canvas, self._demo.world_view, self.app.style(hud=False))
            canvas.shade(0.25, (WIDTH - 250, HEIGHT - 44, 232, 28))
            canvas.text("DEMO, PLAYED BY A BOT", (WIDTH - 30, HEIGHT - 30), 9, QUIET, RIGHT, 1)
        else:
            self.app.view.draw_backdrop(canvas, 1)
        canvas.shade(0.3, (0, 0, 440, HEIGHT))
        for step in range(_SHADOW_STEPS):
            canvas.shade(0.3 + 0.7 * step / _SHADOW_STEPS, (440 + 8 * step, 0, 8, HEIGHT))
        self.draw_title(canvas)

    def _next_demo(self) -> GameLoop:
        campaign = self.app.campaign
        following = self._demo and campaign.after(self._demo.world_view.stage.level)
        level = following or campaign.levels[0]
        pilot = Pilot(demo_agent(campaign.config), campaign.config, level, secrets.randbits(31))
        return GameLoop(self.app.view.renderer(), pilot.run, pilot.step)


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
        title = title_of(self.app.game).upper()
        height = min(84.0, _WIDEST_TITLE / width_of(title, 1, 0.3))
        canvas.glow((MARGIN + 190, 135), 260, dim(self.accent, 0.22))
        canvas.text(title, (MARGIN + 4, 135), height, mix(self.accent, WHITE, 0.4), spacing=0.3)
        for row, line in enumerate(wrapped(self.app.view.tagline, 15, _WIDEST_TITLE)[:2]):
            canvas.text(line, (MARGIN, 218 + 26 * row), 15, TEXT)

    def _play(self) -> None:
        start_level(self.app, self.app.campaign.next_to_win)


class LevelsScreen(MenuScreen):
    title = "Levels"
    lists_locked = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        levels = app.campaign.levels
        self._levels = levels if self.lists_locked else list(filter(app.campaign.is_open, levels))
        self.selected = sum(level <= app.campaign.next_to_win for level in self._levels[1:])

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self._levels[self.selected])

    def items(self) -> list[Item]:
        return [self.item(level) for level in self._levels]

    def draw_behind(self, canvas: Canvas) -> None:
        level, card = self._levels[self.selected], canvas.moved(660, 165)
        self.app.view.draw_backdrop(canvas, level)
        canvas.shade(0.7)
        card.shade(0.4, (0, 0, 520, 400))
        card.frame(0, 0, 520, 400, dim(self.accent, 0.5))
        if self.app.view.preview_runs_rules and not self.app.warmup.playable:
            card.text("GETTING READY", (260, 200), 14, QUIET, CENTRE, 2)
        else:
            config = self.app.campaign.config.for_level(level)
            self.app.view.draw_preview(card, config, level, self.app.seconds)

    def item(self, level: int) -> Item:
        campaign, label = self.app.campaign, self.app.view.level_label(level)
        if not campaign.is_open(level):
            return Item(label, value="locked", hint="Win the level before it to open this one.")
        best = campaign.best.get(level)
        start = partial(start_level, self.app, level)
        return Item(label, start, str(best) if best else "", hint="Your best time." if best else "")


class ReplaysScreen(MenuScreen):
    title = "Replays"
    width, pitch, rows = 700.0, 42.0, 10

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._list()
        self.selected = self._first_run

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)

    def items(self) -> list[Item]:
        return self._items

    def slide(self, item: Item, steps: int) -> None:
        """Left and right turn a page, since there can be thousands of runs."""
        self.select(
            min(max(self.selected + steps * self.rows, self._first_run), len(self._items) - 1)
        )

    def footer(self) -> list[str]:
        paging = [Keycap("← →"), f"{max(1, self.selected):,} of {len(self.paths):,}   "]
        return [*(paging if len(self._items) > self.rows else []), *super().footer()]

    def _list(self) -> None:
        paths = replay_folder.newest_first(self.app.game)
        self.paths = {self._item(path): path for path in paths}
        export = Item("Export all as one zip", self._export, hint="To hand in after a playtest.")
        self._items = [export, *self.paths] if paths else [Item("Every run you play will be here.")]
        self._first_run = int(bool(paths))
        self.selected = min(self.selected, len(self._items) - 1)

    def _export(self) -> None:
        try:
            path, count = replay_folder.export(self.app.game)
        except OSError as error:
            self.app.notices.add(f"The runs could not be exported: {error}")
        else:
            runs = f"{count:,} runs are" if count > 1 else "run is"
            self.app.notices.add(f"Your {'newest ' * (count < len(self.paths))}{runs} in {path}")

    def _item(self, path: Path) -> Item:
        what, when = replay_folder.described(path, self.app.view.level_word)
        return Item(what[:36], partial(self._watch, path), when, hint=str(path)[-110:])

    def _watch(self, path: Path) -> None:
        try:
            replay = load_replay(path)
            if replay.game != self.app.game:
                self.app.notices.add(f"{path.name} is a replay of {replay.game}.")
                return
        except NewerFormatError as error:
            self.app.notices.add(str(error))
        except ValueError as error:
            kept = set_aside(path)
            self.app.notices.add(f"{error}. It is kept as {(kept or path).name}.")
            self._list()
        else:
            open_when_ready(self.app, lambda: ViewerScreen(self.app, replay))
