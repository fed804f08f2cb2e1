"""The alchemist on screen: which frame he shows, his jab, and the reticle."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame

from suave_env.app.drawing.colours import WHITE, dim, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.raster import FEET, Raster
from suave_env.app.drawing.sprites import Sprite, facing, washed
from suave_env.games.alchemist.terrain import HURTS, STOPS_SHOTS
from suave_env.games.alchemist.view.figures import bit, player_frames
from suave_env.games.alchemist.view.looks import AQUA, GOLD, NIGHT, RED, TEAL
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery.regions import TILE
from suave_env.games.alchemist.world import HEIGHT
from suave_env.parts.tiles import trace

Since = Callable[[str], float]
"""Seconds since the last event of a kind."""

_JAB_TIME, _LANDING_TIME, _SPELL_TIME = 0.26, 0.2, 0.18
_BREATH_TIME = 0.9
_STRIDE = 3.4  # tiles for the eight frames of his run, so that his feet do not slide
_SLOW = 0.02  # tiles in a tick
_APEX_SPEED = 0.06
_BLINK_TICKS = 4
_RETICLE_REACH = 6.0  # tiles


def pose_of(state: AlchemistRenderState, since: Since, now: float) -> tuple[str, float]:
    """His animation, and how far through it he is. The first that applies has its way."""
    player, roll_ticks = state.player, max(1, state.params.roll.duration)
    if player.stun_ticks or not player.hp:
        return "hurt", 0
    if player.dash_ticks:
        return "dash", 0
    if player.roll_ticks:
        return "roll", 1 - player.roll_ticks / roll_ticks
    if since("jab") < _JAB_TIME:
        return "jab", since("jab") / _JAB_TIME
    if since("block") < _SPELL_TIME:
        return "block", 0
    if player.aiming or since("shot") < _SPELL_TIME:
        return "shot", 0
    if not player.grounded and player.vy > _APEX_SPEED:
        return "fall", 0
    if not player.grounded:
        return "jump", (player.vy > -2 * _APEX_SPEED) / 2
    is_running = abs(player.vx) > _SLOW and state.running
    if since("land") < _LANDING_TIME / (3 if is_running else 1):
        return "landing", since("land") / _LANDING_TIME
    if is_running:
        return "run", player.x * player.facing / _STRIDE
    return "idle", now / _BREATH_TIME


def player_sprite(state: AlchemistRenderState, since: Since, now: float) -> Sprite:
    animation, progress = pose_of(state, since, now)
    frames = player_frames(animation)
    way = (state.player.aim_x if animation == "shot" else 0) or state.player.facing
    return facing(frames[math.floor(progress * len(frames)) % len(frames)], way < 0)


def draw_player(
    raster: Raster, state: AlchemistRenderState, since: Since, now: float, flashes: bool
) -> None:
    """In his grace he blinks, or without flashes is steadily faint."""
    player, sprite = state.player, player_sprite(state, since, now)
    if not player.hp:
        sprite = _fallen(sprite, player.facing)
    elif player.stun_ticks:
        sprite = washed(sprite, RED, 130)
    elif player.grace_ticks and state.running:
        is_faint = not flashes or player.grace_ticks // _BLINK_TICKS % 2
        sprite = _faint(sprite, 70 if flashes else 150) if is_faint else sprite
    raster.stamp(sprite, state.player_at, FEET)
    if since("jab") < _JAB_TIME / 2:
        _draw_jab(raster, state, since("jab") / (_JAB_TIME / 2))


def draw_reticle(raster: Raster, state: AlchemistRenderState, now: float) -> None:
    """At the end of a dotted line, which stops where the shot would."""
    player = state.player
    if not (player.aiming and state.running):
        return
    reach = float(state.params.shot.range[state.world.player.upgrades.shot])
    start, way = (player.x, player.y - HEIGHT / 2), (player.aim_x * reach, player.aim_y * reach)
    clear, _ = trace(state.world.grid, *start, *way, STOPS_SHOTS | HURTS)
    angle, length = state.aim, float(clear) * reach * TILE
    for out in range(14 + int(now * 30) % 9, int(length), 9):
        x, y = around(state.player_middle, out, angle)
        raster.fill(x - 1, y, 2, 2, NIGHT)
        raster.fill(x - 1, y - 1, 2, 2, AQUA)
    hand = around(state.player_middle, 12, angle)
    raster.glow(hand, 14, dim(TEAL, 0.7))
    raster.disc(hand, 2 + int(now * 12) % 2, WHITE)
    at = around(state.player_middle, min(length, _RETICLE_REACH * TILE), angle)
    raster.stamp(bit("reticle"), at)


def _draw_jab(raster: Raster, state: AlchemistRenderState, progress: float) -> None:
    """A crescent of force, which ends where the jab's reach does."""
    (x, y), way = state.player_middle, state.player.facing
    tip, depth = float(state.params.jab.reach) * TILE * min(1, 0.8 + progress), 9 * (1 - progress)
    arc = [(-9 * (n / 4) ** 2, 3 * n, 1 - abs(n) / 4) for n in range(-4, 5)]
    outer = [(tip + back, down) for back, down, _ in arc]
    inner = [(tip + back - depth * thick, down) for back, down, thick in reversed(arc)]
    points = [raster.pixel(x + way * along, y + down - 1) for along, down in outer + inner]
    pygame.draw.polygon(raster.surface, mix(WHITE, AQUA, 2 * progress), points)
    pygame.draw.lines(raster.surface, GOLD, False, points[: len(outer)])


@lru_cache(maxsize=128)
def _faint(sprite: Sprite, alpha: int) -> Sprite:
    faint = sprite.copy()
    faint.set_alpha(alpha)
    return faint


@lru_cache(maxsize=2)
def _fallen(sprite: Sprite, way: float) -> Sprite:
    lying = pygame.transform.rotate(sprite, 90 * way)
    return lying.subsurface(lying.get_bounding_rect())
