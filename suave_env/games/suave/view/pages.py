"""What the menus say about the game: level cards, the guide, and the words after a run."""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain

from suave_env.app.drawing.canvas import CENTRE, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.drawing.geometry import around
from suave_env.app.formatting import countdown, counted, spoken, worst_harm
from suave_env.app.renderer import Prompts
from suave_env.engine.config_io import load
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.suave.game import GAME
from suave_env.games.suave.settings import Config, Pattern
from suave_env.games.suave.view import looks
from suave_env.games.suave.view.cast import Role, cast_of
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, PLAYER, PLAYER_SHAPE, enemy_look
from suave_env.games.suave.view.palettes import palette, theme_of
from suave_env.games.suave.view.shots import shot_colour

_MOST_KINDS_SHOWN = 4
_ADVICE = {
    1: "Three near misses, and a grunt falls in one swing.",
    2: "Keep one enemy in combat, or your adrenaline drains.",
    3: "A berserker's stream is the quickest charge there is.",
    4: "Take the snipers first, and keep moving.",
    5: "The longer a boss charges, the more its shot is worth.",
}
_DODGES = {
    "fans": "Half a step puts you between two shots of a fan.",
    "rings": "A ring's gaps widen as it spreads. Cross it far out.",
    "bursts": "A burst follows you. Keep walking to one side.",
    "spirals": "Circle with a spiral, between two of its arms.",
    "sweeps": "You cannot outrun a sweep. Dash against it.",
    "leading shots": "These aim ahead of you. Stop, or turn back.",
    "curving shots": "A pincer closes from the sides. Step in or out.",
    "walls": "A wall has no gap. Dash through it.",
    "homing shots": "Cut past a homing shot late, or parry it.",
}

_LESSONS = {
    "GRAZE": "Let shots pass through your ring. Each near miss adds to your sword's damage.",
    "STRIKE": "Gold brackets mark an enemy that one swing will kill. Clear the arena in time.",
    "PARRY": "Swing into a shot to destroy it and heal. Getting hit costs adrenaline.",
}


def draw_preview(canvas: Canvas, config: Config, level: int, seconds: float) -> None:
    plan, cast = config.levels[level], cast_of(config)
    heading = f"{_either(plan.count)} {'ENEMY' if plan.count[1] == 1 else 'ENEMIES'}"
    heading = f"{len(cast.waves)} WAVES" if len(cast.waves) > 1 else heading
    canvas.text(heading, (30, 36), 14, palette(level, theme_of(plan)).accent, spacing=1)
    canvas.text(countdown(plan.time_limit), (490, 36), 14, QUIET, RIGHT, 1)
    by_name = {role.name: role for role in cast.roles}
    listed = (by_name[name] for name in dict.fromkeys(chain(*cast.waves)))
    roles = sorted(listed, key=lambda role: not role.is_boss)
    for row, role in enumerate(roles[:_MOST_KINDS_SHOWN]):
        kind, look, y = config.enemies[role.name], role.look, 96 + row * 70
        angle = seconds * look.spin if look.spin else 0.3 * math.sin(seconds * 1.5 + row)
        canvas.shape(look.shape, (66, y), min(kind.radius * 1.3, 26), look.colour, angle)
        canvas.text(spoken(role.name), (128, y - 12), 16, TEXT)
        attack = f"{_either(kind.dmg)} DMG every {_either(kind.fire_delay)} s"
        attack = _named(role.pattern) if role.pattern else attack
        attack = f"{role.later_phases + 1} phases" if role.later_phases else attack
        canvas.text(
            f"{kind.hp} HP{', armour' * role.armoured}  ·  {attack}", (128, y + 15), 11, QUIET
        )
        shot, colour = looks.projectile_look(kind.dmg[1]), shot_colour(kind.dmg[1], role)
        radius = min(kind.projectile_radius, 14)
        canvas.shape(shot.shape, (476, y), radius, colour, seconds * shot.spin / 4)
    more = len(roles) - _MOST_KINDS_SHOWN
    canvas.box(30, 352, 460, 1, FAINT)
    advice = _advice(config, level) or _dodge(roles[0])
    canvas.text(f"And {more} more." if more > 0 else advice, (30, 376), 12, TEXT)


def _named(pattern: Pattern) -> str:
    """A pattern's name in the menus, chosen by its most distinctive setting."""
    traits = {
        "homing shots": pattern.homing and pattern.curve,
        "spirals": pattern.turn and pattern.arms > 1,
        "sweeps": pattern.turn,
        "rings": pattern.arms > 1,
        "walls": pattern.width,
        "curving shots": pattern.curve,
        "leading shots": pattern.lead,
        "fans": pattern.shots > 1,
    }
    return next((name for name, applies in traits.items() if applies), "bursts")


def _dodge(role: Role) -> str:
    if role.is_boss and role.armoured:
        return "Graze until the armour is all gold, then strike."
    return _DODGES[_named(role.pattern)] if role.pattern else ""


