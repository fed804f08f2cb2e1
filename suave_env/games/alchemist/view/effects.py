"""What each event looks and sounds like, how long its hit-stop lasts, and the music that plays.

The alchemist's motif, `1 5 4 3 4 6 5`, opens the menu and returns in every level. The demon king is
the same man, so his is the same tune with its leap fallen short: `1 b5 4 3 4 6 5`. The wife's,
`3' 2' 1' 5 6`, is heard in the story and in the ending.
"""

import math
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import cast

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.particles import (
    Decoration,
    Flare,
    HealthTrails,
    Label,
    Mote,
    Particle,
    Particles,
    Ripple,
    Shatter,
    Spark,
    ease_out,
)
from suave_env.app.drawing.raster import LARGE, SCREEN, SMALL
from suave_env.app.drawing.sprites import Sprite, facing, silhouette
from suave_env.app.soundtrack import Cue, Reaction, Repeats, Soundtrack, pan_at, reaction_to
from suave_env.envs.events import GameEvent
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.view import looks
from suave_env.games.alchemist.view.cast import enemy_sprite, is_machine, player_sprite
from suave_env.games.alchemist.view.figures import CRACKS, block, frames_of
from suave_env.games.alchemist.view.looks import AQUA, DUST, GOLD, GREEN, MAGENTA, RED, SMOKE, STEEL
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery.fixtures import socket_at
from suave_env.games.alchemist.view.scenery.landscape import current_map
from suave_env.games.alchemist.view.scenery.regions import TILE
from suave_env.games.alchemist.world import NO_GOAL, Event

_HARD_LANDING = 19  # tiles in a second
_DRAIN = 0.4  # of a health bar in a second
_NUMBER_TIME = 0.7
_NUMBER_LANES = (0, -22, 22)  # so that the numbers of blows in quick succession stay apart
_SMOKING = 0.6  # of the machine's HP

_HALF_SCREEN_ACROSS, _HALF_SCREEN_DOWN = (pixels / TILE / 2 for pixels in SCREEN)
_HEARD_PAST_THE_EDGE = 4  # tiles
_HEARD_ANYWHERE = {"fall", "switch", "open", "state", "rush", "sever", "wreck"}
_HEARD_ANYWHERE |= {"horde", "bite", "wave", "lull"}

_EVENTS = {each.name.lower() for each in Event}  # a user's copy of the game may have more
_KILLS = {"tendril": "sever", "machine": "wreck", "demon_king": "vanquish"}
_OF_THE_KING = ("windup", "fire", "strike")
_BIG_HIT = 25
_SOFT_LANDING = 0.7  # of the top speed of a fall

# Taken in turn, since one sound over and over tires the ear. The jump's round and the landing's
# differ in length, so that the pair seldom comes out the same.
_SEMITONES = {
    "jump": (0, 2, -2, 3, -1),
    "land": (0, -2, 1, -1, 2, -3, -1),
    "soft_land": (0, 2, -1),
    "jab": (0, 2, -2),
    "roll": (0, -2),
    "shot": (0, 2, 0, -2),
    "strike": (0, 1, -1, 2),
    "kill": (0, -2, 3),
    "chip": (0, 2, -1),
}
_SEMITONES_BY_STATE = (0, -5, -2)
_SEMITONES_BY_SOCKET = (0, 3, 7, 12)

_RESTS = {"windup": 12, "fire": 8, "splash": 6, "deflect": 8, "heal": 15, "bite": 20, "fizzle": 15}

_HIT_STOP = {"hit": 0.05, "big_hit": 0.08, "wreck": 0.12, "vanquish": 0.2}
# A pause in a leap, a roll or a dash would spoil its timing, so these need him on his feet.
_HIT_STOP_ON_FOOT = _HIT_STOP | {"strike": 0.02, "kill": 0.035, "sever": 0.05, "king_strike": 0.07}


@dataclass
class Puff(Particle):
    """Dust, smoke or flame, which drifts and shrinks."""

    drift: tuple[float, float]
    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        out, radius = ease_out(progress), self.radius * min(0.6 + 3 * progress, 1.25 - progress)
        x, y = self.at[0] + self.drift[0] * out, self.at[1] + self.drift[1] * progress
        canvas.disc((x, y + 1), radius, mix(self.colour, SMOKE, 0.4 + progress / 2))
        canvas.disc((x, y), radius, mix(self.colour, SMOKE, progress / 2))


