"""Dylan Macron."""

import math

from suave_env.app.drawing.colours import WHITE
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import FEET, Raster
from suave_env.app.drawing.sprites import crouching, facing, pointing, silhouette, striding, washed
from suave_env.games.tenebris.settings import WEAPONS
from suave_env.games.tenebris.view.ground import shadow
from suave_env.games.tenebris.view.looks import ART, BLOOD
from suave_env.games.tenebris.world import SIMPLE

MUZZLE = 14
"""Pixels from his middle."""

_SOLES = 8


def draw_player(
    raster: Raster,
    at: Point,
    aim: float,
    now: float,
    *,
    weapon: int = SIMPLE,
    walking: bool = False,
    recoil: float = 0.0,
    blinking: bool = False,
    steady: bool = False,
    held: bool = False,
) -> None:
    """With `steady`, his grace is a tint that does not blink."""
    left, away, feet = math.cos(aim) < 0, math.sin(aim) < -0.6, (at[0], at[1] + _SOLES)
    body = ART("player", away)
    body = striding(body, int(now * 12) % 4) if walking else crouching(body, int(now * 2) % 2)
    if blinking:
        body = (
            silhouette(body, WHITE)
            if int(now * 14) % 2 and not steady
            else washed(body, BLOOD, 120)
        )
    gun = pointing(ART(f"gun_{WEAPONS[weapon]}"), aim, left)
    hand = around((at[0], at[1] + 1), 9 - 3 * recoil, aim)
    raster.stamp(shadow(14), (feet[0], feet[1] - 1))
    _draw_scarf(raster, (at[0], at[1] - 3), 1 if left else -1, now * (14 if walking else 4))
    if away:
        raster.stamp(gun, hand)
    raster.stamp(facing(body, left), feet, FEET)
    if not away:
        raster.stamp(gun, hand)
    if held:
        for side in (-1, 1):
            coil = facing(ART("tentacle", now * 9 + side), side > 0)
            raster.stamp(coil, (feet[0] + 6 * side, feet[1] + 3), FEET)


def draw_fallen_player(raster: Raster, at: Point) -> None:
    raster.stamp(washed(shadow(26, 255), BLOOD, 110), (at[0], at[1] + 6))
    raster.stamp(pointing(ART("player"), -math.pi / 2), (at[0], at[1] + 2))


def _draw_scarf(raster: Raster, neck: Point, side: int, phase: float) -> None:
    for out in range(4, 11):
        wave = math.sin(phase - out * 0.8) * (out - 3) / 5
        raster.fill(neck[0] + side * out, neck[1] + wave + out / 5, 1, 2, BLOOD)
