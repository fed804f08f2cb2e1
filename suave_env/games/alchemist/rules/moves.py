"""Running, jumping, rolling, dashing and aiming.

These rules touch nothing but a `Motion`, so the observation and the charts can try moves out.
"""

from suave_env.games.alchemist.controls import (
    BLOCK_BUTTON,
    DASH_BUTTON,
    JUMP_BUTTON,
    ROLL_BUTTON,
    SHOT_BUTTON,
)
from suave_env.games.alchemist.feel import Feel
from suave_env.games.alchemist.rules.collision import move_across, move_down, move_up
from suave_env.games.alchemist.terrain import FOOTING, SOLID
from suave_env.games.alchemist.world import Motion
from suave_env.kit import FULL_TILT, SLACK, Command, aim_after, clamp, polar, pressed, rule
from suave_env.parts.tiles import Grid

JUMPED, LANDED, ROLLED, DASHED, AIMED, LOOSED, CONJURED, REFUSED = (1, 2, 4, 8, 16, 32, 64, 128)
"""What came of a tick, as bits."""

_HELD_DOWN = 0.6  # of the stick, which drops him through a plank


@rule
def move(hero: Motion, command: Command, grid: Grid, feel: Feel) -> int:
    fresh, hero.buttons = command.buttons & ~hero.buttons, command.buttons
    move_x, move_y = clamp(command.move_x / FULL_TILT, -1.0, 1.0), command.move_y / FULL_TILT
    count_down_moves(hero)
    if is_free(hero) and move_x != 0.0:
        hero.facing = 1.0 if move_x > 0.0 else -1.0
    done = take_aim(hero, command, fresh, feel) | start_dash(hero, fresh, feel)
    done |= start_roll(hero, fresh, feel) | start_jump(hero, fresh, feel)
    done |= ask_for_block(hero, fresh, feel)
    run(hero, move_x, feel)
    move_across(hero, grid, feel)
    holds = SOLID if move_y > _HELD_DOWN and not hero.aiming else FOOTING
    return done | fall(hero, pressed(command, JUMP_BUTTON), holds, grid, feel)


@rule
def count_down_moves(hero: Motion) -> None:
    hero.stun_ticks = max(0, hero.stun_ticks - 1)
    hero.roll_ticks = max(0, hero.roll_ticks - 1) if hero.grounded else 0
    hero.roll_rest_ticks = max(0, hero.roll_rest_ticks - 1)
    hero.dash_ticks = max(0, hero.dash_ticks - 1)
    hero.dash_rest_ticks = max(0, hero.dash_rest_ticks - 1)


@rule
def is_free(hero: Motion) -> bool:
    return hero.stun_ticks == 0 and hero.roll_ticks == 0 and hero.dash_ticks == 0


@rule
def has_mana(hero: Motion) -> bool:
    return hero.mana >= 1.0 - SLACK


@rule
def spend_mana(hero: Motion) -> None:
    hero.mana = max(0.0, hero.mana - 1.0)


@rule
def take_aim(hero: Motion, command: Command, fresh: int, feel: Feel) -> int:
    """Hold to aim, and release to shoot. The aim stick aims, or else the move stick."""
    done = 0
    if not pressed(command, SHOT_BUTTON):
        done = 0 if not hero.aiming else LOOSED if has_mana(hero) else REFUSED
        hero.aiming = False
    elif not hero.aiming and feel.can_shoot and has_mana(hero):
        done, hero.aiming, hero.aim_x, hero.aim_y = AIMED, True, hero.facing, 0.0
    elif fresh & SHOT_BUTTON:
        done = REFUSED
    if hero.aiming:
        tilt, x, y = polar(float(command.move_x), float(command.move_y))
        x, y = (x, y) if tilt > 0.0 else (hero.aim_x, hero.aim_y)
        hero.aim_x, hero.aim_y = aim_after(command, x, y)
    if done == LOOSED:
        spend_mana(hero)
    return done


