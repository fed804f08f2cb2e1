"""Drawing the player, and enemies that are asleep, hunting or winding up."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, Colour, dim, from_hue, mix
from suave_env.app.drawing.geometry import Point, around, bearing
from suave_env.app.drawing.raster import FEET, SMALL, Raster
from suave_env.app.drawing.sprites import (
    INK,
    Sprite,
    crouching,
    facing,
    outlined,
    pointing,
    silhouette,
    striding,
    washed,
)
from suave_env.games.tenebris.settings import WEAPONS
from suave_env.games.tenebris.view.ground import shadow
from suave_env.games.tenebris.view.looks import ART, ASH, BLOOD, DANGER, GILT, HEX, SLATE
from suave_env.games.tenebris.world import SIMPLE

MUZZLE = 14
"""Pixels from the player's centre to the end of his gun."""

_SOLES = 8
_WEAPON_OF = {
    "peon": "cleaver",
    "heavy": "maul",
    "spiked_scout": "sting",
    "harbinger": "staff",
    "warden": "greatsword",
}
_ARMYS_WEAPON_OF = {"abyssal_lancer": "trident", "abyssal_angler": "barb", "drowned": "hook"}
_GORE: dict[str, Colour] = {"peon": (110, 160, 70), "harbinger": (214, 203, 168)}
_GORE |= dict.fromkeys(_ARMYS_WEAPON_OF, (111, 176, 245))
_FLOATING = ("harbinger", "abyssal_angler")
_PACE = {"heavy": 5, "spiked_scout": 16, "warden": 7, "drowned": 13}  # steps per second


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
    """Draw the player. With `steady`, invincibility is a tint that does not blink."""
    left, away, feet = math.cos(aim) < 0, math.sin(aim) < -0.6, (at[0], at[1] + _SOLES)
    body = ART("player", away)
    body = striding(body, int(now * 12) % 4) if walking else crouching(body, int(now * 2) % 2)
    if blinking:
        is_white = int(now * 14) % 2 and not steady
        body = silhouette(body, WHITE) if is_white else washed(body, BLOOD, 120)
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


class Look(NamedTuple):
    awake: Sprite
    asleep: Sprite
    weapon: Sprite
    gore: Colour
    pace: float = 9
    floats: bool = False


class Pose(NamedTuple):
    toward: float = 0.0  # the player
    awake: bool = True
    walking: bool = False
    windup: float = 0.0  # from just above 0, to 1 as it strikes
    swung: bool = False
    struck: bool = False


@lru_cache(maxsize=128)
def look_of(kind: str) -> Look:
    if not (weapon := (_WEAPON_OF | _ARMYS_WEAPON_OF).get(kind)):
        return _invented(kind)
    gore, pace = _GORE.get(kind, BLOOD), _PACE.get(kind, 9)
    return Look(ART(kind), ART(kind, 1), ART(weapon), gore, pace, floats=kind in _FLOATING)


def draw_enemy(raster: Raster, at: Point, look: Look, pose: Pose, now: float) -> None:
    left = math.cos(pose.toward) < 0
    raster.stamp(shadow(look.awake.width - 2), (at[0], at[1] + _SOLES - 1))
    x, y = around(at, 4 * pose.swung - 2 * pose.windup, pose.toward)
    y -= (3 + 1.5 * math.sin(now * 3)) * look.floats
    raster.stamp(facing(_body(look, pose, now), left), (x, y + _SOLES + (pose.windup > 0)), FEET)
    side = -1 if left else 1
    angle = _weapon_angle(pose, side, now)
    hand = x + side * (look.awake.width / 2 - 3), y + 1 - 9 * min(1.0, 2 * pose.windup)
    weapon = look.weapon if pose.awake else washed(look.weapon, SLATE, 90)
    raster.stamp(pointing(weapon, angle, left), around(hand, weapon.width / 2 - 3, angle))
    top = y + _SOLES - look.awake.height
    if pose.windup:
        raster.stamp(ART("alarm"), (x, top - 8), FEET)
    elif not pose.awake:
        risen = now * 0.6 % 1
        raster.text("Z", (x + 6 + 4 * risen, top - 2 - 7 * risen), SMALL, ASH, CENTRE)


def draw_reach(raster: Raster, at: Point, reach: float, windup: float) -> None:
    """The ground that a blow will cover. The inner ring meets the outer as it lands."""
    raster.glow(at, min(reach, 60) + 8, dim(DANGER, 0.45))
    raster.ring(at, reach, 1, DANGER)
    raster.ring(at, reach * windup, 2, mix(DANGER, GILT, windup))


def draw_aim(raster: Raster, at: Point, target: Point, windup: float) -> None:
    """The line that a projectile will take."""
    angle = bearing(at, target)
    for out in range(12, round(12 + (math.dist(at, target) - 16) * min(1.0, 2 * windup)), 7):
        raster.line(around(at, out, angle), around(at, out + 3, angle), 1, HEX)
    raster.ring(at, 22 - 14 * windup, 1, HEX)
    raster.glow(at, 24, dim(HEX, 0.45))


def draw_health(raster: Raster, at: Point, width: int, share: float) -> None:
    x, y = round(at[0]) - width // 2, round(at[1])
    raster.fill(x - 1, y - 1, width + 2, 4, INK)
    raster.fill(x, y, width, 2, SLATE)
    raster.fill(x, y, math.ceil(width * share), 2, BLOOD)


def _body(look: Look, pose: Pose, now: float) -> Sprite:
    if not pose.awake:
        body = washed(crouching(look.asleep, 1 + int(now) % 2), SLATE, 60)
    elif pose.walking and not look.floats:
        body = striding(look.awake, int(now * look.pace) % 4)
    else:
        body = crouching(look.awake, int(now * 3) % 2)
    if pose.struck:
        body = washed(body, WHITE, 190)
    if pose.windup:
        body = outlined(washed(body, DANGER, 40 * math.ceil(3 * pose.windup)), GILT)
    return body


def _weapon_angle(pose: Pose, side: int, now: float) -> float:
    if pose.swung:
        return pose.toward + side * 0.5
    carried = 0.5 + 0.15 * math.sin(now * 5) if pose.awake else 2.2
    return -math.pi / 2 + side * (carried - 0.8 * min(1.0, 2 * pose.windup))


def _invented(kind: str) -> Look:
    rng = random.Random(kind)
    rows = rng.choice(ART.frames("stranger_head")) + rng.choice(ART.frames("stranger_body"))
    hue = (0.85 + 0.75 * rng.random()) % 1  # any but violet, which is lost on the palace's floor
    hide = {"P": from_hue(hue, 0.75, 0.4), "v": from_hue(hue, 0.68, 0.7), "m": from_hue(hue, 0.45)}
    shut = dict.fromkeys("Ye", INK)
    awake, asleep = (outlined(ART.paint(rows, True, swaps)) for swaps in (hide, hide | shut))
    return Look(awake, asleep, ART(rng.choice([*_WEAPON_OF.values()])), hide["v"])
