"""Tenebris's own look, sound and screens."""

from suave_env.app.input.bindings import IJKL_AIM, WASD_MOVES, WHEEL_DOWN, WHEEL_UP
from suave_env.app.shell import Flow
from suave_env.app.view import View
from suave_env.games.tenebris.settings import WEAPONS
from suave_env.games.tenebris.view import backdrop, drafts, effects, pages
from suave_env.games.tenebris.view.campaign import TenebrisCampaign
from suave_env.games.tenebris.view.looks import WEAPON_NAMES, level_name, theme_of
from suave_env.games.tenebris.view.playing import LevelResults, PauseMenu, open_level
from suave_env.games.tenebris.view.renderer import TenebrisRenderer, draw_whole_room
from suave_env.games.tenebris.view.screens import DawnScreen, MainMenu

VIEW = View(
    title="Tenebris",
    tagline="Every shot has its price.",
    farewell="The nightmare breaks. Dylan Macron walks out into the morning.",
    renderer=TenebrisRenderer,
    bindings=WASD_MOVES
    | {
        "attack": ("mouse:1", "pad:rt", "pad:a"),
        "simple": ("key:1", "pad:x"),
        "explosion": ("key:2", "pad:y"),
        "ray": ("key:3", "pad:b"),
        "next_weapon": (WHEEL_DOWN, "pad:rb"),
        "previous_weapon": (WHEEL_UP, "pad:lb"),
    }
    | IJKL_AIM,
    action_names=dict(zip(WEAPONS, WEAPON_NAMES, strict=True)),
    soundtrack=effects.SOUNDTRACK,
    level_name=level_name,
    level_colour=lambda level: theme_of(level).accent,
    result_rows=pages.result_rows,
    explain_loss=pages.explain_loss,
    draw_backdrop=backdrop.draw_backdrop,
    draw_preview=pages.draw_preview,
    draw_guide=pages.draw_guide,
    draw_room=draw_whole_room,
    draw_map=drafts.draw_map,
    flow=Flow(TenebrisCampaign, MainMenu, open_level, PauseMenu, LevelResults, DawnScreen),
    viewer_insets=(22, 22),
    pixelated=True,
    under_words=0.3,
)
