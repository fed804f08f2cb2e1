"""One level's config as the rules read it: a record, in ticks and pixels per tick."""

from typing import Annotated

from suave_env.kit import per_tick, to_ticks
from suave_env.kit import heading
from suave_env.kit import Array, Record, fill
from suave_env.engine.rewards import Stakes
from suave_env.games.suave.config import SuaveConfig
from suave_env.games.suave.sections import Behaviour, EnemyKind, Level
from suave_env.games.suave.world import MAX_ENEMIES, MAX_KINDS


class Kind(Record):
    hp: int
    dmg_low: int
    dmg_high: int
    delay_low_ticks: int
    delay_high_ticks: int
    speed: float
    radius: float
    range: float
    sight: float
    retreat_within: float
    projectile_speed: float
    projectile_radius: float


class Weights(Stakes):
    damage: float
    heal: float
    near_miss: float


class Params(Record):
    width: float
    height: float
    time_limit_ticks: int

    player_hp: int
    player_speed: float
    player_radius: float
    invincible_per_dmg: float  # seconds, since only the product is rounded

    swing_dmg: int
    swing_reach: float
    swing_arc_cosine: float  # of half the arc
    swing_ticks: int
    swing_cooldown_ticks: int
    swing_buffer_ticks: int

    parry_enabled: bool
    parry_heal_per_dmg: float
    parry_cooldown_per_dmg: float  # seconds

    dash_enabled: bool
    dash_speed: float
    dash_ticks: int
    dash_untouchable_ticks: int
    dash_cooldown_ticks: int

    near_miss_enabled: bool
    graze_ring: float
    bonus_per_dmg: int
    bonus_lost_per_hit: int

    windup_ticks: int
    calm_ticks: int
    wander_pace: float
    wander_low_ticks: int
    wander_high_ticks: int

    reward: Weights
    kinds: Annotated[Array[Kind], MAX_KINDS]

    count_low: int
    count_high: int
    roster_distinct: int  # the roster lists each kind once, and then the level's repeats
    roster_length: int
    roster: Annotated[Array[int], MAX_ENEMIES]


def fill_params(params: Params, config: SuaveConfig, level: int) -> None:
    player, swing, parry, dash = config.player, config.swing, config.parry, config.dash
    near_miss, behaviour = config.near_miss, config.behaviour
    fill(
        params,
        width=config.arena.width,
        height=config.arena.height,
        player_hp=player.hp,
        player_speed=per_tick(player.speed),
        player_radius=player.radius,
        invincible_per_dmg=player.invincible_per_dmg,
        swing_dmg=swing.dmg,
        swing_reach=swing.reach,
        swing_arc_cosine=heading(swing.arc / 2)[0],
        swing_ticks=to_ticks(swing.active),
        swing_cooldown_ticks=to_ticks(swing.cooldown),
        swing_buffer_ticks=to_ticks(swing.buffer),
        parry_enabled=parry.enabled,
        parry_heal_per_dmg=parry.heal_per_dmg,
        parry_cooldown_per_dmg=parry.cooldown_per_dmg,
        dash_enabled=dash.enabled,
        dash_speed=dash.distance / to_ticks(dash.duration),
        dash_ticks=to_ticks(dash.duration),
        dash_untouchable_ticks=to_ticks(dash.untouchable),
        dash_cooldown_ticks=to_ticks(dash.cooldown),
        near_miss_enabled=near_miss.enabled,
        graze_ring=near_miss.ring,
        bonus_per_dmg=near_miss.bonus_per_dmg,
        bonus_lost_per_hit=near_miss.bonus_lost_per_hit,
        windup_ticks=to_ticks(behaviour.windup),
        calm_ticks=to_ticks(behaviour.calm_after),
        wander_pace=behaviour.wander_pace,
        wander_low_ticks=to_ticks(behaviour.wander_time[0]),
        wander_high_ticks=to_ticks(behaviour.wander_time[1]),
    )
    fill(params.reward, **dict(config.reward))
    kinds = params.kinds
    for index, kind in enumerate(config.enemies.values()):
        _fill_kind(kinds[index], kind, behaviour)
    _fill_level(params, config.levels[level], list(config.enemies))


def _fill_kind(record: Kind, kind: EnemyKind, behaviour: Behaviour) -> None:
    fill(
        record,
        hp=kind.hp,
        dmg_low=kind.dmg[0],
        dmg_high=kind.dmg[1],
        delay_low_ticks=to_ticks(kind.fire_delay[0]),
        delay_high_ticks=to_ticks(kind.fire_delay[1]),
        speed=per_tick(kind.speed),
        radius=kind.radius,
        range=kind.range,
        sight=kind.range + behaviour.sight_beyond_range,
        retreat_within=kind.range * behaviour.retreat_within,
        projectile_speed=per_tick(kind.projectile_speed),
        projectile_radius=kind.projectile_radius,
    )


def _fill_level(params: Params, level: Level, kinds: list[str]) -> None:
    distinct = list(dict.fromkeys(level.enemies))
    repeats = [name for i, name in enumerate(level.enemies) if name in level.enemies[:i]]
    fill(
        params,
        time_limit_ticks=to_ticks(level.time_limit),
        count_low=level.count[0],
        count_high=level.count[1],
        roster_distinct=len(distinct),
        roster_length=len(level.enemies),
    )
    for index, name in enumerate(distinct + repeats):
        params.roster[index] = kinds.index(name)
