"""After a run: how it went, and what next."""

from collections.abc import Callable
from functools import partial

from suave_env.app.campaign import Best
from suave_env.app.drawing.canvas import RIGHT, Canvas
from suave_env.app.drawing.colours import BAD, GOLD, QUIET, TEXT, WHITE, Colour, dim
from suave_env.app.game_loop import GameLoop
from suave_env.app.input.devices import Press
from suave_env.app.screens.loading import AgentRunScreen
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.replay import Replay

_TITLES = {Outcome.DIED: "Defeated", Outcome.TIMEOUT: "Out of time", Outcome.FAILED: "Failed"}
_CARD_HEIGHT = 360
CARD_WIDTH = 480

_WIDEST_PITCH = 46
_PADDING = 15


class ResultsScreen(MenuScreen):
    top, width = 270.0, 440.0

    def __init__(
        self,
        app: App,
        replay: Replay,
        loop: GameLoop,
        new_best: bool,
        play: Callable[[int], None],
    ) -> None:
        super().__init__(app)
        self.replay, self._loop, self.new_best, self.play = replay, loop, new_best, play
        self.won = replay.outcome is Outcome.WON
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
            return [Item("Next level", partial(self.play, following)), *items]
        return [self.link("Finish", app.view.flow.ending), *items]

    def heading(self) -> str:
        cleared = f"{self.app.view.level_word} {self.replay.level} cleared"
        return cleared if self.won else _TITLES[self.replay.outcome]

    def again_item(self, hint: str = "") -> Item:
        label, keys = "Play again" if self.won else "Retry", tuple(self.app.keys("retry"))
        return Item(label, partial(self.play, self.replay.level), keys=keys, hint=hint)

    def watching_items(self) -> list[Item]:
        same_seed = "It starts from the same seed as you did."
        if self.replay.carry:
            same_seed = "It starts from the same seed as you did, and brings what you brought."
        return [
            Item("Watch the replay", lambda: self.app.open(ViewerScreen(self.app, self.replay))),
            Item("Watch the trained agent", self._watch_agent, hint=same_seed),
        ]

    def dismiss(self) -> None:
        self.app.home()

    def press(self, press: Press) -> None:
        if press.meaning == "retry":
            self.play(self.replay.level)
        else:
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._loop.play(seconds)

    def draw_veil(self, canvas: Canvas) -> None:
        """Darken the world, so that the text over it can be read."""
        canvas.shade(0.35)

    def draw_behind(self, canvas: Canvas) -> None:
        self._loop.renderer.draw(canvas, self._loop.world_view, self.app.style(hud=False))
        self.draw_veil(canvas)
        canvas.text(self._words[0], (MARGIN, 160), 15, GOLD if self.new_best else TEXT)
        canvas.text(self._words[1], (MARGIN, 192), 13, QUIET)
        draw_figures(canvas.moved(700, 246), self.figures(), self.accent, _CARD_HEIGHT)

    def figures(self) -> list[tuple[str, str]]:
        shown = self.shown()
        return [("Time", str(shown)), *self.app.view.result_rows(shown.stats)]

    def shown(self) -> Best:
        """The time and statistics to show."""
        run = self.replay
        return Best(seconds=run.seconds, assisted=run.assisted, stats=dict(run.stats))

    def _watch_agent(self) -> None:
        self.app.open(AgentRunScreen(self.app, self.replay))

    def explanation(self) -> tuple[str, str]:
        return self.app.view.explain_loss(self._loop.world_view)

    def praise(self) -> tuple[str, str]:
        campaign, level = self.app.campaign, self.replay.level
        following, view = campaign.after(level), self.app.view
        onward = (
            f"Next: {view.level_name(following) or view.level_label(following)}"
            if following
            else "That was the last one."
        )
        return (
            "A new best time!" if self.new_best else f"Your best is {campaign.best[level]}.",
            onward,
        )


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
