"""Oblivion's part in the menus: the level cards, and the words after a run."""

from collections.abc import Mapping

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.view import Prompts
from suave_env.envs.moments import Moment
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.view.themes import theme_of, wave_name


def level_name(level: int) -> str:
    return wave_name(level)


def level_colour(level: int) -> Colour:
    return theme_of(level).accent


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [("Kills", f"{stats['kills']:.0f}")]


def explain_loss(moment: Moment) -> tuple[str, str]:
    return "Out of health.", "Step out of the red discs."


def draw_backdrop(canvas: Canvas, level: int) -> None:
    canvas.surface.fill((20, 20, 50))


def draw_preview(canvas: Canvas, config: OblivionConfig, level: int, seconds: float) -> None:
    pass


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    pass
