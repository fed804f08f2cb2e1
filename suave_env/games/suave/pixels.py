"""The pixel observation: enemies in red, the player in green, and projectiles in blue."""

from typing import Any

from suave_env.games.suave.observation import HALF_DAMAGE, HALF_ENEMY_HP, HALF_TICKS
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Enemy, Player, Projectile, World
from suave_env.kit import SLACK, length, rule, softsign
from suave_env.parts.raster import BLUE, GREEN, RED, Canvas, disc, fit, gauge, spoke, streak

_TAIL_TICKS = 8.0  # of flight, beyond the rim
_ARRIVING = 60  # dimmer than any enemy that is there


@rule
def paint(world: World, params: Params, frame: Any) -> None:
    canvas = fit(frame, params.arena.width, params.arena.height)
    paint_player(canvas, world.player, params)
    for i in range(world.enemy_count):
        paint_enemy(canvas, world.enemies[i], swing_damage(world.player, params))
    for i in range(world.projectile_count):
        paint_projectile(canvas, world.projectiles[i])
    paint_gauges(canvas, world, params)


@rule
def paint_player(canvas: Canvas, player: Player, params: Params) -> None:
    """The player is dimmer while invincible. The sword is bright while it swings."""
    protected = player.invincible_ticks > 0 or player.untouchable_ticks > 0
    disc(canvas, player.x, player.y, player.radius, GREEN, 190 if protected else 255)
    swinging = player.swing_ticks > 0
    x, y = (player.swing_x, player.swing_y) if swinging else (player.aim_x, player.aim_y)
    reach = params.swing.reach
    spoke(canvas, player, player.radius, x * reach, y * reach, GREEN, 170 if swinging else 80)


@rule
def paint_enemy(canvas: Canvas, enemy: Enemy, damage: int) -> None:
    """Brighter with more HP, and brightest in its wind-up. A green dot: one swing would kill.

    A blue dot, dimmer than any tail, gives the DMG of the shot to come.
    """
    if enemy.arrives_in_ticks > 0:
        disc(canvas, enemy.x, enemy.y, enemy.radius, RED, _ARRIVING)
        return
    level = 255 if enemy.winding_up else 110 + int(110 * softsign(enemy.hp, HALF_ENEMY_HP))
    disc(canvas, enemy.x, enemy.y, enemy.radius, RED, level)
    disc(canvas, enemy.x, enemy.y, 0.0, BLUE, 10 + int(85 * softsign(enemy.damage, HALF_DAMAGE)))
    if damage >= enemy.hp:
        disc(canvas, enemy.x, enemy.y, 0.0, GREEN, 130)


@rule
def paint_projectile(canvas: Canvas, shot: Projectile) -> None:
    """Brighter with more DMG."""
    level = 170 + int(85 * softsign(shot.damage, HALF_DAMAGE))
    ticks = _TAIL_TICKS + shot.radius / max(length(shot.vx, shot.vy), SLACK)
    streak(canvas, shot, shot.radius, ticks, level, 100)


@rule
def paint_gauges(canvas: Canvas, world: World, params: Params) -> None:
    player = world.player
    gauge(canvas, 0, player.hp / params.player.hp)
    gauge(canvas, 1, softsign(player.bonus, HALF_ENEMY_HP))
    gauge(canvas, 2, world.ticks_left / params.level.time_limit)
    gauge(canvas, 3, softsign(player.swing_cooldown_ticks, HALF_TICKS))
    dash_cooldown = softsign(player.dash_cooldown_ticks, HALF_TICKS)
    gauge(canvas, 4, dash_cooldown if params.dash.enabled else 1.0)
    parry_cooldown = softsign(player.parry_cooldown_ticks, HALF_TICKS)
    gauge(canvas, 5, parry_cooldown if params.parry.enabled else 1.0)
