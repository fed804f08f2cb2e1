"""A person playing a level, with its pause menu and its results."""

import math
from functools import partial

from suave_env.app import replay_folder
from suave_env.app.campaign import Best, Result
from suave_env.app.drawing.canvas import CENTRE, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, GOLD, QUIET, TEXT, WHITE, Colour, dim
from suave_env.app.drawing.neon import Shape
from suave_env.app.formatting import stopwatch
from suave_env.app.game_loop import GameLoop
from suave_env.app.input.bindings import RETRY
from suave_env.app.input.devices import Press
from suave_env.app.input.steering import FreeAim, Steering
from suave_env.app.medals import draw_medal, medal_for, next_medal
from suave_env.app.screens.loading import AgentRunScreen, open_when_ready
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App, Screen
from suave_env.app.stores import Unsaved
from suave_env.engine.clock import to_seconds
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.replays.replay import HUMAN, Replay

_AFTERMATH = 1.1  # seconds from the last tick to the results
_HOLD_TO_RETRY, _HOLDING_AT = 0.7, (WIDTH / 2, 170)
_CROSSHAIR = Shape(
    tuple(((x / 2, y / 2), (x, y)) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))), weight=0.8
)

_TITLES = {Outcome.DIED: "Defeated", Outcome.TIMEOUT: "Out of time", Outcome.FAILED: "Failed"}
CARD_WIDTH, _CARD_HEIGHT = 480, 360
_WIDEST_PITCH = 46
_PADDING = 15


def start_level(app: App, level: int, closing: int = 0) -> None:
    """Start a level, in place of the top `closing` screens. Always start a level through this."""
    app.campaign.refresh(level)
    if refusal := app.campaign.refusal(level):
        app.speaker.play("denied")
        app.notices.add(refusal)
    else:
        open_when_ready(app, lambda: app.view.flow.level(app, level), closing)


