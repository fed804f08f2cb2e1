"""What each event looks and sounds like, and how long its hit-stop lasts.

One motif ties the pieces together: `5, 1 2 5 6 5 3`, which opens the menu. The boss's theme has
its first four notes backwards, `5 2 1 5,`.
"""

import math
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import cast

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Point, around, between
from suave_env.app.drawing.particles import (
    Chip,
    Decoration,
    HealthTrails,
    Mote,
    Particle,
    Ripple,
    Shatter,
    ease_out,
)
from suave_env.app.drawing.raster import FEET, LARGE, SMALL, Raster
from suave_env.app.drawing.sprites import INK, Sprite, silhouette
from suave_env.app.soundtrack import Cue, Reaction, Repeats, Soundtrack, pan_at, reaction_to
from suave_env.envs.events import GameEvent
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.arena import WIDTH
from suave_env.games.oblivion.rules.weapons import is_smiting
from suave_env.games.oblivion.settings import Config
from suave_env.games.oblivion.view import looks
from suave_env.games.oblivion.view.character import SOLES, merged
from suave_env.games.oblivion.view.enemies import Pose, sprite_of
from suave_env.games.oblivion.view.looks import (
    ABILITY_COLOURS,
    AQUA,
    LIFE,
    RIFT,
    SUN,
    UNIT,
    UPGRADE_COLOURS,
    VOID,
    weapon_look,
)
from suave_env.games.oblivion.view.render_state import EnemyTracker, OblivionRenderState
from suave_env.games.oblivion.view.shapes import translucent
from suave_env.games.oblivion.view.upgrades import Lightning
from suave_env.games.oblivion.world import Event

_STEP_TICKS = 12
_DRAIN = 0.5  # of a health bar in a second
_CLEARS = 0.3  # seconds in which a number rises out of the next one's way

_KNOWN = {kind.name.lower() for kind in Event}
"""Events that a copy of this game has added are silent."""

# The amount of these events is a key of the enemy's kind, and so tells its size.
_SIZED_BY = {
    "appear": "hp",
    "windup": "power",
    "slam": "blow_radius",
    "hit": "power",
    "kill": "points",
}
_SEMITONES_BY_SIZE = (0, -5, -7, -12)
_HEAVY = 2  # the size from which an event has a `heavy_` effect, if it is one of these:
_HAS_HEAVY = ("windup", "slam", "hit", "kill")
_BY_WEAPON = ("shot", "strike")
_ATTACKS = ("shot", "swing")
_ATTACK_SEMITONES = (0, 2, 0, -2)  # in turn, since one sound over and over tires the ear

_RESTS = {"windup": 10, "slam": 8, "appear": 20, "leech": 12, "cut": 6, "block": 6}
_RESTS |= {"nick": 5, "scorch": 15, "frost": 15, "burst": 8, "bolt": 8, "arc": 8, "smite": 6}

_HIT_STOP = {
    "sword_strike": 0.03,
    "hit": 0.03,
    "blast": 0.05,
    "heavy_kill": 0.05,
    "heavy_hit": 0.09,
    "rage": 0.15,
}


@dataclass
class Number(Particle):
    text: str
    height: int = SMALL
    drift: float = 0.0
    total: float = 0.0

    def draw(self, raster: Raster, progress: float) -> None:
        out = ease_out(progress * 1.5)
        at = self.at[0] + self.drift * out, max(8.0, self.at[1] - 14 * out)
        raster.text(self.text, at, self.height, self.colour, CENTRE)


@dataclass
class Puff(Particle):
    """A ball of dust or smoke."""

    radius: float
    angle: float = 0.0
    reach: float = 0.0

    def draw(self, raster: Raster, progress: float) -> None:
        x, y = around(self.at, self.reach * ease_out(progress), self.angle)
        radius, y = self.radius * (1 - progress**2), y - 5 * progress
        raster.disc((x, y + 1), radius, mix(self.colour, INK, 0.35))
        raster.disc((x, y), radius, self.colour)


@dataclass
class Glint(Particle):
    """A star of four points."""

    radius: float

    def draw(self, raster: Raster, progress: float) -> None:
        for share, colour in ((1.0, self.colour), (0.6, WHITE)):
            tip = self.radius * share * (1 - progress**2)
            points = [
                around(self.at, tip * (0.3 if n % 2 else 1), n * math.pi / 4 + progress + 0.4)
                for n in range(8)
            ]
            raster.polygon(points, colour)


@dataclass
class Shock(Particle):
    """A disc that is whole at once, to show what was hit, and then hollows out."""

    radius: float

    def draw(self, raster: Raster, progress: float) -> None:
        radius = round(self.radius)
        with translucent(raster, self.at, radius, 0.55 * (1 - progress)) as layer:
            layer.ring(self.at, radius, radius * (1 - ease_out(progress)) + 2, self.colour)
            layer.ring(self.at, radius, 2, WHITE)


