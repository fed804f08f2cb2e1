"""Tenebris's own look, sound and screens."""

from pathlib import Path

from suave_env.app.input.bindings import WASD_MOVES
from suave_env.app.view import Piece, View
from suave_env.games.tenebris.view import pages
from suave_env.games.tenebris.view.picture import TenebrisPicture

_HERE = Path(__file__).parent

VIEW = View(
    title="Tenebris",
    tagline="Every shot has its price.",
    farewell="The nightmare is over. Dylan Macron walks out into the dawn.",
    picture=TenebrisPicture,
    bindings=WASD_MOVES,
    effects=_HERE / "effects.toml",
    music=lambda level: Piece(_HERE / "music" / "menu.toml"),
    level_name=pages.level_name,
    level_colour=pages.level_colour,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=pages.draw_backdrop,
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
)
