"""Drawing enemies, with their armour and the warnings that they give."""

import math

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import FAINT, WHITE, Colour, dim
from suave_env.app.drawing.geometry import Point, around, bearing
from suave_env.games.suave.rules.enemies import in_combat
from suave_env.games.suave.rules.patterns import place_in_row, toward_target
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params, Pattern
from suave_env.games.suave.view.cast import Role, is_arriving
from suave_env.games.suave.view.looks import ADRENALINE, KILL_MARK, STEEL, Look, projectile_look
from suave_env.games.suave.view.shots import shot_colour
from suave_env.games.suave.world import Enemy, Player

_PLATES = 12


def draw_enemy(
    canvas: Canvas, enemy: Enemy, role: Role, player: Player, params: Params, now: float
) -> None:
    at, radius, look = (enemy.x, enemy.y), enemy.radius, role.look
    if is_arriving(enemy):
        _draw_arrival(canvas, enemy, look, bearing(at, (player.x, player.y)), params)
        return
    alert, damage = in_combat(enemy), swing_damage(player, params)
    if alert:
        facing = bearing(at, (player.x, player.y))
    else:
        facing = math.atan2(enemy.wander_y, enemy.wander_x)
    canvas.glow(at, radius * 3.5, dim(look.colour, 0.2 if alert else 0.08))
    angle = now * look.spin if look.spin else facing
    canvas.shape(look.shape, at, radius, look.colour, angle, 1 if alert else 0.6)
    _draw_charge(canvas, enemy, facing, params)
    if enemy.winding_up and not (role.pattern and enemy.volleys_fired):
        _draw_windup(canvas, enemy, role, facing, player, params)
    if enemy.hp < enemy.max_hp:
        _draw_health(canvas, enemy, look)
    if damage >= enemy.hp:
        pulse = 0.6 + 0.12 * math.sin(now * 8)
        canvas.shape(KILL_MARK, at, radius * 1.5 + 14, ADRENALINE, 0, pulse)
    elif role.armoured:
        _draw_armour(canvas, enemy, damage / enemy.hp)


def _draw_arrival(canvas: Canvas, enemy: Enemy, look: Look, facing: float, params: Params) -> None:
    """Draw an arriving enemy as a ghost, in sights that close as its warning runs out."""
    at, left = (enemy.x, enemy.y), min(1.0, enemy.arrives_in_ticks / params.reinforcements.warning)
    is_lit = enemy.arrives_in_ticks // 10 % 2 == 0
    canvas.shape(
        look.shape, at, enemy.radius, dim(look.colour, 0.5), facing, 0.7 if is_lit else 0.4
    )
    reach = enemy.radius * 1.5 + 6
    _draw_arc(canvas, at, reach, -math.pi / 2, math.tau * left, 2, look.colour)
    for corner in range(3):
        angle, out = corner * math.tau / 3 + 2.5 * left, reach + 5 + 34 * left
        for side in (1, -1):
            barb = around(at, out + 11, angle + side * 8 / (out + 11))
            canvas.line(around(at, out, angle), barb, 2, WHITE if is_lit else look.colour)


def _draw_armour(canvas: Canvas, enemy: Enemy, share: float) -> None:
    """A ring of plates, which turn to gold as the sword nears the strength to break them."""
    at, reach, pitch = (enemy.x, enemy.y), enemy.radius * 1.5 + 5, math.tau / _PLATES
    for plate in range(_PLATES):
        is_gold = plate < int(share * _PLATES)
        start, colour = plate * pitch - math.pi / 2, ADRENALINE if is_gold else STEEL
        ends = around(at, reach, start + 0.08), around(at, reach, start + pitch - 0.08)
        canvas.line(*ends, 4 if is_gold else 2.5, colour)


