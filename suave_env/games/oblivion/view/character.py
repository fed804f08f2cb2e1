"""The hero that the player creates."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.neon import Point
from suave_env.games.oblivion.config import Look

PARTS: dict[str, tuple[str, ...]] = {
    "head": ("Bare", "Wizard's hat", "Horned helm", "Ranger's cap", "Crown"),
    "torso": ("Tunic", "Robe", "Plate", "Jerkin", "Harness"),
    "legs": ("Breeches", "Skirt", "Greaves", "Kilt", "Pantaloons"),
    "skin": ("Fair", "Tan", "Brown", "Ebony", "Moss"),
    "hair": ("Tousled", "Long", "Spiked", "Ponytail", "Beard"),
}


def draw_character(
    canvas: Canvas,
    at: Point,
    look: Look,
    weapon: str | None,
    zoom: int,
    seconds: float,
    walking: bool = False,
) -> None:
    """Centred at `at`. A pixel takes `zoom` units, and the figure about 20 by 28 pixels."""
    canvas.disc(at, 8 * zoom, (200, 120, 80))
