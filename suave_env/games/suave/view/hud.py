"""Time at the top, level bottom left, bonus bottom right, and the level's name as it starts."""

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, QUIET, TEXT, WHITE, dim, mix
from suave_env.app.formatting import countdown, counted
from suave_env.engine.clock import to_seconds
from suave_env.games.suave.view.looks import ADRENALINE, palette
from suave_env.games.suave.world import World

_MARGIN = 30
_HURRY = 15  # seconds
_BANNER = 2.0


def draw_hud(canvas: Canvas, world: World, level: int, graze: float) -> None:
    colours, seconds = palette(level), to_seconds(world.ticks_left)
    canvas.text(
        countdown(seconds), (WIDTH / 2, 40), 24, BAD if seconds <= _HURRY else TEXT, CENTRE, 0.4
    )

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
