"""How menus and the HUD show an ability or an upgrade: its icon, title and description."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import show_sprite
from suave_env.app.drawing.sprites import Sprite
from suave_env.app.formatting import spoken
from suave_env.games.oblivion.settings import ABILITIES, UPGRADES, Config
from suave_env.games.oblivion.view.looks import ART


def ability_text(config: Config, name: str) -> tuple[str, str]:
    own = getattr(config.abilities, name)
    price = f"{own.energy:g} energy, every {own.cooldown:g} s"
    return spoken(name), f"{_effect(config, name)}. {price}."


def upgrade_text(config: Config, name: str) -> tuple[str, str]:
    gain = getattr(config.upgrades, name)
    return {
        "power": ("Might", f"Hit {gain:.0%} harder."),
        "rate": ("Haste", f"Attack {gain:.0%} faster."),
        "speed": ("Swiftness", f"Move {gain:.0%} faster."),
        "refill": ("Focus", f"Energy refills {gain:.0%} faster."),
        "hp": ("Vigour", f"Gain {gain:g} HP."),
        "leech": ("Leech", f"Each kill heals {gain:g} HP."),
    }[name]


def _effect(config: Config, name: str) -> str:
    abilities = config.abilities
    return {
        "blink": f"Leap {abilities.blink.distance:g} units, over anything",
        "blast": f"Hurl back all near you, at {abilities.blast.power:g}× power",  # noqa: RUF001
        "shield": f"Take no harm for {abilities.shield.duration:g} s",
        "heal": f"Regain {abilities.heal.hp} HP",
    }[name]


def icon(name: str) -> Sprite:
    return ART(f"icon_{name}" if name in (*ABILITIES, *UPGRADES) else "star")


def draw_icon(canvas: Canvas, name: str, at: Point, zoom: int) -> None:
    """Centred at `at`. A pixel takes `zoom` units, and an icon 14 by 14 pixels."""
    show_sprite(canvas, icon(name), at, zoom)
