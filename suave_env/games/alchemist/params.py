"""One level's config as the rules read it: a record, in ticks and tiles per tick."""

from typing import Annotated

from suave_env.games.alchemist import sections as keys
from suave_env.games.alchemist.config import AlchemistConfig
from suave_env.games.alchemist.feel import Feel, feel_of
from suave_env.games.alchemist.layouts import Layout, layout_of
from suave_env.games.alchemist.world import MAX_KINDS, MAX_SEGMENTS, POWERS, TOP_UPGRADE, Earnings
from suave_env.kit import Array, Record, fill, per_tick, to_ticks

STANDS, PACES, WANDERS, FLOATS, HOVERS, REIGNS = range(len(keys.GAITS))
NOTHING, AHEAD, AIMED_SHOTS, BOMBS = range(len(keys.WEAPONS))


class Powers(Record):
    """Each power's numbers at one count of upgrades."""

    shot_range: float
    shot_damage: float
    shot_count: int
    block_life: float
    block_healing: float
    block_count: int
    dash_untouchable: bool
    dash_damage: float
    dash_cooldown_ticks: int


class Kind(Record):
    moves: int
    fires: int
    hp: float
    half_width: float
    height: float
    speed: float
    touch: int
    walk_ticks: int
    rest_ticks: int
    turn_ticks: int
    sight: float
    interval_ticks: int
    windup_ticks: int
    shot_speed: float
    shot_damage: int
    shield: bool
    vital: bool


class Params(Record):
    time_limit_ticks: int
    segment_count: int
    first_segment: int
    earns: int
    mana: float
    typical_hp: int
    typical_max_hp: int
    typical_upgrades: Annotated[Array[int], POWERS]

    feel: Feel
    grace_ticks: int
    stun_ticks: int
    recoil: float
    mana_refill: float
    jab_damage: float
    jab_reach: float
    jab_ticks: int
    shot_speed: float
    shot_spread: float
    block_decay: float
    powers: Annotated[Array[Powers], TOP_UPGRADE + 1]

    potion_hp: int
    heart_hp: int
    hazard_damage: int
    bomb_gravity: float
    bomb_radius: float

    horde_kind: int
    horde_ticks: int
    horde_most: int
    deer_hp: int
    bite: int
    bite_ticks: int

    king_wound: float
    king_state_hp: float
    king_height: float
    rush_speed: float
    glide_speed: float

    reward: Earnings

    kinds: Annotated[Array[Kind], MAX_KINDS]
    layouts: Annotated[Array[Layout], MAX_SEGMENTS]


def fill_params(params: Params, config: AlchemistConfig, level: int) -> None:
    _fill_level(params, config, config.levels[level])
    _fill_hero(params, config)
    _fill_dangers(params, config)
    fill(params.reward, **dict(config.reward))
    for upgrades in range(TOP_UPGRADE + 1):
        _fill_powers(params.powers[upgrades], config, upgrades)
    for index, kind in enumerate(config.enemies.values()):
        _fill_kind(params.kinds[index], kind)


def _fill_level(params: Params, config: AlchemistConfig, plan: keys.Level) -> None:
    fill(
        params,
        time_limit_ticks=to_ticks(plan.time_limit),
        segment_count=len(plan.segments),
        first_segment=plan.start - 1,
        earns=plan.earns,
        mana=plan.mana,
        typical_hp=max(1, round(plan.carry.health * plan.carry.max_hp)),
        typical_max_hp=plan.carry.max_hp,
        typical_upgrades=[getattr(plan.carry.upgrades, power) for power in POWERS],
    )
    for index, name in enumerate(plan.segments):
        params.layouts[index] = layout_of(config.maps[name], config)


def _fill_hero(params: Params, config: AlchemistConfig) -> None:
    fill(params.feel, **feel_of(config))
    fill(
        params,
        grace_ticks=to_ticks(config.hero.grace),
        stun_ticks=to_ticks(config.hero.stun),
        recoil=per_tick(config.hero.recoil),
        mana_refill=per_tick(config.hero.mana_refill),
        jab_damage=config.jab.damage,
        jab_reach=config.jab.reach,
        jab_ticks=to_ticks(config.jab.cooldown),
        shot_speed=per_tick(config.shot.speed),
        shot_spread=config.shot.spread,
        block_decay=per_tick(config.block.decay),
        potion_hp=config.items.potion,
        heart_hp=config.items.heart,
    )


def _fill_powers(record: Powers, config: AlchemistConfig, upgrades: int) -> None:
    shot, block, dash = config.shot, config.block, config.dash
    fill(
        record,
        shot_range=shot.range[upgrades],
        shot_damage=shot.damage[upgrades],
        shot_count=shot.count[upgrades],
        block_life=block.life[upgrades],
        block_healing=block.healing[upgrades],
        block_count=block.count[upgrades],
        dash_untouchable=dash.untouchable[upgrades],
        dash_damage=dash.damage[upgrades],
        dash_cooldown_ticks=to_ticks(dash.cooldown[upgrades]),
    )


def _fill_dangers(params: Params, config: AlchemistConfig) -> None:
    horde, king = config.horde, config.king
    fill(
        params,
        hazard_damage=config.hazards.damage,
        bomb_gravity=per_tick(per_tick(config.bombs.gravity)),
        bomb_radius=config.bombs.radius,
        horde_kind=list(config.enemies).index(horde.kind),
        horde_ticks=to_ticks(horde.interval),
        horde_most=horde.most,
        deer_hp=horde.deer_hp,
        bite=horde.bite,
        bite_ticks=to_ticks(horde.bite_interval),
        king_wound=king.wound,
        king_state_hp=king.state_hp,
        king_height=king.height,
        rush_speed=per_tick(king.rush_speed),
        glide_speed=per_tick(king.glide_speed),
    )


def _fill_kind(record: Kind, kind: keys.EnemyKind) -> None:
    fill(
        record,
        moves=keys.GAITS.index(kind.moves),
        fires=keys.WEAPONS.index(kind.fires),
        hp=kind.hp,
        half_width=kind.width / 2,
        height=kind.height,
        speed=per_tick(kind.speed),
        touch=kind.touch,
        walk_ticks=to_ticks(kind.walk_time),
        rest_ticks=to_ticks(kind.rest_time),
        turn_ticks=to_ticks(kind.turn_time),
        sight=kind.sight,
        interval_ticks=max(to_ticks(kind.interval), to_ticks(kind.windup) + 1),
        windup_ticks=to_ticks(kind.windup),
        shot_speed=per_tick(kind.shot_speed),
        shot_damage=kind.shot_damage,
        shield=kind.shield,
        vital=kind.vital,
    )
