"""The screens of packs and of endless mode, which are the same for every game."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import QUIET, TEXT
from suave_env.app.drawing.font import shortened
from suave_env.app.formatting import spoken
from suave_env.app.input.devices import Press
from suave_env.app.modes import Endless, Mode, PackCampaign
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen, VeiledMenu
from suave_env.app.screens.pages import EndingScreen
from suave_env.app.screens.play import (
    PauseScreen,
    PlayScreen,
    ResultsScreen,
    draw_figures,
    start_level,
)
from suave_env.app.shell import App, Flow, Offer, Screen
from suave_env.app.view import View
from suave_env.envs import endless
from suave_env.registry import load_view

_ENDLESS_RULES = (
    "One life, through new stages that keep getting harder.",
    "A stage scores 100 times its number, and up to double for speed.",
)
_DAILY_RULES = "Everyone who plays today gets the same stages.", *_ENDLESS_RULES


class Lobby(MenuScreen):
    """The first menu of a pack or a mode, which replaces the game's campaign while it is open."""

    def __init__(self, app: App, mode: Mode, view: View[Flow], flow: Flow) -> None:
        app.use_campaign(mode, replace(view, flow=replace(flow, level=_open_level)))
        super().__init__(app)

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)


def _open_level(app: App, level: int) -> Screen:
    mode, flow = Mode.of(app), app.view.flow
    if not (upgrades := mode.offers(level)):
        return (flow.plain_level or PlayScreen)(app, level)

    def take(upgrade: str) -> None:
        mode.pick(level, upgrade)
        start_level(app, level, closing=1)

    offer = Offer(mode.config, level, mode.carry_into(level) or {}, upgrades, take)
    return (flow.offer or OfferList)(app, offer)


class OfferList(MenuScreen):
    title = "Choose an upgrade"

    def __init__(self, app: App, offer: Offer) -> None:
        super().__init__(app)
        self._offer = offer

    def items(self) -> list[Item]:
        return [
            Item(spoken(each), partial(self._offer.take, each)) for each in self._offer.upgrades
        ]


class PackLevels(Lobby, LevelsScreen):
    top, pitch, rows = 206.0, 41.0, 10

    def __init__(self, app: App, file: Path) -> None:
        pack = PackCampaign(file, app.game, app.notices.add, app.campaign.player_keys())
        assert pack.config.pack
        self._about = pack.config.pack
        self.title = self._about.title
        view = load_view(app.game).of(pack.config)
        view = replace(view, farewell=f"You have cleared {self._about.title}.")
        flow = replace(view.flow, pause=PauseScreen, results=ResultsScreen, ending=EndingScreen)
        super().__init__(app, pack, view, flow)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        canvas.shade(self.app.view.under_words, self.column(8))
        if self._about.author:
            canvas.text(shortened(f"by {self._about.author}", 13, 520), (MARGIN, 150), 13, QUIET)


class EndlessLobby(Lobby, VeiledMenu):
    top = 330.0

    def __init__(self, app: App, seed: int | None = None, *, daily: bool = False) -> None:
        game, keys = app.campaign.config.game, app.campaign.player_keys()
        self._mode = Endless(game, app.notices.add, keys, seed, daily=daily)
        self.title = "Daily run" if daily else "Endless"
        view = replace(load_view(app.game), level_name=lambda _: "", level_word="Stage")
        flow = replace(view.flow, pause=EndlessPause, results=EndlessResults)
        super().__init__(app, self._mode, view, flow)

    def items(self) -> list[Item]:
        if not self._mode.is_between_stages:
            return [Item("Start", self.start), Item("Back", self.dismiss)]
        stage = self._mode.score.stages + 1
        onward = Item(f"Go on with stage {stage}", partial(start_level, self.app, stage))
        return [onward, Item("End the run", self.dismiss)]

    def press(self, press: Press) -> None:
        """Esc is ignored between stages, so that one key cannot end a run."""
        if press.meaning != "back" or not self._mode.is_between_stages:
            super().press(press)

    def start(self) -> None:
        self._mode.begin()
        start_level(self.app, 1)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        for row, line in enumerate(_DAILY_RULES if self._mode.is_daily else _ENDLESS_RULES):
            canvas.text(line, (MARGIN, 172 + 30 * row), 15, TEXT)
        rows = [(_best_name(self._mode), "none yet")]
        if best := self._mode.record_score:
            rows = [(_best_name(self._mode), str(best)), ("Stages cleared", str(best.stages))]
            rows.append(("Its seed", str(best.seed)))
        draw_figures(canvas.moved(700, 306), rows, self.accent, 300)


class EndlessPause(PauseScreen):
    def items(self) -> list[Item]:
        resume, again, *others = super().items()
        return [resume, Item("New run", again.choose, hint="This run ends here."), *others]

    def press(self, press: Press) -> None:
        if press.meaning != "retry":
            super().press(press)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_figures(canvas.moved(700, 166), _standing(Endless.of(self.app)), self.accent, 300)


class EndlessResults(ResultsScreen):
    def heading(self) -> str:
        return super().heading() if self.won else "Run over"

    def items(self) -> list[Item]:
        leave = Item("End the run" if self.won else "Main menu", self.app.home)
        if self.won and self.play.level < endless.LAST_STAGE:
            onward = Item("Next stage", partial(self.play.switch_to, self.play.level + 1))
            return [onward, *self.watching_items(), leave]
        return [replace(self.again_item(), label="New run"), *self.watching_items(), leave]

    def press(self, press: Press) -> None:
        """Retry and Esc are ignored after a win, so that one key cannot end a run."""
        if not self.won or press.meaning not in ("retry", "back"):
            super().press(press)

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "choose"] if self.won else super().footer()

    def praise(self) -> tuple[str, str]:
        gained = f"+{Endless.of(self.app).gained:,} points."
        return gained + "   A new best!" * self.play.new_best, ""

    def explanation(self) -> tuple[str, str]:
        cause, tip = super().explanation()
        return ("A new best!", cause) if self.play.new_best else (cause, tip)

    def figures(self) -> list[tuple[str, str]]:
        return [*_standing(Endless.of(self.app)), super().figures()[0]]


def _standing(mode: Endless) -> list[tuple[str, str]]:
    return [
        ("Score", str(mode.score)),
        ("Stages cleared", str(mode.score.stages)),
        (_best_name(mode), str(mode.record_score or "none yet")),
        ("Seed", str(mode.seed)),
    ]


def _best_name(mode: Endless) -> str:
    return "Today's best" if mode.is_daily else "Your best"
