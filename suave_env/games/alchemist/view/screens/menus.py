"""The main menu, and playing a level from checkpoint to checkpoint, with its pause and results."""

from dataclasses import replace
from functools import partial

from suave_env.app.campaign import Best, Result
from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT, Colour
from suave_env.app.input.steering import Steering
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen, Question
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen, ResultsScreen, start_level
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App, Screen
from suave_env.games.alchemist.view import brass
from suave_env.games.alchemist.view.campaign import AlchemistCampaign, Checkpoint, carry_from
from suave_env.games.alchemist.view.looks import AQUA
from suave_env.games.alchemist.view.screens.story import RollingCredits, StoryScreen
from suave_env.games.alchemist.view.steering import PlatformerSteering
from suave_env.games.alchemist.view.story import pages_before

_REVIVAL = "From the last checkpoint, at full health."
_RETRY = "From the last checkpoint, with the health that you had there."
_RESTART = "From its start, with the health that you brought. Its checkpoints are lost."
_KEPT = "Your last checkpoint is saved."


class MainMenu(HomeScreen):
    top, bottom, width = 238.0, 574.0, 300.0

    @property
    def accent(self) -> Colour:
        return AQUA

    def own_items(self) -> list[Item]:
        return [
            *self._game_items(),
            self.link("Levels", Regions),
            self.extras(_extras),
            self.link("How to play", GuideScreen),
            self.link("Settings", SettingsScreen),
        ]

    def draw_title(self, canvas: Canvas) -> None:
        brass.draw_logo(canvas, self.app.view.title, (MARGIN - 36, 108), self.app.seconds)
        brass.draw_menu_plate(canvas, self)
        canvas.text(self.app.view.tagline, (MARGIN + 130, 168), 12, TEXT)

    def _game_items(self) -> list[Item]:
        app, game = self.app, AlchemistCampaign.of(self.app)
        level = game.next_to_win
        play, reached = partial(start_level, app, level), game.checkpoint(level)
        if not game.has_begun:
            return [Item("Play" if game.designing else "New game", play)]
        anew = self.link("New game", NewGameQuestion)
        if game.save.finished and not reached:
            return [self.link("See the ending", app.view.flow.ending), anew]
        place = f"checkpoint {reached.segment}" if reached and reached.segment > 1 else "its start"
        return [Item("Continue", play, hint=f"{app.view.level_name(level)}, from {place}."), anew]


def draw_veil(canvas: Canvas, menu: MenuScreen) -> None:
    canvas.tint(brass.DUSK)
    brass.draw_menu_plate(canvas, menu)


def _extras(menu: MenuScreen) -> list[Item]:
    return [menu.link("Replays", ReplaysScreen), menu.link("Credits", RollingCredits)]


class NewGameQuestion(Question):
    title = "Start over?"
    warning = (
        "The levels lock again, and your checkpoints are lost.",
        "Your best times and your replays are kept.",
    )

    def items(self) -> list[Item]:
        return [Item("No, keep my game", self.app.back), Item("Yes, start over", self._begin)]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        brass.draw_menu_plate(canvas, self)

    def _begin(self) -> None:
        game = AlchemistCampaign.of(self.app)
        game.begin_anew()
        start_level(self.app, game.next_to_win, closing=1)


class Regions(LevelsScreen):
    top, width = 205.0, 490.0

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        brass.draw_menu_plate(canvas, self)

    def item(self, level: int) -> Item:
        item, reached = super().item(level), AlchemistCampaign.of(self.app).checkpoint(level)
        if not (reached and reached.segment > 1):
            return item
        hint = f"It goes on from checkpoint {reached.segment}. The pause menu can restart it."
        return replace(item, hint=hint)


class LevelResults(ResultsScreen):
    def items(self) -> list[Item]:
        first, *others = super().items()
        if self.won:
            return [first, *others]
        return [replace(first, hint=_REVIVAL), *others]


def open_level(app: App, level: int) -> Screen:
    game = AlchemistCampaign.of(app)
    if game.is_told(level) or not (pages := pages_before(level, game.config)):
        return LevelScreen(app, level)
    return StoryScreen(app, pages, partial(_play_after_story, app, level))


def _play_after_story(app: App, level: int) -> None:
    AlchemistCampaign.of(app).tell(level)
    start_level(app, level, closing=1)


class PlatformerScreen(PlayScreen):
    def new_steering(self) -> Steering:
        player = self.run.world_view.world.player
        return PlatformerSteering(self.app.devices, self.app.bindings, player)


class LevelScreen(PlatformerScreen):
    def __init__(self, app: App, level: int) -> None:
        super().__init__(app, level)
        self._game = AlchemistCampaign.of(app)
        began_at = self._game.checkpoint(level)
        self._before = began_at.so_far if began_at else Best(seconds=0)
        self.segment = self._segment_now()

    @property
    def result(self) -> Result:
        """The run's result, plus the segments before the checkpoint at which it began."""
        return super().result.plus(self._before)

    def after_tick(self) -> None:
        if self.segment != self._segment_now():
            world = self.run.world_view.world
            self.segment, own = self._game.rules.last_checkpoint(world)
            carry = carry_from(own)
            reached = Checkpoint(segment=self.segment, carry=carry, so_far=Best.of(self.result))
            self._game.reach(self.level, reached)

    def restart(self) -> None:
        self._game.forget_checkpoint(self.level)
        self.switch_to(self.level)

    def _segment_now(self) -> int:
        return self._game.rules.last_checkpoint(self.run.world_view.world)[0]


class PauseMenu(PauseScreen):
    play: LevelScreen
    top, width = 200.0, 400.0

    def items(self) -> list[Item]:
        resume, retry, *others, leave = super().items()
        return [
            resume,
            replace(retry, hint=_RETRY),
            Item("Restart the level", self.play.restart, hint=_RESTART),
            *others,
            replace(leave, hint="" if self.app.campaign.designing else _KEPT),
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        play = self.play
        count = len(play.run.world_view.stage.config.levels[play.level].segments)
        super().draw_behind(canvas)
        brass.draw_plate(canvas, (700, 160, 480, 190))
        canvas.text(self.app.view.level_name(play.level), (940, 206), 18, TEXT, CENTRE)
        brass.draw_route(canvas, (940, 260), 360, play.segment, count)
        canvas.text(f"Checkpoint {play.segment} of {count}", (940, 310), 12, QUIET, CENTRE)
