"""Oblivion's own look, sound and screens."""

from suave_env.app.input.bindings import IJKL_AIM, WASD_OR_ARROWS
from suave_env.app.shell import Flow
from suave_env.app.view import View
from suave_env.games.oblivion.view import backdrop, effects, pages
from suave_env.games.oblivion.view.campaign import OblivionCampaign
from suave_env.games.oblivion.view.looks import level_name, theme_of
from suave_env.games.oblivion.view.renderer import OblivionRenderer, draw_whole_room
from suave_env.games.oblivion.view.screens.cards import CardsScreen
from suave_env.games.oblivion.view.screens.ending import EndScreen
from suave_env.games.oblivion.view.screens.main_menu import first_screen
from suave_env.games.oblivion.view.screens.play import PauseMenu, WaveResults, WaveScreen
from suave_env.games.oblivion.view.screens.widgets import veil_behind

VIEW = View(
    title="Oblivion",
    tagline="Hold out until the end arrives.",
    farewell="Oblivion is ended, and the world is remembered.",
    renderer=OblivionRenderer,
    bindings=WASD_OR_ARROWS
    | {
        "attack": ("mouse:1", "pad:rt", "pad:a"),
        "ability_q": ("key:q", "pad:lb", "pad:x"),
        "ability_e": ("key:e", "pad:rb", "pad:y"),
    }
    | IJKL_AIM,
    action_names={"ability_q": "First ability", "ability_e": "Second ability"},
    soundtrack=effects.SOUNDTRACK,
    level_name=level_name,
    level_colour=lambda level: theme_of(level).accent,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=backdrop.draw_backdrop,
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
    draw_room=draw_whole_room,
    flow=Flow(
        OblivionCampaign,
        first_screen,
        WaveScreen,
        PauseMenu,
        WaveResults,
        EndScreen,
        offer=CardsScreen,
        veil=veil_behind,
    ),
    level_word="Wave",
    viewer_insets=(22, 22),
    under_words=0.3,
    pixelated=True,
)
