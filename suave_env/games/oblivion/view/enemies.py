"""One enemy on the ground: its walk, its blow, and its way in through a rift."""

import math
from typing import NamedTuple

from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import CORNER, Raster
from suave_env.app.drawing.sprites import INK, Sprite, facing, washed
from suave_env.games.oblivion.view.boss import PHASES, boss_figure
from suave_env.games.oblivion.view.looks import HEALTH, NIGHT, RIFT, VOID
from suave_env.games.oblivion.view.shapes import draw_gauge
from suave_env.games.oblivion.view.species import BOSS, Manner, Species, figure

THROWS_AT = 0.35
"""The share of its wind-up at which an enemy lets go of a projectile."""

_LUNGES_AT = 0.75
_STEPS_PER_SECOND = {"spryte": 12, "sentry": 9, "golem": 5}
_HOVER = 4


class Pose(NamedTuple):
    manner: Manner = Manner.CHARGE
    toward: float = 0.0
    walking: bool = False
    windup: float = 0.0
    reach: float = 0.0  # how far it lunges, in pixels; 0 for a throw
    recoil: float = 0.0  # from 1, as its blow lands, to 0
    emerged: float = 1.0
    struck: bool = False
    enraged: bool = False


def sprite_of(species: Species, pose: Pose, now: float) -> Sprite:
    raised = 0 < pose.windup < (1.1 if pose.reach else THROWS_AT + 0.15)
    if species.body == BOSS:
        return boss_figure(species, int(now * PHASES), pose.toward, raised, pose.enraged)
    step = int(now * _STEPS_PER_SECOND[species.body]) % 4 * (pose.walking or species.floats)
    return facing(figure(species, pose.manner, step, raised), math.cos(pose.toward) < 0)


def draw_enemy(raster: Raster, at: Point, species: Species, pose: Pose, now: float) -> float:
    """Returns the height on the raster of the top of its head."""
    sprite = sprite_of(species, pose, now)
    x, y = around(at, _lunge(pose), pose.toward)
    if species.body == BOSS:
        y += sprite.height / 2
    else:
        y += species.radius * 0.6 - _HOVER * species.floats
    y += 1.5 * math.sin(now * 5) * species.floats - _leap(pose)
    if pose.struck:
        sprite = washed(sprite, WHITE, 110 if species.body == BOSS else 230)
    shown = sprite.height
    if pose.emerged < 1:
        shown = round(shown * ease_out(pose.emerged * 1.4 - 0.4))
        sprite = washed(sprite, VOID, 60 * min(4, int(6 * (1 - pose.emerged))))
        sprite = sprite.subsurface(0, 0, sprite.width, shown)
        brink = at[1] + species.radius * 0.6
        y = brink + (y - brink) * pose.emerged**8  # it lifts clear only once it is whole
    raster.stamp(sprite, (x - sprite.width // 2, y - shown), CORNER)
    return y - shown


def draw_tag(raster: Raster, at: Point, manner: Manner, health: float, width: float) -> None:
    """The badge of its behaviour, and its HP once it has lost some."""
    x, y = at
    if health < 1:
        x -= width / 2 + 1
        draw_gauge(raster, (x + 5, y - 1, width, 2), health, HEALTH)
    raster.stamp(manner.badge, (x, y))


def draw_rift(raster: Raster, at: Point, radius: float, progress: float, now: float) -> None:
    size = (radius * 1.4 + 6) * ease_out(min(progress * 4 + 0.1, (1 - progress) * 5))
    rims = ((1.15, INK), (1.0, RIFT), (0.8, VOID), (0.6, NIGHT))
    for share, colour in rims:
        points = []
        for nth in range(16):
            angle, out = nth * math.tau / 16 + now * 3, size * share * (1 - 0.25 * (nth % 2))
            points.append((out * math.cos(angle), 0.6 * out * math.sin(angle)))
        raster.moved(at[0], at[1] + radius * 0.4).polygon(points, colour)
    for nth in range(6):
        rise = (now * 1.5 + nth * 0.37) % 1
        x, y = at[0] + size * (nth - 2.5) / 3, at[1] - rise * size * 1.5
        raster.fill(x, y, 1, 4 * (1 - rise), mix(RIFT, WHITE, rise))


def _lunge(pose: Pose) -> float:
    """It draws back, and then springs, to arrive as the blow lands."""
    if not pose.windup:
        return pose.reach * pose.recoil**2
    if not pose.reach:
        return -3 * pose.windup / THROWS_AT if pose.windup < THROWS_AT else 4 * (1 - pose.windup)
    return -3 * pose.windup + (pose.reach + 3) * _spring(pose)


def _leap(pose: Pose) -> float:
    return 6 * math.sin(_spring(pose) * math.pi) if pose.reach else 0.0


def _spring(pose: Pose) -> float:
    return max(0.0, pose.windup - _LUNGES_AT) / (1 - _LUNGES_AT)
