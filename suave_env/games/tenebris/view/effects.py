"""What each event looks and sounds like, and how long its hit-stop lasts."""

import math
from dataclasses import dataclass
from pathlib import Path

import pygame

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, Colour, dim
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.particles import (
    Chip,
    Decoration,
    Flare,
    Mote,
    Particle,
    Particles,
    Ripple,
    Shatter,
    Spark,
    ease_out,
)
from suave_env.app.drawing.raster import LARGE, SMALL, Raster
from suave_env.app.drawing.sprites import clear
from suave_env.app.soundtrack import Cue, Reaction, Soundtrack, pan_at, reaction_to
from suave_env.envs.events import GameEvent
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.settings import BOSSES
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view.attacks import Fireball, OmenKind, Slash, Smiting, omen_kind
from suave_env.games.tenebris.view.bosses import CELL, archon_body, whole_emissary, zoom_of
from suave_env.games.tenebris.view.figures import MUZZLE, look_of
from suave_env.games.tenebris.view.looks import (
    ART,
    ASH,
    BLOOD,
    DANGER,
    ENERGY,
    GILT,
    HEX,
    TILE,
    VOID,
    WEAPON_COLOURS,
    WEAPON_NAMES,
    pixels_at,
)
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.view.room import Light
from suave_env.games.tenebris.world import EXPLOSION, RAY, SIMPLE, Enemy, Event, Role

_SUMS_OVER = 0.4  # seconds
_SAME_TARGET = 1.2 * TILE

_FLASH_SECONDS = 0.08
_MOST_PIECES_DOWN = 20  # of a boss that shatters
_WOOD: Colour = (176, 124, 76)

_WITH_A_SOUND = {event.name.lower() for event in Event}  # a copy of the game may have more events
_HIT_STOP = {"hit": 0.07, "kill": 0.04, "burst": 0.05, "smite": 0.04, "rage": 0.2, "enter": 0.15}
_RAY_EVERY_TICKS = 6
_OF_THE_RAY = ("ray", "strike", "deflect")  # which it sets off in every tick
_TILES_TO_THE_SIDE = 17  # from the player, for a sound at its widest

BEHIND = (Smiting, Fireball, Chip, Ripple)
BEFORE = (Shatter, Slash, Spark, Mote)


@dataclass
class FloatingText(Particle):
    """Rising text that fades by alpha, since dimmed text would turn black on a raster."""

    text: str
    height: int = SMALL
    rise: float = 14

    def draw(self, raster: Raster, progress: float) -> None:
        line = clear((len(self.text) + 1) * (self.height + 2), 2 * self.height + 4)
        Raster(line, 1.0).text(self.text, line.get_rect().center, self.height, self.colour, CENTRE)
        line.set_alpha(round(255 * min(1.0, 3 * (1 - progress))))
        raster.stamp(line, (self.at[0], self.at[1] - self.rise * ease_out(progress)))


@dataclass
class Burn:
    """The ray's damage to one target, summed into one number."""

    at: Point
    since: float
    damage: float = 0.0


