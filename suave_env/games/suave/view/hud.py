"""The HUD and the first level's prompts. They lie around the arena, and so hide nothing in it."""

import math
from collections.abc import Sequence

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, FAINT, QUIET, TEXT, WHITE, Colour, dim, mix
from suave_env.app.drawing.font import width_of
from suave_env.app.formatting import countdown, counted, spoken
from suave_env.app.renderer import Prompts
from suave_env.engine.clock import to_seconds
from suave_env.envs.tasks import Stage
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.view.cast import Cast, is_arriving, wave_of
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, PLAYER
from suave_env.games.suave.view.palettes import Palette
from suave_env.games.suave.world import Enemy, World
from suave_env.kit import live

ARENA = (80, 40, 1120, 630)
"""The part of the screen that the HUD leaves free."""

_LEFT, _RIGHT = ARENA[0], ARENA[0] + ARENA[2]
_MARGIN, _TOP_LINE, _BOTTOM_LINE = 30, 20, HEIGHT - 25
_GAUGE_TOP, _GAUGE_HEIGHT = 175, 360
_HURRY = 15  # seconds

_STEPS_TO_LEARN = 90  # pixels
_GRAZE_LESSON = "Let shots brush your ring: each near miss makes your sword stronger"


def draw_hud(canvas: Canvas, world: World, stage: Stage, colours: Palette, graze: float) -> None:
    seconds, title = to_seconds(world.ticks_left), stage.config.level.title or colours.name
    ink = BAD if seconds <= _HURRY else TEXT
    canvas.text(countdown(seconds), (WIDTH / 2, _TOP_LINE), 20, ink, CENTRE, 0.4)
    height = min(12.0, 380 / width_of(title.upper(), 1, 1))
    canvas.text(title.upper(), (WIDTH / 2 - 80, _TOP_LINE), height, colours.accent, RIGHT, 1)

    left = f"{counted(world.enemy_count, 'ENEMY', 'ENEMIES')} LEFT"
    canvas.text(left, (_MARGIN, _BOTTOM_LINE - 13), 8, QUIET, spacing=1)
    canvas.text(
        f"LEVEL {stage.level}", (_MARGIN, _BOTTOM_LINE + 7), 17, colours.accent, spacing=0.6
    )

    bonus = int(world.player.bonus)
    colour = mix(ADRENALINE, WHITE, round(graze * 3) / 3) if bonus else QUIET
    canvas.text("ADRENALINE BONUS", (WIDTH - _MARGIN, _BOTTOM_LINE - 13), 8, QUIET, RIGHT, 1)
    canvas.text(f"+{bonus}", (WIDTH - _MARGIN, _BOTTOM_LINE + 7), 20, colour, RIGHT)


def draw_charge(canvas: Canvas, damage: int, enemies: Sequence[Enemy]) -> None:
    """A gauge to the right of the arena, which is full once one swing would kill any enemy."""
    share = min(1.0, damage / max((enemy.hp for enemy in enemies), default=math.inf))
    x, filled = _RIGHT + 34, _GAUGE_HEIGHT * share
    colour = ADRENALINE if share == 1 else dim(ADRENALINE, 0.55)
    canvas.frame(x - 3, _GAUGE_TOP - 3, 18, _GAUGE_HEIGHT + 6, colour if share == 1 else FAINT)
    canvas.surface.fill(colour, canvas.rect(x, _GAUGE_TOP + _GAUGE_HEIGHT - filled, 12, filled))
    if share == 1:
        canvas.text("STRIKE", (x + 6, _GAUGE_TOP - 20), 9, ADRENALINE, CENTRE, 0.6)


def draw_progress(
    canvas: Canvas, world: World, cast: Cast, enemies: Sequence[Enemy], accent: Colour
) -> None:
    """Which wave this is, and below the arena what is arriving or which boss is there."""
    wave, waves = wave_of(world), len(cast.waves)
    if waves > 1:
        canvas.text(f"WAVE {wave} OF {waves}", (WIDTH / 2 + 80, _TOP_LINE), 12, QUIET, spacing=1)
        pitch = _GAUGE_HEIGHT / waves
        for nth in range(waves):
            area = _LEFT - 46, _GAUGE_TOP + _GAUGE_HEIGHT - pitch * (nth + 1) + 3, 12, pitch - 6
            if nth < wave:
                canvas.surface.fill(dim(accent, 1 if nth + 1 == wave else 0.35), canvas.rect(*area))
            else:
                canvas.frame(*area, FAINT)
    at, roles = (WIDTH / 2, _BOTTOM_LINE), [cast.roles[enemy.kind] for enemy in enemies]
    if boss := next((role for role in roles if role.is_boss), None):
        more = f"{counted(boss.later_phases, 'PHASE', 'PHASES')} TO COME"
        words = f"{spoken(boss.name).upper()}  ·  {more if boss.later_phases else 'LAST PHASE'}"
        canvas.text(words, at, 13, boss.look.colour, CENTRE, 1.5)
    elif wave > 1 and any(map(is_arriving, enemies)):
        ink = WHITE if world.tick // 15 % 2 else accent
        canvas.text(f"WAVE {wave} INCOMING", at, 16, ink, CENTRE, 2)


def is_first_lesson(stage: Stage, cast: Cast) -> bool:
    """Whether this is the classic first level, and not a pack's or a generated one."""
    return stage.level == 1 and not stage.whole_config.pack and cast.waves == (("grunt",),)


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0

    def follow(self, world: World) -> None:
        self._walked += abs(world.player.moved_x) + abs(world.player.moved_y)

    def draw(self, canvas: Canvas, world: World, params: Params, keys: Prompts) -> None:
        parts, colour = self._lesson(world, params, keys)
        canvas.caption(parts, (WIDTH / 2, _BOTTOM_LINE), 13, colour)

    def _lesson(self, world: World, params: Params, keys: Prompts) -> tuple[list[str], Colour]:
        stats, damage = world.stats, swing_damage(world.player, params)
        charged = any(enemy.hp <= damage for enemy in live(world.enemies, world.enemy_count))
        if self._walked < _STEPS_TO_LEARN:
            return [*keys("move"), "to move"], PLAYER
        if not stats.swings:
            return [*keys("attack"), "to swing your sword"], PLAYER
        if params.dash.enabled and not stats.dashes:
            return [*keys("dash"), "to dash through shots"], PLAYER
        if charged and not stats.kills:
            return ["Now strike! An enemy in gold brackets falls in one swing"], ADRENALINE
        if params.near_miss.enabled and not stats.kills:
            return [_GRAZE_LESSON], ADRENALINE
        if params.parry.enabled and not stats.parries:
            return [*keys("attack"), "into a shot to parry it and heal"], HEALTH
        return [], PLAYER
