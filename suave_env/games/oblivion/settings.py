"""Oblivion's settings, with their ranges and units. `default.toml` has values and meanings."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from suave_env import kit
from suave_env.games.oblivion.arena import TILE
from suave_env.kit import Duration, Settings, Switch, choice, derived, number, whole
from suave_env.parts.tiles import LARGEST_RADIUS, SMALLEST_RADIUS

MAX_KINDS = 64
MAX_BEHAVIOURS = 16
MAX_ENEMIES = 128
MAX_PICKS = 1000
MAX_SCORE = 10**15
MAX_WALK = 50  # within the engine's longest stride
MAX_FLIGHT = 240
MAX_DISTANCE = 200
ANY_DISTANCE = 1000.0
UNLIMITED = "unlimited"
LARGEST_WALKER = LARGEST_RADIUS * TILE

SLOTS = ("q", "e")
ABILITIES = ("blink", "blast", "shield", "heal")
BLINK, BLAST, SHIELD, HEAL = range(4)
BASIC_UPGRADES = ("power", "rate", "speed", "refill", "hp", "leech")
ATTACK_UPGRADES = ("fork", "echo", "seek", "smite", "burn", "frost", "burst", "chain")
UPGRADES = (*BASIC_UPGRADES, *ATTACK_UPGRADES)
POWER, RATE, SPEED, REFILL, HP, LEECH = range(6)
FORK, ECHO, SEEK, SMITE, BURN, FROST, BURST, CHAIN = range(6, 14)


def _check_range(value: Any) -> Any:
    check = choice(UNLIMITED) if isinstance(value, str) else number(0, MAX_DISTANCE)
    try:
        return check.func(value)
    except kit.NotAllowedError:
        raise kit.NotAllowedError(f'a number from 0 to {MAX_DISTANCE}, or "{UNLIMITED}"') from None


_RANGE_SCHEMA = {"anyOf": [number(0, MAX_DISTANCE).schema, choice(UNLIMITED).schema]}
_BEHAVIOUR = kit.name_in("behaviours", "behaviour")

Distance = Annotated[float, number(0, MAX_DISTANCE)]
Factor = Annotated[float, number(0, 100)]
Rate = Annotated[float, number(0.01, 60)]  # attacks per second, also in the rules
Flight = Annotated[float, kit.per_second(1, MAX_FLIGHT)]
Knockback = Annotated[float, number(0, 10)]
Picks = Annotated[int, whole(0, MAX_PICKS)]
Angle = Annotated[float, number(0, 90)]
Part = Annotated[int, whole(1, 5)]


class Player(Settings):
    class_: Annotated[kit.Choice, kit.name_in("classes", "class")] = Field(alias="class")
    abilities: Annotated[kit.Choices, kit.list_of(choice(*ABILITIES), len(SLOTS), len(SLOTS))]
    radius: Annotated[float, number(SMALLEST_RADIUS * TILE, LARGEST_WALKER)]
    roll: kit.Share
    refill: kit.Amount


class Look(Settings):
    head: Part = 1
    torso: Part = 1
    legs: Part = 1
    skin: Part = 1
    hair: Part = 1


class PlayerClass(kit.Kind):
    weapon: Annotated[kit.Choice, choice("magic", "sword", "bow")]
    hp: kit.Hp
    energy: Annotated[float, number(1, kit.MAX_HP)]
    refill: Factor
    speed: Annotated[float, kit.per_second(0, MAX_WALK)]
    power: kit.Amount
    rate: Rate
    range: Annotated[float | str, kit.Check(_check_range, _RANGE_SCHEMA)]

    @derived
    def max_range(self) -> float:
        return ANY_DISTANCE if isinstance(self.range, str) else self.range


class Weapon(Settings):
    speed: Flight
    radius: Annotated[float, number(0, 10)]
    pierce: Annotated[int, whole(0, MAX_ENEMIES)]
    knockback: Knockback
    shots: Annotated[int, whole(1, 8)] = 1
    spread: Angle = 0


class Sword(Settings):
    arc: Annotated[float, number(0, 360)]
    knockback: Knockback

    @derived
    def half_arc_cosine(self) -> float:
        return kit.heading(self.arc / 2)[0]


class Weapons(Settings):
    magic: Weapon
    bow: Weapon
    sword: Sword


class Ability(Settings):
    energy: kit.Amount
    cooldown: Duration


class Blink(Ability):
    distance: Distance


class Blast(Ability):
    radius: Distance
    power: Factor
    knockback: Knockback


class Shield(Ability):
    duration: Duration


class Heal(Ability):
    hp: kit.Points


class Abilities(Settings):
    enabled: Switch
    blink: Blink
    blast: Blast
    shield: Shield
    heal: Heal


class AttackUpgrade(Settings):
    gain: Factor = 0


class Fork(AttackUpgrade):
    spread: Angle = 14
    speed: Flight = 70
    range: Distance = 45


class Echo(AttackUpgrade):
    delay: Duration = 0.2  # type: ignore[assignment]


class Seek(AttackUpgrade):
    turn: Annotated[float, kit.per_second(0, 3600)] = 420
    speed: Flight = 36
    range: Distance = 60


class Smite(AttackUpgrade):
    every: Annotated[int, whole(1, 100)] = 3


class Lasting(AttackUpgrade):
    duration: Duration = 2


class Burst(AttackUpgrade):
    radius: Distance = 6


class Chain(AttackUpgrade):
    jumps: Annotated[int, whole(0, 16)] = 2
    range: Distance = 20


class Upgrades(Settings):
    enabled: Switch
    power: Factor
    rate: Factor
    speed: Factor
    refill: Factor
    hp: kit.Points
    leech: kit.Points
    order: Annotated[kit.Choices, kit.list_of(choice(*UPGRADES), 1, 100)]
    momentum: Factor = 0
    cooldown: Factor = 0
    leech_every: kit.Points = 0
    later_picks: kit.Share = 0.5
    fork: Fork = Fork()
    echo: Echo = Echo()
    seek: Seek = Seek()
    smite: Smite = Smite()
    burn: Lasting = Lasting()
    frost: Lasting = Lasting()
    burst: Burst = Burst()
    chain: Chain = Chain()

    @property
    def on_offer(self) -> list[str]:
        return [*BASIC_UPGRADES, *filter(self.gain_of, ATTACK_UPGRADES)]

    def gain_of(self, name: str) -> float:
        """What the first pick of an upgrade gives."""
        own = getattr(self, name)
        return float(own.gain if name in ATTACK_UPGRADES else own)

    @derived
    def gains(self) -> Annotated[Sequence[float], UPGRADES]:
        return [self.gain_of(name) if self.enabled else 0.0 for name in UPGRADES]

    @derived
    def change_attacks(self) -> bool:
        return any(map(self.gain_of, ATTACK_UPGRADES))


class EnemyKind(kit.Kind):
    hp: kit.Hp
    speed: Annotated[tuple[float, float], kit.span(kit.per_second(0, MAX_WALK))]
    power: kit.Points
    rate: Rate
    range: Distance
    windup: Duration
    blow_radius: Distance
    radius: Annotated[float, number(SMALLEST_RADIUS * TILE, 10)]
    give: kit.Share
    flies: Switch
    points: kit.Points
    behaviours: Annotated[kit.Choices, kit.list_of(_BEHAVIOUR, 1, MAX_BEHAVIOURS)]
    foresight: kit.Share = 0
    leap: kit.Pause = 0
    orbs: Annotated[int, whole(0, 16)] = 0
    orb_spread: Angle = 20

    @derived
    def attack_ticks(self) -> int:
        return kit.to_ticks(1 / self.rate)


class Behaviour(kit.Kind):
    swerve: Annotated[float, number(0, 80)]
    lead: Annotated[tuple[float, float], kit.span(number(0, 2))]
    reach: Distance
    patience: Annotated[float, number(0.1, 10)]
    keeps_off: Distance
    retreat: kit.Share

    @derived
    def swerve_vector(self) -> Annotated[Sequence[float], 2]:
        return kit.heading(self.swerve)


class Waves(Settings):
    emerge: kit.Pause
    keep_off: Distance


class Boss(Settings):
    emerge: kit.Pause
    ring_every: Duration
    orbs: Annotated[int, whole(0, 64)]
    orb_speed: Flight
    orb_power: kit.Points
    rage_below: kit.Share
    rage_pace: Annotated[float, number(1, 10)]

    @derived
    def enraged_ring_every(self) -> int:
        return max(1, kit.to_ticks(self.ring_every / self.rage_pace))


class Score(Settings):
    clear: Annotated[int, whole(0, 10**7)]


class Carry(Settings):
    upgrades: kit.Table[Annotated[str, choice(*UPGRADES)], Picks] = kit.Table()
    unspent: Picks = 0
    score: Annotated[int, whole(0, MAX_SCORE)] = 0
    time: Annotated[float, number(0, 1e9)] = 0.0

    @derived
    def picks(self) -> Annotated[Sequence[int], UPGRADES]:
        return [self.upgrades.get(name, 0) for name in UPGRADES]


class Level(kit.BaseLevel):
    enemies: Annotated[kit.Choices, kit.list_of(kit.name_in("enemies"), 1, MAX_KINDS)]
    count: Annotated[int, whole(0, 10_000)]
    group: Annotated[int, whole(1, MAX_ENEMIES)] = 4
    interval: Duration = 5
    boss: Annotated[kit.Choice, kit.name_in("enemies", none="none")] = kit.Choice("none")
    obstacles: Annotated[int, whole(0, 40)] = 8
    carry: Carry = Carry()
    time_limit: kit.TimeLimit = 600


class Reward(kit.BaseReward):
    sum_in_groups_of = 3

    damage: kit.Weight
    kill: kit.Weight
    time: kit.Weight
    heal: kit.Weight = 0


class Config(kit.GameConfig[Level]):
    cheat: Switch
    hero: Player
    look: Look
    classes: Annotated[kit.Kinds[PlayerClass], kit.AtMost(MAX_KINDS)]
    weapons: Weapons
    abilities: Abilities
    upgrades: Upgrades
    enemies: Annotated[kit.Kinds[EnemyKind], kit.AtMost(MAX_KINDS)]
    behaviours: Annotated[kit.Kinds[Behaviour], kit.AtMost(MAX_BEHAVIOURS)]
    waves: Waves
    boss: Boss
    score: Score
    reward: Reward

    @derived
    def player_class(self) -> PlayerClass:
        return self.classes[self.hero.class_]

    @derived
    def weapon(self) -> Weapon:
        """The player's weapon. A sword reads as a weapon whose shots have no speed."""
        own: Weapon = getattr(self.weapons, self.player_class.weapon)
        no_shots = Weapon.model_construct(speed=0, radius=0, pierce=0, knockback=own.knockback)
        return no_shots if self.player_class.weapon == "sword" else own

    @derived
    def slots(self) -> Annotated[Sequence[Ability], SLOTS]:
        """What each of the player's abilities costs."""
        own = [getattr(self.abilities, name) for name in self.hero.abilities]
        return [Ability(energy=0 if self.cheat else a.energy, cooldown=a.cooldown) for a in own]

    def check_shared(self) -> None:
        if len(set(chosen := self.hero.abilities)) < len(SLOTS):
            raise kit.not_allowed(("hero", "abilities"), list(chosen), "two that differ")
        kit.refuse_taken(self.enemies, "enemies", "orbs", "none")
        for name, kind in self.enemies.items():
            if kind.radius > LARGEST_WALKER and not kind.flies:
                wanted = f"at most {LARGEST_WALKER:g} to fit between obstacles, unless it flies"
                raise kit.not_allowed(("enemies", name, "radius"), kind.radius, wanted)

    def check_level(self, level: int) -> None:
        if self.level.count == 0 and self.level.boss == "none":
            raise kit.ConfigKeyError(("levels", level, "count"), "a level needs an enemy or a boss")

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        plan = self.levels[level]
        met = [name for name in self.enemies if name in (*plan.enemies[: plan.count], plan.boss)]
        has_orbs = plan.boss != "none" or any(self.enemies[name].orbs for name in met)
        unused = ("look",) if has_orbs else ("look", "boss")
        off = set(UPGRADES) - set(self.upgrades.on_offer)
        return {
            "classes": [self.hero.class_],
            "weapons": [self.player_class.weapon],
            "abilities": ["enabled", *self.hero.abilities],
            "upgrades": [key for key in type(self.upgrades).model_fields if key not in off],
            "enemies": met,
            "behaviours": [name for kind in met for name in self.enemies[kind].behaviours],
            **dict.fromkeys(unused, ()),
        }


Params = Config
"""One level's config as the rules read it: times in ticks, and speeds in units per tick."""
