"""Suave's own look and sound."""

from pathlib import Path

from suave_env.app.campaign import BestTimes
from suave_env.app.input.bindings import DIRECTIONS, WASD_MOVES
from suave_env.app.screens.home import MainMenu
from suave_env.app.screens.pages import EndingScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen, ResultsScreen
from suave_env.app.shell import Flow
from suave_env.app.soundtrack import Soundtrack
from suave_env.app.view import View
from suave_env.games.suave.view import pages
from suave_env.games.suave.view.floor import draw_floor
from suave_env.games.suave.view.looks import palette
from suave_env.games.suave.view.renderer import SuaveRenderer, draw_whole_room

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
    soundtrack=Soundtrack(Path(__file__).parent),
    level_name=lambda level: palette(level).name,
    level_colour=lambda level: palette(level).accent,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=draw_floor,
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
    draw_room=draw_whole_room,
    flow=Flow(BestTimes, MainMenu, PlayScreen, PauseScreen, ResultsScreen, EndingScreen),
)
