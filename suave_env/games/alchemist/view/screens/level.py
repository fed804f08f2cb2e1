"""Playing a level from checkpoint to checkpoint, with its pause menu and its results."""

from dataclasses import replace
from functools import partial

from suave_env.app.campaign import Best, Result
from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT
from suave_env.app.input.steering import Steering
from suave_env.app.screens.menus import Item
from suave_env.app.screens.play import PauseScreen, PlayScreen, start_level
from suave_env.app.screens.results import ResultsScreen
from suave_env.app.shell import App, Screen
from suave_env.games.alchemist.view.brass import DUSK, draw_menu_plate, draw_plate, draw_route
from suave_env.games.alchemist.view.campaign import Checkpoint, added, campaign_of, carry_from
from suave_env.games.alchemist.view.screens.story import StoryScreen
from suave_env.games.alchemist.view.steering import PlatformerSteering
from suave_env.games.alchemist.view.story import pages_before

RETRY_HINT = "From the last checkpoint, at full health."

_RESTART = "From its start, with the health that you brought. Its checkpoints are lost."
_KEPT = "Your last checkpoint is saved."


class LevelResults(ResultsScreen):
    def items(self) -> list[Item]:
        first, *others = super().items()
        if self.won:
            return [first, *others]
        return [replace(first, hint=RETRY_HINT), *others]

    def shown(self) -> Best:
        play = next(each for each in self.app.screens if isinstance(each, PlayScreen))
        return Best.of(play.result)

    def draw_veil(self, canvas: Canvas) -> None:
        canvas.tint(DUSK)
        draw_menu_plate(canvas, self)


def open_level(app: App, level: int) -> Screen:
    game = campaign_of(app)
    if game.is_told(level) or not (pages := pages_before(level, game.config)):
        return LevelScreen(app, level)
    return StoryScreen(app, pages, partial(_play_after_story, app, level))


def _play_after_story(app: App, level: int) -> None:
    campaign_of(app).tell(level)
    start_level(app, level, closing=1)


class LevelScreen(PlayScreen):
    results = LevelResults

    def __init__(self, app: App, level: int) -> None:
        super().__init__(app, level)
        self._game = campaign_of(app)
        began_at = self._game.checkpoint(level)
        self._before = began_at.so_far if began_at else Best(seconds=0)
        self.segment = self._segment_now()

    @property
    def result(self) -> Result:
        """With the segments before the checkpoint that this run began at."""
        return added(super().result, self._before)

    def new_steering(self) -> Steering:
        return PlatformerSteering(
            self.app.devices, self.app.bindings, self.run.world_view.world.player
        )

    def after_tick(self) -> None:
        if self.segment != self._segment_now():
            self.segment, player = self._segment_now(), self.run.world_view.describe()["hero"]
            carry = carry_from(player | {"hp": None})
            reached = Checkpoint(segment=self.segment, carry=carry, so_far=Best.of(self.result))
            self._game.reach(self.level, reached)

    def retry(self) -> None:
        if not self.run.finished:  # a loss has revived him already, and a win has no need to
            self._game.revive(self.level)
        super().retry()

    def restart(self) -> None:
        self._game.forget_checkpoint(self.level)
        self.switch_to(self.level)

    def _segment_now(self) -> int:
        return int(self.run.world_view.world.segment) + 1


class PauseMenu(PauseScreen):
    play: LevelScreen
    top, width = 200.0, 400.0

    def items(self) -> list[Item]:
        resume, retry, *others, leave = super().items()
        return [
            resume,
            replace(retry, hint=RETRY_HINT),
            Item("Restart the level", self.play.restart, hint=_RESTART),
            *others,
            replace(leave, hint="" if self.app.campaign.designing else _KEPT),
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        play = self.play
        count = len(play.run.world_view.stage.config.levels[play.level].segments)
        play.draw_world(canvas)
        canvas.tint(DUSK)
        draw_menu_plate(canvas, self)
        draw_plate(canvas, (700, 160, 480, 190))
        canvas.text(self.app.view.level_name(play.level), (940, 206), 18, TEXT, CENTRE)
        draw_route(canvas, (940, 260), 360, play.segment, count)
        canvas.text(f"Checkpoint {play.segment} of {count}", (940, 310), 12, QUIET, CENTRE)
