"""One run of Tenebris on screen."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE
from suave_env.app.drawing.neon import Point
from suave_env.app.view import Cue, Reaction, Style
from suave_env.envs.moments import Moment


class TenebrisPicture:
    def follow(self, moment: Moment) -> Reaction:
        return Reaction([Cue(event.kind) for event in moment.events() if event.kind != "ray"], 0.0)

    def advance(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas, moment: Moment, style: Style) -> None:
        canvas.shade(0)
        canvas.disc(self.hero_at(moment), 14, WHITE)

    def hero_at(self, moment: Moment) -> Point:
        return 40 * float(moment.world.hero.x), 40 + 40 * float(moment.world.hero.y)
