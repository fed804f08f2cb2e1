"""One level's config as the rules read it: a record, in ticks and units per tick."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from suave_env.games.oblivion import sections as keys
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.world import (
    ABILITIES,
    MAX_BEHAVIOURS,
    MAX_KINDS,
    SLOTS,
    UPGRADES,
    Earnings,
)
from suave_env.kit import Array, Record, fill, heading, per_tick, to_ticks

NO_BOSS = -1
ANY_DISTANCE = 1000.0


class Weapon(Record):
    speed: float  # 0 for a sword
    radius: float
    pierce: int
    knockback: float
    arc_cosine: float  # of half of a sword's arc


class Choice(Record):
    ability: int
    energy: float
    cooldown_ticks: int


class Kind(Record):
    hp: float
    slowest: float
    fastest: float
    power: int
    attack_ticks: int
    range: float
    windup_ticks: int
    blow_radius: float
    radius: float
    give: float
    flies: bool
    points: int
    behaviour_count: int
    behaviours: Annotated[Array[int], MAX_BEHAVIOURS]


class Behaviour(Record):
    swerve_x: float  # the unit vector of that angle
    swerve_y: float
    least_lead: float
    most_lead: float
    reach: float
    patience: float
    keeps_off: float
    retreat: float


class Params(Record):
    time_limit_ticks: int
    cheat: bool

    hero_hp: int
    hero_energy: float
    hero_refill: float
    hero_speed: float
    hero_power: float
    hero_rate: float  # per second
    hero_range: float
    hero_radius: float
    roll: float
    weapon: Weapon

    has_abilities: bool
    slots: Annotated[Array[Choice], SLOTS]
    blink_distance: float
    blast_radius: float
    blast_power: float
    blast_knockback: float
    shield_ticks: int
    heal_hp: int

    gains: Annotated[Array[float], UPGRADES]  # from each pick
    order_length: int
    order: Annotated[Array[int], keys.LONGEST_ORDER]
    typical_upgrades: Annotated[Array[int], UPGRADES]
    typical_unspent: int
    typical_score: int
    typical_seconds: float

    enemy_total: int
    group: int
    interval_ticks: int
    emerge_ticks: int
    keep_off: float
    obstacles: int
    clear_points: int

    boss: int  # its kind
    boss_emerge_ticks: int
    ring_ticks: int
    enraged_ring_ticks: int
    orbs_per_ring: int
    orb_speed: float
    orb_power: int
    rage_below: float

    reward: Earnings

    behaviours: Annotated[Array[Behaviour], MAX_BEHAVIOURS]
    kinds: Annotated[Array[Kind], MAX_KINDS]
    roster_length: int
    roster: Annotated[Array[int], MAX_KINDS]


def fill_params(params: Params, config: OblivionConfig, level: int) -> None:
    _fill_hero(params, config)
    _fill_abilities(params, config)
    _fill_upgrades(params, config.upgrades, config.levels[level].carry)
    _fill_wave(params, config, config.levels[level])
    _fill_boss(params, config.boss)
    fill(params.reward, **dict(config.reward))
    for index, conduct in enumerate(config.behaviours.values()):
        _fill_behaviour(params.behaviours[index], conduct)
    for index, kind in enumerate(config.enemies.values()):
        _fill_kind(params.kinds[index], kind, list(config.behaviours))


def _fill_list(record: Any, name: str, listed: Sequence[str], names: Iterable[str]) -> None:
    """Each of `listed` as its place among `names`."""
    places = {each: place for place, each in enumerate(names)}
    record[name][: len(listed)] = [places[each] for each in listed]


def _fill_hero(params: Params, config: OblivionConfig) -> None:
    hero, own = config.hero, config.hero_class
    fill(
        params,
        cheat=config.cheat,
        hero_hp=own.hp,
        hero_energy=own.energy,
        hero_refill=per_tick(hero.refill * own.refill),
        hero_speed=per_tick(own.speed),
        hero_power=own.power,
        hero_rate=own.rate,
        hero_range=ANY_DISTANCE if own.range == keys.UNLIMITED else own.range,
        hero_radius=hero.radius,
        roll=hero.roll,
    )
    weapon = getattr(config.weapons, own.weapon)
    if isinstance(weapon, keys.Sword):
        fill(params.weapon, speed=0.0, radius=0.0, pierce=0, knockback=weapon.knockback)
        fill(params.weapon, arc_cosine=heading(weapon.arc / 2)[0])
    else:
        fill(params.weapon, **dict(weapon) | {"speed": per_tick(weapon.speed)})


def _fill_abilities(params: Params, config: OblivionConfig) -> None:
    abilities = config.abilities
    for index, name in enumerate(config.hero.abilities):
        ability: keys.Ability = getattr(abilities, name)
        fill(
            params.slots[index],
            ability=ABILITIES.index(name),
            energy=0.0 if config.cheat else ability.energy,
            cooldown_ticks=to_ticks(ability.cooldown),
        )
    fill(
        params,
        has_abilities=abilities.enabled,
        blink_distance=abilities.blink.distance,
        blast_radius=abilities.blast.radius,
        blast_power=abilities.blast.power,
        blast_knockback=abilities.blast.knockback,
        shield_ticks=to_ticks(abilities.shield.duration),
        heal_hp=abilities.heal.hp,
    )


def _fill_upgrades(params: Params, upgrades: keys.Upgrades, typical: keys.Carry) -> None:
    _fill_list(params, "order", upgrades.order, UPGRADES)
    fill(
        params,
        gains=[getattr(upgrades, name) if upgrades.enabled else 0.0 for name in UPGRADES],
        order_length=len(upgrades.order),
        typical_upgrades=[typical.upgrades.get(name, 0) for name in UPGRADES],
        typical_unspent=typical.unspent,
        typical_score=typical.score,
        typical_seconds=typical.time,
    )


def _fill_wave(params: Params, config: OblivionConfig, plan: keys.Level) -> None:
    _fill_list(params, "roster", plan.enemies, config.enemies)
    fill(
        params,
        time_limit_ticks=to_ticks(plan.time_limit),
        enemy_total=plan.count,
        group=plan.group,
        interval_ticks=to_ticks(plan.interval),
        emerge_ticks=to_ticks(config.waves.emerge),
        keep_off=config.waves.keep_off,
        obstacles=plan.obstacles,
        clear_points=config.score.clear,
        boss=NO_BOSS if plan.boss == "none" else list(config.enemies).index(plan.boss),
        roster_length=len(plan.enemies),
    )


def _fill_boss(params: Params, boss: keys.BossKeys) -> None:
    fill(
        params,
        boss_emerge_ticks=to_ticks(boss.emerge),
        ring_ticks=to_ticks(boss.ring_every),
        enraged_ring_ticks=max(1, to_ticks(boss.ring_every / boss.rage_pace)),
        orbs_per_ring=boss.orbs,
        orb_speed=per_tick(boss.orb_speed),
        orb_power=boss.orb_power,
        rage_below=boss.rage_below,
    )


def _fill_behaviour(record: Behaviour, conduct: keys.Conduct) -> None:
    numbers = dict(conduct)
    (x, y), (least, most) = heading(numbers.pop("swerve")), numbers.pop("lead")
    fill(record, swerve_x=x, swerve_y=y, least_lead=least, most_lead=most, **numbers)


def _fill_kind(record: Kind, kind: keys.EnemyKind, behaviours: list[str]) -> None:
    numbers = dict(kind)
    _fill_list(record, "behaviours", numbers.pop("behaviours"), behaviours)
    slowest, fastest = map(per_tick, numbers.pop("speed"))
    fill(record, slowest=slowest, fastest=fastest, behaviour_count=len(kind.behaviours))
    fill(record, attack_ticks=to_ticks(1 / numbers.pop("rate")))
    fill(record, windup_ticks=to_ticks(numbers.pop("windup")), **numbers)