class PlayScreen(Screen):
    shows_pointer = False
    replay_tag = ""
    """A suffix for the name of the run's replay file."""

    def __init__(self, app: App, level: int) -> None:
        super().__init__(app)
        self.level, self.assisted, self._campaign = level, False, app.campaign
        self._earlier = app.campaign.earlier_tries(level)
        self.run = self.new_run()
        self.loop = GameLoop(app.view.renderer(), self.run, self._step, app.speaker)
        self._replay: Replay | None = None
        self.new_best = False

    @property
    def result(self) -> Result:
        """The run so far."""
        run, seconds = self.run, to_seconds(self.run.tick)
        outcome, stats = run.world_view.outcome, run.world_view.stats()
        reached = self._campaign.rules.last_checkpoint(run.world_view.world)
        own = Result(self.level, outcome, seconds, self.assisted, stats, run.carry_on, reached)
        return own.plus(self._earlier) if self._earlier else own

    @property
    def depth(self) -> int:
        """The number of screens from this one to the top of the stack, both included."""
        return len(self.app.screens) - self.app.screens.index(self)

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.at(self.run.world_view))
        self._steering = self.new_steering()
        self._retry_held: float | None = None  # seconds; a key that was down before does not count

    def new_steering(self) -> Steering:
        return FreeAim(self.app.devices, self.app.bindings, self.run.world_view.game.controls)

    def after_tick(self) -> None:
        """Called after each tick. After the last, it is called before the result is recorded."""

    def leave(self) -> None:
        if self.run.tick:
            self.wrap_up()

    def press(self, press: Press) -> None:
        if press.trigger and press.trigger == self._campaign.leaving_key:
            self.app.back()
        elif press.trigger in self.app.bindings[RETRY]:
            self._retry_held = 0.0
            if self.run.finished and self.run.world_view.outcome is not Outcome.WON:
                self.retry()
        elif press.meaning in ("pause", "interrupted") or press.trigger == "key:escape":
            if not self.run.finished:
                self.pause()
        else:
            self._steering.take(press)

    def update(self, seconds: float) -> None:
        self.loop.play(seconds * (1.0 if self.run.finished else self.app.settings.value.speed))
        self.app.speaker.play_music(self.app.view.soundtrack.at(self.run.world_view))
        if self._has_held_retry(seconds):
            self.retry()
        elif self.loop.since_end > _AFTERMATH:
            self.app.open(self.app.view.flow.results(self))

    def draw(self, canvas: Canvas) -> None:
        speed = self.app.settings.value.speed
        self.draw_world(canvas, teach=True)
        if speed < 1:
            canvas.shade(self.app.view.under_words, (WIDTH / 2 - 66, 63, 132, 22))
            canvas.text(f"ASSIST {speed:.0%}", (WIDTH / 2, 74), 9, QUIET, CENTRE, 1)
        if self._retry_held is not None:
            self._draw_holding(canvas, self._retry_held / _HOLD_TO_RETRY)
        if self._steering.follows_cursor:
            x, y = self.app.devices.cursor
            for area in ((x - 13, y - 3, 26, 6), (x - 3, y - 13, 6, 26)):
                canvas.shade(self.app.view.under_words, area)
            canvas.shape(_CROSSHAIR, (x, y), 10, WHITE)

    def draw_world(self, canvas: Canvas, *, teach: bool = False) -> None:
        lag = self.loop.lag(self.app.settings.value.speed)
        style = self.app.style(hud=teach, teach=teach, lag=lag)
        self.loop.renderer.draw(canvas, self.run.world_view, style)

    def pause(self) -> None:
        self.app.open(self.app.view.flow.pause(self))

    def retry(self) -> None:
        self.switch_to(self._campaign.give_up(self.result))

    def switch_to(self, level: int) -> None:
        start_level(self.app, level, closing=self.depth)

    def new_run(self) -> Recorder:
        config, carry = self.app.campaign.start_of(self.level)
        seed = self.app.campaign.seed_of(self.level)
        return Recorder(config, self.level, seed, carry, is_observed=False)

    def _has_held_retry(self, seconds: float) -> bool:
        """True once, when its key has been down for long enough."""
        if self._retry_held is None:
            return False
        held, is_down = (
            self._retry_held + seconds,
            self.app.devices.held & {*self.app.bindings[RETRY]},
        )
        self._retry_held = held if is_down and held < _HOLD_TO_RETRY else None
        return bool(is_down) and held >= _HOLD_TO_RETRY

    def _draw_holding(self, canvas: Canvas, share: float) -> None:
        canvas.disc(_HOLDING_AT, 30, dim(WHITE, 0.08))
        canvas.arc(_HOLDING_AT, 24, 6, -math.pi / 2, math.tau * share, GOLD)
        words = ["Hold", *self.app.keys("retry"), "to retry"]
        canvas.shaded_caption(words, (_HOLDING_AT[0], _HOLDING_AT[1] + 58), 13, TEXT)

    def _step(self) -> None:
        self.assisted |= self.app.settings.value.speed < 1
        self.run.step(self._steering.action(self.loop.renderer.player_at(self.run.world_view)))
        self.after_tick()
        if self.run.finished:
            self.app.speaker.play("won" if self.wrap_up().outcome is Outcome.WON else "lost")

    def wrap_up(self) -> Replay:
        """Save the replay and record the result. Later calls only return the replay."""
        if self._replay is None:
            self._replay = self.run.replay(HUMAN, assisted=self.assisted)
            self.new_best = self._campaign.record(self.result)
            try:
                replay_folder.keep(self._replay, self._campaign.name, self.replay_tag)
            except OSError as error:
                self.app.notices.add(Unsaved(f"The replay could not be saved: {error}"))
        return self._replay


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
        self.app.view.flow.veil(canvas, self)


