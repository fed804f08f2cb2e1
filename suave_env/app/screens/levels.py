"""Choosing a level."""

from functools import partial

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import QUIET, Colour, dim
from suave_env.app.screens.menus import Item, MenuScreen
from suave_env.app.screens.play import start_level
from suave_env.app.shell import App


class LevelsScreen(MenuScreen):
    title = "Levels"
    lists_locked = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        levels = app.campaign.levels
        self._levels = levels if self.lists_locked else list(filter(app.campaign.is_open, levels))
        self.selected = sum(level <= app.campaign.next_to_win for level in self._levels[1:])

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self._levels[self.selected])

    def items(self) -> list[Item]:
        return [self.item(level) for level in self._levels]

    def draw_behind(self, canvas: Canvas) -> None:
        level, card = self._levels[self.selected], canvas.moved(660, 165)
        self.app.view.draw_backdrop(canvas, level)
        canvas.shade(0.7)
        card.shade(0.4, (0, 0, 520, 400))
        card.frame(0, 0, 520, 400, dim(self.accent, 0.5))
        if self.app.view.preview_runs_rules and not self.app.warmup.playable:
            card.text("GETTING READY", (260, 200), 14, QUIET, CENTRE, 2)
        else:
            config = self.app.campaign.config.for_level(level)
            self.app.view.draw_preview(card, config, level, self.app.seconds)

    def item(self, level: int) -> Item:
        campaign, label = self.app.campaign, self.app.view.level_label(level)
        if not campaign.is_open(level):
            return Item(label, value="locked", hint="Win the level before it to open this one.")
        best = campaign.best.get(level)
        start = partial(start_level, self.app, level)
        return Item(label, start, str(best) if best else "", hint="Your best time." if best else "")
