"""Drawing enemies and their projectiles."""

import math

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import FAINT, WHITE, dim
from suave_env.app.drawing.geometry import around, bearing
from suave_env.games.suave.rules.enemies import in_combat
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.view.looks import ADRENALINE, KILL_MARK, Look, projectile_look
from suave_env.games.suave.world import Enemy, Player, Projectile

_TRAIL_TICKS = 7
_LONGEST_TRAIL = 70


def draw_enemy(
    canvas: Canvas, enemy: Enemy, look: Look, player: Player, params: Params, now: float
) -> None:
    at, radius = (enemy.x, enemy.y), enemy.radius
    alert = in_combat(enemy)
    if alert:
        facing = bearing(at, (player.x, player.y))
    else:
        facing = math.atan2(enemy.wander_y, enemy.wander_x)
    canvas.glow(at, radius * 3.5, dim(look.colour, 0.2 if alert else 0.08))
    angle = now * look.spin if look.spin else facing
    canvas.shape(look.shape, at, radius, look.colour, angle, 1 if alert else 0.6)
    _draw_warning(canvas, enemy, facing, params)
    if enemy.hp < enemy.max_hp:
        _draw_health(canvas, enemy, look)
    if swing_damage(player, params) >= enemy.hp:
        canvas.shape(
            KILL_MARK, at, radius * 1.5 + 14, ADRENALINE, 0, 0.6 + 0.12 * math.sin(now * 8)
        )


def draw_projectile(canvas: Canvas, shot: Projectile, lag: float, now: float) -> None:
    look, vx, vy, radius = (
        projectile_look(shot.damage),
        shot.vx,
        shot.vy,
        shot.radius,
    )
    at, course = (shot.x - vx * lag, shot.y - vy * lag), math.atan2(vy, vx)
    trail = min(math.hypot(vx, vy) * _TRAIL_TICKS, _LONGEST_TRAIL) + radius
    flanks = [around(at, radius * 0.65, course + side * math.pi / 2) for side in (1, -1)]
    canvas.polygon([*flanks, around(at, -trail, course)], dim(look.colour, 0.3))
    canvas.shape(look.shape, at, radius, look.colour, now * look.spin if look.spin else course)


def _draw_warning(canvas: Canvas, enemy: Enemy, facing: float, params: Params) -> None:
    """The wind-up, and for a kind whose DMG grows with its delay, the charge so far."""
    at, kind = (enemy.x, enemy.y), params.enemies[enemy.kind]
    muzzle = around(at, enemy.radius * 1.2, facing)
    if kind.dmg[0] != kind.dmg[1]:
        waited = max(0, enemy.fire_delay_ticks - enemy.fire_in_ticks)
        grown = (waited - kind.fire_delay[0]) / (kind.fire_delay[1] - kind.fire_delay[0])
        damage = kind.dmg[0] + int((kind.dmg[1] - kind.dmg[0]) * min(max(grown, 0), 1) + 0.5)
        charge, look = min(1.0, waited / kind.fire_delay[1]), projectile_look(damage)
        canvas.arc(
            at, enemy.radius * 1.55, 3, facing - math.pi * charge, math.tau * charge, look.colour
        )
        canvas.glow(muzzle, 12 + 40 * charge, dim(look.colour, 0.9))
        canvas.shape(look.shape, muzzle, 2 * round(2 + 4 * charge), look.colour)
    if enemy.winding_up:
        progress = 1 - min(1.0, enemy.fire_in_ticks / max(1, params.behaviour.windup))
        colour = projectile_look(enemy.damage).colour
        canvas.ring(
            at, enemy.radius * 1.2 + 26 * (1 - progress), 2, dim(colour, 0.25 + 0.75 * progress)
        )
        canvas.glow(muzzle, 10 + 16 * progress, dim(WHITE, progress))
        flanks = [around(muzzle, 2, facing + side * math.pi / 2) for side in (1, -1)]
        canvas.polygon(
            [*flanks, around(muzzle, 25 + 55 * progress, facing)], dim(colour, 0.7 * progress)
        )


def _draw_health(canvas: Canvas, enemy: Enemy, look: Look) -> None:
    width = enemy.radius * 2 + 6
    x, y = enemy.x - width / 2, enemy.y - enemy.radius * 1.35 - 10
    canvas.box(x, y, width, 3, FAINT)
    canvas.box(x, y, width * enemy.hp / enemy.max_hp, 3, dim(look.colour, 0.8))
