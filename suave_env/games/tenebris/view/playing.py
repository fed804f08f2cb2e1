"""Playing a level: its checkpoint, a run with a life at stake, its pause menu and its results."""

from dataclasses import replace

from suave_env.app.input.bindings import RETRY
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import Item
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen, ResultsScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App
from suave_env.engine.clock import to_ticks
from suave_env.envs.replays.recorder import Recorder
from suave_env.games.tenebris.view.campaign import KeptRun, TenebrisCampaign
from suave_env.games.tenebris.view.screens import StatisticsPage

_KEEP_EVERY_TICKS = to_ticks(2)

_NO_RESTART = "You have one life, so this run cannot be restarted."
_PARTED = "The saved moves no longer lead to where you left off, so this level starts afresh."
_OVERTAKEN = "Another window has moved this game on, so the run here is closed."
_OVER = "This game cannot be continued. Its statistics are kept."

_FROM_THE_BOSS = "From the checkpoint before the boss, with full HP and energy."
_RESTART = "From its first arena. Its checkpoint is lost."
_KEPT = "Your game is saved, and this level will start over."
_KEPT_AT_THE_BOSS = "Your game is saved at the checkpoint before the boss."
_KEPT_AS_IT_IS = "Your game is saved, and will go on from this very moment."


def open_level(app: App, level: int) -> PlayScreen:
    return (OneLifeScreen if TenebrisCampaign.of(app).is_at_stake else LevelScreen)(app, level)


class LevelScreen(PlayScreen):
    def __init__(self, app: App, level: int) -> None:
        super().__init__(app, level)
        self._games = TenebrisCampaign.of(app)
        self.has_checkpoint = self._games.checkpoint(level) is not None

    def after_tick(self) -> None:
        if not self.has_checkpoint and self.run.world_view.world.checkpoint.reached:
            self.has_checkpoint = True
            self._games.reach_checkpoint(self.result)

    def restart(self) -> None:
        self.leave()  # now, since the statistics must know which part of it they hold already
        self._games.forget_checkpoint(self.level)
        self.switch_to(self.level)


class OneLifeScreen(LevelScreen):
    """The run cannot be thrown away. It is kept however it is left, and goes on from there."""

    def __init__(self, app: App, level: int) -> None:
        games = TenebrisCampaign.of(app)
        self._kept = kept = games.kept_run
        self._resumed = games.resume_run(kept) if kept else None
        if kept and not self._resumed:
            app.notices.add(_PARTED)
        super().__init__(app, level)
        self.assisted = bool(kept and self._resumed and kept.assisted)
        self._opens_paused, self._is_overtaken = kept is not None, False
        self._hits = int(self.run.world_view.world.stats.hits_taken)

    def new_run(self) -> Recorder:
        return self._resumed or super().new_run()

    def enter(self) -> None:
        super().enter()
        self._keep()

    def leave(self) -> None:
        self._keep()

    def press(self, press: Press) -> None:
        if press.trigger in self.app.bindings[RETRY] and not self.run.finished:
            self.app.speaker.play("denied")  # and no notice, which would cover the room
        else:
            super().press(press)

    def update(self, seconds: float) -> None:
        if self._is_overtaken:
            self.app.notices.add(_OVERTAKEN)
            self.app.home()
        elif self._opens_paused:
            self.pause()
        else:
            super().update(seconds)

    def after_tick(self) -> None:
        """Each hit is stored as it lands, so that killing the process takes none back."""
        super().after_tick()
        before, self._hits = self._hits, int(self.run.world_view.world.stats.hits_taken)
        if self._hits > before or self.run.tick % _KEEP_EVERY_TICKS == 0:
            self._keep()

    def pause(self) -> None:
        self._opens_paused = False
        self._keep()
        super().pause()

    def retry(self) -> None:
        if self.run.finished:
            super().retry()
        else:
            self.app.speaker.play("denied")
            self.app.notices.add(_NO_RESTART)

    def _keep(self) -> None:
        if self.run.tick and not (self.run.finished or self._is_overtaken):
            now = KeptRun.of(self.run, self.assisted, level=self.level)
            self._is_overtaken = not self._games.keep_run(now, in_place_of=self._kept)
            self._kept = now


class PauseMenu(PauseScreen):
    play: LevelScreen
    width = 400.0

    def items(self) -> list[Item]:
        app, play = self.app, self.play
        return [
            self.resume_item("Continue"),
            *self._retry_items(),
            Item("Statistics", lambda: app.open(StatisticsPage(play))),
            self.link("Settings", SettingsScreen),
            self.link("How to Play", GuideScreen),
            Item("Back to Main Menu", app.home, hint=self._what_is_kept()),
        ]

    def _retry_items(self) -> list[Item]:
        if isinstance(self.play, OneLifeScreen):
            return [Item("Restart Level", hint=_NO_RESTART)]
        if not self.play.has_checkpoint:
            return [self.retry_item("Restart Level")]
        retry = replace(self.retry_item("Retry the Boss"), hint=_FROM_THE_BOSS)
        return [retry, Item("Restart Level", self.play.restart, hint=_RESTART)]

    def _what_is_kept(self) -> str:
        if self.app.campaign.designing:
            return ""
        if isinstance(self.play, OneLifeScreen):
            return _KEPT_AS_IT_IS
        return _KEPT_AT_THE_BOSS if self.play.has_checkpoint else _KEPT


class LevelResults(ResultsScreen):
    play: LevelScreen

    def heading(self) -> str:
        return "Game over" if TenebrisCampaign.of(self.app).over else super().heading()

    def explanation(self) -> tuple[str, str]:
        cause, tip = super().explanation()
        return cause, _OVER if TenebrisCampaign.of(self.app).over else tip

    def items(self) -> list[Item]:
        if TenebrisCampaign.of(self.app).over:
            return [*self.watching_items(), Item("Main menu", self.app.home)]
        if self.won or not self.play.has_checkpoint:
            return super().items()
        retry, *others = super().items()
        retry = replace(retry, label="Retry the boss", hint=_FROM_THE_BOSS)
        return [retry, Item("Restart the level", self.play.restart, hint=_RESTART), *others]
