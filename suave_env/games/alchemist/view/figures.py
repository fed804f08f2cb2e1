"""The sprites of the cast and of the things that they find or make. All face right."""

import random
from functools import cache

import pygame

from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.alchemist.view.looks import AQUA, BRASS, BRONZE, GOLD, NIGHT, TEAL
from suave_env.games.alchemist.view.puppets import Puppet, animations_of, bit, frames_of
from suave_env.games.alchemist.view.scenery.regions import TILE

PLAYER = Puppet(("alchemist",))
PLAYER_ANIMATIONS = (*animations_of(PLAYER), "roll")
CRACKS = 4
"""The stages of a block's wear, from whole."""

_ROLL_FRAMES = 6
_RESTING_RATE = 5  # frames in a second
_PEOPLE = ("alchemist", "wife", "unmasked_king")
ITEMS = ("potion", "heart", "battery")
OUTFITS = {"defender": ("defender", "shield"), "demon_king": ("casting",)}


def figure(name: str, seconds: float) -> Sprite:
    """One of the people, the deer, an item, the block or a shipped kind of enemy, at rest."""
    if name == "block":
        return block(0)
    if name in ITEMS:
        return bit(name, int(seconds * 3) % 2)
    frames = frames_of(Puppet(OUTFITS.get(name, (name,))), "idle" if name in _PEOPLE else "rest")
    return frames[int(seconds * _RESTING_RATE) % len(frames)]


@cache
def player_frames(animation: str) -> tuple[Sprite, ...]:
    if animation != "roll":
        return frames_of(PLAYER, animation)
    (ball,) = frames_of(Puppet(("curled",)), "rest")
    turned = (_turned(ball, -360 * nth / _ROLL_FRAMES) for nth in range(_ROLL_FRAMES))
    return tuple(frame.subsurface(frame.get_bounding_rect()) for frame in turned)


def _turned(sprite: Sprite, degrees: float) -> Sprite:
    """Turned while it is enlarged, which keeps its lines whole."""
    large = pygame.transform.scale2x(pygame.transform.scale2x(sprite))
    return pygame.transform.scale_by(pygame.transform.rotate(large, degrees), 1 / 4)


@cache
def block(cracks: int) -> Sprite:
    """Teal glass in a brass frame, round the alchemists' sign of a circle in a triangle."""
    sprite, last, middle = clear(TILE, TILE), TILE - 1, TILE // 2
    glass = mix(TEAL, NIGHT, 0.12 * cracks)
    for inset, colour in enumerate((BRONZE, GOLD, mix(glass, NIGHT, 0.5), glass)):
        sprite.fill(colour, sprite.get_rect().inflate(-2 * inset, -2 * inset))
    pygame.draw.lines(sprite, BRASS, False, [(1, last - 1), (last - 1, last - 1), (last - 1, 1)])
    pygame.draw.polygon(sprite, mix(glass, AQUA, 0.3), [(3, 3), (14, 3), (3, 14)])
    sign = mix(AQUA, glass, 0.2 * cracks)
    pygame.draw.polygon(sprite, sign, [(middle, 5), (last - 4, last - 6), (5, last - 6)], 1)
    pygame.draw.circle(sprite, mix(GOLD, glass, 0.2 * cracks), (middle, middle + 2), 3)
    sprite.fill(WHITE, (4, 4, 2, 1))
    for corner in ((1, 1), (1, last - 3), (last - 3, 1), (last - 3, last - 3)):
        sprite.fill(GOLD, (corner, (3, 3)))
    return cracked(sprite, cracks)


@cache
def cracked(sprite: Sprite, cracks: int) -> Sprite:
    """Each stage adds to the cracks of the one before, which run inward from the edge."""
    worn, chance, middle = sprite.copy(), random.Random(4), pygame.Vector2(sprite.size) / 2
    for nth in range(2 * cracks):
        edge = pygame.Vector2(1, 0).rotate(40 + 137 * nth).elementwise() * middle
        jolts = (pygame.Vector2(chance.randint(-2, 2), chance.randint(-2, 2)) for _ in range(4))
        path = [middle + edge * (1.1 - 0.28 * step) + jolt for step, jolt in enumerate(jolts)]
        pygame.draw.lines(worn, WHITE, False, [point + pygame.Vector2(0, 1) for point in path[1:3]])
        pygame.draw.lines(worn, NIGHT, False, path)
    return pygame.mask.from_surface(sprite).to_surface(setsurface=worn, unsetcolor=(0, 0, 0, 0))
