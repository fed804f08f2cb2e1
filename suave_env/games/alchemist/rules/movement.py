"""Running, jumping, rolling, dashing and aiming, and the player's box against the tiles.

These rules touch nothing but a `Motion`, so the observation and the navigation can try moves out.
"""

import math

from suave_env.games.alchemist.controls import (
    BLOCK_BUTTON,
    DASH_BUTTON,
    JUMP_BUTTON,
    ROLL_BUTTON,
    SHOT_BUTTON,
)
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.terrain import FOOTING, HURTS, MADE, OPENS, SOLID
from suave_env.games.alchemist.world import HALF_WIDTH, HEIGHT, Motion
from suave_env.kit import FULL_TILT, SLACK, Command, aim_after, clamp, polar, rule
from suave_env.parts.tiles import NO_CELL, Grid, cell_at, has, tile_of

_HAIR = 1e-6  # keeps an edge that touches a tile out of it

MOVEMENT_TABLES = ("run", "jump", "roll", "dash")
"""The tables of `params` that the navigation gives these rules. Add any that a leap reads."""

JUMPED, LANDED, ROLLED, DASHED, AIMED, FIRED, WANTS_BLOCK, REFUSED = (1, 2, 4, 8, 16, 32, 64, 128)
"""The flags that `move` returns, for what the player did in a tick."""

_HELD_DOWN = 0.6  # of the stick, which drops him through a plank


@rule
def hits_wall(grid: Grid, x: float, y: float) -> bool:
    """Whether his box would overlap a solid tile, with his feet at (x, y)."""
    left, right = x - HALF_WIDTH + _HAIR, x + HALF_WIDTH - _HAIR
    top, bottom = y - HEIGHT + _HAIR, y - _HAIR
    above = tile_of(grid, cell_at(grid, left, top)) | tile_of(grid, cell_at(grid, right, top))
    below = tile_of(grid, cell_at(grid, left, bottom)) | tile_of(grid, cell_at(grid, right, bottom))
    return (above | below) & SOLID != 0


@rule
def move_across(player: Motion, grid: Grid, params: Config) -> None:
    """Move the player sideways. If his feet just catch a ledge, he steps up on it."""
    x = player.x + player.vx
    if player.vx == 0.0 or not hits_wall(grid, x, player.y):
        player.x = x
        return
    ledge = float(math.floor(player.y - _HAIR))
    if player.y - ledge <= params.jump.ledge_help and not hits_wall(grid, x, ledge):
        player.x, player.y = x, ledge
    elif player.vx > 0.0:
        player.x, player.vx = math.floor(x + HALF_WIDTH) - HALF_WIDTH, 0.0
    else:
        player.x, player.vx = math.ceil(x - HALF_WIDTH) + HALF_WIDTH, 0.0


@rule
def move_up(player: Motion, dy: float, grid: Grid, params: Config) -> None:
    """Move the player up. If his head just catches a corner, he slips around it."""
    y, column = player.y + dy, math.floor(player.x)
    clear_x = clamp(player.x, column + HALF_WIDTH, column + 1.0 - HALF_WIDTH)
    player.grounded = False
    if not hits_wall(grid, player.x, y):
        player.y = y
    elif abs(clear_x - player.x) <= params.jump.ledge_help and not hits_wall(grid, clear_x, y):
        player.x, player.y = clear_x, y
    else:
        player.y, player.vy = math.ceil(y - HEIGHT) + HEIGHT, 0.0


@rule
def move_down(player: Motion, dy: float, holds: int, grid: Grid) -> None:
    """Move the player down. He lands if his feet cross the top of a tile with a flag of `holds`."""
    floor = math.ceil(player.y - _HAIR)
    crosses = player.y + dy >= floor - _HAIR
    support = support_at(grid, player.x, floor, holds) if crosses else NO_CELL
    player.grounded = support != NO_CELL
    if not player.grounded:
        player.y += dy
        return
    player.y, player.vy, player.on_block = float(floor), 0.0, has(grid, support, MADE)
    player.blocks_in_row = player.blocks_in_row if player.on_block else 0
    if not has(grid, support, MADE | OPENS) and not has(grid, support - grid.stride, HURTS):
        player.footing = support - grid.stride


