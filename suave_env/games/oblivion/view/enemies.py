"""Drawing enemies and the boss. A designer's own kind or behaviour gets a look from its numbers."""

import math
import random
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from suave_env.app.drawing.colours import WHITE, Colour, from_hue, hue_of, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import CORNER, FEET, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, facing, outlined, striding, washed
from suave_env.games.oblivion.settings import Behaviour, EnemyKind
from suave_env.games.oblivion.view.herald import BEATS, herald_figure
from suave_env.games.oblivion.view.looks import (
    ART,
    ENERGY,
    HEALTH,
    NIGHT,
    RIFT,
    SUN,
    UNIT,
    VOID,
    WRATH,
)
from suave_env.games.oblivion.view.shapes import draw_gauge

BOSS, HERALD = "oblivion", "herald"

_DRAWN_RADII = {
    "spryte": 1.0,
    "sentry": 1.4,
    "golem": 1.9,
    "seer": 1.4,
    "hemlock": 1.7,
    HERALD: 3.0,
    BOSS: 4.0,
}
_FLOATING = ("spryte", "seer", HERALD, BOSS)
_CHIPS = {
    "spryte": (200, 144, 255),
    "sentry": (200, 212, 236),
    "golem": (200, 132, 76),
    "seer": (56, 120, 240),
    "hemlock": (160, 240, 96),
    HERALD: (164, 176, 208),
}
_HUGE, _FAST, _SLOW = 3, 17, 12
_FAR_REACH, _WIDE_SWERVE = 8, 20
_NEAR_ENOUGH = 0.12  # a sprite within this share of its size keeps its pixels

PHASES = 12

_SIZE, _CENTRE = (108, 100), (54, 46)
_RADIUS = 25
_FLAMES = 14
_GAZES = 16
_DEEP: Colour = (32, 12, 64)
_DUSK: Colour = (72, 32, 140)

THROWS_AT = 0.35
"""The share of its wind-up at which an enemy lets go of a projectile."""

_LUNGES_AT = 0.75
_STEPS_PER_SECOND = {"spryte": 12, "sentry": 9, "golem": 5, "seer": 4, "hemlock": 5}
_HOVER, _LEAP_HEIGHT = 4, 30


class Manner(Enum):
    """How a behaviour is shown: by a dark and a light colour, and the badge of its name."""

    CHARGE = (224, 48, 64), (255, 132, 96)
    FLANK = (224, 160, 16), (255, 240, 96)
    HANG_BACK = (16, 152, 216), (128, 248, 255)

    @property
    def swaps(self) -> dict[str, Colour]:
        return dict(zip("xX", self.value, strict=True))

    @property
    def badge(self) -> Sprite:
        return _badge(self)


class Species(NamedTuple):
    body: str
    radius: float  # in pixels
    floats: bool
    coat: Colour | None = None

    @classmethod
    def as_drawn(cls, body: str) -> "Species":
        return cls(body, _DRAWN_RADII[body] * UNIT, body in _FLOATING)

    @property
    def zoom(self) -> float:
        zoom = self.radius / UNIT / _DRAWN_RADII[self.body]
        return 1.0 if abs(zoom - 1) <= _NEAR_ENOUGH else zoom

    @property
    def colour(self) -> Colour:
        return self.coat or _CHIPS.get(self.body, _CHIPS["spryte"])


def manner_of(behaviour: Behaviour) -> Manner:
    if behaviour.keeps_off or behaviour.reach >= _FAR_REACH:
        return Manner.HANG_BACK
    return Manner.FLANK if behaviour.swerve >= _WIDE_SWERVE else Manner.CHARGE


def species_of(name: str, kind: EnemyKind) -> Species:
    known = name in _DRAWN_RADII
    body = name if known else _likeliest_body(kind)
    coat = None if known else from_hue(hue_of(name), 0.65)
    return Species(body, kind.radius * UNIT, kind.flies or body in _FLOATING, coat)


