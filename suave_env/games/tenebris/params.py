"""One level's config as the rules read it: a record, in ticks and tiles per tick."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from suave_env.games.tenebris import sections as keys
from suave_env.games.tenebris.config import TenebrisConfig
from suave_env.games.tenebris.terrain import FIRST_KIND, MARKS, TILES
from suave_env.games.tenebris.world import MAX_ARENAS, MAX_KINDS, WEAPONS, Earnings, Room
from suave_env.kit import Array, Record, TextMap, fill, per_tick, to_ticks
from suave_env.parts.tiles import MAX_SIDE, Tile

FIRST_ARENA_LAYOUT = len(Room)
"""The layouts before it are those of the bosses' rooms, by their `Room`."""

_FIRST_ROOM_OF = {
    "none": Room.ARENA,
    "emissary": Room.EMISSARY,
    "archon": Room.ARCHON,
    "sovereign": Room.DUEL,
}


class Weapon(Record):
    """At level 1. The ray's energy and damage are per tick."""

    enabled: bool
    cooldown_ticks: int
    energy: float
    damage: float
    speed: float
    radius: float
    typical_level: int


class Kind(Record):
    hp: float
    speed: float
    damage: int
    range: float
    projectile_speed: float
    windup_ticks: int
    rest_ticks: int
    radius: float
    sight: int
    energy: float  # on this difficulty
    experience: int


class Strike(Record):
    damage: int
    warning_ticks: int
    hold_ticks: int


class Boss(Record):
    hp: float
    radius: float
    sheds: float
    experience: int
    pause_ticks: int
    bolt_damage: int
    bolt_speed: float


class Layout(Record):
    width: int
    height: int
    glyphs: Annotated[Array[Tile], MAX_SIDE * MAX_SIDE]  # tiles and marks, row by row


class Params(Record):
    time_limit_ticks: int
    arena_count: int
    boss_room: int  # where the boss's fight begins; `Room.ARENA` if there is none
    crowd: float

    hero_hp: int
    refills_each_arena: bool
    hero_energy: float
    hero_regen: float
    hero_speed: float
    hero_radius: float
    grace_ticks: int
    magnet: float

    typical_experience: int
    top_rank: int
    first_rank: int
    rank_growth: int
    hp_per_rank: int
    energy_per_rank: float
    regen_per_rank: float

    weapons: Annotated[Array[Weapon], WEAPONS]
    burst_falloff: float  # per tile
    burst_reach: float
    ray_ticks: int
    top_weapon_level: int
    damage_per_level: float
    saving_per_level: float

    crate_hp: float
    crate_energy: float
    wall_hp: float
    orb_energy: float
    spike_damage: int
    spike_ticks: int

    reward: Earnings

    bosses: Annotated[Array[Boss], Room.DUEL.value + 1]  # by the `Room` in which each is fought
    emissary_beams: Strike
    tentacles: Strike
    bulb_hp: float
    warrior: int
    most_warriors: int
    warrior_sight: int
    summon_ticks: int
    blast: Strike
    blast_radius: float
    archon_beams: Strike
    clones: int
    duel_ticks: int
    duel_share: float
    room_share: float
    storm_ticks: int
    storm_every_ticks: int
    echo_share: float

    kinds: Annotated[Array[Kind], MAX_KINDS]
    roster_length: int
    roster: Annotated[Array[int], MAX_KINDS]
    layouts: Annotated[Array[Layout], FIRST_ARENA_LAYOUT + MAX_ARENAS]


def fill_params(params: Params, config: TenebrisConfig, level: int) -> None:
    _fill_hero(params, config)
    _fill_weapons(params, config)
    _fill_tiles(params, config.tiles)
    _fill_bosses(params, config)
    _fill_level(params, config, level)
    fill(params.reward, **dict(config.reward))
    all_drop = config.difficulties[config.difficulty].drops == "all"
    for index, kind in enumerate(config.monsters.values()):
        _fill_kind(params.kinds[index], kind, drops=all_drop or kind.big)


def _fill_hero(params: Params, config: TenebrisConfig) -> None:
    difficulty = config.difficulties[config.difficulty]
    hero, growth = config.hero, config.experience
    fill(
        params,
        hero_hp=difficulty.hp,
        refills_each_arena=difficulty.refill == "arena",
        hero_regen=per_tick(difficulty.regen),
        hero_energy=hero.energy,
        hero_speed=per_tick(hero.speed),
        hero_radius=hero.radius,
        grace_ticks=to_ticks(hero.grace),
        magnet=hero.magnet,
        top_rank=growth.top_rank if growth.enabled else 1,
        first_rank=growth.first_rank,
        rank_growth=growth.growth,
        hp_per_rank=growth.hp,
        energy_per_rank=growth.energy,
        regen_per_rank=per_tick(growth.regen),
    )