def _draw_arc(
    canvas: Canvas, at: Point, radius: float, start: float, sweep: float, width: float, ink: Colour
) -> None:
    steps = max(1, round(sweep * 3))
    for step in range(steps):
        ends = (around(at, radius, start + sweep * (step + end) / steps) for end in (0, 1))
        canvas.line(next(ends), next(ends), width, ink)


def _draw_charge(canvas: Canvas, enemy: Enemy, facing: float, params: Params) -> None:
    """Draw the charge so far, for a kind whose damage grows with its fire delay."""
    at, kind = (enemy.x, enemy.y), params.enemies[enemy.kind]
    muzzle = around(at, enemy.radius * 1.2, facing)
    if kind.dmg[0] != kind.dmg[1]:
        waited = max(0, enemy.fire_delay_ticks - enemy.fire_in_ticks)
        grown = (waited - kind.fire_delay[0]) / (kind.fire_delay[1] - kind.fire_delay[0])
        damage = kind.dmg[0] + int((kind.dmg[1] - kind.dmg[0]) * min(max(grown, 0), 1) + 0.5)
        charge, look = min(1.0, waited / kind.fire_delay[1]), projectile_look(damage)
        start, sweep = facing - math.pi * charge, math.tau * charge
        canvas.arc(at, enemy.radius * 1.55, 3, start, sweep, look.colour)
        canvas.glow(muzzle, 12 + 40 * charge, dim(look.colour, 0.9))
        canvas.shape(look.shape, muzzle, 2 * round(2 + 4 * charge), look.colour)


def _draw_windup(
    canvas: Canvas, enemy: Enemy, role: Role, facing: float, player: Player, params: Params
) -> None:
    at, colour = (enemy.x, enemy.y), shot_colour(enemy.damage, role)
    progress = 1 - min(1.0, enemy.fire_in_ticks / max(1, params.behaviour.windup))
    muzzle = around(at, enemy.radius * 1.2, facing)
    canvas.ring(
        at, enemy.radius * 1.2 + 26 * (1 - progress), 2, dim(colour, 0.25 + 0.75 * progress)
    )
    canvas.glow(muzzle, 10 + 16 * progress, dim(WHITE, progress))
    if role.pattern:
        x, y = toward_target(enemy, params.enemies[enemy.kind], player, params)
        turn = math.radians(role.pattern.first_turn) * (-1 if enemy.mirrored else 1)
        _draw_rays(canvas, enemy, role.pattern, math.atan2(y, x) + turn, progress, colour)
    else:
        flanks = [around(muzzle, 2, facing + side * math.pi / 2) for side in (1, -1)]
        tip = around(muzzle, 25 + 55 * progress, facing)
        canvas.polygon([*flanks, tip], dim(colour, 0.7 * progress))


def _draw_rays(
    canvas: Canvas, enemy: Enemy, pattern: Pattern, aim: float, progress: float, colour: Colour
) -> None:
    """Draw a ray along each shot of the first volley. A shot that leads gets a long one."""
    start = 0 if pattern.width else enemy.radius * 1.5
    end = start + 6 + progress * (150 if pattern.lead else 34)
    for arm in range(pattern.arms):
        course = aim + math.tau * arm / pattern.arms
        for nth in range(pattern.shots):
            place = place_in_row(pattern, nth)
            origin = around((enemy.x, enemy.y), place * pattern.width, course + math.pi / 2)
            way = course + math.radians(place * pattern.spread)
            ends = around(origin, start, way), around(origin, end, way)
            canvas.line(*ends, 1.2, dim(colour, 0.3 + 0.45 * progress))


def _draw_health(canvas: Canvas, enemy: Enemy, look: Look) -> None:
    width = enemy.radius * 2 + 6
    x, y = enemy.x - width / 2, max(2.0, enemy.y - enemy.radius * 1.35 - 10)
    canvas.box(x, y, width, 3, FAINT)
    canvas.box(x, y, width * enemy.hp / enemy.max_hp, 3, dim(look.colour, 0.8))
