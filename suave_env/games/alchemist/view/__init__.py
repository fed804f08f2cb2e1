"""Alchemist's own look, sound and screens."""

from pathlib import Path

from suave_env.app.campaign import BestTimes
from suave_env.app.screens.pages import EndingScreen
from suave_env.app.screens.pause import PauseScreen
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.title import TitleScreen
from suave_env.app.view import Flow, View
from suave_env.games.alchemist.view import keys, pages, soundtrack
from suave_env.games.alchemist.view.picture import AlchemistPicture

VIEW = View(
    title="Alchemist",
    tagline="Mend the world, and bring her home.",
    farewell="The spell is broken, and she is home.",
    picture=AlchemistPicture,
    bindings=keys.BINDINGS,
    effects=Path(__file__).with_name("effects.toml"),
    music=soundtrack.music,
    theme=soundtrack.boss_theme,
    level_name=pages.level_name,
    level_colour=pages.level_colour,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=pages.draw_backdrop,
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
    flow=Flow(BestTimes, TitleScreen, PlayScreen, PauseScreen, EndingScreen),
    viewer_inset=22,
    under_words=0.3,
    pixelated=True,
)
