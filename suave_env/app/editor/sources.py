"""Choosing what a new level starts from."""

from collections.abc import Callable
from functools import partial

from suave_env.app.editor.draft import Draft
from suave_env.app.screens.menus import Item, VeiledMenu
from suave_env.app.shell import App
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.configs import load_config
from suave_env.envs.packs import load_pack, shipped_packs
from suave_env.registry import load_game, load_view

Add = Callable[[Draft], None]


class EditorMenu(VeiledMenu):
    top, width, pitch, rows = 200.0, 700.0, 44.0, 9


class LevelSources(EditorMenu):
    """Adds the chosen level to the draft that `draft` returns, and passes that draft to `then`."""

    title = "New level"

    def __init__(self, app: App, draft: Callable[[], Draft], then: Callable[[Draft], None]) -> None:
        super().__init__(app)
        self._draft, self._then = draft, then

    def items(self) -> list[Item]:
        generated = Item("A generated level", partial(self._take, Draft.add_generated_level))
        return [
            Item("A blank level", partial(self._take, Draft.add_blank_level)),
            self.link("A copy of one of the game's", partial(ShippedLevels, take=self._take)),
            *([generated] if load_game(self.app.game).generate else []),
        ]

    def _take(self, add: Add) -> None:
        draft = self._draft()
        draft.end_step()
        add(draft)
        draft.end_step()
        self._then(draft)


class ShippedLevels(EditorMenu):
    title = "Copy a level"

    def __init__(self, app: App, take: Callable[[Add], None]) -> None:
        super().__init__(app)
        self._take = take
        configs = [load_config(app.campaign.config.game), *map(load_pack, shipped_packs(app.game))]
        self._items = [self._item(each, level) for each in configs for level in each.level_order]

    def items(self) -> list[Item]:
        return self._items

    def _item(self, config: GameConfig, level: int) -> Item:
        def choose() -> None:
            self.app.back()
            self._take(lambda draft: draft.add_copy(config, level))

        label = load_view(self.app.game).of(config).level_label(level)
        return Item(label, choose, config.pack.title if config.pack else "")