@dataclass
class AfterImage(Particle):
    """A fading silhouette, with its feet at `at`."""

    sprite: Sprite

    def draw(self, canvas: Canvas, progress: float) -> None:
        image = silhouette(self.sprite, self.colour, 36 * math.ceil(4 * (1 - progress)))
        canvas.surface.blit(image, image.get_rect(midbottom=canvas.pixel(*self.at)))


@dataclass
class Twinkle(Particle):
    """The four-pointed star of a blow."""

    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        for size, colour in ((1, self.colour), (0.6, WHITE)):
            long, short = self.radius * size, self.radius * size * 0.3 * (1 - progress)
            points = [
                around(self.at, short if n % 2 else long, 0.3 + math.tau * n / 8) for n in range(8)
            ]
            canvas.polygon(points, colour)


@dataclass
class Sigil(Particle):
    """The turning triangle in a circle that goes with each spell."""

    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        radius = self.radius * (0.5 + 0.5 * ease_out(progress))
        colour = mix(WHITE, self.colour, 3 * progress)
        canvas.ring(self.at, radius, 2 - progress * 1.5, colour)
        corners = [around(self.at, radius - 1, 2 * progress + math.tau * n / 3) for n in range(3)]
        for nth in range(3 if progress < 0.75 else 0):
            canvas.line(corners[nth - 1], corners[nth], 1, colour)


@dataclass
class FloatingText(Label):
    """Rising text. It shrinks at the end, since dimmed text would be a blot on a bright sky."""

    def draw(self, canvas: Canvas, progress: float) -> None:
        at = self.at[0], self.at[1] - self.rise * ease_out(progress)
        canvas.text(self.text, at, self.height if progress < 0.8 else SMALL, self.colour, CENTRE)


BEFORE = (Puff, Shatter, Spark, Mote, Ripple, Sigil)
BRIGHT = (Flare, Twinkle)


