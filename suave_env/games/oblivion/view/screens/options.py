"""The settings, with cheat mode."""

from functools import partial

from suave_env.app.screens.menus import Item, toggle
from suave_env.app.screens.settings import SettingsScreen
from suave_env.games.oblivion.view.campaign import survival

_CHEAT = "No harm and free abilities, from the next start of a wave. The game gets no high score."


class OptionsScreen(SettingsScreen):
    title = "Options"
    top, pitch, rows = 180.0, 48.0, 9

    def items(self) -> list[Item]:
        *settings, back = super().items()
        return [*settings, self._cheat_item(), back]

    def _cheat_item(self) -> Item:
        games = survival(self.app)
        if games.config.cheat:
            return Item("Cheat mode", value="On", hint="The config has cheat = true.")
        cheat = games.users.profile.cheat
        flip = partial(games.users.change, cheat=not cheat)
        return toggle("Cheat mode", cheat, flip, _CHEAT)
