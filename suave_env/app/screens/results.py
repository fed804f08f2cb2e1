"""After a run: how it went, and what next."""

from collections.abc import Callable
from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.captions import stopwatch
from suave_env.app.drawing.colours import BAD, GOLD, QUIET, TEXT, Colour
from suave_env.app.input.devices import Press
from suave_env.app.screens.figures import draw_figures
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.screens.rehearsal import RehearsalScreen
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App
from suave_env.app.theatre import Theatre
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.replay import Replay

_TITLES = {Outcome.DIED: "Defeated", Outcome.TIMEOUT: "Out of time", Outcome.FAILED: "Failed"}
_CARD_HEIGHT = 360


class ResultsScreen(MenuScreen):
    top, width = 270.0, 440.0

    def __init__(
        self,
        app: App,
        replay: Replay,
        theatre: Theatre,
        new_best: bool,
        play: Callable[[int], None],
    ) -> None:
        super().__init__(app)
        self._replay, self._theatre, self._new_best, self._play = replay, theatre, new_best, play
        self._won = replay.outcome is Outcome.WON
        self.title = f"Level {replay.level} cleared" if self._won else _TITLES[replay.outcome]
        self._words = self._praise() if self._won else app.view.explain_loss(theatre.moment)
        if app.campaign.over:
            self.title = "Game over"
            self._words = self._words[0], "This game cannot be continued. Its statistics are kept."

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self._replay.level) if self._won else BAD

    def items(self) -> list[Item]:
        app, level = self.app, self._replay.level
        again = "Play again" if self._won else "Retry"
        same_seed = "It starts from the same seed as you did."
        if self._replay.carry:
            same_seed = "It starts from the same seed as you did, and brings what you brought."
        items = [
            Item(again, partial(self._play, level), keys=tuple(app.keys("retry"))),
            Item("Watch the replay", lambda: app.open(ViewerScreen(app, self._replay))),
            Item("Watch the trained agent", self._watch_agent, hint=same_seed),
            Item("Main menu", app.home),
        ]
        if app.campaign.over:
            return items[1:]
        if not self._won:
            return items
        if following := app.campaign.after(level):
            return [Item("Next level", partial(self._play, following)), *items]
        return [Item("Finish", lambda: app.open(app.view.flow.ending(app))), *items]

    def dismiss(self) -> None:
        self.app.home()

    def press(self, press: Press) -> None:
        if press.meaning == "retry":
            self._play(self._replay.level)
        else:
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._theatre.play(seconds)

    def draw_behind(self, canvas: Canvas) -> None:
        self._theatre.picture.draw(canvas, self._theatre.moment, self.app.style(hud=False))
        canvas.shade(0.35)
        canvas.text(self._words[0], (MARGIN, 160), 15, GOLD if self._new_best else TEXT)
        canvas.text(self._words[1], (MARGIN, 192), 13, QUIET)
        time = stopwatch(self._replay.seconds) + (" assisted" if self._replay.assisted else "")
        rows = [("Time", time), *self.app.view.result_rows(self._replay.stats)]
        draw_figures(canvas.moved(700, 246), rows, self.accent, _CARD_HEIGHT)

    def _watch_agent(self) -> None:
        self.app.open(RehearsalScreen(self.app, self._replay))

    def _praise(self) -> tuple[str, str]:
        campaign, level = self.app.campaign, self._replay.level
        following = campaign.after(level)
        onward = (
            f"Next: {self.app.view.level_name(following)}"
            if following
            else "That was the last one."
        )
        return (
            "A new best time!" if self._new_best else f"Your best is {campaign.best[level]}.",
            onward,
        )