@dataclass
class Slash(Particle):
    """All that a sword covers, and a crescent that runs along its edge."""

    aim: float
    sweep: float  # below 0, anticlockwise
    radius: float

    def draw(self, raster: Raster, progress: float) -> None:
        with translucent(raster, self.at, self.radius, 0.4 * (1 - progress)) as layer:
            layer.polygon([self.at, *self._arc(0, 1, 0)], self.colour)
        tail, head = max(0.0, progress * 1.5 - 0.5), min(1.0, 0.35 + progress * 2.5)
        for depth, colour in ((0.34, self.colour), (0.2, WHITE)):
            inner = self._arc(tail, head, depth * (1 - progress))
            raster.polygon(self._arc(tail, head, 0) + inner[::-1], colour)

    def _arc(self, start: float, end: float, depth: float) -> list[Point]:
        shares = [n / 24 for n in range(25)]
        return [
            around(
                self.at,
                self.radius * (1 - depth * math.sin(share**2 * math.pi)),
                self.aim + self.sweep * (start + (end - start) * share - 0.5),
            )
            for share in shares
        ]


@dataclass
class Echo(Particle):
    """A fading silhouette, with its feet at `at`."""

    sprite: Sprite

    def draw(self, raster: Raster, progress: float) -> None:
        alpha = 45 * math.ceil(4 * (1 - progress))
        raster.stamp(silhouette(self.sprite, self.colour, alpha), self.at, FEET)


BEHIND = (Ripple, Echo)
BEFORE = (Puff, Slash, Shatter, Chip, Mote, Lightning)


