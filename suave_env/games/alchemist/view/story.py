"""The story scenes: their words from `story.toml`, their staging, and their rewards."""

import math
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pygame

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import TEXT, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, between
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import CORNER, FEET, SCREEN, Raster, show_sprite
from suave_env.app.drawing.sprites import (
    INK,
    Sprite,
    clear,
    facing,
    read_tables,
    silhouette,
    washed,
)
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.view.brass import draw_plate
from suave_env.games.alchemist.view.figures import figure
from suave_env.games.alchemist.view.looks import AQUA, BRASS, BRONZE, GOLD, MAGENTA, TEAL
from suave_env.games.alchemist.view.scenery.landscape import draw_vista
from suave_env.games.alchemist.view.scenery.regions import region_of
from suave_env.games.alchemist.view.steering import ACTION_NAMES

_WORDS = {
    "shot": {
        "range": ("Flies farther", "{old:g} → {new:g} tiles"),
        "damage": ("Hits harder", "{old:g} → {new:g} damage"),
        "count": ("More projectiles", "{old:g} → {new:g} at once"),
    },
    "block": {
        "life": ("Lasts longer", "{old:g} → {new:g} life"),
        "healing": ("Heals you", "{new:g} HP for each point it takes"),
        "count": ("More blocks", "{old:g} → {new:g} at once"),
    },
    "dash": {
        "untouchable": ("Untouchable", "Nothing hits you in a dash"),
        "damage": ("Hurts enemies", "{new:g} damage to all in its path"),
        "cooldown": ("Ready sooner", "{old:g} → {new:g} seconds"),
    },
}
_CARD_WIDTH, _CARD_HEIGHT, _PITCH = 340, 270, 370
_ZOOM = 3

_ACROSS, _DOWN = SCREEN
_FLOOR = 250
_CLOSE_UP = 2
_DRIFT = 14  # pixels a second
_GLOOM: Colour = (150, 70, 150)
_AURAS = {"hero": TEAL, "king": MAGENTA}
_MOTES, _BEADS = 14, 22
_STONE: Colour = (44, 46, 66)
_BRICK = (16, 7)


class Reward(NamedTuple):
    power: str
    gain: str
    detail: str


def rewards_of(won: int, following: int, config: Config) -> tuple[Reward, ...]:
    """For each power, the first of its numbers that changes."""
    plan, rules = config.levels[won], config.for_level(following)
    found = []
    for power, had in plan.carry.upgrades:
        for key, (gain, detail) in _WORDS.get(power, {}).items():
            values: Any = getattr(getattr(rules, power), key)
            old, new = values[had], values[max(had, plan.earns)]
            if old != new:
                found.append(Reward(power, gain, detail.format(old=old, new=new)))
                break
    return tuple(found)


def draw_rewards(canvas: Canvas, rewards: tuple[Reward, ...], seconds: float) -> None:
    """Draw a card for each upgrade. They drop in one after another."""
    for index, reward in enumerate(rewards):
        x = WIDTH / 2 + _PITCH * (index - (len(rewards) - 1) / 2)
        fallen = ease_out(min(1.0, max(0.0, 2 * seconds - 0.4 * index)))
        card = canvas.moved(x, round(-_CARD_HEIGHT + (_CARD_HEIGHT + 50) * fallen))
        draw_plate(card, (-_CARD_WIDTH / 2, 0, _CARD_WIDTH, _CARD_HEIGHT))
        card.text(ACTION_NAMES[reward.power].upper(), (0, 36), 12, GOLD, CENTRE, 1)
        _draw_power(card.moved(0, 112), reward.power, seconds)
        card.text(reward.gain, (0, 194), 18, AQUA, CENTRE)
        card.text(reward.detail, (0, 232), 12, TEXT, CENTRE)


def _draw_power(canvas: Canvas, power: str, seconds: float) -> None:
    player = figure("alchemist", seconds)
    canvas.glow((0, 0), 90, dim(AQUA, 0.22))
    if power == "shot":
        x = 2 * round(40 * (seconds % 1))
        for back, side in ((20, 4), (12, 8), (0, 12)):
            canvas.box(x - back - side / 2, -side / 2, side, side, mix(AQUA, WHITE, side / 24))
    elif power == "block":
        show_sprite(canvas, figure("block", seconds), (42, 8), _ZOOM)
    else:
        for back in (3, 2, 1):
            ghost = silhouette(player, AQUA, 200 - 50 * back)
            show_sprite(canvas, ghost, (44 - 30 * back, 0), _ZOOM)
    show_sprite(canvas, player, (44 if power == "dash" else -46, 0), _ZOOM)


class Actor(NamedTuple):
    figure: str
    x: float
    lift: float = 0
    left: bool = False
    aura: str = ""
    soul: bool = False
    bound: bool = False
    region: str = ""


