"""Playing a wave: pausing it, saving it halfway, and its results."""

from collections.abc import Callable
from functools import partial
from typing import cast

from suave_env.app.campaign import Best
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.formatting import stopwatch
from suave_env.app.medals import medal_for
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.menus import Item, Question, toggle
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen, ResultsScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App, Offer
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.recorder import Recorder
from suave_env.games.oblivion.settings import Config
from suave_env.games.oblivion.view.campaign import OblivionCampaign
from suave_env.games.oblivion.view.looks import CREAM
from suave_env.games.oblivion.view.saves import SavedGame, SuspendedWave, signature
from suave_env.games.oblivion.view.screens import widgets
from suave_env.games.oblivion.view.screens.cards import CardsScreen

_PARTED = "The saved moves no longer lead to where you paused, so this wave starts afresh."

_KEPT = "Your game is saved. Load Save goes on from this very moment."
_CHEAT = "No harm and free abilities, from the next start of a wave. The game gets no high score."

_RETRY = "The wave starts over, with the upgrades and the score that it began with."
_END = "The score so far is final, and this game cannot be continued."


def continue_game(app: App, closing: int = 0) -> None:
    """Open what the user's game is waiting for, in place of `closing` screens."""
    games = OblivionCampaign.of(app)
    if not (game := games.take_up()):
        app.home()
    elif games.offers(game):
        app.open(_cards(app, game, partial(continue_game, app, 1)), closing=closing)
    else:
        games.refresh(game.wave)
        open_when_ready(app, partial(WaveScreen, app, game.wave, game.suspended), closing)


def _cards(
    app: App, game: SavedGame, then: Callable[[], None], news: str = "", medal: str | None = None
) -> CardsScreen:
    games = OblivionCampaign.of(app)

    def take(upgrade: str) -> None:
        games.pick(upgrade)
        then()

    offer = Offer(games.config, game.wave, game.carry.model_dump(), games.offers(game), take)
    return CardsScreen(app, offer, f"{news}Score {game.carry.score:,}", medal)


class WaveScreen(PlayScreen):
    def __init__(self, app: App, level: int, kept: SuspendedWave | None = None) -> None:
        self._games = games = OblivionCampaign.of(app)
        resumed = games.resume(kept, level) if kept else None
        if kept and not resumed:
            app.notices.add(_PARTED)
        self._resumed = resumed
        super().__init__(app, level)
        self.assisted = bool(kept and resumed and kept.assisted)
        self.replay_tag = signature(games.users.profile.name) if games.users.logged_in else ""
        self._opens_paused, self._given_up = kept is not None, False
        games.open_wave(self._config.cheat, kept if resumed else None)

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
            if self in self.app.screens[:-1] and self.run.world_view.outcome is Outcome.WON:
                self.deal()

    def deal(self) -> None:
        """Open the cards, if a pick is due. The wave's results wait beneath them."""
        if (game := self._games.game) and self._games.offers(game):
            run = self.result
            best = ", a new best time" if self.new_best else ""
            cleared = f"Wave {self.level} cleared in {stopwatch(run.seconds)}{best}"
            news = f"{cleared}   ·   +{run.stats['points']:,} points   ·   "
            pars = self._config.level.par_times
            medal = None if self._config.cheat else medal_for(Best.of(run), pars)
            self.app.open(_cards(self.app, game, partial(self.switch_to, self.level), news, medal))

    def pause(self) -> None:
        if not self._opens_paused and self._suspend():
            self.app.speaker.play("saved")
        self._opens_paused = False
        super().pause()

    def retry(self) -> None:
        if self._games.practising or self.run.world_view.outcome is not Outcome.WON:
            super().retry()

    def switch_to(self, level: int) -> None:
        """Leave for another wave. Outside practice, the saved game decides which."""
        self._given_up = True
        self.leave()  # now, since what it stores decides how the next wave starts
        if self._games.practising:
            super().switch_to(level)
        else:
            continue_game(self.app, closing=self.depth)

    @property
    def _config(self) -> Config:
        return cast(Config, self.run.world_view.stage.config)

    def _suspend(self) -> bool:
        if self._games.practising or self.run.finished or not self.run.tick:
            return False
        return self._games.suspend(
            SuspendedWave.of(self.run, self.assisted, cheat=self._config.cheat)
        )


class PauseMenu(PauseScreen):
    top, width = 195.0, 420.0

    def items(self) -> list[Item]:
        app, games = self.app, OblivionCampaign.of(self.app)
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
        super().draw_behind(canvas)
        games = OblivionCampaign.of(self.app)
        if not games.practising:
            widgets.draw_profile(self.app, canvas.moved(780, 160), games.users.profile)


class OptionsScreen(SettingsScreen):
    title = "Options"
    top, pitch, rows = 180.0, 48.0, 9

    def items(self) -> list[Item]:
        *settings, back = super().items()
        return [*settings, self._cheat_item(), back]

    def _cheat_item(self) -> Item:
        games = OblivionCampaign.of(self.app)
        if games.config.cheat:
            return Item("Cheat mode", value="On", hint="The config has cheat = true.")
        cheat = games.users.profile.cheat
        flip = partial(games.users.change, cheat=not cheat)
        return toggle("Cheat mode", cheat, flip, _CHEAT)


class EndQuestion(Question):
    """Its safe choice lies where the item that opens it did, so a stray click ends nothing."""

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
        own = self._practice_items() if OblivionCampaign.of(app).practising else self._game_items()
        return [*own, *self.watching_items(), Item("Main menu", self.dismiss)]

    def dismiss(self) -> None:
        """The end of a game is shown, whichever way it is left."""
        if OblivionCampaign.of(self.app).ending:
            self._show_ending()
        else:
            super().dismiss()

    def praise(self) -> tuple[str, str]:
        games, wave = OblivionCampaign.of(self.app), self.replay.level
        best, following = games.best.get(wave), games.after(wave)
        words = f"Your best time for it is {best}." if best else "The island holds."
        onward = f"Next: {self.app.view.level_name(following)}" if following else "It is over."
        words = "A new best time!" if self.play.new_best else words
        return words, "" if games.practising else onward

    def figures(self) -> list[tuple[str, str]]:
        score = (self.replay.carry or {}).get("score", 0) + self.replay.stats["points"]
        total = [] if OblivionCampaign.of(self.app).practising else [("Total score", f"{score:,}")]
        return [*super().figures(), *total]

    def _game_items(self) -> list[Item]:
        games = OblivionCampaign.of(self.app)
        if games.ending:
            return [Item("Finish", self._show_ending)]
        if not self.won:
            asking = partial(EndQuestion, end=self._end)
            return [self.again_item(_RETRY), self.link("End the game", asking, _END)]
        if games.game and games.offers(games.game):
            return [Item("Choose an upgrade", cast(WaveScreen, self.play).deal)]
        return [Item("Next wave", partial(self.play.switch_to, self.replay.level))]

    def _practice_items(self) -> list[Item]:
        games, again = OblivionCampaign.of(self.app), self.again_item()
        following = games.after(self.replay.level)
        if self.won and following and games.is_open(following):
            return [Item("Next wave", partial(self.play.switch_to, following)), again]
        return [again]

    def _end(self) -> None:
        OblivionCampaign.of(self.app).end(int(self.replay.stats["points"]), self.replay.seconds)
        self.dismiss()

    def _show_ending(self) -> None:
        self.app.open(self.app.view.flow.ending(self.app))
