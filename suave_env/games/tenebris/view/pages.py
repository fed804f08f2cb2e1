"""Tenebris's part in the menus: the guide, the level cards, and the words after a run."""

from collections.abc import Mapping

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.view import Prompts
from suave_env.envs.moments import Moment
from suave_env.games.tenebris.config import TenebrisConfig


def level_name(level: int) -> str:
    return ("The Sunless Crypt", "The Drowned Abyss", "The Nightmare Palace")[(level - 1) % 3]


def level_colour(level: int) -> Colour:
    return ((255, 176, 84), (84, 226, 208), (236, 110, 190))[(level - 1) % 3]


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [("Kills", str(stats["kills"]))]


def explain_loss(moment: Moment) -> tuple[str, str]:
    return "Out of health.", "Step back when a monster winds up."


def draw_backdrop(canvas: Canvas, level: int) -> None:
    canvas.shade(0)


def draw_preview(canvas: Canvas, config: TenebrisConfig, level: int, seconds: float) -> None:
    canvas.text(level_name(level), (30, 36), 12, level_colour(level))


def draw_guide(canvas: Canvas, prompts: Prompts, seconds: float) -> None:
    canvas.text("Clear each arena.", (100, 200), 12, level_colour(1))
