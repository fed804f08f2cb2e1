"""What leaves an enemy when it fires: fans, walls, rings, spirals, and shots that lead or curve."""

from suave_env.games.suave.rules.projectiles import add_projectile
from suave_env.games.suave.settings import EnemyKind, Params, Pattern
from suave_env.games.suave.world import Enemy, Player, World
from suave_env.kit import clamp, length, polar, rule
from suave_env.parts.compass import turned

_GUESSES = 4  # at where a shot will meet the player, each from the flight time of the last


@rule
def fire_volley(world: World, enemy: Enemy, kind: EnemyKind, params: Params) -> None:
    """Fire `arms` rows of `shots`, spaced evenly around the enemy."""
    pattern = kind.pattern
    aim_volley(enemy, kind, world.player, params)
    for arm in range(pattern.arms):
        for nth in range(pattern.shots):
            place = place_in_row(pattern, nth)
            arm_x, arm_y = turned(enemy.aim_x, enemy.aim_y, 360.0 * arm / pattern.arms)
            x = clamp(enemy.x - arm_y * place * pattern.width, 0.0, params.arena.width)
            y = clamp(enemy.y + arm_x * place * pattern.width, 0.0, params.arena.height)
            way_x, way_y = turned(arm_x, arm_y, place * pattern.spread)
            vx, vy = way_x * kind.projectile_speed, way_y * kind.projectile_speed
            shot = add_projectile(
                world, x, y, vx, vy, kind.projectile_radius, enemy.damage, enemy.kind
            )
            shot.curve, shot.homing = curve_at(pattern, place, enemy.mirrored), pattern.homing
            shot.steer_time_ticks = pattern.steer_time if shot.curve != 0.0 else 0


@rule
def aim_volley(enemy: Enemy, kind: EnemyKind, player: Player, params: Params) -> None:
    """A pattern that turns takes aim once for an attack, and any other for each volley."""
    pattern = kind.pattern
    degrees = pattern.turn
    if enemy.volleys_fired == 0 or pattern.turn == 0.0:
        enemy.aim_x, enemy.aim_y = toward_target(enemy, kind, player, params)
        degrees = pattern.first_turn
    degrees = -degrees if enemy.mirrored else degrees
    enemy.aim_x, enemy.aim_y = turned(enemy.aim_x, enemy.aim_y, degrees)


@rule
def toward_target(
    enemy: Enemy, kind: EnemyKind, player: Player, params: Params
) -> tuple[float, float]:
    """The direction to the player, or with a `lead` to where the player will be by walking on."""
    pace, way_x, way_y = polar(player.moved_x, player.moved_y)
    stride = min(pace, params.player.speed) * kind.pattern.lead  # a dash is too short to lead
    x, y = player.x, player.y
    for _ in range(_GUESSES):
        ahead = stride * length(x - enemy.x, y - enemy.y) / kind.projectile_speed
        x = clamp(player.x + way_x * ahead, 0.0, params.arena.width)
        y = clamp(player.y + way_y * ahead, 0.0, params.arena.height)
    _distance, toward_x, toward_y = polar(x - enemy.x, y - enemy.y)
    return toward_x, toward_y


@rule
def place_in_row(pattern: Pattern, nth: int) -> float:
    """From -0.5 for the first shot to 0.5 for the last, which is clockwise of it."""
    return (nth - (pattern.shots - 1) / 2.0) / max(1, pattern.shots - 1)


@rule
def curve_at(pattern: Pattern, place: float, mirrored: bool) -> float:
    """The shots of a row bend toward its middle, and its ends bend most."""
    if pattern.shots > 1 and not pattern.homing:
        return -2.0 * place * pattern.curve
    return -pattern.curve if mirrored else pattern.curve