def _fill_weapons(params: Params, config: TenebrisConfig) -> None:
    explosion, ray, upgrades = config.weapons.explosion, config.weapons.ray, config.upgrades
    for index, shot in enumerate((config.weapons.simple, explosion)):
        fill(
            params.weapons[index],
            enabled=shot is not explosion or explosion.enabled,
            cooldown_ticks=to_ticks(1 / shot.rate),
            energy=shot.energy,
            damage=shot.damage,
            speed=per_tick(shot.speed),
            radius=shot.radius,
        )
    fill(
        params.weapons[WEAPONS.index("ray")],
        enabled=ray.enabled,
        cooldown_ticks=to_ticks(ray.cooldown),
        energy=per_tick(ray.energy),
        damage=per_tick(ray.damage),
        radius=ray.radius,
    )
    fill(
        params,
        burst_falloff=explosion.falloff,
        burst_reach=explosion.reach,
        ray_ticks=to_ticks(ray.duration),
        top_weapon_level=upgrades.top_level if upgrades.enabled else 1,
        damage_per_level=upgrades.damage,
        saving_per_level=upgrades.saving,
    )


def _fill_tiles(params: Params, tiles: keys.TileNumbers) -> None:
    numbers = dict(tiles)
    fill(params, spike_ticks=to_ticks(numbers.pop("spike_interval")), **numbers)


def _fill_kind(record: Kind, kind: keys.MonsterKind, *, drops: bool) -> None:
    fill(
        record,
        hp=kind.hp,
        speed=per_tick(kind.speed),
        damage=kind.damage,
        range=kind.range,
        projectile_speed=per_tick(kind.projectile_speed),
        windup_ticks=to_ticks(kind.windup),
        rest_ticks=to_ticks(kind.rest),
        radius=kind.radius,
        sight=kind.sight,
        energy=kind.energy if drops else 0.0,
        experience=kind.experience,
    )


def _fill_bosses(params: Params, config: TenebrisConfig) -> None:
    emissary, archon, sovereign = config.emissary, config.archon, config.sovereign
    _fill_boss(params.bosses[Room.EMISSARY], emissary)
    _fill_boss(params.bosses[Room.ARCHON], archon)
    _fill_boss(params.bosses[Room.DUEL], sovereign)
    _fill_strike(params.emissary_beams, emissary.beams)
    _fill_strike(params.tentacles, emissary.tentacles)
    _fill_strike(params.blast, archon.blast)
    _fill_strike(params.archon_beams, archon.beams)
    fill(
        params,
        bulb_hp=archon.bulb_hp,
        warrior=list(config.monsters).index(archon.warrior),
        most_warriors=archon.most_warriors,
        warrior_sight=archon.warrior_sight,
        summon_ticks=to_ticks(archon.summon_every),
        blast_radius=archon.blast_radius,
        clones=sovereign.clones,
        duel_ticks=to_ticks(sovereign.duel_time),
        duel_share=sovereign.duel_share,
        room_share=sovereign.room_share,
        storm_ticks=to_ticks(sovereign.storm_time),
        storm_every_ticks=to_ticks(sovereign.storm_every),
        echo_share=sovereign.echo_share,
    )


def _fill_boss(record: Boss, boss: keys.Boss) -> None:
    fill(
        record,
        hp=boss.hp,
        radius=boss.radius,
        sheds=boss.sheds,
        experience=boss.experience,
        pause_ticks=to_ticks(boss.pause),
    )
    if isinstance(boss, keys.FiringBoss):
        fill(record, bolt_damage=boss.bolt_damage, bolt_speed=per_tick(boss.bolt_speed))


def _fill_strike(record: Strike, strike: keys.Strike) -> None:
    warning, hold = to_ticks(strike.warning), to_ticks(strike.hold)
    fill(record, damage=strike.damage, warning_ticks=warning, hold_ticks=hold)


def _fill_level(params: Params, config: TenebrisConfig, level: int) -> None:
    plan, kinds = config.levels[level], list(config.monsters)
    fill(
        params,
        time_limit_ticks=to_ticks(plan.time_limit),
        arena_count=len(plan.arenas),
        boss_room=_FIRST_ROOM_OF[plan.boss],
        crowd=plan.crowd,
        typical_experience=plan.carry.experience,
        roster_length=len(plan.monsters),
    )
    for index, (_, weapon_level) in enumerate(plan.carry.weapons):
        params.weapons[index].typical_level = weapon_level
    for index, name in enumerate(plan.monsters):
        params.roster[index] = kinds.index(name)
    letters = tuple((key, FIRST_KIND - kinds.index(name)) for key, name in config.legend.items())
    for index, (room, name, _) in enumerate(config.rooms(level)):
        layout = params.layouts[FIRST_ARENA_LAYOUT + index if room is Room.ARENA else room]
        drawn = config.maps[name]
        fill(layout, width=drawn.width, height=drawn.height, glyphs=_codes(drawn, letters))


@lru_cache(maxsize=256)
def _codes(drawn: TextMap, letters: tuple[tuple[str, int], ...]) -> Any:
    code_of = TILES | MARKS | dict(letters)
    codes = np.array([code_of[glyph] for _, glyph in drawn], np.int8)
    return np.pad(codes, (0, MAX_SIDE * MAX_SIDE - len(codes)))