class Effects(Decoration):
    def __init__(self) -> None:
        super().__init__()
        self.health = HealthTrails(_DRAIN, _DRAIN / 4)
        self._lane = 0

    def follow(self, events: list[GameEvent], state: AlchemistRenderState) -> None:
        for event in events:
            self.note(event.kind)
            at = event.x * TILE, event.y * TILE
            self._show_move(event, at, state)
            self._show_blow(event, at, state)
            self._show_progress(event, at, state)
        self._leave_trails(state)
        self.health.follow(state.player, state.king)

    def _show_move(self, event: GameEvent, at: Point, state: AlchemistRenderState) -> None:
        add, middle = self.particles.add, (at[0], at[1] - TILE / 2)
        match event.kind:
            case "jump" | "roll":
                self._puff(at, DUST, 4, 9, 2.5)
            case "land":
                is_hard = event.amount > _HARD_LANDING
                self._puff(at, DUST, 8 if is_hard else 4, 20 if is_hard else 12, 3)
            case "dash":
                add(Sigil(middle, GOLD, 0.3, 16))
                self.particles.burst(middle, AQUA, 8, 30, math.pi * (state.player.facing > 0), 0.9)
            case "shot":
                add(Sigil(at, GOLD, 0.22, 13))
            case "block":
                add(Sigil(at, GOLD, 0.35, 24), Flare(at, AQUA, 0.25, 30))
            case "crumble":
                add(Shatter(at, WHITE, 0.5, block(CRACKS - 1), (6, 6), 18))
            case "denied":
                self._puff(middle, looks.SMOKE, 3, 10, 2.5)
            case "fall":
                self._puff(at, DUST, 8, 16, 4)
                self.particles.burst(at, WHITE, 12, 34, -math.pi / 2, 1.4)
                add(Sigil(state.player_middle, AQUA, 0.5, 22))

    def _show_blow(self, event: GameEvent, at: Point, state: AlchemistRenderState) -> None:
        particles, amount = self.particles, f"{round(event.amount, 1):g}"
        match event.kind:
            case "strike":
                self._wound(at, amount, GOLD, 3)
            case "hit":
                self._wound((at[0], at[1] - TILE / 2), amount, RED, 4 + event.amount / 5)
            case "bite":
                self._wound((at[0], at[1] - TILE), amount, looks.FLAME, 0)
            case "chip":
                self._wound(at, amount, AQUA, 0)
            case "deflect":
                self._wound(at, "0", STEEL, 2)
                particles.add(Ripple(at, STEEL, 0.3, 20))
            case "reflect":
                particles.add(Sigil(at, GOLD, 0.4, 26))
            case "splash":
                particles.burst(at, AQUA if event.amount else MAGENTA, 6, 14)
            case "fire":
                particles.add(Flare(at, MAGENTA, 0.15, 24))
            case "burst":
                self._explode(at, min(event.amount, 12) * TILE, looks.FLAME)
            case "kill":
                self._kill(at, int(event.amount), state)
            case "state" | "rush":
                particles.add(Sigil((at[0], at[1] - TILE), MAGENTA, 0.6, 56))
                particles.shake(6)

    def _show_progress(self, event: GameEvent, at: Point, state: AlchemistRenderState) -> None:
        middle = at[0], at[1] - TILE / 2
        match event.kind:
            case "heal":
                self._reward(middle, f"+{event.amount:g}", GREEN)
            case "heart":
                self._reward(middle, f"+{event.amount:g} max health", GOLD)
            case "battery":
                self._reward(middle, "Battery", GREEN)
            case "switch" | "open":
                self.particles.add(Sigil(middle, GOLD, 0.6, 36), Ripple(middle, AQUA, 0.7, 60))
                self.particles.shake(3)
            case "horde":
                self._puff(middle, MAGENTA, 6, 14, 4)
            case "wave" | "lull":
                self._toggle_shields(state, is_raised=event.kind == "wave")
                if event.kind == "lull" and state.params.waves.healing:
                    self.particles.add(Sigil((at[0], at[1] - TILE), GREEN, 0.8, 44))
            case "socket":
                across, up = socket_at(int(event.amount) - 1, state.params.sockets[state.segment])
                socket = at[0] + across, at[1] - up
                self.particles.add(Flare(socket, GREEN, 0.2, 22), Ripple(socket, GREEN, 0.4, 26))
                self.particles.shake(2)
            case "checkpoint":
                self.particles = Particles()  # the old ones belong to another map
                self._reward(middle, "", AQUA)

    def _toggle_shields(self, state: AlchemistRenderState, is_raised: bool) -> None:
        for enemy in (each for each in state.enemies if each.goal != NO_GOAL):
            middle = enemy.x * TILE, (enemy.y - state.kinds[enemy.kind].height / 2) * TILE
            self.particles.add(Ripple(middle, MAGENTA if is_raised else GOLD, 0.6, 70))
            self.particles.burst(middle, looks.PINK, 0 if is_raised else 28, 70)
        self.particles.shake(4)

    def _leave_trails(self, state: AlchemistRenderState) -> None:
        add, body = self.particles.add, state.player
        if body.dash_ticks and state.tick % 2 == 0:
            add(AfterImage(state.player_at, AQUA, 0.28, player_sprite(state, self.since, self.now)))
        is_running = body.grounded and abs(body.vx) > 0.08
        if is_running and state.tick % (3 if body.roll_ticks else 9) == 0:
            add(Puff(state.player_at, DUST, 0.3, (-6 * body.facing, -4), 2))
        king = state.king
        if king and (state.world.king.rushing or state.world.king.gliding) and state.tick % 4 == 0:
            sprite = enemy_sprite(state, king, self.now)
            add(AfterImage(state.place_of(king), MAGENTA, 0.3, sprite))
        for enemy in state.enemies if state.tick % 8 == 0 else ():
            if enemy.hp < _SMOKING * enemy.max_hp and is_machine(state, enemy):
                at = enemy.x * TILE + self._between(-20, 20), (enemy.y - 1.5) * TILE
                colour = looks.FLAME if enemy.hp < _SMOKING * enemy.max_hp / 2 else looks.SMOKE
                add(Puff(at, colour, 0.9, (self._between(-8, 8), -40), 5))

    def _wound(self, at: Point, number: str, colour: Colour, shake: float) -> None:
        self._lane = self._lane + 1 if self.since("wound") < _NUMBER_TIME else 0
        self.note("wound")
        above = at[0] + _NUMBER_LANES[self._lane % len(_NUMBER_LANES)], at[1] - 20
        self.particles.add(Twinkle(at, colour, 0.12, 13))
        self.particles.add(FloatingText(above, colour, _NUMBER_TIME, number, LARGE, 16))
        self.particles.burst(at, colour, 7, 22)
        self.particles.shake(shake)

    def _reward(self, at: Point, words: str, colour: Colour) -> None:
        if words:
            self.particles.add(FloatingText((at[0], at[1] - 18), colour, 1.2, words, SMALL, 16))
        for _ in range(10):
            near = at[0] + self._between(-11, 11), at[1] + self._between(-4, 10)
            self.particles.add(Mote(near, colour, self._between(0.5, 0.9), self._between(16, 34)))

    def _kill(self, at: Point, kind: int, state: AlchemistRenderState) -> None:
        sprite = facing(frames_of(state.rig_of(kind), "rest")[0], state.player_at[0] < at[0])
        middle, size = (at[0], at[1] - sprite.height / 2), max(sprite.size)
        piece = max(4, size // 10)
        self._explode(middle, min(0.8 * size, 90), MAGENTA)
        self.particles.add(Shatter(middle, WHITE, 0.5 + size / 100, sprite, (piece, piece), size))

    def _explode(self, at: Point, radius: float, colour: Colour) -> None:
        self.particles.add(Flare(at, colour, 0.25, 1.5 * radius), Ripple(at, colour, 0.35, radius))
        self._puff(at, colour, 7, 0.8 * radius, radius / 5)
        self.particles.shake(radius / 6)

    def _puff(self, at: Point, colour: Colour, count: int, spread: float, radius: float) -> None:
        for nth in range(count):
            drift = spread * (2 * nth / (count - 1) - 1), -self._between(0.1, 0.6) * spread
            self.particles.add(Puff(at, colour, self._between(0.25, 0.45), drift, radius))


class Cues:
    def __init__(self) -> None:
        self._repeats = Repeats(_RESTS)
        self._semitones = {effect: cycle(turns) for effect, turns in _SEMITONES.items()}

    def react(self, events: list[GameEvent], world_view: WorldView) -> Reaction:
        player, cues = world_view.world.player, []
        known = (event for event in events if event.kind in _EVENTS)
        for event in sorted(known, key=lambda event: abs(event.x - player.x)):
            effect = _effect(event, world_view)
            is_heard = effect in _HEARD_ANYWHERE or _is_near_the_screen(event, world_view)
            if is_heard and self._repeats.admit(effect, event.tick):
                pan = pan_at(event.x - player.x, _HALF_SCREEN_ACROSS)
                cues.append(Cue(effect, self._pitch(effect, event), pan))
        is_on_foot = player.grounded and not (player.roll_ticks or player.dash_ticks)
        return reaction_to(cues, _HIT_STOP_ON_FOOT if is_on_foot else _HIT_STOP)

    def _pitch(self, effect: str, event: GameEvent) -> int:
        if effect == "state":
            return _SEMITONES_BY_STATE[int(event.amount)]
        if effect == "socket":
            return _SEMITONES_BY_SOCKET[(int(event.amount) - 1) % len(_SEMITONES_BY_SOCKET)]
        return next(self._semitones[effect]) if effect in self._semitones else 0


def _effect(event: GameEvent, world_view: WorldView) -> str:
    config = cast(Config, world_view.stage.config)
    if event.kind == "kill":
        return _KILLS.get(list(config.enemies)[int(event.amount)], "kill")
    if event.kind == "land" and event.amount < _SOFT_LANDING * config.jump.top_fall_speed:
        return "soft_land"
    if event.kind == "hit" and event.amount >= _BIG_HIT:
        return "big_hit"
    if event.kind in _OF_THE_KING and _is_on_the_king(event, world_view, config):
        return f"king_{event.kind}"
    if event.kind == "denied":  # the menus have an effect of that name
        return "fizzle"
    return event.kind


def _is_on_the_king(event: GameEvent, world_view: WorldView, config: Config) -> bool:
    world, kinds = world_view.world, list(config.enemies.values())
    enemies = ((enemy, kinds[enemy.kind]) for enemy in world.enemies[: world.enemy_count])
    return any(kind.is_king and abs(enemy.x - event.x) < kind.width / 2 for enemy, kind in enemies)


def _is_near_the_screen(event: GameEvent, world_view: WorldView) -> bool:
    player, grid = world_view.world.player, world_view.world.grid
    across = _past_the_edge(event.x, player.x, _HALF_SCREEN_ACROSS, grid.width)
    down = _past_the_edge(event.y, player.y, _HALF_SCREEN_DOWN, grid.height)
    return max(across, down) <= _HEARD_PAST_THE_EDGE


def _past_the_edge(place: float, player: float, half_screen: float, map_size: int) -> float:
    """How far off screen a position is, along one axis. The camera stops at the map's ends."""
    centre = max(half_screen, min(player, map_size - half_screen))
    return abs(place - centre) - half_screen


def _boss_theme(world_view: WorldView) -> str | None:
    """The king's theme if the map has a king, so that it plays on once he is dead."""
    config, drawn = cast(Config, world_view.stage.config), str(current_map(world_view))
    kinds = (config.enemies[name] for letter, name in config.legend.items() if letter in drawn)
    return "king" if any(kind.is_king for kind in kinds) else None


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
STORY, ENDING = SOUNDTRACK.piece("story"), SOUNDTRACK.piece("ending")
