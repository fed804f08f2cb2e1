"""The lesser boss: a horned knight of stone, on wings that beat."""

import math
from functools import cache

from suave_env.app.drawing.colours import Colour, mix
from suave_env.app.drawing.geometry import Point, around, between
from suave_env.app.drawing.raster import FEET, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, outlined
from suave_env.games.oblivion.view.looks import ART, RIFT, SUN, VOID, WRATH

BEATS = 8

_SIZE, _FEET_AT, _SHOULDER = (100, 72), (50, 72), (7, -25)
_FINGERS = ((-0.55, 25), (0.15, 26), (0.8, 24), (1.45, 19))  # each one's angle and length
_BONE: Colour = (164, 176, 208)


@cache
def herald_figure(beat: int, winding_up: bool, enraged: bool) -> Sprite:
    fire = WRATH if enraged else RIFT
    lift = 0.75 if winding_up else 0.1 + 0.35 * math.sin(beat / BEATS * math.tau)
    wings = Raster(clear(*_SIZE), 1.0, *_FEET_AT)
    for side in (-1, 1):
        _draw_wing(wings, side, lift, fire)
    whole = Raster(outlined(wings.surface).copy(), 1.0, _FEET_AT[0] + 1, _FEET_AT[1] + 2)
    rows = ART.frames("herald")[winding_up]
    body = ART.paint(rows, True, {"x": fire, "X": mix(fire, SUN, 0.75)})
    whole.stamp(outlined(body), (0, 0), FEET)
    drawn = whole.surface.get_bounding_rect()
    return whole.surface.subsurface(0, drawn.top, whole.surface.width, drawn.height)


def _draw_wing(raster: Raster, side: int, lift: float, fire: Colour) -> None:
    def placed(point: Point) -> Point:
        return side * point[0] - (side < 0), point[1]

    wrist = around(_SHOULDER, 15, -0.6 - lift * 0.7)
    tips = [around(wrist, length, angle - lift) for angle, length in _FINGERS]
    ends = [*tips, (_SHOULDER[0] - 2, _SHOULDER[1] + 14)]
    for nth in range(len(tips)):
        scallop = between(between(ends[nth], ends[nth + 1], 0.5), wrist, 0.25)
        skin = [wrist, ends[nth], scallop, ends[nth + 1], *[_SHOULDER] * (nth == len(tips) - 1)]
        raster.polygon([*map(placed, skin)], mix(VOID, INK, 0.15 + 0.15 * nth))
        for end in ends[nth : nth + 2]:
            raster.line(placed(end), placed(scallop), 2, fire)
    for tip in tips:
        raster.line(placed(wrist), placed(tip), 1, _BONE)
    raster.line(placed(_SHOULDER), placed(wrist), 3, _BONE)
    raster.line(placed(wrist), placed(around(wrist, 6, -1.9)), 2, SUN)
