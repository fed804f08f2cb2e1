"""All that moves on a map: the alchemist, enemies, blocks, items, the deer and projectiles."""

import math
from functools import lru_cache

import pygame

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, around, bearing, between
from suave_env.app.drawing.raster import FEET, SCREEN, SMALL, Raster
from suave_env.app.drawing.sprites import Sprite, facing, pointing, washed
from suave_env.app.renderer import snapshot_pool
from suave_env.games.alchemist.rules.damage import FLINCH_TICKS, KING_FLINCH_TICKS
from suave_env.games.alchemist.rules.enemies import is_winding_up
from suave_env.games.alchemist.settings import AIMED_SHOTS, BOMBS, FLOATS, HOVERS
from suave_env.games.alchemist.terrain import HURTS, STOPS_SHOTS, Mark
from suave_env.games.alchemist.view.figures import (
    CRACKS,
    DOME_FRAMES,
    bit,
    block,
    cracked,
    dome,
    figure,
    frames_of,
    player_frames,
)
from suave_env.games.alchemist.view.hud import draw_tube
from suave_env.games.alchemist.view.looks import (
    AQUA,
    GOLD,
    GREEN,
    MAGENTA,
    NIGHT,
    PAPER,
    PINK,
    RED,
    TEAL,
)
from suave_env.games.alchemist.view.render_state import AlchemistRenderState, Since
from suave_env.games.alchemist.view.scenery.fixtures import socket_at
from suave_env.games.alchemist.view.scenery.regions import TILE
from suave_env.games.alchemist.world import ALOFT, CHARGING, HEIGHT, NO_GOAL, Enemy, Projectile
from suave_env.parts.tiles import trace

_JAB_TIME, _LANDING_TIME, _SPELL_TIME = 0.26, 0.2, 0.24
_BREATH_TIME, _CHANT_TIME = 0.9, 0.4
_STRIDE = 3.4  # tiles for the eight frames of his run, so that his feet do not slide
_SLOW = 0.02  # tiles in a tick
_APEX_SPEED = 0.06
_BLINK_TICKS = 4
_RETICLE_REACH = 6.0  # tiles

_RATES = {"rest": 4, "walk": 11, "windup": 14}  # frames in a second
_FLASH_TICKS = 5
_SPARKS = 7
_BITE_WARNING = 0.4  # of the time between bites
_OUT_OF_SIGHT = SCREEN[0]  # from the player

_HALOS = {Mark.POTION: RED, Mark.HEART: GOLD, Mark.BATTERY: GREEN}
_THROW = 3  # tiles
_TREMBLE_TICKS = 45  # before a block wears out


def pose_of(state: AlchemistRenderState, since: Since, now: float) -> tuple[str, float]:
    """The player's animation, and how far through it he is. The first case that applies wins."""
    player, roll_ticks = state.player, max(1, state.params.roll.duration)
    if player.stun_ticks or not player.hp:
        return "hurt", 0
    if player.dash_ticks:
        return "dash", 1 - player.dash_ticks / max(1, state.params.dash.duration)
    if player.roll_ticks:
        return "roll", 1 - player.roll_ticks / roll_ticks
    if since("jab") < _JAB_TIME:
        return "jab", since("jab") / _JAB_TIME
    if since("block") < _SPELL_TIME:
        return "block", since("block") / _SPELL_TIME
    if player.aiming:
        return "aim", now / _CHANT_TIME
    if since("shot") < _SPELL_TIME:
        return "shot", since("shot") / _SPELL_TIME
    if not player.grounded and player.vy > _APEX_SPEED:
        return "fall", 0
    if not player.grounded:
        return "jump", (player.vy > -2 * _APEX_SPEED) / 2
    is_running = abs(player.vx) > _SLOW and state.running
    if since("land") < _LANDING_TIME / (3 if is_running else 1):
        return "landing", since("land") / _LANDING_TIME
    if is_running:
        return "run", player.x * player.facing / _STRIDE
    return ("teeter", now / _CHANT_TIME) if player.wary else ("idle", now / _BREATH_TIME)