@lru_cache(maxsize=512)
def figure(species: Species, manner: Manner, step: int, winding_up: bool) -> Sprite:
    """The sprite of any enemy but a boss. `step` is one of the four frames of a walk."""
    *moving, wound_up = ART.frames(species.body)
    rows = wound_up if winding_up else moving[step % len(moving)]
    sprite = ART.paint(rows, True, manner.swaps)
    if not (species.floats or winding_up):
        sprite = striding(sprite, step)
    return outlined(fitted(sprite, species))


def fitted(sprite: Sprite, species: Species) -> Sprite:
    """The sprite, scaled to this enemy's size and tinted with its colour."""
    if species.coat:
        coated = pygame.transform.grayscale(sprite)
        coated.fill((50, 50, 50), special_flags=pygame.BLEND_RGB_ADD)
        coated.fill(species.coat, special_flags=pygame.BLEND_RGB_MULT)
        sprite = coated
    return sprite if species.zoom == 1 else pygame.transform.scale_by(sprite, species.zoom)


@cache
def _badge(manner: Manner) -> Sprite:
    return outlined(ART.paint(ART.frames(manner.name.lower())[0], swaps=manner.swaps))


def _likeliest_body(kind: EnemyKind) -> str:
    if kind.radius >= _HUGE:
        return HERALD if kind.leap else BOSS
    if kind.foresight or kind.orbs:
        return "hemlock" if kind.orbs else "seer"
    if kind.flies or kind.speed[0] >= _FAST:
        return "spryte"
    return "golem" if kind.speed[1] <= _SLOW else "sentry"


def boss_figure(
    species: Species, phase: int, toward: float, winding_up: bool, enraged: bool
) -> Sprite:
    gaze = round(toward / math.tau * _GAZES) % _GAZES
    return _boss_figure(species, phase % PHASES, gaze, winding_up, enraged)


@lru_cache(maxsize=128)
def _boss_figure(
    species: Species, phase: int, gaze: int, winding_up: bool, enraged: bool
) -> Sprite:
    sprite = _body(phase, winding_up, enraged).copy()
    raster = Raster(sprite, 1.0, *_CENTRE)
    _draw_eye(raster, gaze / _GAZES * math.tau, winding_up, WRATH if enraged else RIFT)
    return fitted(sprite, species)


@cache
def _body(phase: int, winding_up: bool, enraged: bool) -> Sprite:
    raster, turn = Raster(clear(*_SIZE), 1.0, *_CENTRE), phase / PHASES * math.tau
    fire = WRATH if enraged else RIFT
    _draw_corona(raster, turn, fire, 17 if enraged else 11)
    for root in (-18, 18, -10, 10, 0):
        _draw_tendril(raster, root, turn, fire)
    raster.stamp(ART("horns"), (0, -16), FEET)
    _draw_globe(raster, fire)
    raster.stamp(ART("maw", winding_up or enraged), (0, 15))
    for side in (-1, 1):
        claw, bob = facing(ART("claw"), side > 0), 3 * math.sin(turn + side)
        if winding_up:
            claw, bob = pygame.transform.flip(claw, False, True), -30
        raster.stamp(outlined(claw, fire), (41 * side, 14 + bob))
    return raster.surface


def _draw_corona(raster: Raster, turn: float, fire: Colour, length: int) -> None:
    for shrink, colour in ((-2, INK), (0, fire), (4, mix(fire, SUN, 0.7))):
        points = []
        for flame in range(_FLAMES):
            angle = (flame * math.tau + turn) / _FLAMES
            tip = _RADIUS + length * (1 + 0.25 * math.sin(angle * 5 + turn)) - 1.6 * shrink
            points += [around((0, 0), _RADIUS + 3 - shrink / 2, angle - math.pi / _FLAMES)]
            points += [around((0, 0), tip, angle + 0.1)]
        raster.polygon(points, colour)


