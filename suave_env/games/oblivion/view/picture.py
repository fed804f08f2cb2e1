"""One run of Oblivion on screen."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.neon import Point
from suave_env.app.view import Reaction, Style
from suave_env.envs.moments import Moment
from suave_env.games.oblivion.view.cues import Cues


class OblivionPicture:
    def __init__(self) -> None:
        self._cues = Cues()

    def follow(self, moment: Moment) -> Reaction:
        return self._cues.react(moment.events(), moment)

    def advance(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas, moment: Moment, style: Style) -> None:
        canvas.surface.fill((60, 120, 60))
        canvas.disc(self.hero_at(moment), 15, (255, 255, 255))

    def hero_at(self, moment: Moment) -> Point:
        return 16 + 12 * float(moment.world.hero.x), 36 + 12 * float(moment.world.hero.y)
