"""The view of a game that brings none: menus, graphics and sound, made from its declaration."""

from functools import partial
from pathlib import Path

from suave_env.app.campaign import BestTimes
from suave_env.app.default_view import screens
from suave_env.app.default_view.renderer import (
    HUD_HEIGHT,
    ShapeRenderer,
    draw_backdrop,
    draw_room,
    level_colour,
)
from suave_env.app.default_view.screens import CountdownScreen
from suave_env.app.formatting import title_of
from suave_env.app.input.bindings import WASD_OR_ARROWS, Bindings
from suave_env.app.screens.home import MainMenu
from suave_env.app.screens.pages import EndingScreen
from suave_env.app.screens.play import PauseScreen, ResultsScreen
from suave_env.app.shell import Flow
from suave_env.app.soundtrack import Soundtrack
from suave_env.app.view import View
from suave_env.engine.commands import Controls
from suave_env.engine.game import Game

_BUTTON_TRIGGERS = (
    ("key:space", "mouse:1", "pad:a"),
    ("key:e", "mouse:3", "pad:x"),
    ("key:q", "pad:b"),
    ("key:f", "pad:y"),
    ("key:c", "pad:rb"),
    ("key:x", "pad:lb"),
    ("key:z", "pad:rt"),
    ("key:v", "pad:lt"),
)


def view_for(game: Game) -> View[Flow]:
    return View(
        title=title_of(game.name),
        tagline=game.description,
        farewell=f"You have cleared {title_of(game.name)}.",
        renderer=ShapeRenderer,
        bindings=_bindings(game.controls),
        soundtrack=Soundtrack(Path(__file__).parent),
        level_name=lambda _: "",
        level_colour=partial(level_colour, game),
        result_rows=screens.result_rows,
        explain_loss=screens.explain_loss,
        draw_backdrop=lambda canvas, level: draw_backdrop(canvas, level_colour(game, level)),
        draw_preview=screens.draw_preview,
        draw_guide=partial(screens.draw_guide, game),
        draw_room=draw_room,
        flow=Flow(
            BestTimes,
            MainMenu,
            CountdownScreen,
            PauseScreen,
            ResultsScreen,
            EndingScreen,
            CountdownScreen,
        ),
        viewer_insets=(HUD_HEIGHT - 8, 0.0),
        under_words=0.3,
        preview_runs_rules=True,
    )


def _bindings(controls: Controls) -> Bindings:
    moves = WASD_OR_ARROWS if controls.moves else {}
    return moves | dict(zip(controls.buttons, _BUTTON_TRIGGERS, strict=False))
