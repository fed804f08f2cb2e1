"""Playing a wave: pausing it, saving it halfway, its results, and the choice of an upgrade."""

from collections.abc import Callable
from functools import partial
from typing import cast

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.drawing.geometry import Area
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.menus import MARGIN, Item, Question, toggle
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen, ResultsScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.recorder import Recorder
from suave_env.games.oblivion.settings import Config
from suave_env.games.oblivion.view.campaign import Survival
from suave_env.games.oblivion.view.looks import CREAM, MIST
from suave_env.games.oblivion.view.saves import SavedGame, SuspendedWave, signature
from suave_env.games.oblivion.view.screens import widgets
from suave_env.games.oblivion.view.shapes import draw_icon, upgrade_text

_PARTED = "The saved moves no longer lead to where you paused, so this wave starts afresh."

_KEPT = "Your game is saved. Load Save goes on from this very moment."
_CHEAT = "No harm and free abilities, from the next start of a wave. The game gets no high score."

_RETRY = "The wave starts over, with the upgrades and the score that it began with."
_END = "The score so far is final, and this game cannot be continued."

_TOP, _WIDTH, _HEIGHT, _GAP = 196, 340, 360, 30
_LIFT = 10


def continue_game(app: App, closing: int = 0) -> None:
    """Open what the user's game is waiting for, in place of `closing` screens."""
    games = Survival.of(app)
    if not (game := games.take_up()):
        app.home()
    elif games.offers(game):
        app.open(UpgradeScreen(app, game, partial(continue_game, app, 1)), closing=closing)
    else:
        games.refresh(game.wave)
        open_when_ready(app, partial(WaveScreen, app, game.wave, game.suspended), closing)


class WaveScreen(PlayScreen):
    def __init__(self, app: App, level: int, kept: SuspendedWave | None = None) -> None:
        self._games = games = Survival.of(app)
        resumed = kept.resume(games.start_with(kept.cheat), level) if kept else None
        if kept and not resumed:
            app.notices.add(_PARTED)
        self._resumed = resumed
        super().__init__(app, level)
        self.assisted = bool(kept and resumed and kept.assisted)
        self.replay_tag = signature(games.users.profile.name) if games.users.logged_in else ""
        self._opens_paused, self._given_up = kept is not None, False
        games.open_wave(self._cheat, kept if resumed else None)

    def new_run(self) -> Recorder:
        return self._resumed or super().new_run()

    def leave(self) -> None:
        if self._given_up or not self._suspend():
            super().leave()

    def update(self, seconds: float) -> None:
        if self._opens_paused:
            self.pause()
        else:
            super().update(seconds)

    def pause(self) -> None:
        if not self._opens_paused and self._suspend():
            self.app.speaker.play("saved")
        self._opens_paused = False
        super().pause()

    def retry(self) -> None:
        if self._games.practising or self.run.world_view.outcome is not Outcome.WON:
            super().retry()

    def switch_to(self, level: int) -> None:
        """In a game, the save says which wave is next."""
        self._given_up = True
        self.leave()  # now, since what it stores decides how the next wave starts
        if self._games.practising:
            super().switch_to(level)
        else:
            continue_game(self.app, closing=self.depth)

    @property
    def _cheat(self) -> bool:
        return cast(Config, self.run.world_view.stage.config).cheat

    def _suspend(self) -> bool:
        if self._games.practising or self.run.finished or not self.run.tick:
            return False
        return self._games.suspend(SuspendedWave.of(self.run, self.assisted, self._cheat))


class PauseMenu(PauseScreen):
    top, width = 195.0, 420.0

    def items(self) -> list[Item]:
        app, games = self.app, Survival.of(self.app)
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
        canvas.tint(widgets.DUSK)
        widgets.draw_menu_panel(canvas, self)
        games = Survival.of(self.app)
        if not games.practising:
            widgets.draw_profile(self.app, canvas.moved(780, 160), games.users.profile)


class OptionsScreen(SettingsScreen):
    title = "Options"
    top, pitch, rows = 180.0, 48.0, 9

    def items(self) -> list[Item]:
        *settings, back = super().items()
        return [*settings, self._cheat_item(), back]

    def _cheat_item(self) -> Item:
        games = Survival.of(self.app)
        if games.config.cheat:
            return Item("Cheat mode", value="On", hint="The config has cheat = true.")
        cheat = games.users.profile.cheat
        flip = partial(games.users.change, cheat=not cheat)
        return toggle("Cheat mode", cheat, flip, _CHEAT)


class EndQuestion(Question):
    """Its first choice lies where the one that opens it did, so stray attacks end nothing."""

    title = "End your game?"
    warning = "The score so far will be final,", "and this game cannot be continued."
    top, ink = ResultsScreen.top + ResultsScreen.pitch, CREAM

    def __init__(self, app: App, end: Callable[[], None]) -> None:
        super().__init__(app)
        self._end = end

    def items(self) -> list[Item]:
        return [Item("No, keep it", self.dismiss), Item("Yes, end it", self._agree)]

    def _agree(self) -> None:
        self.app.back()
        self._end()


