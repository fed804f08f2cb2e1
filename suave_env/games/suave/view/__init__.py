"""Suave's own look and sound."""

from pathlib import Path

from suave_env.app.album import Album
from suave_env.app.campaign import BestTimes
from suave_env.app.input.bindings import ARROWS_AIM, WASD_MOVES
from suave_env.app.screens.pages import EndingScreen
from suave_env.app.screens.pause import PauseScreen
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.title import TitleScreen
from suave_env.app.view import Flow, View
from suave_env.games.suave.view import pages
from suave_env.games.suave.view.floor import draw_floor
from suave_env.games.suave.view.looks import palette
from suave_env.games.suave.view.picture import SuavePicture

_HERE = Path(__file__).parent

VIEW = View(
    title="Suave",
    tagline="Dance with the bullets. Strike once.",
    farewell="The floor is yours. Not a shot left in the air.",
    picture=SuavePicture,
    bindings=WASD_MOVES
    | {
        "attack": ("mouse:1", "pad:rb", "pad:rt", "pad:x"),
        "dash": ("mouse:3", "key:space", "pad:lb", "pad:lt", "pad:a"),
    }
    | ARROWS_AIM,
    effects=_HERE / "effects.toml",
    music=Album(_HERE / "music", levels=5).music,
    level_name=lambda level: palette(level).name,
    level_colour=lambda level: palette(level).accent,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=draw_floor,
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
    flow=Flow(BestTimes, TitleScreen, PlayScreen, PauseScreen, EndingScreen),
)