def player_sprite(state: AlchemistRenderState, since: Since, now: float) -> Sprite:
    animation, progress = pose_of(state, since, now)
    frames = player_frames(animation)
    way = (state.player.aim_x if animation in ("aim", "shot") else 0) or state.player.facing
    return facing(frames[math.floor(progress * len(frames)) % len(frames)], way < 0)


def draw_player(
    raster: Raster, state: AlchemistRenderState, since: Since, now: float, flashes: bool
) -> None:
    """Draw the player. While invincible he blinks, or is just faint if flashes are off."""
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
    """Draw the reticle, and a dotted line that stops where the shot would."""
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


def draw_enemies(raster: Raster, state: AlchemistRenderState, now: float, flashes: bool) -> None:
    near = [
        enemy for enemy in state.enemies if abs(enemy.x - state.player.x) * TILE < _OUT_OF_SIGHT
    ]
    for enemy in sorted(near, key=lambda enemy: -state.kinds[enemy.kind].height):
        _draw_enemy(raster, state, enemy, now, flashes)


def enemy_sprite(state: AlchemistRenderState, enemy: Enemy, now: float) -> Sprite:
    animation = _animation_of(state, enemy)
    frames = frames_of(state.rig_of(enemy.kind), animation)
    is_airborne = state.kinds[enemy.kind].moves.id in (FLOATS, HOVERS)
    rate = _RATES["walk" if is_airborne else animation]
    sprite = frames[int(now * rate + enemy.kind) % len(frames)]
    if is_machine(state, enemy):
        return cracked(sprite, int(CRACKS * (1 - enemy.hp / enemy.max_hp)))
    return facing(sprite, enemy.facing < 0)


def is_machine(state: AlchemistRenderState, enemy: Enemy) -> bool:
    return state.rig_of(enemy.kind).figures == ("machine",)


def _animation_of(state: AlchemistRenderState, enemy: Enemy) -> str:
    warning = _BITE_WARNING * state.params.horde.bite_interval
    is_biting = enemy.marching and enemy.fire_ticks < warning
    if is_biting or _windup_of(state, enemy) is not None:
        return "windup"
    return "walk" if (enemy.vx or enemy.vy) and state.running else "rest"


def _windup_of(state: AlchemistRenderState, enemy: Enemy) -> float | None:
    """How far an enemy is through its wind-up, from 0 to 1. None if it is not winding up."""
    kind, king = state.kinds[enemy.kind], state.world.king
    if not kind.is_king:
        return 1 - enemy.fire_ticks / max(1, kind.windup) if is_winding_up(enemy, kind) else None
    is_preparing = king.ticks <= kind.windup and not (king.gliding or king.rushing)
    return 1 - int(king.ticks) / max(1, kind.windup) if is_preparing else None


def _draw_enemy(
    raster: Raster, state: AlchemistRenderState, enemy: Enemy, now: float, flashes: bool
) -> None:
    kind = state.kinds[enemy.kind]
    sprite = enemy_sprite(state, enemy, now)
    x, y = state.place_of(enemy)
    if kind.is_king:
        raster.glow((x, y - kind.height * TILE / 2), 52, dim(MAGENTA, 0.3))
    if enemy.flinch_ticks > (KING_FLINCH_TICKS if kind.is_king else FLINCH_TICKS) - _FLASH_TICKS:
        sprite = washed(sprite, WHITE, 235) if flashes else washed(sprite, RED, 90)
    shudder = enemy.flinch_ticks // 2 % 2 * state.running
    raster.stamp(sprite, (x + shudder, y), FEET)
    if enemy.goal != NO_GOAL and state.is_besieged:
        _draw_shield(raster, state, enemy, now)
    if (windup := _windup_of(state, enemy)) is not None:
        _draw_warning(raster, state, enemy, windup)
    top = y - kind.height * TILE - 9
    if enemy.turn_ticks > kind.turn_time / 3:
        raster.text("?", (x, top - 7), SMALL, PAPER, CENTRE)
    if not kind.is_king and (kind.vital or enemy.hp < enemy.max_hp):
        width = max(16, round(2 * kind.half_width * TILE))
        draw_tube(raster, (x - width / 2, top, width, 4), enemy.hp / enemy.max_hp, MAGENTA)
        if is_machine(state, enemy):
            raster.text(f"{math.ceil(enemy.hp)}", (x, top - 6), SMALL, PINK, CENTRE)