class Effects(Decoration):
    def __init__(self) -> None:
        super().__init__()
        self.tracker, self.health = EnemyTracker(), HealthTrails(_DRAIN, _DRAIN / 8)
        self._drifts = cycle((-9, 9))  # so that two in a row part
        self._tallies: dict[object, Number] = {}
        self._blocked: Number | None = None
        self._lightning_at: Point = (0.0, 0.0)

    def follow(self, events: list[GameEvent], state: OblivionRenderState) -> None:
        """Show the events. A `denied` event is noted with its slot: "denied 0" or "denied 1"."""
        for event in events:
            self.note(f"denied {event.amount:.0f}" if event.kind == "denied" else event.kind)
            at = event.x * UNIT, event.y * UNIT
            self._show_attack(event, at, state)
            self._show_upgrade(event, at, state)
            self._show_player(event, at, state)
            self._show_enemy(event, at, state)
        self.tracker.update(state)
        self.health.follow(state.player, state.boss)
        if state.is_walking(state.player) and state.world.tick % _STEP_TICKS == 0:
            x, y = state.player_at
            self.particles.add(Puff((x, y + 3), mix(state.theme.earth, WHITE, 0.5), 0.3, 2.5))

    def _show_attack(self, event: GameEvent, at: Point, state: OblivionRenderState) -> None:
        add, colour = self.particles.add, AQUA if state.weapon == "magic" else SUN
        match event.kind:
            case "shot":
                add(Glint(around((at[0], at[1] - 3), 18, state.aim), colour, 0.12, 7))
            case "swing":
                self._show_swing(at, event.amount * UNIT, state)
            case "splinter" | "cut":
                colour = RIFT if event.kind == "cut" else colour
                add(Glint(at, colour, 0.15, 7))
                self._chips(at, colour, 6, 12)
            case "strike":
                add(Glint((at[0], at[1] - 4), colour, 0.16, 13))
                self._show_damage(at, event.amount, WHITE)
                if member := self.tracker.nearest(at):
                    member.struck_at = self.now
                    self._chips(at, member.species.colour, 5, 18)
            case "kill":
                self._kill(at, event.amount)

    def _show_swing(self, at: Point, reach: float, state: OblivionRenderState) -> None:
        """Show a sword's swing. An echo's swing goes the other way."""
        sweep, colour = math.copysign(state.sweep, state.player.aim_x), ABILITY_COLOURS["shield"]
        if state.player.cooldown_ticks < state.player.attack_ticks:
            sweep, colour = -sweep, UPGRADE_COLOURS["echo"]
        elif is_smiting(state.world, state.params):
            colour = UPGRADE_COLOURS["smite"]
        self.particles.add(Slash(at, colour, 0.24, state.aim, sweep, reach))

    def _show_upgrade(self, event: GameEvent, at: Point, state: OblivionRenderState) -> None:
        add, colours, chest = self.particles.add, UPGRADE_COLOURS, (at[0], at[1] - 6)
        match event.kind:
            case "echo":
                x, y = around(at, -9, state.aim)
                add(Echo((x, y + SOLES), colours["echo"], 0.3, merged(state.config.look)))
            case "nick":
                add(Glint(chest, colours["fork"], 0.14, 8))
                self._show_damage(at, event.amount, colours["fork"])
            case "smite":
                add(Glint(chest, colours["smite"], 0.3, 24), Ripple(at, colours["smite"], 0.35, 30))
                self.particles.shake(2)
            case "scorch":
                self._motes(chest, colours["burn"], 2, 6)
                self._show_damage(at, event.amount, colours["burn"])
            case "frost":
                add(Ripple(at, colours["frost"], 0.35, 18))
                self._chips(at, colours["frost"], 6, 16)
            case "burst":
                radius = event.amount * UNIT
                add(Shock(at, colours["burst"], 0.22, radius), Ripple(at, WHITE, 0.25, radius))
            case "bolt" | "arc":
                start = self._lightning_at if event.kind == "arc" else (at[0] + 8, at[1] - 52)
                add(Lightning(start, colours["chain"], 0.2, chest))
                self._lightning_at = chest
                self._show_damage(at, event.amount, colours["chain"])

    def _show_player(self, event: GameEvent, at: Point, state: OblivionRenderState) -> None:
        add, above = self.particles.add, (at[0], at[1] - 26)
        colour = ABILITY_COLOURS.get(event.kind, LIFE)
        match event.kind:
            case "hit":
                self._tally("wound", above, -event.amount, looks.DANGER, LARGE)
                self._chips(at, looks.HEALTH, 10, 22)
                self.particles.shake(3 + event.amount / 8)
            case "block":
                if not self._blocked or self._blocked.age >= self._blocked.life:
                    self._blocked = self._number(above, "Blocked", ABILITY_COLOURS["shield"])
                add(Ripple(at, WHITE, 0.3, 26))
            case "blink":
                for nth in range(5):
                    x, y = between(at, state.player_at, nth / 5)
                    add(Echo((x, y + SOLES), colour, 0.2 + nth / 20, merged(state.config.look)))
                add(Glint(at, colour, 0.25, 14), Ripple(state.player_at, colour, 0.3, 20))
            case "blast":
                radius = event.amount * UNIT
                add(Shock(at, colour, 0.45, radius), Ripple(at, SUN, 0.45, radius))
                self._puffs(at, colour, 18, radius * 0.9, 7)
                self._puffs(at, looks.CREAM, 10, radius * 0.5, 5)
                self.particles.shake(6)
            case "shield":
                add(Ripple(at, colour, 0.35, 30))
            case "heal" | "leech":
                is_great = event.kind == "heal"
                self._number(above, f"+{event.amount:.0f}", LIFE, LARGE if is_great else SMALL)
                self._motes(at, LIFE, 22 if is_great else 4, 12)
                if is_great:
                    add(Shock(at, LIFE, 0.5, 18))
            case "cleared":
                add(Ripple(at, SUN, 0.9, 120))
                self._motes(at, SUN, 50, 60)

    def _show_enemy(self, event: GameEvent, at: Point, state: OblivionRenderState) -> None:
        add = self.particles.add
        match event.kind:
            case "appear":
                add(Ripple(at, RIFT, 0.6, 36))
            case "windup":
                add(Glint((at[0], at[1] - 14), looks.DANGER, 0.2, 7))
            case "slam":
                radius = event.amount * UNIT
                self.tracker.land_blow(at, self.now)
                add(Shock(at, looks.CREAM, 0.25, radius))
                self._puffs(at, mix(state.theme.earth, WHITE, 0.4), 7, radius, min(5, radius / 5))
                self._chips(at, state.theme.shade, 5, radius * 1.2)
                self.particles.shake(min(3.0, event.amount - 3))
            case "spit":
                add(Ripple(at, RIFT, 0.3, 22))
            case "ring":
                add(Ripple(at, RIFT, 0.4, 70))
                self.particles.shake(3)
            case "boss" | "rage":
                colour = RIFT if event.kind == "boss" else looks.DANGER
                add(Ripple(at, colour, 1.2, 260), Ripple(at, WHITE, 0.8, 140))
                self._puffs(at, VOID, 16, 70, 9)
                self.particles.shake(9)

    def _kill(self, at: Point, points: float) -> None:
        self.particles.add(Number((at[0], at[1] - 6), SUN, 1.0, f"+{points:.0f}"))
        if dead := self.tracker.nearest(at):
            self.tracker.remove(dead)
            radius, is_boss = dead.species.radius, dead.enemy.is_boss
            sprite = sprite_of(dead.species, Pose(dead.manner, enraged=is_boss), self.now)
            piece, life = max(3, round(radius / 3)), 1.6 if is_boss else 0.55
            middle = at[0], at[1] - (0 if is_boss else 5)
            self.particles.add(Shatter(middle, WHITE, life, sprite, (piece, piece), radius * 2.5))
            self._puffs(at, VOID, 6, radius * 1.6, radius / 2)
            self._motes(at, RIFT, round(radius), radius)
            self.particles.shake(radius / 3)

    def _show_damage(self, at: Point, damage: float, colour: Colour) -> None:
        self._tally(self.tracker.nearest(at), (at[0], at[1] - 22), damage, colour, SMALL)

    def _tally(self, whose: object, at: Point, amount: float, colour: Colour, height: int) -> None:
        """Hits that come together add up, or -20 and -10 would read as -2010."""
        fresh = {key: each for key, each in self._tallies.items() if each.age < _CLEARS}
        number = fresh.get(whose) or self._number(at, "", colour, height)
        number.total += amount
        number.text, self._tallies = f"{number.total:.0f}", fresh | {whose: number}

    def _number(self, at: Point, text: str, colour: Colour, height: int = SMALL) -> Number:
        self.particles.add(number := Number(at, colour, 0.7, text, height, next(self._drifts)))
        return number

    def _chips(self, at: Point, colour: Colour, count: int, reach: float) -> None:
        for _ in range(count):
            angle, out = self._between(0, math.tau), reach * self._between(0.4, 1)
            self.particles.add(Chip(at, colour, self._between(0.3, 0.55), angle, out, 2))

    def _puffs(self, at: Point, colour: Colour, count: int, reach: float, radius: float) -> None:
        for nth in range(count):
            angle, life = math.tau * (nth + self._between(0, 0.7)) / count, self._between(0.25, 0.5)
            size, out = radius * self._between(0.7, 1.1), reach * self._between(0.8, 1)
            self.particles.add(Puff(at, colour, life, size, angle, out))

    def _motes(self, at: Point, colour: Colour, count: int, spread: float) -> None:
        for _ in range(count):
            start = around(at, self._between(0, spread), self._between(0, math.tau))
            self.particles.add(Mote(start, colour, self._between(0.5, 1), self._between(14, 36)))