@lru_cache(maxsize=16)
def _advice(config: Config, level: int) -> str:
    """The tip for a shipped level, or "" if the config has changed that level."""
    shipped = level in _ADVICE and load(GAME).in_play(level) == config.in_play(level)
    return _ADVICE[level] if shipped else ""


def _either(ends: tuple[float, float]) -> str:
    return f"{ends[0]:g}" if ends[0] == ends[1] else f"{ends[0]:g} to {ends[1]:g}"


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    cards = (_show_graze, ADRENALINE), (_show_strike, PLAYER), (_show_parry, HEALTH)
    for column, (title, (show, colour)) in enumerate(zip(_LESSONS, cards, strict=True)):
        card = canvas.moved(100 + column * 370, 170)
        card.shade(0.45, (0, 0, 340, 320))
        card.frame(0, 0, 340, 320, FAINT)
        show(card.moved(170, 95, 1.5), seconds / 1.6 % 1)
        card.text(title, (170, 200), 20, colour, CENTRE, 1.5)
        for row, line in enumerate(wrapped(_LESSONS[title], 12, 300)):
            card.text(line, (170, 240 + row * 24), 12, TEXT, CENTRE)
    controls = [*keys("move"), "move    ", *keys("attack"), "swing    "]
    controls += [*keys("dash"), "dash through shots"]
    canvas.caption(controls, (WIDTH / 2, 540), 13, QUIET)
    gauges = "The gauges under you show when your dash (blue) and parry (green) are ready."
    canvas.text(gauges, (WIDTH / 2, 588), 12, QUIET, CENTRE)


def _show_graze(canvas: Canvas, phase: float) -> None:
    x = 95 - 190 * phase
    canvas.shape(PLAYER_SHAPE, (0, 8), 12, PLAYER)
    canvas.ring((0, 8), 30, 1.5, ADRENALINE if abs(x) < 28 else dim(PLAYER, 0.4))
    _show_shot(canvas, (x, -20))
    if x < -28:
        canvas.text("+3", (42, -10 - 30 * phase), 11, ADRENALINE, CENTRE)


def _show_strike(canvas: Canvas, phase: float) -> None:
    player, enemy, grunt = (-75 + 65 * min(1.0, phase * 2), 0.0), (42.0, 0.0), enemy_look("grunt")
    canvas.glow(player, 45, dim(ADRENALINE, 0.5))
    canvas.shape(PLAYER_SHAPE, player, 12, PLAYER)
    if phase < 0.6:
        canvas.shape(grunt.shape, enemy, 14, grunt.colour, math.pi)
        canvas.shape(looks.KILL_MARK, enemy, 35, ADRENALINE)
    else:
        fading = (1 - phase) / 0.4
        canvas.arc(player, 48, 6, -0.8, 1.6, dim(ADRENALINE, fading))
        for ray in range(10):
            start, end = (around(enemy, reach * (1.2 - fading), ray * 0.63) for reach in (30, 42))
            canvas.line(start, end, 2, dim(grunt.colour, 0.2 + fading))


def _show_parry(canvas: Canvas, phase: float) -> None:
    player = (-45.0, 0.0)
    canvas.shape(PLAYER_SHAPE, player, 12, PLAYER)
    if phase < 0.55:
        _show_shot(canvas, (95 - 160 * phase, 0))
    else:
        fading = (1 - phase) / 0.45
        canvas.arc(player, 48, 6, -0.8, 1.6, dim(WHITE, fading))
        canvas.ring((7, 0), 30 * (1.2 - fading), 2, dim(HEALTH, fading))
        canvas.text("+1 HP", (55, -40 * phase), 11, HEALTH, CENTRE)


def _show_shot(canvas: Canvas, at: tuple[float, float]) -> None:
    look = looks.projectile_look(1)
    canvas.shape(look.shape, at, 8, look.colour)


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [
        ("Peak adrenaline", f"+{stats['peak_bonus']}"),
        ("Near misses", str(stats["near_misses"])),
        ("Parries", str(stats["parries"])),
        ("Hits taken", str(stats["hits_taken"])),
        ("Kills", str(stats["kills"])),
    ]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    stats, left = world_view.stats(), int(world_view.world.enemy_count)
    roles = cast_of(world_view.stage.config).roles
    culprit = max(roles, key=lambda role: stats[f"damage_from_{role.name}"])
    if stats["peak_bonus"] < 9 and world_view.params.near_miss.enabled:
        tip = "Let shots pass close: near misses make your sword strong."
    elif world_view.outcome is Outcome.TIMEOUT:
        tip = "Dash in once an enemy wears gold brackets: one swing will do."
    elif culprit.pattern:
        tip = _DODGES[_named(culprit.pattern)]
    elif not stats["parries"] and world_view.params.parry.enabled:
        tip = "Swing into a shot to parry it. A parry heals you."
    else:
        tip = "Shots fly at where you stood. A short sidestep is enough."
    if world_view.outcome is Outcome.TIMEOUT:
        return f"The clock ran out with {counted(left, 'enemy', 'enemies')} standing.", tip
    worst, share = worst_harm(stats)
    return f"Out of health. {spoken(worst)} shots did {share}.", tip
