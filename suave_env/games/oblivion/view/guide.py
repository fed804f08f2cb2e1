"""The page that explains the game, as six plates."""

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.raster import SMALL, ZOOM, Raster, show_sprite
from suave_env.app.drawing.sprites import clear
from suave_env.app.input.devices import READING_ORDER
from suave_env.app.renderer import Prompts
from suave_env.games.oblivion.settings import Look
from suave_env.games.oblivion.view.character import Stance, draw_player
from suave_env.games.oblivion.view.enemies import Pose, draw_enemy
from suave_env.games.oblivion.view.looks import ABILITY_COLOURS, AQUA, ART, CREAM, MIST, SUN
from suave_env.games.oblivion.view.marks import Mark, draw_marks
from suave_env.games.oblivion.view.perks import icon
from suave_env.games.oblivion.view.projectiles import draw_projectile
from suave_env.games.oblivion.view.shapes import draw_plate
from suave_env.games.oblivion.view.species import Manner, Species
from suave_env.games.oblivion.view.themes import theme_of

_WIDTH, _HEIGHT, _GAP = 200, 120, 4
_MIDDLE = 640, 390

_CONTROLS = {"Move": "move", "Attack": "attack", "Ability 1": "ability_q", "Ability 2": "ability_e"}
_CLASSES = (
    ("Mage", "magic", Look(head=2, torso=2, legs=2, hair=5), "Bolts, and quick energy"),
    ("Knight", "sword", Look(head=3, torso=3, legs=3, skin=3), "Slow; cuts foes and orbs"),
    ("Archer", "bow", Look(head=4, torso=4, skin=2, hair=2), "Piercing, at any range"),
)
_ABILITIES = {
    "blink": "Leap out of trouble",
    "blast": "Hurl back all near you",
    "shield": "Take no harm, briefly",
    "heal": "Regain some health",
}
_ENEMIES = (("spryte", "Fast, weak"), ("sentry", "Steady"), ("golem", "Slow, strong"))
_MANNERS = {Manner.CHARGE: "charges", Manner.FLANK: "flanks", Manner.HANG_BACK: "throws"}
_SCORING = (
    ("skull", "Each kill scores points."),
    ("hourglass", "A faster wave scores more."),
    ("star", "Each wave earns an upgrade."),
    ("heart", "Each wave starts at full health."),
)


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    page = Raster(clear(3 * _WIDTH + 2 * _GAP, 2 * _HEIGHT + _GAP), 1.0)
    titles = (
        "Controls",
        "Red means move",
        "Enemies",
        "Classes",
        "Two abilities, for energy",
        "Score",
    )
    plates = [page.moved(n % 3 * (_WIDTH + _GAP), n // 3 * (_HEIGHT + _GAP)) for n in range(6)]
    for plate, title in zip(plates, titles, strict=True):
        draw_plate(plate, (0, 0, _WIDTH, _HEIGHT))
        plate.text(title.upper(), (10, 12), SMALL, SUN, spacing=1)
    _draw_controls(plates[0], keys)
    _draw_dodge(plates[1], seconds)
    _draw_enemies(plates[2], seconds)
    _draw_classes(plates[3], seconds)
    _draw_abilities(plates[4])
    _draw_scoring(plates[5])
    show_sprite(canvas, page.surface, _MIDDLE, ZOOM)


def _draw_controls(plate: Raster, keys: Prompts) -> None:
    rows = {name: keys(action) for name, action in _CONTROLS.items()}
    if others := [cap for way in READING_ORDER for cap in keys(f"move_{way}")[2:]]:
        rows["Move"] = [" ".join(rows["Move"]), "or", " ".join(others)]
    for row, (name, caps) in enumerate([*rows.items(), ("Pause", ["Esc", "or a pad's Start"])]):
        plate.text(name, (10, 31 + 18 * row), SMALL, CREAM)
        plate.text("  ".join(caps)[:28], (64, 31 + 18 * row), SMALL, AQUA)


def _draw_dodge(plate: Raster, now: float) -> None:
    progress = min(1.0, now % 2 / 1.5)
    walked = min(1.0, max(0.0, progress * 2 - 0.5))
    plate.fill(10, 22, _WIDTH - 20, 58, theme_of(1).turf)
    if progress < 1:
        draw_marks(plate, [Mark((100, 53), 22, progress)])
    pose = Pose(windup=progress % 1, reach=26, recoil=(2 - now % 2) * 2 * (progress == 1))
    draw_enemy(plate, (56, 53), Species.as_drawn("golem"), pose, now)
    stance = Stance(walking=0 < walked < 1)
    draw_player(plate, (100 + 46 * walked, 55), Look(), "sword", stance, now)
    plate.text("Step out before the disc fills.", (10, 91), SMALL, CREAM)
    draw_projectile(plate, (15, 107))
    plate.text("Walls stop the boss's orbs.", (25, 106), SMALL, CREAM)


def _draw_enemies(plate: Raster, now: float) -> None:
    for nth, ((name, note), manner) in enumerate(zip(_ENEMIES, Manner, strict=True)):
        x, species = 36 + 63 * nth, Species.as_drawn(name)
        draw_enemy(plate, (x, 52 - species.radius * 0.6), species, Pose(manner, walking=True), now)
        plate.text(name.capitalize(), (x, 61), SMALL, CREAM, CENTRE)
        plate.text(note, (x, 73), SMALL, MIST, CENTRE)
        plate.stamp(manner.badge, (x - 21, 106))
        plate.text(_MANNERS[manner], (x - 13, 105), SMALL, manner.value[1])
    plate.text("Any of them, by its colour:", (10, 92), SMALL, CREAM)


def _draw_classes(plate: Raster, now: float) -> None:
    for row, (name, weapon, look, note) in enumerate(_CLASSES):
        y, stance = 42 + 32 * row, Stance(attack=min(1.0, (now + row / 2) % 1.5 * 4))
        draw_player(plate, (20, y + 1), look, weapon, stance, now)
        plate.text(name, (54, y - 11), SMALL, CREAM)
        plate.text(note, (54, y + 1), SMALL, MIST)


def _draw_abilities(plate: Raster) -> None:
    for row, (name, note) in enumerate(_ABILITIES.items()):
        y = 34 + 23 * row
        plate.stamp(icon(name), (17, y))
        plate.text(name.capitalize(), (30, y), SMALL, ABILITY_COLOURS[name])
        plate.text(note, (66, y), SMALL, CREAM)


def _draw_scoring(plate: Raster) -> None:
    for row, (sign, line) in enumerate(_SCORING):
        plate.stamp(ART(sign), (14, 32 + 18 * row))
        plate.text(line, (25, 31 + 18 * row), SMALL, CREAM)
    plate.text("The last one brings Oblivion.", (10, 106), SMALL, SUN)
