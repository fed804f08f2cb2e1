"""What an enemy looks like. A designer's own kind or behaviour gets a look from its numbers."""

from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from suave_env.app.drawing.colours import Colour, from_hue, hue_of
from suave_env.app.drawing.sprites import Sprite, outlined, striding
from suave_env.games.oblivion.settings import Behaviour, EnemyKind
from suave_env.games.oblivion.view.looks import ART, UNIT

BOSS = "oblivion"

_DRAWN_RADII = {"spryte": 1.0, "sentry": 1.4, "golem": 1.9, BOSS: 4.0}
_CHIPS = {"spryte": (200, 144, 255), "sentry": (200, 212, 236), "golem": (200, 132, 76)}
_HUGE, _FAST, _SLOW = 3, 17, 12
_FAR_REACH, _WIDE_SWERVE = 8, 20
_NEAR_ENOUGH = 0.12  # a sprite within this share of its size keeps its pixels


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
        return cls(body, _DRAWN_RADII[body] * UNIT, body in ("spryte", BOSS))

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
    return Species(body, kind.radius * UNIT, kind.flies or body == "spryte", coat)


@lru_cache(maxsize=512)
def figure(species: Species, manner: Manner, step: int, winding_up: bool) -> Sprite:
    """Of any but the boss's body. `step` is one of the four of a walk."""
    *moving, wound_up = ART.frames(species.body)
    rows = wound_up if winding_up else moving[step % len(moving)]
    sprite = ART.paint(rows, True, manner.swaps)
    if not (species.floats or winding_up):
        sprite = striding(sprite, step)
    return outlined(fitted(sprite, species))


def fitted(sprite: Sprite, species: Species) -> Sprite:
    """At its size, and in its coat."""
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
        return BOSS
    if kind.flies or kind.speed[0] >= _FAST:
        return "spryte"
    return "golem" if kind.speed[1] <= _SLOW else "sentry"
