"""A person playing a level, and the pause menu."""

import secrets

from suave_env.app import replay_folder
from suave_env.app.campaign import Result
from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import QUIET, WHITE, Colour
from suave_env.app.drawing.neon import Shape
from suave_env.app.game_loop import GameLoop
from suave_env.app.input.devices import Press
from suave_env.app.input.steering import FreeAim, Steering
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.menus import Item, MenuScreen
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.results import ResultsScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App, Screen
from suave_env.app.stores import Unsaved
from suave_env.engine.clock import to_seconds
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.replays.replay import HUMAN, Replay

_AFTERMATH = 1.1  # seconds from the last tick to the results
_CROSSHAIR = Shape(
    tuple(((x / 2, y / 2), (x, y)) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))), weight=0.8
)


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
    results = ResultsScreen
    replay_tag = ""
    """A suffix for the name of the run's replay file."""

    def __init__(self, app: App, level: int) -> None:
        super().__init__(app)
        self.level, self.assisted = level, False
        self.run = self.new_run()
        self._loop = GameLoop(app.view.renderer(), self.run, self._step, app.speaker)
        self._replay: Replay | None = None
        self._new_best = False

    @property
    def result(self) -> Result:
        """The run so far."""
        run, world_view = self.run, self.run.world_view
        seconds = to_seconds(run.tick)
        return Result(
            self.level, world_view.outcome, seconds, self.assisted, world_view.stats(), run.carry_on
        )

    @property
    def depth(self) -> int:
        """The number of screens from this one to the top of the stack, both included."""
        return len(self.app.screens) - self.app.screens.index(self)

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.at(self.run.world_view))
        self._steering = self.new_steering()

    def new_steering(self) -> Steering:
        return FreeAim(self.app.devices, self.app.bindings, self.run.world_view.game.controls)

    def after_tick(self) -> None:
        """Called after each tick. After the last, it is called before the result is recorded."""

    def leave(self) -> None:
        if self.run.tick:
            self.wrap_up()

    def press(self, press: Press) -> None:
        if press.meaning == "retry":
            self.retry()
        elif press.meaning in ("pause", "interrupted") or press.trigger == "key:escape":
            if not self.run.finished:
                self.pause()
        else:
            self._steering.take(press)

    def update(self, seconds: float) -> None:
        self._loop.play(seconds * (1.0 if self.run.finished else self.app.settings.value.speed))
        self.app.speaker.play_music(self.app.view.soundtrack.at(self.run.world_view))
        if self._loop.since_end > _AFTERMATH:
            results = self.results(
                self.app, self.wrap_up(), self._loop, self._new_best, self.switch_to
            )
            self.app.open(results)

    def draw(self, canvas: Canvas) -> None:
        speed = self.app.settings.value.speed
        self.draw_world(canvas, teach=True)
        if speed < 1:
            canvas.shade(self.app.view.under_words, (WIDTH / 2 - 66, 63, 132, 22))
            canvas.text(f"ASSIST {speed:.0%}", (WIDTH / 2, 74), 9, QUIET, CENTRE, 1)
        if self._steering.follows_cursor:
            x, y = self.app.devices.cursor
            for area in ((x - 13, y - 3, 26, 6), (x - 3, y - 13, 6, 26)):
                canvas.shade(self.app.view.under_words, area)
            canvas.shape(_CROSSHAIR, (x, y), 10, WHITE)

    def draw_world(self, canvas: Canvas, *, teach: bool = False) -> None:
        lag = self._loop.lag(self.app.settings.value.speed)
        self._loop.renderer.draw(
            canvas, self.run.world_view, self.app.style(hud=teach, teach=teach, lag=lag)
        )

    def pause(self) -> None:
        self.app.open(self.app.view.flow.pause(self))

    def retry(self) -> None:
        self.switch_to(self.level)

    def switch_to(self, level: int) -> None:
        start_level(self.app, level, closing=self.depth)

    def new_run(self) -> Recorder:
        config, carry = self.app.campaign.start_of(self.level)
        return Recorder(config, self.level, secrets.randbits(31), carry)

    def _step(self) -> None:
        self.assisted |= self.app.settings.value.speed < 1
        self.run.step(self._steering.action(self._loop.renderer.player_at(self.run.world_view)))
        self.after_tick()
        if self.run.finished:
            self.app.speaker.play("won" if self.wrap_up().outcome is Outcome.WON else "lost")

    def wrap_up(self) -> Replay:
        """Save the replay and record the result. Later calls only return the replay."""
        if self._replay is None:
            self._replay = self.run.replay(HUMAN, assisted=self.assisted)
            self._new_best = self.app.campaign.record(self.result)
            try:
                replay_folder.keep(self._replay, self.replay_tag)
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
        canvas.shade(0.4)
