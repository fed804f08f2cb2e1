"""Watching a replay: pause, step, seek, change the speed, and turn a moment into a test."""

from pathlib import Path

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas, Keycap
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE
from suave_env.app.drawing.font import width_of
from suave_env.app.formatting import stopwatch
from suave_env.app.game_loop import GameLoop
from suave_env.app.input.devices import Press
from suave_env.app.shell import App, Screen
from suave_env.engine.clock import TICKS_PER_SECOND, to_seconds
from suave_env.envs.replay_tests import free_test_path, write_test
from suave_env.envs.replays.replay import HUMAN, TEST, Playback, Replay, parting_in

_SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_SEEK_TICKS = 3 * TICKS_PER_SECOND
_TEST_KEY, _TEST_TICKS = "key:t", 3 * TICKS_PER_SECOND
_BAR_X, _BAR_Y, _BAR_WIDTH = 360, HEIGHT - 62, 560


class ViewerScreen(Screen):
    def __init__(self, app: App, replay: Replay, tick: int = 0) -> None:
        super().__init__(app)
        self.playback = Playback(replay)
        self.paused = False
        self.speed = 1.0
        self._dragging = self._has_warned = False
        self._lowered, self._raised = app.view.viewer_insets
        self._seek(tick)

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.at(self.playback.world_view))

    def press(self, press: Press) -> None:
        playback = self.playback
        match press.meaning:
            case _ if press.trigger == _TEST_KEY:
                self._write_test()
            case "back":
                self.app.back()
            case "retry":
                self._seek(0)
            case "accept" | "pause" if playback.finished:
                self._seek(0)
                self.paused = False
            case "accept" | "pause":
                self.paused = not self.paused
            case "interrupted":
                self.paused = True
            case "up" | "down":
                faster = _SPEEDS.index(self.speed) + (1 if press.meaning == "up" else -1)
                self.speed = _SPEEDS[min(max(faster, 0), len(_SPEEDS) - 1)]
            case "right" if self.paused:
                self._loop.renderer.advance(to_seconds(1))
                self._loop.tick()
            case "right":
                self._seek(playback.tick + _SEEK_TICKS)
            case "left":
                self._seek(playback.tick - (1 if self.paused else _SEEK_TICKS))
            case "click" if self._is_on_bar(*self.app.devices.cursor):
                self._dragging = True
                self._seek_to_cursor()
            case "hover" if self._dragging:
                self._seek_to_cursor()

    def update(self, seconds: float) -> None:
        self._dragging &= "mouse:1" in self.app.devices.held
        if not self.paused and not self._dragging:
            self._loop.play(seconds * self.speed)
        self.app.speaker.play_music(self.app.view.soundtrack.at(self.playback.world_view))
        if self.playback.parted_at and not self._has_warned:
            self._has_warned = True
            self.app.notices.add(parting_in(self.playback.parted_at))

    def draw(self, canvas: Canvas) -> None:
        playback, replay = self.playback, self.playback.replay
        lag = 0.0 if self.paused else self._loop.lag(self.speed)
        self._loop.renderer.draw(canvas, playback.world_view, self.app.style(lag=lag))
        who = _label_of(replay.player)
        top = canvas.moved(0, self._lowered)
        who += ", ASSISTED" if replay.assisted else ""
        top.shade(self.app.view.under_words, (18, 22, width_of(who, 12, 0.6) + 24, 28))
        top.text(who, (30, 36), 12, TEXT, spacing=0.6)
        speed = f"\N{MULTIPLICATION SIGN}{self.speed:g}"
        state = "ENDED" if playback.finished else "PAUSED" if self.paused else speed
        plate = width_of(state, 12, 0.6) + 24
        top.shade(self.app.view.under_words, (WIDTH - 18 - plate, 22, plate, 28))
        top.text(state, (WIDTH - 30, 36), 12, TEXT, RIGHT, 0.6)
        self._draw_bar(canvas.moved(0, -self._raised), playback.tick / replay.ticks)

    def _draw_bar(self, canvas: Canvas, share: float) -> None:
        playback, accent = self.playback, self.app.view.level_colour(self.playback.replay.level)
        canvas.shade(self.app.view.under_words, (_BAR_X - 90, _BAR_Y - 18, _BAR_WIDTH + 180, 70))
        canvas.box(_BAR_X, _BAR_Y - 2, _BAR_WIDTH, 4, FAINT)
        canvas.box(_BAR_X, _BAR_Y - 2, _BAR_WIDTH * share, 4, accent)
        canvas.ring((_BAR_X + _BAR_WIDTH * share, _BAR_Y), 4, 6, WHITE)
        canvas.text(stopwatch(to_seconds(playback.tick)), (_BAR_X - 42, _BAR_Y), 11, TEXT, CENTRE)
        whole = stopwatch(playback.replay.seconds)
        canvas.text(whole, (_BAR_X + _BAR_WIDTH + 42, _BAR_Y), 11, QUIET, CENTRE)
        keys = self.app.keys
        helps = [*keys("accept"), "play  " if self.paused or playback.finished else "pause  "]
        helps += [Keycap("← →"), "step  " if self.paused else "seek  ", Keycap("↑ ↓"), "speed  "]
        if not self.app.devices.on_pad:
            helps += [Keycap(self.app.devices.label(_TEST_KEY)), "save as test  "]
        canvas.caption([*helps, *keys("back"), "back"], (WIDTH / 2, HEIGHT - 30), 10, QUIET)

    def _write_test(self) -> None:
        """Of the seconds that follow, or at the end of the run of those that led to it."""
        self.paused, playback, replay = True, self.playback, self.playback.replay
        first = max(0, playback.tick - _TEST_TICKS) if playback.finished else playback.tick
        try:
            path = free_test_path(Path.cwd(), replay, first)
            write_test(replay, range(first, min(first + _TEST_TICKS, replay.ticks)), path)
        except (OSError, ValueError) as error:
            self.app.notices.add(f"No test was written: {error}")
        else:
            self.app.notices.add(f"Wrote {path.name} and its replay in {path.parent}")

    def _is_on_bar(self, x: float, y: float) -> bool:
        return abs(y + self._raised - _BAR_Y) < 18 and -12 < x - _BAR_X < _BAR_WIDTH + 12

    def _seek_to_cursor(self) -> None:
        share = (self.app.devices.cursor[0] - _BAR_X) / _BAR_WIDTH
        self._seek(round(share * self.playback.replay.ticks))

    def _seek(self, tick: int) -> None:
        self.playback.seek(tick)
        self._loop = self._new_loop()

    def _new_loop(self) -> GameLoop:
        return GameLoop(
            self.app.view.renderer(), self.playback, self.playback.step, self.app.speaker
        )


def _label_of(player: str) -> str:
    if player.startswith(TEST):
        return f"TEST: {player.removeprefix(TEST)[:60]}"
    return "REPLAY" if player == HUMAN else f"AGENT: {player[-40:]}"
