"""What the menus say about the game: level cards, the guide, and the words after a run."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas
from suave_env.app.drawing.raster import CORNER, SMALL, ZOOM, Raster, show_sprite
from suave_env.app.drawing.sprites import clear
from suave_env.app.formatting import countdown, counted, spoken, worst_harm
from suave_env.app.input.devices import READING_ORDER
from suave_env.app.renderer import Prompts
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.settings import Config, Look
from suave_env.games.oblivion.view import looks
from suave_env.games.oblivion.view.attacks import Mark, draw_marks, draw_projectile
from suave_env.games.oblivion.view.backdrop import ON_TOP, cloud, draw_weather, gradient, islet
from suave_env.games.oblivion.view.character import Stance, draw_player
from suave_env.games.oblivion.view.enemies import Manner, Pose, Species, draw_enemy, species_of
from suave_env.games.oblivion.view.render_state import OblivionRenderState
from suave_env.games.oblivion.view.shapes import draw_plate, draw_shadow, icon

_SIZE = 260, 200
_MOST_KINDS_SHOWN = 5
_LARGEST, _LARGEST_BOSS = 2 * looks.UNIT, 4 * looks.UNIT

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

_KIND_TIPS = {
    "spryte": "Sprytes are quick but frail. Kill them first, before they crowd you.",
    "golem": "A golem's disc is wide. Start out of it at once, and strike while it rests.",
    "seer": "A seer marks where your habits lead. Turn away from its eye, and hunt it down.",
    "hemlock": "A hemlock spits as its blow lands. Step out, and then keep moving.",
    "herald": "It leaps to where your habits lead. Step out, and strike while it rests.",
}


def draw_preview(canvas: Canvas, config: Config, level: int, now: float) -> None:
    raster, theme, plan = Raster.of_size(*_SIZE), looks.theme_of(level), config.levels[level]
    raster.stamp(gradient(theme.zenith, theme.horizon), (0, -60), CORNER)
    for nth in range(4):
        x = (nth * 130 + now * (4 + nth)) % (_SIZE[0] + 120) - 60
        raster.stamp(cloud(theme.cloud, theme.horizon, nth), (x, 24 + 48 * nth))
    has_boss = plan.boss != "none"
    if has_boss:
        boss = species_of(plan.boss, config.enemies[plan.boss])
        boss = boss._replace(radius=min(boss.radius, _LARGEST_BOSS))
        draw_enemy(raster, (130, 48), boss, Pose(toward=now), now)
    lawn = raster.moved(_SIZE[0] / 2, 136 if has_boss else 100)
    lawn.stamp(islet(theme, 112), (0, 0), ON_TOP)
    _draw_parade(lawn.moved(0, 14), config, level, now)
    draw_weather(raster, theme, now)
    enemies = counted(plan.count, "enemy", "enemies")
    if has_boss:
        enemies = (f"{enemies}, then " if plan.count else "") + spoken(plan.boss, 14)
    draw_plate(raster, (4, 179, 252, 17))
    raster.text(enemies, (11, 187), SMALL, looks.CREAM)
    raster.text(f"within {countdown(plan.time_limit)}", (249, 187), SMALL, looks.MIST, RIGHT)
    raster.show_on(canvas)


def _draw_parade(raster: Raster, config: Config, level: int, now: float) -> None:
    plan = config.levels[level]
    kinds = [*dict.fromkeys(plan.enemies[: plan.count])][:_MOST_KINDS_SHOWN]
    pitch = 50 if len(kinds) < _MOST_KINDS_SHOWN else 42
    for nth, name in enumerate(kinds):
        x, species = pitch * (nth - (len(kinds) - 1) / 2), species_of(name, config.enemies[name])
        species = species._replace(radius=min(species.radius, _LARGEST))
        draw_shadow(raster, (x, 3), species.radius * 1.15)
        pose = Pose([*Manner][nth % len(Manner)], math.pi, walking=True)
        draw_enemy(raster, (x, 4 - species.radius * 0.6), species, pose, now + nth)
        raster.text(spoken(name, 9), (x, 14), SMALL, looks.CREAM, CENTRE)


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    page = Raster(clear(3 * _WIDTH + 2 * _GAP, 2 * _HEIGHT + _GAP), 1.0)
    plates: dict[str, Callable[[Raster], None]] = {
        "Controls": partial(_draw_controls, keys=keys),
        "Red means move": partial(_draw_dodge, now=seconds),
        "Enemies": partial(_draw_enemies, now=seconds),
        "Classes": partial(_draw_classes, now=seconds),
        "Two abilities, for energy": _draw_abilities,
        "Score": _draw_scoring,
    }
    for nth, (title, draw) in enumerate(plates.items()):
        plate = page.moved(nth % 3 * (_WIDTH + _GAP), nth // 3 * (_HEIGHT + _GAP))
        draw_plate(plate, (0, 0, _WIDTH, _HEIGHT))
        plate.text(title.upper(), (10, 12), SMALL, looks.SUN, spacing=1)
        draw(plate)
    show_sprite(canvas, page.surface, _MIDDLE, ZOOM)


def _draw_controls(plate: Raster, keys: Prompts) -> None:
    rows = {name: keys(action) for name, action in _CONTROLS.items()}
    if others := [cap for way in READING_ORDER for cap in keys(f"move_{way}")[2:]]:
        rows["Move"] = [" ".join(rows["Move"]), "or", " ".join(others)]
    for row, (name, caps) in enumerate([*rows.items(), ("Pause", ["Esc", "or a pad's Start"])]):
        plate.text(name, (10, 31 + 18 * row), SMALL, looks.CREAM)
        plate.text("  ".join(caps)[:28], (64, 31 + 18 * row), SMALL, looks.AQUA)


def _draw_dodge(plate: Raster, now: float) -> None:
    progress = min(1.0, now % 2 / 1.5)
    walked = min(1.0, max(0.0, progress * 2 - 0.5))
    plate.fill(10, 22, _WIDTH - 20, 58, looks.theme_of(1).turf)
    if progress < 1:
        draw_marks(plate, [Mark((100, 53), 22, progress)])
    pose = Pose(windup=progress % 1, reach=26, recoil=(2 - now % 2) * 2 * (progress == 1))
    draw_enemy(plate, (56, 53), Species.as_drawn("golem"), pose, now)
    stance = Stance(walking=0 < walked < 1)
    draw_player(plate, (100 + 46 * walked, 55), Look(), "sword", stance, now)
    plate.text("Step out before the disc fills.", (10, 91), SMALL, looks.CREAM)
    draw_projectile(plate, (15, 107))
    plate.text("Walls stop the boss's orbs.", (25, 106), SMALL, looks.CREAM)


def _draw_enemies(plate: Raster, now: float) -> None:
    for nth, ((name, note), manner) in enumerate(zip(_ENEMIES, Manner, strict=True)):
        x, species = 36 + 63 * nth, Species.as_drawn(name)
        draw_enemy(plate, (x, 52 - species.radius * 0.6), species, Pose(manner, walking=True), now)
        plate.text(name.capitalize(), (x, 61), SMALL, looks.CREAM, CENTRE)
        plate.text(note, (x, 73), SMALL, looks.MIST, CENTRE)
        plate.stamp(manner.badge, (x - 21, 106))
        plate.text(_MANNERS[manner], (x - 13, 105), SMALL, manner.value[1])
    plate.text("Any of them, by its colour:", (10, 92), SMALL, looks.CREAM)


def _draw_classes(plate: Raster, now: float) -> None:
    for row, (name, weapon, look, note) in enumerate(_CLASSES):
        y, stance = 42 + 32 * row, Stance(attack=min(1.0, (now + row / 2) % 1.5 * 4))
        draw_player(plate, (20, y + 1), look, weapon, stance, now)
        plate.text(name, (54, y - 11), SMALL, looks.CREAM)
        plate.text(note, (54, y + 1), SMALL, looks.MIST)


def _draw_abilities(plate: Raster) -> None:
    for row, (name, note) in enumerate(_ABILITIES.items()):
        y = 34 + 23 * row
        plate.stamp(icon(name), (17, y))
        plate.text(name.capitalize(), (30, y), SMALL, looks.ABILITY_COLOURS[name])
        plate.text(note, (66, y), SMALL, looks.CREAM)


def _draw_scoring(plate: Raster) -> None:
    for row, (sign, line) in enumerate(_SCORING):
        plate.stamp(looks.ART(sign), (14, 32 + 18 * row))
        plate.text(line, (25, 31 + 18 * row), SMALL, looks.CREAM)
    plate.text("The last one brings Oblivion.", (10, 106), SMALL, looks.SUN)


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    bonus = stats["clear_bonus"]
    return [
        ("Kills", f"{stats['kills']:.0f}"),
        ("Points for kills", f"+{stats['points'] - bonus:,.0f}"),
        *([("Points for speed", f"+{bonus:,.0f}")] if bonus else []),
        ("Damage dealt", f"{stats['damage_dealt']:.0f}"),
        ("Damage taken", f"{stats['damage_taken']:.0f}"),
        ("Blows dodged", f"{stats['blows_dodged']:.0f}"),
    ]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    state, stats = OblivionRenderState(world_view), world_view.stats()
    if world_view.outcome is Outcome.TIMEOUT:
        left = counted(state.enemies_left, "enemy", "enemies")
        return f"The clock ran out, with {left} left.", "Hunt down those that hang back."
    worst, share = worst_harm(stats)
    if worst == "orbs":
        return f"Out of health. Orbs did {share}.", _tip(state, worst)
    return f"Out of health. {spoken(worst)} blows did {share}.", _tip(state, worst)


def _tip(state: OblivionRenderState, source: str) -> str:
    if state.config.abilities.enabled and not state.world.stats.abilities_used:
        first, second = state.config.hero.abilities
        return f"You never used {first} or {second}. Energy refills, so spend it."
    if source == "orbs" and state.weapon == "sword":
        return "Your sword cuts orbs: swing as a ring reaches you."
    if source == "orbs":
        return "Keep far off, where a ring has wide gaps, or put an obstacle in its way."
    if source == state.config.levels[state.level].boss and source not in _KIND_TIPS:
        aim = (
            "knows your habits"
            if state.config.enemies[source].foresight
            else "often aims ahead of you"
        )
        return f"It {aim}. When a disc appears, leave by its nearest edge."
    return _KIND_TIPS.get(source, "Keep moving, and step out of each red disc before it fills.")