class Effects(Decoration):
    def __init__(self) -> None:
        super().__init__()
        self._flashes: list[tuple[float, Light]] = []  # with the time at which each is out
        self._blows: list[tuple[float, Point]] = []
        self._burns: list[Burn] = []
        self._enemies: list[Enemy] = []  # as last seen, since the dead are gone
        self._lit: list[tuple[int, int]] = []  # likewise, since a strike puts them out

    def follow(self, events: list[GameEvent], state: TenebrisRenderState) -> None:
        kinds = [event.kind for event in events]
        if "enter" in kinds:
            self.particles, self._flashes, self._burns = Particles(), [], []
            events = events[kinds.index("enter") :]
        for event in events:
            self.note(event.kind)
            self._show_player(event, state)
            self._show_fight(event, state, burning="ray" in kinds)
        self._enemies, self._lit = state.enemies, state.lit() if state.world.omen.ticks else []

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._flashes = [flash for flash in self._flashes if flash[0] > self.now]
        self._blows = [blow for blow in self._blows if blow[0] > self.now]
        while self._burns and self.now - self._burns[0].since >= _SUMS_OVER:
            burn = self._burns.pop(0)
            self._strike(burn.at, burn.damage, WEAPON_COLOURS[RAY])

    def lights(self) -> list[Light]:
        return [
            light._replace(colour=dim(light.colour, math.ceil((out - self.now) * 20) / 4))
            for out, light in self._flashes
        ]

    def has_struck(self, enemy: Enemy) -> bool:
        (x, y), wide, reach = pixels_at(enemy), enemy.half_width * TILE, (enemy.radius + 0.5) * TILE
        return any(
            math.hypot(max(0.0, abs(at[0] - x) - wide), at[1] - y) <= reach for _, at in self._blows
        )

    def _show_player(self, event: GameEvent, state: TenebrisRenderState) -> None:
        at, amount = (event.x * TILE, event.y * TILE), round(event.amount)
        particles = self.particles
        match event.kind:
            case "shot" | "launch":
                colour = WEAPON_COLOURS[SIMPLE if event.kind == "shot" else EXPLOSION]
                muzzle = around(at, MUZZLE, state.aim)
                particles.burst(muzzle, colour, 3, 12, state.aim, 1.2)
                particles.add(Flare(muzzle, colour, 0.12, 14))
            case "ray" if event.tick % 3 == 0:
                self._chips(around(at, event.amount * TILE, state.aim), WEAPON_COLOURS[RAY], 1, 16)
                particles.shake(1.5)
            case "spent":
                self._say(at, "RAY SPENT", ASH)
            case "empty":
                self._say(at, "NO ENERGY", ENERGY)
            case "hit":
                self._chips(at, BLOOD, 16, 26)
                particles.add(
                    FloatingText((at[0], at[1] - 16), DANGER, 0.9, f"-{amount}", LARGE, 30)
                )
                particles.shake(4 + amount / 10)
            case "held":
                self._say((at[0], at[1] + 36), "HELD", OmenKind.TENTACLES.value)
            case "energy":
                self._motes(at, ENERGY, 6)
                self._say((at[0] + 14, at[1] + 12), f"+{max(1, amount)}", ENERGY)
            case "spring":
                self._show_ripple(at, ENERGY, 30)
            case "weapon" if amount < len(WEAPON_NAMES):
                name, colour = WEAPON_NAMES[amount].upper(), WEAPON_COLOURS[amount]
                self._say(at, f"{name} {state.player.levels[amount]}", colour, 2.0)
                self._show_ripple(at, colour, 36)
            case "rank":
                self._say((at[0], at[1] - 10), f"RANK {amount}", GILT, 2.0)
                self._show_ripple(at, GILT, 44)
            case "cleared" | "enter":
                self._show_ripple(at, GILT, 60)

    def _show_fight(self, event: GameEvent, state: TenebrisRenderState, *, burning: bool) -> None:
        at, particles = (event.x * TILE, event.y * TILE), self.particles
        match event.kind:
            case "strike" if burning:
                self._burn(at, event.amount)
            case "strike":
                self._strike(at, event.amount, WHITE)
            case "deflect" if not burning or event.tick % 24 == 0:
                self._blows.append((self.now + _FLASH_SECONDS, at))
                particles.burst(at, ENERGY, 6, 24, state.toward_player(at), 2)
                self._say(at, "SHIELDED", ENERGY)
            case "splash":
                particles.burst(at, GILT, 5, 14)
            case "burst":
                reach = min(event.amount, 12) * TILE
                particles.add(Fireball(at, WHITE, 0.55, reach), Ripple(at, GILT, 0.4, reach))
                self._flash(at, 130, (255, 190, 110), 0.35)
                particles.shake(7)
            case "crate":
                self._chips(at, _WOOD, 18, 26)
                particles.shake(2)
            case "swipe":
                particles.add(Slash(at, WHITE, 0.16, state.toward_player(at)))
            case "bolt":
                particles.add(Flare(at, dim(HEX, 0.7), 0.2, 22))
            case "kill":
                self._show_kill(at, state)
            case "smite":
                self._smite(omen_kind(state.world.omen), at)
            case "summon":
                self._show_ripple(at, VOID, 26)
            case "dispel":
                particles.add(Shatter((at[0], at[1] - 7), VOID, 0.6, ART("sovereign"), (36, 2), 18))
                self._say(at, "ILLUSION", VOID)
            case "rage":
                self._chips(at, ENERGY, 50, 90)
                self._show_ripple(at, DANGER, 160)
                particles.shake(9)

    def _strike(self, at: Point, damage: float, colour: Colour) -> None:
        self._blows.append((self.now + _FLASH_SECONDS, at))
        self.particles.burst(at, GILT, 5, 16)
        self._say((at[0] + self._chance.randint(-5, 5), at[1]), str(max(1, round(damage))), colour)

    def _burn(self, at: Point, damage: float) -> None:
        burn = next((each for each in self._burns if math.dist(each.at, at) < _SAME_TARGET), None)
        if burn is None:
            self._burns.append(burn := Burn(at, self.now))
        burn.at, burn.damage = at, burn.damage + damage

    def _show_kill(self, at: Point, state: TenebrisRenderState) -> None:
        dead = min(self._enemies, key=lambda enemy: math.dist(pixels_at(enemy), at), default=None)
        if dead is None or dead.role == Role.MONSTER:
            look = look_of(state.kinds[dead.kind if dead else 0])
            self.particles.add(Shatter(at, WHITE, 0.6, look.awake, (3, 3), 14))
            self._chips(at, look.gore, 14, 24)
            self.particles.shake(3)
        elif dead.role == Role.BULB:
            self.particles.add(Shatter(at, WHITE, 0.8, ART("bulb"), (4, 4), 26))
            self._chips(at, HEX, 30, 44)
            self.particles.shake(6)
        else:
            figures = {Room.EMISSARY: whole_emissary(), Room.ARCHON: archon_body(True)}
            whole = figures.get(state.room, ART("sovereign"))
            figure = pygame.transform.scale_by(whole, zoom_of(dead, state.room))
            side = max(3, figure.height // _MOST_PIECES_DOWN)
            piece = (2 * CELL[0], CELL[1]) if state.room is Room.EMISSARY else (side, side)
            self.particles.add(Shatter(at, WHITE, 2.2, figure, piece, 60))
            self.particles.add(Fireball(at, WHITE, 0.9, 90))
            self._show_ripple(at, WHITE, 200)
            self.particles.shake(9)

    def _smite(self, kind: OmenKind, at: Point) -> None:
        self.particles.add(Smiting(at, kind.value, 0.55, self._lit, kind))
        self.particles.shake(9 if kind is OmenKind.BLAST else 5)

    def _show_ripple(self, at: Point, colour: Colour, reach: float) -> None:
        self.particles.add(Ripple(at, colour, 0.45, reach))
        self._motes(at, colour, 12)
        self._flash(at, 70, colour, 0.3)

    def _flash(self, at: Point, radius: float, colour: Colour, seconds: float) -> None:
        self._flashes.append((self.now + seconds, Light(at, radius, colour)))

    def _say(self, at: Point, words: str, colour: Colour, seconds: float = 0.8) -> None:
        self.particles.add(FloatingText((at[0], at[1] - 10), colour, seconds, words))

    def _chips(self, at: Point, colour: Colour, count: int, reach: float) -> None:
        for nth in range(count):
            flight = self._between(0, math.tau), reach * self._between(0.3, 1)
            self.particles.add(Chip(at, colour, self._between(0.5, 1.0), *flight, 1 + nth % 2))

    def _motes(self, at: Point, colour: Colour, count: int) -> None:
        for _ in range(count):
            start = at[0] + self._between(-10, 10), at[1] + self._between(-4, 8)
            self.particles.add(Mote(start, colour, self._between(0.4, 0.9), self._between(14, 34)))


class Cues:
    def __init__(self) -> None:
        self._ray_due = 0

    def react(self, events: list[GameEvent], state: TenebrisRenderState) -> Reaction:
        events = [event for event in events if event.kind in _WITH_A_SOUND]
        rays = [event.tick for event in events if event.kind == "ray"]
        if rays and rays[-1] < self._ray_due:
            events = [event for event in events if event.kind not in _OF_THE_RAY]
        elif rays:
            self._ray_due = rays[-1] + _RAY_EVERY_TICKS
        return reaction_to([_cue(event, state.player.x) for event in events], _HIT_STOP)


def _cue(event: GameEvent, player_x: float) -> Cue:
    pan = pan_at(event.x - player_x, _TILES_TO_THE_SIDE)
    if event.kind == "kill":  # the larger, the lower
        return Cue(event.kind, -2 * min(3, int(event.amount // 30)), pan)
    return Cue(event.kind, 0, pan)


def _boss_theme(world_view: WorldView) -> str | None:
    """The theme of the level's boss, not the room's: the Sovereign borrows the others' lairs."""
    if world_view.world.room == Room.ARENA:
        return None
    boss: str = world_view.stage.config.levels[world_view.stage.level].boss
    return boss if boss in BOSSES else None


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
