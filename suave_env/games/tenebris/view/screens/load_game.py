"""The list of saved games."""

from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.captions import Keycap
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import Item, MenuScreen, Question
from suave_env.app.shell import App
from suave_env.games.tenebris.view.campaign import SaveFile, saved_games
from suave_env.games.tenebris.view.saves import SavedGame
from suave_env.games.tenebris.view.screens.levels import UnlockedLevels
from suave_env.games.tenebris.view.screens.statistics import draw_statistics
from suave_env.games.tenebris.view.words import difficulty_name

_DELETING = ("key:delete", "key:backspace", "pad:x")


class LoadGameMenu(MenuScreen):
    title = "Load Game"
    width, pitch, rows = 520.0, 44.0, 9

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._games = saved_games(app)

    def enter(self) -> None:
        self._saves = self._games.latest_first()
        self.selected = max(0, min(self.selected, len(self._saves) - 1))

    def items(self) -> list[Item]:
        if self._games.designing:
            return [Item("The designer's mode has no saved games.")]
        return [self._item(*each) for each in self._saves] or [Item("No game is saved yet.")]

    def footer(self) -> list[str]:
        key = Keycap("X" if self.app.devices.on_pad else "Del")
        return [*([key, "delete   "] if self._saves else []), *super().footer()]

    def press(self, press: Press) -> None:
        if press.trigger in _DELETING and self._saves:
            label = self.items()[self.selected].label
            self.app.open(DeleteQuestion(self.app, label, *self._saves[self.selected]))
        else:
            super().press(press)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        if self._saves:
            draw_statistics(canvas, self._saves[self.selected][1], self._games.levels, self.accent)

    def _item(self, file: SaveFile, save: SavedGame) -> Item:
        label = f"{difficulty_name(save.difficulty)}, {self._progress(save)}"
        when = f"{save.played:%Y-%m-%d  %H:%M}"
        if self._games.can_continue(save):
            return Item(label, partial(self._load, file, save), when)
        why = "A death ended this game" if save.over else "Its difficulty no longer exists"
        return Item(label, value=when, hint=f"{why}, so it cannot be continued.")

    def _progress(self, save: SavedGame) -> str:
        reached = f"level {max(save.carries, default=self._games.levels[0])}"
        if save.over:
            return f"lost in {reached}"
        return "finished" if self._games.is_finished(save) else reached

    def _load(self, file: SaveFile, save: SavedGame) -> None:
        self._games.resume(file, save)
        self.app.open(UnlockedLevels(self.app))


class DeleteQuestion(Question):
    title = "Delete this game?"

    def __init__(self, app: App, label: str, file: SaveFile, save: SavedGame) -> None:
        super().__init__(app)
        self._file, self._save = file, save
        self.warning = f"{label}.", "It is lost for good. Its replays are kept."

    def items(self) -> list[Item]:
        return [Item("No, keep it", self.app.back), Item("Yes, delete it", self._delete)]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_statistics(canvas, self._save, self.app.campaign.levels, self.accent)

    def _delete(self) -> None:
        saved_games(self.app).delete(self._file)
        self.app.back()
