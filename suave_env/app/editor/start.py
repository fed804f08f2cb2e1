"""The way into the editor: a new level, unsaved work, or one of the user's packs."""

import json
from datetime import datetime
from functools import partial
from pathlib import Path

from suave_env.app.editor.draft import Draft
from suave_env.app.editor.files import DraftFile, UnsavedWork, unsaved_work
from suave_env.app.editor.screen import SHIFT, EditorScreen
from suave_env.app.editor.sources import LevelSources
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import Item
from suave_env.app.shell import App
from suave_env.app.stores import StoredFile
from suave_env.envs.packs import packs_of, shipped_packs

_RECOVER = "This work was not saved. Shift+Delete throws it away."


class EditorStart(LevelSources):
    title = "Editor"

    def __init__(self, app: App) -> None:
        super().__init__(app, partial(Draft.new_pack, app.campaign.config.game), self._begin)

    def enter(self) -> None:
        app, self._unsaved = self.app, dict[Item, Path]()
        for kept_in, work in unsaved_work(app.game, app.notices.add).items():
            self._unsaved[self._unsaved_item(kept_in, work)] = kept_in
        own = (file for file in packs_of(app.game) if file not in shipped_packs(app.game))
        self._packs = [Item(f"Open {file.stem}"[:40], partial(self._open, file)) for file in own]
        self.selected = min(self.selected, len(self.items()) - 1)

    def items(self) -> list[Item]:
        return [*self._unsaved, *super().items(), *self._packs]

    def press(self, press: Press) -> None:
        kept_in = self._unsaved.get(self.items()[self.selected])
        is_shifted = self.app.devices.held & SHIFT
        if press.trigger == "key:delete" and is_shifted and kept_in:
            StoredFile(kept_in, UnsavedWork, self.app.notices.add).delete()
            self.enter()
        else:
            super().press(press)

    def _unsaved_item(self, kept_in: Path, work: UnsavedWork) -> Item:
        def recover() -> None:
            self.app.open(
                EditorScreen(self.app, DraftFile.recover(kept_in, work, self.app.notices.add))
            )

        pack = json.loads(work.after).get("pack", {})
        name = Path(work.file).name or pack.get("title", "a level")
        when = f"{datetime.fromtimestamp(kept_in.stat().st_mtime):%Y-%m-%d  %H:%M}"
        return Item(f"Go on with {name}"[:36], recover, when, hint=_RECOVER)

    def _begin(self, draft: Draft) -> None:
        draft.forget_history()
        self.app.open(EditorScreen(self.app, DraftFile(draft, None, self.app.notices.add)))

    def _open(self, file: Path) -> None:
        try:
            opened = DraftFile.open(file, self.app.game, None, self.app.notices.add)
        except ValueError as error:
            self.app.notices.add(str(error))
        else:
            self.app.open(EditorScreen(self.app, opened))