def _draw_shield(raster: Raster, state: AlchemistRenderState, enemy: Enemy, now: float) -> None:
    """A dome, which each member of the wave feeds with a stream of sparks."""
    kind, (x, y) = state.kinds[enemy.kind], state.place_of(enemy)
    middle = x, y - kind.height * TILE / 2
    for feeder in (each for each in state.enemies if each.marching):
        start = feeder.x * TILE, (feeder.y - state.kinds[feeder.kind].height) * TILE
        for nth in range(_SPARKS):
            share = (nth / _SPARKS + now / 2) % 1
            across, down = between(start, middle, share)
            raster.fill(across, down - 40 * math.sin(math.pi * share), 2, 1, PINK)
    size = round((kind.half_width + 0.7) * 2 * TILE), round((kind.height + 0.9) * TILE)
    raster.glow(middle, size[1] * 0.7, dim(MAGENTA, 0.2))
    raster.stamp(dome(size, int(now * 12) % DOME_FRAMES), (x, y), FEET)


def _draw_warning(raster: Raster, state: AlchemistRenderState, enemy: Enemy, windup: float) -> None:
    kind, (x, y) = state.kinds[enemy.kind], state.place_of(enemy)
    king_state = state.world.king.state if kind.is_king else None
    if king_state == CHARGING:
        way = -float(state.world.king.side)
        arrow = washed(pointing(bit("pointer"), math.pi * (way < 0)), MAGENTA, 210)
        for nth in range(2, 3 + int(windup * 12)):
            raster.stamp(arrow, (x + way * nth * TILE, y - 10))
        return
    muzzle = (x + enemy.facing * (kind.half_width * TILE + 4), y - TILE * min(kind.height, 1) / 2)
    muzzle = (x, y - 2) if kind.fires.id == BOMBS else muzzle
    if kind.fires.id == AIMED_SHOTS or king_state == ALOFT:
        _draw_sight_line(raster, muzzle, state.player_middle, windup)
    size = 1 if king_state is None else 2
    raster.glow(muzzle, size * 4 * (2 + int(3 * windup)), dim(MAGENTA, 0.7))
    raster.ring(muzzle, size * (3 + 10 * (1 - windup)), 1, PINK)
    raster.disc(muzzle, size * (1 + 2.5 * windup), WHITE)


def _draw_sight_line(raster: Raster, start: Point, end: Point, windup: float) -> None:
    angle = bearing(start, end)
    for out in range(6, int(math.dist(start, end) * min(1, 2 * windup)), 7):
        raster.line(around(start, out, angle), around(start, out + 2, angle), 1, MAGENTA)


def draw_blocks(raster: Raster, state: AlchemistRenderState, now: float) -> None:
    world, params = state.world, state.params
    whole = params.block.life[world.player.upgrades.block]
    for each in snapshot_pool(world.blocks, world.block_count):
        (x, y), wear = state.middle_of(each.cell), max(0.0, 1 - each.life / whole)
        shift = int(now * 20) % 2 if each.life < _TREMBLE_TICKS * params.block.decay else 0
        raster.glow((x, y), TILE, dim(TEAL, 0.4))
        raster.stamp(block(min(CRACKS - 1, int(wear * CRACKS))), (x + shift, y))


