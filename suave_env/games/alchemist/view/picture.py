"""One run of Alchemist on screen."""

from suave_env.app.drawing.camera import map_corner
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.neon import Point
from suave_env.app.drawing.raster import FEET, Raster
from suave_env.app.view import Reaction, Style
from suave_env.envs.moments import Moment
from suave_env.games.alchemist.view import scenery
from suave_env.games.alchemist.view.cues import Cues
from suave_env.games.alchemist.view.figures import figure
from suave_env.games.alchemist.view.looks import SCREEN
from suave_env.games.alchemist.view.scenery import TILE


class AlchemistPicture:
    def __init__(self) -> None:
        self._screen, self._cues, self._now = Raster.of_size(*SCREEN), Cues(), 0.0

    def follow(self, moment: Moment) -> Reaction:
        return self._cues.react(moment.events(), moment)

    def advance(self, seconds: float) -> None:
        self._now += seconds

    def draw(self, canvas: Canvas, moment: Moment, style: Style) -> None:
        screen, hero, grid = self._screen, moment.world.hero, moment.world.grid
        at, size = (hero.x * TILE, hero.y * TILE), (grid.width * TILE, grid.height * TILE)
        corner = map_corner(screen.surface.get_rect(), size, at)
        scenery.draw_behind(screen, moment, corner, self._now)
        screen.moved(*corner).stamp(figure("alchemist", self._now), at, FEET)
        screen.show_on(canvas)

    def hero_at(self, moment: Moment) -> Point:
        return SCREEN