class Page(NamedTuple):
    vista: int
    cast: tuple[Actor, ...]
    heading: str = ""
    words: str = ""
    gloom: bool = False
    rewards: tuple[Reward, ...] = ()


def scene(name: str) -> list[Page]:
    """The pages of a scene in `story.toml`, or none if it has no such scene."""
    pages = read_tables(Path(__file__).with_name("story.toml")).get(name, [])
    return [Page(**page | {"cast": _cast_of(page)}) for page in pages]


def _cast_of(page: dict[str, Any]) -> tuple[Actor, ...]:
    return tuple(Actor(**actor, region=region_of(page["vista"]).key) for actor in page["cast"])


def pages_before(level: int, config: Config) -> list[Page]:
    """The story before a level: the previous level's ending or the opening, then its own scene."""
    won = max((each for each in config.levels if each < level), default=None)
    if won is None:
        return [*scene("opening"), *scene(f"before_{level}")]
    rewards = rewards_of(won, level, config)
    earned = [page._replace(vista=won, rewards=rewards) for page in scene("rewards") if rewards]
    return [*scene(f"after_{won}"), *earned, *scene(f"before_{level}")]


def draw_stage(canvas: Canvas, page: Page, seconds: float) -> None:
    screen = Raster.of_size(_ACROSS, _DOWN)
    draw_vista(screen, page.vista, seconds * _DRIFT, seconds)
    screen.stamp(_walkway(), (0, _FLOOR), CORNER)
    if page.gloom:
        screen.tint(_GLOOM)
    for actor in page.cast:
        if actor.bound:
            _draw_thread(screen, _heart(page.cast[0], seconds), _heart(actor, seconds), seconds)
    for actor in page.cast:
        if actor.aura:
            _draw_aura(screen, _heart(actor, seconds), _AURAS[actor.aura], seconds)
        screen.stamp(_sprite(actor, seconds), _feet(actor, seconds), FEET)
    screen.show_on(canvas)


def _sprite(actor: Actor, seconds: float) -> Sprite:
    return _close_up(facing(figure(actor.figure, seconds, actor.region), actor.left), actor.soul)


def _feet(actor: Actor, seconds: float) -> Point:
    bob = 3 * math.sin(2 * seconds + actor.x) if actor.lift else 0
    return actor.x, _FLOOR + _CLOSE_UP - actor.lift + bob


def _heart(actor: Actor, seconds: float) -> Point:
    x, y = _feet(actor, seconds)
    return x, y - _sprite(actor, 0).height / 2


def _draw_aura(screen: Raster, at: Point, colour: Colour, seconds: float) -> None:
    screen.glow(at, 70, dim(colour, 0.3))
    for mote in range(_MOTES):
        risen = (seconds * 0.4 + mote / _MOTES) % 1
        x, side = at[0] + 36 * math.sin(mote * 2.4 + risen), 1 + (risen < 0.6)
        screen.fill(x, at[1] + 24 - 80 * risen, side, side, mix(colour, WHITE, 0.6 * (1 - risen)))


def _draw_thread(screen: Raster, start: Point, end: Point, seconds: float) -> None:
    """Two strands of beads, which run toward `start`."""
    for bead in range(_BEADS):
        share = (bead - seconds * 6) % _BEADS / _BEADS
        x, y = between(start, end, share)
        swing = 9 * math.sin(share * math.pi) * math.sin(share * 9 + seconds * 3)
        screen.fill(x, y + swing, 3, 3, MAGENTA)
        screen.fill(x, y - swing, 2, 2, mix(MAGENTA, WHITE, 0.6))


@lru_cache(maxsize=128)
def _close_up(sprite: Sprite, is_soul: bool) -> Sprite:
    large = pygame.transform.scale_by(washed(sprite, AQUA, 130) if is_soul else sprite, _CLOSE_UP)
    large.set_alpha(200 if is_soul else 255)
    return large


@cache
def _walkway() -> Sprite:
    """Masonry under a riveted brass edge."""
    wall, (width, height) = clear(_ACROSS // _CLOSE_UP, (_DOWN - _FLOOR) // _CLOSE_UP), _BRICK
    wall.fill(INK)
    for row, y in enumerate(range(4, wall.height, height)):
        for x in range(-(row % 2) * width // 2, wall.width, width):
            shade = dim(_STONE, 1 - 0.09 * row - 0.06 * (x * 7 % 3))
            wall.fill(shade, wall.get_rect().clip(x, y, width - 1, height - 1))
            wall.fill(mix(shade, WHITE, 0.08), wall.get_rect().clip(x, y, width - 1, 1))
    for y, colour in enumerate((GOLD, BRASS, BRONZE)):
        wall.fill(colour, (0, y, wall.width, 1))
    for x in range(width // 2, wall.width, width):
        wall.fill(BRONZE, (x, 1, 1, 1))
    return pygame.transform.scale_by(wall, _CLOSE_UP)
