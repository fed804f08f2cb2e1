"""Enemies on screen: their frames, their wounds, and the signs of what they are about to do."""

import math

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, dim
from suave_env.app.drawing.geometry import Point, around, bearing
from suave_env.app.drawing.raster import FEET, SCREEN, SMALL, Raster
from suave_env.app.drawing.sprites import Sprite, facing, pointing, washed
from suave_env.games.alchemist.params import AIMED_SHOTS, BOMBS, FLOATS, HOVERS, REIGNS
from suave_env.games.alchemist.rules.foes import is_winding_up
from suave_env.games.alchemist.rules.harm import KING_REEL_TICKS, REEL_TICKS
from suave_env.games.alchemist.view.figures import CRACKS, cracked
from suave_env.games.alchemist.view.fittings import draw_tube
from suave_env.games.alchemist.view.looks import MAGENTA, PAPER, PINK, RED
from suave_env.games.alchemist.view.puppets import bit, frames_of
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery import TILE
from suave_env.games.alchemist.world import ALOFT, CHARGING, Foe

_RATES = {"rest": 4, "walk": 11, "windup": 14}  # frames in a second
_FLASH_TICKS = 5
_BITE_WARNING = 0.4  # of the time between bites
_OUT_OF_SIGHT = SCREEN[0]  # from the hero


def draw_foes(raster: Raster, state: AlchemistRenderState, now: float, flashes: bool) -> None:
    near = [foe for foe in state.foes if abs(foe.x - state.player.x) * TILE < _OUT_OF_SIGHT]
    for foe in sorted(near, key=lambda foe: -state.kinds[foe.kind].height):
        _draw_foe(raster, state, foe, now, flashes)


def sprite_of(state: AlchemistRenderState, foe: Foe, now: float) -> Sprite:
    animation = _animation_of(state, foe)
    frames = frames_of(state.puppet_of(foe.kind), animation)
    is_airborne = state.kinds[foe.kind].moves in (FLOATS, HOVERS)
    rate = _RATES["walk" if is_airborne else animation]
    sprite = frames[int(now * rate + foe.kind) % len(frames)]
    if is_machine(state, foe):
        return cracked(sprite, int(CRACKS * (1 - foe.hp / foe.max_hp)))
    return facing(sprite, foe.facing < 0)


def is_machine(state: AlchemistRenderState, foe: Foe) -> bool:
    return state.puppet_of(foe.kind).figures == ("machine",)


def _animation_of(state: AlchemistRenderState, foe: Foe) -> str:
    is_biting = foe.marching and foe.fire_ticks < _BITE_WARNING * state.params.bite_ticks
    if is_biting or _windup_of(state, foe) is not None:
        return "windup"
    return "walk" if (foe.vx or foe.vy) and state.running else "rest"


def _windup_of(state: AlchemistRenderState, foe: Foe) -> float | None:
    """From 0 to 1, while it winds up."""
    kind, king = state.kinds[foe.kind], state.world.king
    if kind.moves != REIGNS:
        return 1 - foe.fire_ticks / max(1, kind.windup_ticks) if is_winding_up(foe, kind) else None
    is_plotting = king.ticks <= kind.windup_ticks and not (king.gliding or king.rushing)
    return 1 - int(king.ticks) / max(1, kind.windup_ticks) if is_plotting else None


def _draw_foe(
    raster: Raster, state: AlchemistRenderState, foe: Foe, now: float, flashes: bool
) -> None:
    kind, sprite, (x, y) = state.kinds[foe.kind], sprite_of(state, foe, now), state.place_of(foe)
    is_king = kind.moves == REIGNS
    if is_king:
        raster.glow((x, y - kind.height * TILE / 2), 52, dim(MAGENTA, 0.3))
    if foe.reel_ticks > (KING_REEL_TICKS if is_king else REEL_TICKS) - _FLASH_TICKS:
        sprite = washed(sprite, WHITE, 235) if flashes else washed(sprite, RED, 90)
    shudder = foe.reel_ticks // 2 % 2 * state.running
    raster.stamp(sprite, (x + shudder, y), FEET)
    if (windup := _windup_of(state, foe)) is not None:
        _draw_warning(raster, state, foe, windup)
    top = y - kind.height * TILE - 9
    if foe.turn_ticks > kind.turn_ticks / 3:
        raster.text("?", (x, top - 7), SMALL, PAPER, CENTRE)
    if not is_king and (kind.vital or foe.hp < foe.max_hp):
        width = max(16, round(2 * kind.half_width * TILE))
        draw_tube(raster, (x - width / 2, top, width, 4), foe.hp / foe.max_hp, MAGENTA)
        if is_machine(state, foe):
            raster.text(f"{math.ceil(foe.hp)}", (x, top - 6), SMALL, PINK, CENTRE)


def _draw_warning(raster: Raster, state: AlchemistRenderState, foe: Foe, windup: float) -> None:
    kind, (x, y) = state.kinds[foe.kind], state.place_of(foe)
    king_state = state.world.king.state if kind.moves == REIGNS else None
    if king_state == CHARGING:
        way = -float(state.world.king.side)
        arrow = washed(pointing(bit("pointer"), math.pi * (way < 0)), MAGENTA, 210)
        for nth in range(2, 3 + int(windup * 12)):
            raster.stamp(arrow, (x + way * nth * TILE, y - 10))
        return
    muzzle = (x + foe.facing * (kind.half_width * TILE + 4), y - TILE * min(kind.height, 1) / 2)
    muzzle = (x, y - 2) if kind.fires == BOMBS else muzzle
    if kind.fires == AIMED_SHOTS or king_state == ALOFT:
        _draw_sight_line(raster, muzzle, state.hero_middle, windup)
    size = 1 if king_state is None else 2
    raster.glow(muzzle, size * 4 * (2 + int(3 * windup)), dim(MAGENTA, 0.7))
    raster.ring(muzzle, size * (3 + 10 * (1 - windup)), 1, PINK)
    raster.disc(muzzle, size * (1 + 2.5 * windup), WHITE)


def _draw_sight_line(raster: Raster, start: Point, end: Point, windup: float) -> None:
    angle = bearing(start, end)
    for out in range(6, int(math.dist(start, end) * min(1, 2 * windup)), 7):
        raster.line(around(start, out, angle), around(start, out + 2, angle), 1, MAGENTA)