@rule
def support_at(grid: Grid, x: float, row: int, holds: int) -> int:
    """The tile in this row that the player stands on: under his centre, or else under an edge."""
    for offset in (0.0, _HAIR - HALF_WIDTH, HALF_WIDTH - _HAIR):
        cell = cell_at(grid, x + offset, row + 0.5)
        if has(grid, cell, holds):
            return cell
    return NO_CELL


@rule
def is_in_hazard(player: Motion, grid: Grid) -> bool:
    return has(grid, cell_at(grid, player.x, player.y - 0.5 * HEIGHT), HURTS)


@rule
def move(player: Motion, command: Command, grid: Grid, params: Config) -> int:
    fresh, player.buttons = command.buttons & ~player.buttons, command.buttons
    move_x, move_y = clamp(command.move_x / FULL_TILT, -1.0, 1.0), command.move_y / FULL_TILT
    count_down_moves(player)
    player.wary &= move_x * player.facing > 0.0
    if is_free(player) and move_x != 0.0:
        player.facing = 1.0 if move_x > 0.0 else -1.0
    done = take_aim(player, command, fresh, params) | start_dash(player, fresh, params)
    done |= start_roll(player, fresh, params) | start_jump(player, fresh, params)
    done |= ask_for_block(player, fresh, params)
    run(player, move_x, params)
    stop_at_edge(player, grid)
    move_across(player, grid, params)
    holds = SOLID if move_y > _HELD_DOWN and not player.aiming else FOOTING
    return done | fall(player, command.buttons & JUMP_BUTTON != 0, holds, grid, params)


@rule
def count_down_moves(player: Motion) -> None:
    player.stun_ticks = max(0, player.stun_ticks - 1)
    player.roll_ticks = max(0, player.roll_ticks - 1) if player.grounded else 0
    player.roll_in_ticks = max(0, player.roll_in_ticks - 1)
    player.dash_ticks = max(0, player.dash_ticks - 1)
    player.dash_in_ticks = max(0, player.dash_in_ticks - 1)


@rule
def is_free(player: Motion) -> bool:
    return player.stun_ticks == 0 and player.roll_ticks == 0 and player.dash_ticks == 0


@rule
def has_mana(player: Motion) -> bool:
    return player.mana >= 1.0 - SLACK


@rule
def spend_mana(player: Motion) -> None:
    player.mana = max(0.0, player.mana - 1.0)


@rule
def take_aim(player: Motion, command: Command, fresh: int, params: Config) -> int:
    """Hold to aim, and release to shoot. The aim stick aims, or else the move stick."""
    done = 0
    if not command.buttons & SHOT_BUTTON:
        done = 0 if not player.aiming else FIRED if has_mana(player) else REFUSED
        player.aiming = False
    elif not player.aiming and params.shot.enabled and has_mana(player):
        done, player.aiming, player.aim_x, player.aim_y = AIMED, True, player.facing, 0.0
    elif fresh & SHOT_BUTTON:
        done = REFUSED
    if player.aiming:
        tilt, x, y = polar(float(command.move_x), float(command.move_y))
        x, y = (x, y) if tilt > 0.0 else (player.aim_x, player.aim_y)
        player.aim_x, player.aim_y = aim_after(command, x, y)
    if done == FIRED:
        spend_mana(player)
    return done


@rule
def ask_for_block(player: Motion, fresh: int, params: Config) -> int:
    if not fresh & BLOCK_BUTTON:
        return 0
    return WANTS_BLOCK if params.block.enabled and has_mana(player) else REFUSED