class Cues:
    def __init__(self) -> None:
        self._repeats = Repeats(_RESTS)
        self._attack_semitones = cycle(_ATTACK_SEMITONES)

    def react(self, events: list[GameEvent], world_view: WorldView) -> Reaction:
        sized = [(_size(event, world_view), event) for event in events]
        cues = [
            self._cue(event, size, world_view)
            for size, event in sorted(sized, key=lambda pair: -pair[0])
            if event.kind in _KNOWN and self._repeats.admit(event.kind, event.tick, size)
        ]
        return reaction_to(cues, _HIT_STOP)

    def _cue(self, event: GameEvent, size: int, world_view: WorldView) -> Cue:
        is_attack = event.kind in _ATTACKS
        semitones = next(self._attack_semitones) if is_attack else _SEMITONES_BY_SIZE[size]
        pan = pan_at(event.x - WIDTH / 2, WIDTH / 2)
        return Cue(_effect(event, size, world_view), semitones, pan)


def _size(event: GameEvent, world_view: WorldView) -> int:
    """How many of the first four kinds of enemy are smaller than the one behind the event."""
    if event.kind not in _SIZED_BY:
        return 0
    kinds = islice(_config(world_view).enemies.values(), len(_SEMITONES_BY_SIZE))
    smaller = sum(getattr(kind, _SIZED_BY[event.kind]) < event.amount for kind in kinds)
    return int(min(smaller, len(_SEMITONES_BY_SIZE) - 1))


def _effect(event: GameEvent, size: int, world_view: WorldView) -> str:
    weapon = weapon_look(_config(world_view).player_class.weapon)
    if event.kind in _BY_WEAPON:
        return f"{weapon}_{event.kind}"
    if event.kind == "splinter" and weapon == "bow":
        return "arrow_sticks"
    if event.kind in _HAS_HEAVY and size >= _HEAVY:
        return f"heavy_{event.kind}"
    if event.kind == "cleared" and boss_has_come(world_view):
        return "vanquished"
    return event.kind


def _config(world_view: WorldView) -> Config:
    return cast(Config, world_view.stage.config)


def _boss_theme(world_view: WorldView) -> str | None:
    return "boss" if boss_has_come(world_view) else None


def boss_has_come(world_view: WorldView) -> bool:
    """Whether the level's boss has appeared. It stays true once the boss is dead."""
    stage = world_view.stage
    return stage.config.levels[stage.level].boss != "none" and not world_view.world.boss_waiting


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
