"""Drawing the player."""

import math
from dataclasses import dataclass

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import FAINT, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.neon import Shape
from suave_env.app.drawing.particles import Particle, ease_out
from suave_env.engine.clock import to_ticks
from suave_env.games.suave.settings import Params
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, HURT, PLAYER, PLAYER_SHAPE
from suave_env.games.suave.world import Player

_HALF_ADRENALINE = 14  # the bonus at which the glow is half as strong as it gets
_GAUGE = 1.25  # radians
_BAR_WIDTH = 46
_MOST_PIPS = 20


@dataclass
class Ghost(Particle):
    """What a dash leaves behind."""

    shape: Shape
    radius: float
    angle: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        light = 0.55 * (1 - progress)
        canvas.shape(self.shape, self.at, self.radius, self.colour, self.angle, light)


def adrenaline(player: Player) -> float:
    return player.bonus / (player.bonus + _HALF_ADRENALINE)


def blade_colour(player: Player) -> Colour:
    return mix(PLAYER, ADRENALINE, adrenaline(player) * 2.5)


def draw_player(
    canvas: Canvas, at: Point, player: Player, params: Params, graze: float, now: float
) -> None:
    """`graze` is how brightly the ring is lit, from 0 to 1."""
    rush, aim = adrenaline(player), math.atan2(player.aim_y, player.aim_x)
    canvas.glow(at, 110, dim(PLAYER, 0.13))
    if rush:
        canvas.glow(at, 45 + 70 * rush, dim(ADRENALINE, rush * (0.75 + 0.12 * math.sin(now * 9))))
    ring = player.radius + params.near_miss.ring
    if params.near_miss.enabled:
        canvas.ring(at, ring, 1 + 2 * graze, mix(dim(PLAYER, 0.3), ADRENALINE, graze))
    _draw_cooldowns(canvas, at, ring + 5, player, params)
    canvas.disc(at, player.radius, dim(PLAYER, 0.08))  # so that no blaze hides the body
    shielded = player.invincible_ticks > 0
    canvas.shape(PLAYER_SHAPE, at, player.radius, PLAYER, aim, 0.55 if shielded else 1)
    if shielded:
        for dash in range(6):
            canvas.arc(at, player.radius + 6, 2.5, now * 5 + dash * math.tau / 6, 0.6, WHITE)
    if player.swing_ticks > 0:
        _draw_swing(canvas, at, player, params)
    else:
        _draw_sword(canvas, at, aim, player, params)
    _draw_pips(canvas, at, player, params)


def _draw_pips(canvas: Canvas, at: Point, player: Player, params: Params) -> None:
    share = player.hp / params.player.hp
    colour = HEALTH if share > 0.6 else ADRENALINE if share > 0.3 else HURT
    x, y = at[0] - _BAR_WIDTH / 2, max(3.0, at[1] - player.radius - params.near_miss.ring - 13)
    canvas.shade(0.25, (x - 2, y - 2, _BAR_WIDTH + 3, 9))
    pips = params.player.hp if params.player.hp <= _MOST_PIPS else 1
    pitch, lit = (_BAR_WIDTH - 1) / pips, dim(colour, 0.85)
    canvas.box(x, y, _BAR_WIDTH - 2, 5, dim(FAINT, 0.7))
    for pip in range(math.ceil(share * pips - 1e-6)):
        canvas.box(x + pip * pitch, y, (pitch - 1) * min(1.0, share * pips - pip), 5, lit)


def _draw_cooldowns(
    canvas: Canvas, at: Point, radius: float, player: Player, params: Params
) -> None:
    """Two gauges under the player, which refill from the middle: dash left, parry right."""
    longest_parry = max(player.parry_cooldown_ticks, to_ticks(params.parry.cooldown_per_dmg * 3), 1)
    gauges = (
        (params.dash.enabled, player.dash_cooldown_ticks / params.dash.cooldown, 1, PLAYER),
        (params.parry.enabled, player.parry_cooldown_ticks / longest_parry, -1, HEALTH),
    )
    for enabled, waiting, side, colour in gauges:
        if enabled:
            start, sweep = math.pi / 2 + side * 0.12, side * _GAUGE * max(0.03, 1 - waiting)
            canvas.arc(at, radius, 2.5, start, sweep, dim(colour, 0.3 if waiting else 0.75))


def _draw_sword(canvas: Canvas, at: Point, aim: float, player: Player, params: Params) -> None:
    """Draw the sword along the aim. It grows back to its full reach as the cooldown ends."""
    ready = 1 - min(1.0, player.swing_cooldown_ticks / params.swing.cooldown)
    hilt = player.radius + 4
    tip = hilt + max(6.0, (params.swing.reach - hilt) * (0.25 + 0.75 * ready))
    _draw_blade(canvas, at, aim, hilt, tip, dim(blade_colour(player), 1.0 if ready == 1 else 0.4))


def _draw_swing(canvas: Canvas, at: Point, player: Player, params: Params) -> None:
    progress = 1 - (player.swing_ticks - 1) / params.swing.active
    half = math.acos(max(-1.0, min(1.0, params.swing.half_arc_cosine)))
    start = math.atan2(player.swing_y, player.swing_x) - half
    sweep, reach = 2 * half * (0.35 + 0.65 * ease_out(progress * 1.4)), params.swing.reach
    angles = [start + sweep * step / 12 for step in range(13)]
    colour = blade_colour(player)
    middle = around(at, reach * 0.7, start + half)
    canvas.glow(middle, min(reach, 200), dim(colour, 0.5 * (1.2 - progress)))
    for depth, tint in ((0.62, dim(colour, 0.35)), (0.36, dim(colour, 0.6)), (0.13, WHITE)):
        inner = [
            around(at, reach * (1 - depth * step / 12), angle) for step, angle in enumerate(angles)
        ]
        outer = [around(at, reach + 2, angle) for angle in angles]
        canvas.polygon(outer + inner[::-1], dim(tint, 1.5 - progress))
    _draw_blade(canvas, at, angles[-1], player.radius + 4, reach + 3, WHITE)


def _draw_blade(
    canvas: Canvas, at: Point, angle: float, hilt: float, tip: float, colour: Colour
) -> None:
    shoulder = around(at, hilt + (tip - hilt) * 0.2, angle)
    edges = [around(shoulder, 2.8, angle + side * math.pi / 2) for side in (1, -1)]
    canvas.polygon([around(at, hilt, angle), edges[0], around(at, tip, angle), edges[1]], colour)
