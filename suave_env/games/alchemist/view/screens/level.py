"""Playing a level from checkpoint to checkpoint, after whatever story leads to it."""

from functools import partial

from suave_env.app.campaign import Best, Result
from suave_env.app.input.steering import Steering
from suave_env.app.screens.play import PlayScreen, start_level
from suave_env.app.shell import App, Screen
from suave_env.games.alchemist.sections import Carry
from suave_env.games.alchemist.view.campaign import quest
from suave_env.games.alchemist.view.saves import Checkpoint, added
from suave_env.games.alchemist.view.screens.results import LevelResults
from suave_env.games.alchemist.view.screens.story import StoryScreen
from suave_env.games.alchemist.view.steering import Platforming
from suave_env.games.alchemist.view.story.script import pages_before


def open_level(app: App, level: int) -> Screen:
    game = quest(app)
    if game.is_told(level) or not (pages := pages_before(level, game.config)):
        return LevelScreen(app, level)
    return StoryScreen(app, pages, partial(_play_after_story, app, level))


def _play_after_story(app: App, level: int) -> None:
    quest(app).tell(level)
    start_level(app, level, closing=1)


class LevelScreen(PlayScreen):
    results = LevelResults

    def __init__(self, app: App, level: int) -> None:
        super().__init__(app, level)
        self._game = quest(app)
        began_at = self._game.checkpoint(level)
        self._before = began_at.so_far if began_at else Best(seconds=0)
        self.segment = self._segment_now()

    @property
    def result(self) -> Result:
        """With the segments before the checkpoint that this run began at."""
        return added(super().result, self._before)

    def new_steering(self) -> Steering:
        return Platforming(self.app.devices, self.app.bindings, self.run.world_view.world.hero)

    def after_tick(self) -> None:
        if self.segment != self._segment_now():
            self.segment, hero = self._segment_now(), self.run.world_view.describe()["hero"]
            carry = Carry(max_hp=hero["max_hp"], upgrades=hero["upgrades"])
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
