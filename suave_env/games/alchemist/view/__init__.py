"""Alchemist's own look, sound and screens."""

from pathlib import Path

from suave_env.app.view import Flow, View
from suave_env.games.alchemist.view import keys, pages, soundtrack
from suave_env.games.alchemist.view.campaign import Quest
from suave_env.games.alchemist.view.picture import AlchemistPicture
from suave_env.games.alchemist.view.screens.ending import ending
from suave_env.games.alchemist.view.screens.level import open_level
from suave_env.games.alchemist.view.screens.pause import PauseMenu
from suave_env.games.alchemist.view.screens.title import MainMenu

VIEW = View(
    title="Alchemist",
    tagline="Mend the world, and bring her home.",
    farewell="The spell is broken, and she is home.",
    picture=AlchemistPicture,
    bindings=keys.BINDINGS,
    key_schemes=keys.SCHEMES,
    action_names=keys.ACTION_NAMES,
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
    flow=Flow(Quest, MainMenu, open_level, PauseMenu, ending),
    viewer_insets=(54, 0),
    under_words=0.3,
    pixelated=True,
)
