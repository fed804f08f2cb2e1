"""What is drawn over a run: the HUD, and the first level's prompts."""

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, QUIET, TEXT, WHITE, Colour, dim, mix
from suave_env.app.formatting import countdown, counted
from suave_env.app.renderer import Prompts
from suave_env.engine.clock import to_seconds
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, PLAYER, palette
from suave_env.games.suave.world import World
from suave_env.kit import live

_MARGIN = 30
_HURRY = 15  # seconds
_BANNER = 2.0

_STEPS_TO_LEARN = 90  # pixels
_GRAZE_LESSON = "Let shots brush your ring: each near miss makes your sword stronger"


def draw_hud(canvas: Canvas, world: World, level: int, graze: float) -> None:
    colours, seconds = palette(level), to_seconds(world.ticks_left)
    ink = BAD if seconds <= _HURRY else TEXT
    canvas.text(countdown(seconds), (WIDTH / 2, 40), 24, ink, CENTRE, 0.4)

    left = f"{counted(world.enemy_count, 'ENEMY', 'ENEMIES')} LEFT"
    canvas.text(left, (_MARGIN, HEIGHT - 70), 10, QUIET, spacing=1)
    canvas.text(f"LEVEL {level}", (_MARGIN, HEIGHT - 40), 22, colours.accent, spacing=0.6)

    bonus = int(world.player.bonus)
    colour = mix(ADRENALINE, WHITE, round(graze * 3) / 3) if bonus else QUIET
    if bonus:
        canvas.glow((WIDTH - 60, HEIGHT - 44), 90, dim(ADRENALINE, 0.15 + 0.3 * graze))
    canvas.text("ADRENALINE BONUS", (WIDTH - _MARGIN, HEIGHT - 78), 10, QUIET, RIGHT, 1)
    canvas.text(f"+{bonus}", (WIDTH - _MARGIN, HEIGHT - 44), 30, colour, RIGHT)

    light = min(1.0, (_BANNER - to_seconds(world.tick)) * 2)
    if light > 0:
        faded = dim(colours.accent, round(light * 8) / 8)
        canvas.text(colours.name.upper(), (WIDTH / 2, 150), 34, faded, CENTRE, 2)


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0

    def follow(self, world: World) -> None:
        self._walked += abs(world.player.moved_x) + abs(world.player.moved_y)

    def draw(self, canvas: Canvas, world: World, params: Params, keys: Prompts) -> None:
        parts, colour = self._lesson(world, params, keys)
        canvas.caption(parts, (WIDTH / 2, HEIGHT - 104), 15, colour)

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