class WaveResults(ResultsScreen):
    def items(self) -> list[Item]:
        app = self.app
        own = self._practice_items() if Survival.of(app).practising else self._game_items()
        return [*own, *self.watching_items(), Item("Main menu", self.dismiss)]

    def dismiss(self) -> None:
        """The end of a game is shown, whichever way it is left."""
        if Survival.of(self.app).ending:
            self._show_ending()
        else:
            super().dismiss()

    def draw_veil(self, canvas: Canvas) -> None:
        canvas.tint(widgets.DUSK)
        widgets.draw_menu_panel(canvas, self)

    def praise(self) -> tuple[str, str]:
        games, wave = Survival.of(self.app), self.replay.level
        best, following = games.best.get(wave), games.after(wave)
        words = f"Your best time for it is {best}." if best else "The island holds."
        onward = f"Next: {self.app.view.level_name(following)}" if following else "It is over."
        words = "A new best time!" if self.play.new_best else words
        return words, "" if games.practising else onward

    def figures(self) -> list[tuple[str, str]]:
        score = (self.replay.carry or {}).get("score", 0) + self.replay.stats["points"]
        total = [] if Survival.of(self.app).practising else [("Total score", f"{score:,}")]
        return [*super().figures(), *total]

    def _game_items(self) -> list[Item]:
        games = Survival.of(self.app)
        if games.ending:
            return [Item("Finish", self._show_ending)]
        if not self.won:
            asking = partial(EndQuestion, end=self._end)
            return [self.again_item(_RETRY), self.link("End the game", asking, _END)]
        label = "Choose an upgrade" if games.game and games.offers(games.game) else "Next wave"
        return [Item(label, partial(self.play.switch_to, self.replay.level))]

    def _practice_items(self) -> list[Item]:
        games, again = Survival.of(self.app), self.again_item()
        following = games.after(self.replay.level)
        if self.won and following and games.is_open(following):
            return [Item("Next wave", partial(self.play.switch_to, following)), again]
        return [again]

    def _end(self) -> None:
        Survival.of(self.app).end(int(self.replay.stats["points"]), self.replay.seconds)
        self.dismiss()

    def _show_ending(self) -> None:
        self.app.open(self.app.view.flow.ending(self.app))


class UpgradeScreen(widgets.TilesScreen):
    title = "Choose an upgrade"

    def __init__(self, app: App, game: SavedGame, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._game, self._then, self._offered = game, then, Survival.of(app).offers(game)
        self._config = Survival.of(app).config.for_level(game.wave)

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self._game.wave)

    def items(self) -> list[Item]:
        return [
            Item(upgrade_text(self._config, name)[0], partial(self._take, name))
            for name in self._offered
        ]

    def areas(self) -> list[Area]:
        lefts = (MARGIN + card * (_WIDTH + _GAP) for card in range(len(self._offered)))
        return [(left, _TOP, _WIDTH, _HEIGHT) for left in lefts]

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "take it   ", *self.app.keys("back"), "decide later"]

    def draw_behind(self, canvas: Canvas) -> None:
        view, wave = self.app.view, self._game.wave
        view.draw_backdrop(canvas, wave)
        canvas.shade(0.5)
        ahead = f"Before wave {wave}: {view.level_name(wave)}"
        canvas.text(f"{ahead}   ·   Score {self._game.carry.score:,}", (MARGIN, 152), 15, CREAM)
        self._draw_owned(canvas)

    def draw_tile(self, canvas: Canvas, index: int, item: Item, area: Area) -> None:
        name, lit, middle = self._offered[index], index == self.selected, _WIDTH / 2
        card = canvas.moved(area[0], area[1] - _LIFT * lit)
        widgets.draw_panel(card, (0, 0, _WIDTH, _HEIGHT), self.accent if lit else MIST, lit=lit)
        if lit:
            card.glow((middle, 104), 130, dim(self.accent, 0.3))
            widgets.draw_motes(card, (40, 20, _WIDTH - 80, 160), self.accent, 12, self.app.seconds)
        draw_icon(card, name, (middle, 104), 8)
        card.text(item.label.upper(), (middle, 206), 22, WHITE if lit else MIST, CENTRE, 1)
        widgets.draw_rule(card, (middle, 240), _WIDTH - 80, self.accent if lit else MIST)
        for row, line in enumerate(wrapped(upgrade_text(self._config, name)[1], 14, _WIDTH - 50)):
            card.text(line, (middle, 274 + 26 * row), 14, CREAM if lit else MIST, CENTRE)
        held = self._game.carry.upgrades.get(name, 0)
        card.text(f"You have {held}" if held else "New", (middle, 332), 11, MIST, CENTRE)

    def _draw_owned(self, canvas: Canvas) -> None:
        owned = [(name, count) for name, count in self._game.carry.upgrades.items() if count]
        for index, (name, count) in enumerate(owned):
            x = WIDTH / 2 + 110 * (index - len(owned) / 2) + 30
            draw_icon(canvas, name, (x, 604), 3)
            canvas.text(f"\N{MULTIPLICATION SIGN}{count}", (x + 28, 604), 14, CREAM)

    def _take(self, name: str) -> None:
        self.app.speaker.play("upgrade")
        Survival.of(self.app).pick(name)
        self._then()