def _draw_tendril(raster: Raster, root: int, turn: float, fire: Colour) -> None:
    joints = [
        ((root * (1 + n / 40) + n / 5 * math.sin(turn + root - n / 4), 18 + n - abs(root) / 3), n)
        for n in range(30)
    ]
    for at, n in joints:
        raster.disc(at, 6.5 - n / 7, INK)
    for (x, y), n in joints:
        raster.disc((x, y), 5.5 - n / 7, mix(_DUSK, VOID, n // 8 / 2) if n < 25 else fire)


def _draw_globe(raster: Raster, fire: Colour) -> None:
    raster.disc((0, 0), _RADIUS + 1, INK)
    raster.disc((0, 0), _RADIUS, mix(VOID, fire, 0.3))
    raster.disc((1, 1), _RADIUS - 1, _DUSK)
    raster.disc((2, 2), _RADIUS - 4, _DEEP)
    rng = random.Random(3)
    for _ in range(26):
        x, y = around((1, 1), rng.uniform(12, _RADIUS - 4), rng.uniform(0, math.tau))
        raster.fill(x, y, 1, 1, mix(VOID, WHITE, rng.random()))


def _draw_eye(raster: Raster, toward: float, wide: bool, fire: Colour) -> None:
    eye, height = Raster(clear(40, 26), 1.0, 20, 13), 11 if wide else 8
    lids = [(x, height * (1 - (x / 18) ** 2)) for x in range(-18, 19, 2)]
    almond = [*lids, *((-x, -y * 0.9 + 3 * (not wide) * (1 - abs(x) / 18)) for x, y in lids)]
    eye.polygon(almond, WHITE)
    opening = eye.surface.copy()
    eye.fill(-20, -13, 40, 26, (216, 176, 236))
    eye.disc((0, 3), 13, (255, 240, 252))
    x, y = 7 * math.cos(toward), 1 + 2 * math.sin(toward)
    for radius, colour in ((9, _DEEP), (8, fire), (5, mix(fire, SUN, 0.8))):
        eye.disc((x, y), radius, colour)
    eye.fill(x - 1, y - 7, 2, 14, INK)
    eye.fill(x - 2, y - 4, 4, 8, INK)
    eye.fill(x - 5, y - 3, 2, 2, WHITE)
    eye.surface.blit(opening, special_flags=pygame.BLEND_RGBA_MULT)
    raster.stamp(outlined(outlined(eye.surface), VOID), (0, -5))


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
    leap: float = 0.0  # how much of one it has flown
    chilled: bool = False


def sprite_of(species: Species, pose: Pose, now: float) -> Sprite:
    raised = 0 < pose.windup < (1.1 if pose.reach else THROWS_AT + 0.15)
    if species.body == BOSS:
        return boss_figure(species, int(now * PHASES), pose.toward, raised, pose.enraged)
    if species.body == HERALD:
        return fitted(herald_figure(int(now * 12) % BEATS, raised, pose.enraged), species)
    step = int(now * _STEPS_PER_SECOND[species.body]) % 4 * (pose.walking or species.floats)
    return facing(figure(species, pose.manner, step, raised), math.cos(pose.toward) < 0)


def draw_enemy(raster: Raster, at: Point, species: Species, pose: Pose, now: float) -> float:
    """Draw an enemy, and return the y of the top of its head."""
    sprite = sprite_of(species, pose, now)
    x, y = around(at, _lunge(pose), pose.toward)
    if species.body == BOSS:
        y += sprite.height / 2
    else:
        y += species.radius * 0.6 - _HOVER * species.floats
    y += 1.5 * math.sin(now * 5) * species.floats - _leap(pose)
    if pose.struck:
        sprite = washed(sprite, WHITE, 110 if species.body in (BOSS, HERALD) else 230)
    elif pose.chilled:
        sprite = washed(sprite, ENERGY, 80)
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
    """Draw the badge of an enemy's behaviour, and its health bar once it is hurt."""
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
    """How far an enemy leans toward its target. It draws back, and springs as the blow lands."""
    if not pose.windup:
        return pose.reach * pose.recoil**2
    if not pose.reach:
        return -3 * pose.windup / THROWS_AT if pose.windup < THROWS_AT else 4 * (1 - pose.windup)
    return -3 * pose.windup + (pose.reach + 3) * _spring(pose)


def _leap(pose: Pose) -> float:
    if pose.leap:
        return _LEAP_HEIGHT * math.sin(pose.leap * math.pi)
    return 6 * math.sin(_spring(pose) * math.pi) if pose.reach else 0.0


def _spring(pose: Pose) -> float:
    return max(0.0, pose.windup - _LUNGES_AT) / (1 - _LUNGES_AT)
