"""Alchemist's part in the menus: the level cards, and the words after a run."""

from collections.abc import Mapping

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.view import Prompts
from suave_env.envs.moments import Moment
from suave_env.games.alchemist.config import AlchemistConfig


def level_name(level: int) -> str:
    return ("Sacred Deer Forest", "Beach", "Volcano", "Castle")[(level - 1) % 4]


def level_colour(level: int) -> Colour:
    return 120, 230, 170


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return []


def explain_loss(moment: Moment) -> tuple[str, str]:
    return "Out of health.", "Roll through enemies."


def draw_backdrop(canvas: Canvas, level: int) -> None:
    canvas.surface.fill((20, 40, 40))


def draw_preview(canvas: Canvas, config: AlchemistConfig, level: int, seconds: float) -> None:
    pass


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    pass
