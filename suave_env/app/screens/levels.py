"""The list of a campaign's levels."""

from functools import partial

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import QUIET, Colour, dim
from suave_env.app.medals import medal_for, pars_in_words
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
        passed = levels[: levels.index(app.campaign.next_to_win) + 1]
        self.selected = sum(level in passed for level in self._levels[1:])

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
        best, pars = campaign.best.get(level), campaign.config.levels[level].par_times
        hint = f"{'Your best time.   ' * bool(best)}{pars_in_words(pars)}"
        start, medal = (
            partial(start_level, self.app, level),
            medal_for(best, pars) if best else None,
        )
        return Item(label, start, str(best or ""), hint=hint, medal=medal)