@rule
def ask_for_block(hero: Motion, fresh: int, feel: Feel) -> int:
    if not fresh & BLOCK_BUTTON:
        return 0
    return CONJURED if feel.can_block and has_mana(hero) else REFUSED


@rule
def can_dash(hero: Motion, feel: Feel) -> bool:
    return feel.can_dash and has_mana(hero) and hero.dash_rest_ticks + hero.dash_ticks == 0


@rule
def start_dash(hero: Motion, fresh: int, feel: Feel) -> int:
    if not fresh & DASH_BUTTON:
        return 0
    if not can_dash(hero, feel):
        return REFUSED
    spend_mana(hero)
    hero.dash_ticks, hero.dash_rest_ticks = feel.dash_ticks, hero.dash_cooldown_ticks
    hero.roll_ticks = hero.stun_ticks = hero.coyote_ticks = 0
    hero.jumping = False
    return DASHED


@rule
def can_roll(hero: Motion, feel: Feel) -> bool:
    return feel.can_roll and hero.grounded and is_free(hero) and hero.roll_rest_ticks == 0


@rule
def start_roll(hero: Motion, fresh: int, feel: Feel) -> int:
    if not (fresh & ROLL_BUTTON and can_roll(hero, feel)):
        return 0
    hero.roll_ticks, hero.roll_rest_ticks = feel.roll_ticks, feel.roll_cooldown_ticks
    return ROLLED


@rule
def start_jump(hero: Motion, fresh: int, feel: Feel) -> int:
    """A press is kept for a moment, and so is the ground that he has just walked off."""
    is_wanted = fresh & JUMP_BUTTON != 0 or hero.buffer_ticks > 0
    is_able = (hero.grounded or hero.coyote_ticks > 0) and hero.dash_ticks + hero.stun_ticks == 0
    hero.buffer_ticks = feel.buffer_ticks if fresh & JUMP_BUTTON else max(0, hero.buffer_ticks - 1)
    hero.coyote_ticks = feel.coyote_ticks if hero.grounded else max(0, hero.coyote_ticks - 1)
    if not (is_wanted and is_able):
        return 0
    hero.vy, hero.jumping, hero.grounded = -feel.jump_speed, True, False
    hero.buffer_ticks = hero.coyote_ticks = hero.roll_ticks = 0
    return JUMPED


@rule
def run(hero: Motion, move_x: float, feel: Feel) -> None:
    """The speed of a roll or a dash ends with it, so neither lengthens a jump."""
    if hero.dash_ticks > 0:
        hero.vx = hero.facing * feel.dash_speed
    elif hero.roll_ticks > 0:
        hero.vx = hero.facing * feel.roll_speed
    elif hero.stun_ticks == 0:
        vx = clamp(hero.vx, -feel.run_speed, feel.run_speed)
        wanted = move_x * feel.run_speed if not hero.aiming else 0.0 if hero.grounded else vx
        grip = feel.ground_grip if hero.grounded else feel.air_grip
        hero.vx = clamp(wanted, vx - grip, vx + grip)


@rule
def fall(hero: Motion, holds_jump: bool, holds: int, grid: Grid, feel: Feel) -> int:
    hero.jumping &= hero.vy < 0.0
    rising_pull = feel.release_gravity if hero.jumping and not holds_jump else feel.gravity
    vy = min(hero.vy + (rising_pull if hero.vy < 0.0 else feel.fall_gravity), feel.top_fall_speed)
    dy, was_grounded = 0.5 * (hero.vy + vy), hero.grounded
    dy, hero.vy = (0.0, 0.0) if hero.dash_ticks > 0 else (dy, vy)
    if dy < 0.0:
        move_up(hero, dy, grid, feel)
    else:
        move_down(hero, dy, holds, grid)
    return LANDED if hero.grounded and not was_grounded else 0
