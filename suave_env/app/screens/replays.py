"""The list of recorded runs."""

from functools import partial
from pathlib import Path

from suave_env.app import replay_folder
from suave_env.app.drawing.canvas import Keycap
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.menus import Item, MenuScreen
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App
from suave_env.engine.storage import NewerFormatError, set_aside
from suave_env.envs.replays.files import load_replay


class ReplaysScreen(MenuScreen):
    title = "Replays"
    width, pitch, rows = 700.0, 42.0, 10

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._list()
        self.selected = self._first_run

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)

    def items(self) -> list[Item]:
        return self._items

    def slide(self, item: Item, steps: int) -> None:
        """Left and right turn a page, since there can be thousands of runs."""
        self.select(
            min(max(self.selected + steps * self.rows, self._first_run), len(self._items) - 1)
        )

    def footer(self) -> list[str]:
        paging = [Keycap("← →"), f"{max(1, self.selected):,} of {len(self.paths):,}   "]
        return [*(paging if len(self._items) > self.rows else []), *super().footer()]

    def _list(self) -> None:
        paths = replay_folder.newest_first(self.app.game)
        self.paths = {self._item(path): path for path in paths}
        export = Item("Export all as one zip", self._export, hint="To hand in after a playtest.")
        self._items = [export, *self.paths] if paths else [Item("Every run you play will be here.")]
        self._first_run = int(bool(paths))
        self.selected = min(self.selected, len(self._items) - 1)

    def _export(self) -> None:
        try:
            path, count = replay_folder.export(self.app.game)
        except OSError as error:
            self.app.notices.add(f"The runs could not be exported: {error}")
        else:
            runs = f"{count:,} runs are" if count > 1 else "run is"
            self.app.notices.add(f"Your {'newest ' * (count < len(self.paths))}{runs} in {path}")

    def _item(self, path: Path) -> Item:
        what, when = replay_folder.described(path, self.app.view.level_word)
        return Item(what[:36], partial(self._watch, path), when, hint=str(path)[-110:])

    def _watch(self, path: Path) -> None:
        try:
            replay = load_replay(path)
            if replay.game != self.app.game:
                self.app.notices.add(f"{path.name} is a replay of {replay.game}.")
                return
        except NewerFormatError as error:
            self.app.notices.add(str(error))
        except ValueError as error:
            kept = set_aside(path)
            self.app.notices.add(f"{error}. It is kept as {(kept or path).name}.")
            self._list()
        else:
            open_when_ready(self.app, lambda: ViewerScreen(self.app, replay))
