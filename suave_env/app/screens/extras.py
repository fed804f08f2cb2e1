"""The menu of packs, modes, and whatever else a game keeps out of its main menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from suave_env.app.formatting import counted, spoken
from suave_env.app.screens.menus import Item, MenuScreen, VeiledMenu
from suave_env.app.screens.modes import EndlessLobby, PackLevels
from suave_env.app.screens.pages import CreditsScreen
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.shell import App
from suave_env.engine.errors import ConfigError
from suave_env.envs.packs import load_pack, packs_of
from suave_env.registry import load_game

_MOST_PACKS_NAMED = 2


def usual_extras(menu: MenuScreen) -> list[Item]:
    return [menu.link("Replays", ReplaysScreen), menu.link("Credits", CreditsScreen)]


def extras_in_words(app: App) -> str:
    modes = ["endless mode", "the daily run"] if load_game(app.game).generate else []
    packs = [spoken(file.stem) for file in packs_of(app.game)[:_MOST_PACKS_NAMED]]
    words = f"{', '.join([*packs, *modes, 'replays'])} and more."
    return words[0].upper() + words[1:]


class ExtrasScreen(VeiledMenu):
    title = "Extras"
    width, pitch, rows = 620.0, 44.0, 9
    top = 200.0

    def __init__(self, app: App, own: Callable[[MenuScreen], list[Item]]) -> None:
        super().__init__(app)
        self._own = own
        self._list_packs()

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)

    def update(self, seconds: float) -> None:
        if self._installed != self.app.installed:
            self._list_packs()
        super().update(seconds)

    def items(self) -> list[Item]:
        modes = [
            self.link("Endless", EndlessLobby, "One life, and stages that keep getting harder."),
            self.link("Daily run", partial(EndlessLobby, daily=True), "Today's endless run."),
        ]
        has_modes = load_game(self.app.game).generate
        return [*self._packs, *(modes if has_modes else []), *self._own(self)]

    def _list_packs(self) -> None:
        self._installed = self.app.installed
        self._packs = [self._item(file) for file in packs_of(self.app.game)]

    def _item(self, file: Path) -> Item:
        try:
            pack = load_pack(file, self.app.game).pack
        except ConfigError as error:
            return Item(file.stem, partial(self.app.notices.add, str(error)), "damaged")
        assert pack
        hint = f"The pack {file.stem}{f', by {pack.author}' * bool(pack.author)}."
        levels = counted(len(pack.levels), self.app.view.level_word.lower())
        return Item(pack.title, partial(self._open_pack, file), levels, hint=hint)

    def _open_pack(self, file: Path) -> None:
        try:
            self.app.open(PackLevels(self.app, file))
        except ConfigError as error:  # the file has changed since it was listed
            self.app.notices.add(str(error))
