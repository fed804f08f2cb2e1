"""After a wave: its statistics, the score, and what next."""

from collections.abc import Callable
from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import Item, Question
from suave_env.app.screens.results import ResultsScreen
from suave_env.app.shell import App
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import CREAM
from suave_env.games.oblivion.view.screens.ornaments import draw_dusk, draw_menu_panel

_RETRY = "The wave starts over, with the upgrades and the score that it began with."
_END = "The score so far is final, and this game cannot be continued."


class EndScreen(Question):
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
        own = self._practice_items() if survival(app).practising else self._game_items()
        return [*own, *self.watching_items(), Item("Main menu", self.dismiss)]

    def dismiss(self) -> None:
        """The end of a game is shown, whichever way it is left."""
        if survival(self.app).ending:
            self._show_ending()
        else:
            super().dismiss()

    def press(self, press: Press) -> None:
        if press.meaning != "retry" or not self.won or survival(self.app).practising:
            super().press(press)

    def draw_veil(self, canvas: Canvas) -> None:
        draw_dusk(canvas)
        draw_menu_panel(canvas, self)

    def praise(self) -> tuple[str, str]:
        games, wave = survival(self.app), self.replay.level
        best, following = games.best.get(wave), games.after(wave)
        words = f"Your best time for it is {best}." if best else "The island holds."
        onward = f"Next: {self.app.view.level_name(following)}" if following else "It is over."
        return "A new best time!" if self.new_best else words, "" if games.practising else onward

    def figures(self) -> list[tuple[str, str]]:
        score = (self.replay.carry or {}).get("score", 0) + self.replay.stats["points"]
        total = [] if survival(self.app).practising else [("Total score", f"{score:,}")]
        return [*super().figures(), *total]

    def _game_items(self) -> list[Item]:
        games = survival(self.app)
        if games.ending:
            return [Item("Finish", self._show_ending)]
        if not self.won:
            asking = partial(EndScreen, end=self._end)
            return [self.again_item(_RETRY), self.link("End the game", asking, _END)]
        label = "Choose an upgrade" if games.game and games.game.carry.unspent else "Next wave"
        return [Item(label, partial(self.play, self.replay.level))]

    def _practice_items(self) -> list[Item]:
        games, again = survival(self.app), self.again_item()
        following = games.after(self.replay.level)
        if self.won and following and games.is_open(following):
            return [Item("Next wave", partial(self.play, following)), again]
        return [again]

    def _end(self) -> None:
        survival(self.app).end(int(self.replay.stats["points"]), self.replay.seconds)
        self.dismiss()

    def _show_ending(self) -> None:
        self.app.open(self.app.view.flow.ending(self.app))
