"""Playing a wave, pausing it, and saving it halfway."""

from functools import partial
from typing import cast

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.menus import Item, toggle
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.recorder import Recorder
from suave_env.games.oblivion.settings import Config
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.saves import SuspendedWave, signature
from suave_env.games.oblivion.view.screens.results import UpgradeScreen, WaveResults
from suave_env.games.oblivion.view.screens.widgets import DUSK, draw_menu_panel, draw_profile

_PARTED = "The saved moves no longer lead to where you paused, so this wave starts afresh."

_KEPT = "Your game is saved. Load Save goes on from this very moment."
_CHEAT = "No harm and free abilities, from the next start of a wave. The game gets no high score."


def continue_game(app: App, closing: int = 0) -> None:
    """Open what the user's game is waiting for, in place of `closing` screens."""
    games = survival(app)
    if not (game := games.take_up()):
        app.home()
    elif game.carry.unspent:
        app.open(UpgradeScreen(app, game, partial(continue_game, app, 1)), closing=closing)
    else:
        games.refresh(game.wave)
        open_when_ready(app, partial(WaveScreen, app, game.wave, game.suspended), closing)


class WaveScreen(PlayScreen):
    results = WaveResults

    def __init__(self, app: App, level: int, kept: SuspendedWave | None = None) -> None:
        self._games = games = survival(app)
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
        wave = SuspendedWave.of(self.run, self.assisted)
        return self._games.suspend(wave.model_copy(update={"cheat": self._cheat}))


class PauseMenu(PauseScreen):
    top, width = 195.0, 420.0

    def items(self) -> list[Item]:
        app, games = self.app, survival(self.app)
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
        canvas.tint(DUSK)
        draw_menu_panel(canvas, self)
        games = survival(self.app)
        if not games.practising:
            draw_profile(self.app, canvas.moved(780, 160), games.users.profile)


class OptionsScreen(SettingsScreen):
    title = "Options"
    top, pitch, rows = 180.0, 48.0, 9

    def items(self) -> list[Item]:
        *settings, back = super().items()
        return [*settings, self._cheat_item(), back]

    def _cheat_item(self) -> Item:
        games = survival(self.app)
        if games.config.cheat:
            return Item("Cheat mode", value="On", hint="The config has cheat = true.")
        cheat = games.users.profile.cheat
        flip = partial(games.users.change, cheat=not cheat)
        return toggle("Cheat mode", cheat, flip, _CHEAT)