def draw_items(raster: Raster, state: AlchemistRenderState, now: float) -> None:
    for item in snapshot_pool(state.world.items, state.world.item_count):
        mark, at = Mark(item.mark), (item.x * TILE, item.y * TILE - 11 + 2 * math.sin(3 * now))
        raster.glow(at, 18, dim(_HALOS[mark], 0.4))
        raster.stamp(figure(mark.name.lower(), now), at)
        raster.fill(*around(at, 11, 2 * now + item.x), 1, 1, WHITE)


def draw_deer(raster: Raster, state: AlchemistRenderState, now: float, is_bitten: bool) -> None:
    if not state.layout.has_deer:
        return
    x, y = float(state.layout.deer.x * TILE), float(state.layout.deer.y * TILE)
    sprite, hp = figure("deer", now), int(state.world.deer_hp)
    raster.glow((x, y - 22), 40, dim(TEAL, 0.35))
    raster.stamp(washed(sprite, RED, 140) if is_bitten or not hp else sprite, (x, y), FEET)
    top = y - sprite.height - 7
    draw_tube(raster, (x - 18, top, 36, 4), hp / state.params.horde.deer_hp, GREEN)
    raster.text(str(hp), (x, top - 6), SMALL, GREEN, CENTRE)


def draw_fitting(raster: Raster, state: AlchemistRenderState) -> None:
    """The battery that he is putting in, on its way from his hand to its socket."""
    done, each = int(state.world.fitting_ticks), int(state.params.guard.fitting)
    if not each or not done % each:
        return
    guard, share = state.layout.goals[state.layout.gateway], done % each / each
    across, up = socket_at(done // each, int(state.params.sockets[state.segment]))
    socket = float(guard.x * TILE + across), float(guard.y * TILE - up)
    if math.dist(socket, state.player_middle) < _THROW * TILE:
        x, y = between(state.player_middle, socket, share)
        at = x, y - 26 * math.sin(math.pi * share)
        raster.glow(at, 16, dim(GREEN, 0.5))
        raster.stamp(bit("battery"), at)


def draw_projectiles(raster: Raster, state: AlchemistRenderState, now: float) -> None:
    world = state.world
    for shot in snapshot_pool(world.shots, world.shot_count):
        _draw_projectile(raster, state, shot, now, TEAL, GOLD if shot.turns_back else AQUA)
    for projectile in snapshot_pool(world.projectiles, world.projectile_count):
        if projectile.falls:
            raster.glow(state.place_of(projectile), 12, dim(MAGENTA, 0.6))
            raster.stamp(bit("bomb", int(now * 10) % 2), state.place_of(projectile))
        else:
            _draw_projectile(raster, state, projectile, now, MAGENTA, mix(MAGENTA, WHITE, 0.2))


def _draw_projectile(
    raster: Raster,
    state: AlchemistRenderState,
    projectile: Projectile,
    now: float,
    tail: Colour,
    head: Colour,
) -> None:
    """A projectile that a block can turn back is larger, and has squares circling it."""
    at, back = state.place_of(projectile), math.atan2(-projectile.vy, -projectile.vx)
    radius = 7 if projectile.turns_back else 4
    length = min(26.0, radius + 3 * TILE * math.hypot(projectile.vx, projectile.vy))
    raster.glow(at, 4 * radius, dim(tail, 0.6))
    for share in (1, 0.75, 0.5, 0.25):
        raster.disc(around(at, length * share, back), radius * (1.05 - 0.75 * share), tail)
    for size, colour in ((radius + 1, mix(tail, NIGHT, 0.6)), (radius, head), (radius - 2, WHITE)):
        raster.disc(at, size, colour)
    for nth in range(3 if projectile.turns_back else 0):
        x, y = around(at, radius + 4, 7 * now + math.tau * nth / 3)
        raster.fill(x - 1, y - 1, 3, 3, AQUA)
