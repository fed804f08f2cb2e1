"""The numbers of the hero's movement, in ticks and tiles per tick."""

from typing import Any

from suave_env.games.alchemist.config import AlchemistConfig
from suave_env.kit import Record, per_tick, to_ticks


class Feel(Record):
    run_speed: float
    ground_grip: float
    air_grip: float
    jump_speed: float
    gravity: float
    fall_gravity: float
    release_gravity: float
    top_fall_speed: float
    buffer_ticks: int
    coyote_ticks: int
    ledge_help: float
    can_roll: bool
    roll_speed: float
    roll_ticks: int
    roll_cooldown_ticks: int
    can_shoot: bool
    can_block: bool
    can_dash: bool
    dash_speed: float
    dash_ticks: int


def feel_of(config: AlchemistConfig) -> dict[str, Any]:
    run, jump, roll, dash = config.run, config.jump, config.roll, config.dash
    jump_speed = per_tick(2 * jump.height / jump.rise_time)
    gravity = jump_speed * per_tick(1 / jump.rise_time)
    return {
        "run_speed": per_tick(run.speed),
        "ground_grip": per_tick(per_tick(run.ground_grip)),
        "air_grip": per_tick(per_tick(run.air_grip)),
        "jump_speed": jump_speed,
        "gravity": gravity,
        "fall_gravity": gravity * jump.fall_weight,
        "release_gravity": gravity * jump.release_weight,
        "top_fall_speed": per_tick(jump.top_fall_speed),
        "buffer_ticks": to_ticks(jump.buffer),
        "coyote_ticks": to_ticks(jump.coyote),
        "ledge_help": jump.ledge_help,
        "can_roll": roll.enabled,
        "roll_speed": per_tick(roll.speed),
        "roll_ticks": to_ticks(roll.duration),
        "roll_cooldown_ticks": to_ticks(roll.cooldown),
        "can_shoot": config.shot.enabled,
        "can_block": config.block.enabled,
        "can_dash": dash.enabled,
        "dash_speed": dash.distance / to_ticks(dash.duration),
        "dash_ticks": to_ticks(dash.duration),
    }