class ResultsScreen(MenuScreen):
    top, width = 270.0, 440.0

    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play.app)
        self.play, self.replay = play, play.wrap_up()
        self.won = self.replay.outcome is Outcome.WON
        self.title = self.heading()
        self._words = self.praise() if self.won else self.explanation()

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self.replay.level) if self.won else BAD

    def items(self) -> list[Item]:
        app, level = self.app, self.replay.level
        items = [self.again_item(), *self.watching_items(), Item("Main menu", app.home)]
        if not self.won:
            return items
        if following := app.campaign.after(level):
            return [Item("Next level", partial(self.play.switch_to, following)), *items]
        return [self.link("Finish", app.view.flow.ending), *items]

    def heading(self) -> str:
        cleared = f"{self.app.view.level_word} {self.replay.level} cleared"
        return cleared if self.won else _TITLES[self.replay.outcome]

    def again_item(self, hint: str = "") -> Item:
        label, keys = "Play again" if self.won else "Retry", tuple(self.app.keys("retry"))
        return Item(label, self.play.retry, keys=keys, hint=hint)

    def watching_items(self) -> list[Item]:
        hint = "It starts from the same seed as you did."
        if self.replay.carry:
            hint = "It starts from the same seed as you did, and brings what you brought."
        return [
            self.link("Watch the replay", partial(ViewerScreen, replay=self.replay)),
            self.link("Watch the trained agent", partial(AgentRunScreen, run=self.replay), hint),
        ]

    def dismiss(self) -> None:
        self.app.home()

    def press(self, press: Press) -> None:
        if press.meaning == "retry":
            self.play.retry()
        else:
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.play.loop.play(seconds)

    def draw_behind(self, canvas: Canvas) -> None:
        self.play.draw_world(canvas)
        self.app.view.flow.veil(canvas, self)
        canvas.text(self._words[0], (MARGIN, 160), 15, GOLD if self.play.new_best else TEXT)
        canvas.text(self._words[1], (MARGIN, 192), 13, QUIET)
        draw_figures(canvas.moved(700, 246), self.figures(), self.accent, _CARD_HEIGHT)
        if self.won and not self.app.campaign.rules.is_cheated(self.replay.config):
            self._draw_medal(canvas.moved(700, 206))

    def _draw_medal(self, canvas: Canvas) -> None:
        win, pars = Best.of(self.play.result), self.replay.config.levels[self.play.level].par_times
        if medal := medal_for(win, pars):
            draw_medal(canvas, medal, (24, 6), 20)
            canvas.text(f"{medal.upper()} MEDAL", (60, 6), 15, WHITE, spacing=1)
        if better := next_medal(win, pars):
            wanted = f"{better[0].title()} takes {stopwatch(better[1])}"
            canvas.text(wanted, (CARD_WIDTH, 6), 12, TEXT, RIGHT)

    def figures(self) -> list[tuple[str, str]]:
        shown = Best.of(self.play.result)
        return [("Time", str(shown)), *self.app.view.result_rows(shown.stats)]

    def explanation(self) -> tuple[str, str]:
        return self.app.view.explain_loss(self.play.loop.world_view)

    def praise(self) -> tuple[str, str]:
        campaign, view, level = self.app.campaign, self.app.view, self.replay.level
        best = campaign.best[level]
        words = "A new best time!" if self.play.new_best else f"Your best is {best}."
        if following := campaign.after(level):
            return words, f"Next: {view.level_name(following) or view.level_label(following)}"
        return words, "That was the last one."


def draw_figures(card: Canvas, rows: list[tuple[str, str]], accent: Colour, tallest: float) -> None:
    """Draw a card of names and values at the origin. Rows shrink to fit within `tallest`."""
    pitch = min(_WIDEST_PITCH, (tallest - 2 * _PADDING) / len(rows))
    height = 2 * _PADDING + pitch * len(rows)
    card.shade(0.4, (0, 0, CARD_WIDTH, height))
    card.frame(0, 0, CARD_WIDTH, height, dim(accent, 0.5))
    for row, (name, value) in enumerate(rows):
        y = _PADDING + pitch * (row + 0.5)
        card.text(name, (32, y), min(15, pitch * 0.42), QUIET)
        card.text(value, (CARD_WIDTH - 32, y), min(19, pitch * 0.45), WHITE, RIGHT)
