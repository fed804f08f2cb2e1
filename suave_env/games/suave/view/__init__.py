"""Suave's own look and sound."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from suave_env.app.campaign import BestTimes
from suave_env.app.input.bindings import DIRECTIONS, WASD_MOVES
from suave_env.app.screens.home import MainMenu
from suave_env.app.screens.pages import EndingScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen, ResultsScreen
from suave_env.app.shell import Flow
from suave_env.app.soundtrack import Piece, Soundtrack
from suave_env.app.view import View
from suave_env.envs.world_view import WorldView
from suave_env.games.suave.settings import Config
from suave_env.games.suave.view import pages
from suave_env.games.suave.view.floor import draw_floor
from suave_env.games.suave.view.palettes import Palette, palette, theme_of
from suave_env.games.suave.view.renderer import SuaveRenderer, draw_whole_room


class ThemedSoundtrack(Soundtrack):
    def at(self, world_view: WorldView) -> Piece:
        """A theme's score plays as it is written, whatever the level's number."""
        theme = theme_of(world_view.stage.config.level)
        return self.piece(theme) if theme else super().at(world_view)


def _themed(view: View[Any], config: Config) -> View[Any]:
    def colours(level: int) -> Palette:
        return palette(level, theme_of(config.levels.get(level)))

    return replace(
        view,
        level_name=lambda level: colours(level).name,
        level_colour=lambda level: colours(level).accent,
        draw_backdrop=lambda canvas, level: draw_floor(canvas, colours(level)),
    )


VIEW = View(
    title="Suave",
    tagline="Dance with the bullets. Strike once.",
    farewell="The floor is yours. Not a shot left in the air.",
    renderer=SuaveRenderer,
    bindings=WASD_MOVES
    | {
        "attack": ("mouse:1", "pad:rb", "pad:rt", "pad:x"),
        "dash": ("mouse:3", "key:space", "pad:lb", "pad:lt", "pad:a"),
    }
    | {f"aim_{way}": (f"key:{way}",) for way in DIRECTIONS},
    soundtrack=ThemedSoundtrack(Path(__file__).parent),
    level_name=lambda level: palette(level).name,
    level_colour=lambda level: palette(level).accent,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=lambda canvas, level: draw_floor(canvas, palette(level)),
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
    draw_room=draw_whole_room,
    themed=_themed,
    viewer_insets=(-16.0, 0.0),
    flow=Flow(BestTimes, MainMenu, PlayScreen, PauseScreen, ResultsScreen, EndingScreen),
)
