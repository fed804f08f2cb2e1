"""Alchemist's own look, sound and screens."""

from suave_env.app.shell import Flow
from suave_env.app.view import View
from suave_env.games.alchemist.view import pages, steering
from suave_env.games.alchemist.view.campaign import AlchemistCampaign
from suave_env.games.alchemist.view.effects import SOUNDTRACK
from suave_env.games.alchemist.view.renderer import AlchemistRenderer
from suave_env.games.alchemist.view.scenery import landscape
from suave_env.games.alchemist.view.scenery.regions import region_of
from suave_env.games.alchemist.view.screens.menus import (
    LevelResults,
    MainMenu,
    PauseMenu,
    PlatformerScreen,
    draw_veil,
    open_level,
)
from suave_env.games.alchemist.view.screens.story import ending

VIEW = View(
    title="Alchemist",
    tagline="Mend the world, and bring her home.",
    farewell="The spell is broken, and she is home.",
    renderer=AlchemistRenderer,
    bindings=steering.BINDINGS,
    prompted=steering.in_use,
    action_names=steering.ACTION_NAMES,
    soundtrack=SOUNDTRACK,
    level_name=lambda level: region_of(level).name,
    level_colour=lambda level: region_of(level).accent,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=landscape.draw_backdrop,
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
    draw_room=pages.draw_whole_room,
    draw_map=lambda config, drawn: pages.whole_map(drawn, config, *config.levels),
    flow=Flow(
        AlchemistCampaign,
        MainMenu,
        open_level,
        PauseMenu,
        LevelResults,
        ending,
        PlatformerScreen,
        veil=draw_veil,
    ),
    viewer_insets=(54, 0),
    under_words=0.3,
    pixelated=True,
)