@rule
def can_dash(player: Motion, params: Config) -> bool:
    has_cooled = player.dash_in_ticks + player.dash_ticks == 0
    return params.dash.enabled and has_mana(player) and has_cooled


@rule
def start_dash(player: Motion, fresh: int, params: Config) -> int:
    if not fresh & DASH_BUTTON:
        return 0
    if not can_dash(player, params):
        return REFUSED
    spend_mana(player)
    player.dash_ticks, player.dash_in_ticks = params.dash.duration, player.dash_cooldown_ticks
    player.roll_ticks = player.stun_ticks = player.coyote_ticks = 0
    player.jumping = False
    return DASHED


@rule
def can_roll(player: Motion, params: Config) -> bool:
    return params.roll.enabled and player.grounded and is_free(player) and player.roll_in_ticks == 0


@rule
def start_roll(player: Motion, fresh: int, params: Config) -> int:
    if not (fresh & ROLL_BUTTON and can_roll(player, params)):
        return 0
    player.roll_ticks, player.roll_in_ticks = params.roll.duration, params.roll.cooldown
    return ROLLED


@rule
def start_jump(player: Motion, fresh: int, params: Config) -> int:
    """Jump if asked, with a jump buffer and coyote time."""
    is_wanted = fresh & JUMP_BUTTON != 0 or player.buffer_ticks > 0
    has_ground = player.grounded or player.coyote_ticks > 0
    is_able = has_ground and player.dash_ticks + player.stun_ticks == 0
    player.buffer_ticks = (
        params.jump.buffer if fresh & JUMP_BUTTON else max(0, player.buffer_ticks - 1)
    )
    player.coyote_ticks = params.jump.coyote if player.grounded else max(0, player.coyote_ticks - 1)
    if not (is_wanted and is_able):
        return 0
    player.vy, player.jumping, player.grounded = -params.jump.speed, True, False
    player.buffer_ticks = player.coyote_ticks = player.roll_ticks = 0
    return JUMPED


@rule
def run(player: Motion, move_x: float, params: Config) -> None:
    """The speed of a roll or a dash ends with it, so neither lengthens a jump."""
    if player.dash_ticks > 0:
        player.vx = player.facing * params.dash.speed
    elif player.roll_ticks > 0:
        player.vx = player.facing * params.roll.speed
    elif player.stun_ticks == 0:
        vx = clamp(player.vx, -params.run.speed, params.run.speed)
        wanted = move_x * params.run.speed if not player.aiming else 0.0 if player.grounded else vx
        grip = params.run.ground_grip if player.grounded else params.run.air_grip
        player.vx = clamp(wanted, vx - grip, vx + grip)


@rule
def stop_at_edge(player: Motion, grid: Grid) -> None:
    """Just after a fall, keep the player from walking into a hazard. A jump or a dash still can."""
    player.wary &= player.grounded and player.dash_ticks == 0
    if player.wary:
        cell = cell_at(grid, player.x + player.vx, player.y - 0.5)
        while not has(grid, cell, HURTS) and not has(grid, cell + grid.stride, FOOTING):
            cell += grid.stride
        player.vx = 0.0 if has(grid, cell, HURTS) else player.vx


@rule
def fall(player: Motion, holds_jump: bool, holds: int, grid: Grid, params: Config) -> int:
    player.jumping &= player.vy < 0.0
    jump = params.jump
    rising = jump.release_gravity if player.jumping and not holds_jump else jump.gravity
    gravity = rising if player.vy < 0.0 else jump.fall_gravity
    vy = min(player.vy + gravity, jump.top_fall_speed)
    dy, was_grounded = 0.5 * (player.vy + vy), player.grounded
    dy, player.vy = (0.0, 0.0) if player.dash_ticks > 0 else (dy, vy)
    if dy < 0.0:
        move_up(player, dy, grid, params)
    else:
        move_down(player, dy, holds, grid)
    return LANDED if player.grounded and not was_grounded else 0
