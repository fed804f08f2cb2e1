"""What each event looks and sounds like, and how long its hit-stop lasts."""

import math

from suave_env.app.drawing.colours import WHITE, dim
from suave_env.app.drawing.geometry import around, bearing, between
from suave_env.app.drawing.particles import Flare, Label, Particles, Wave
from suave_env.app.soundtrack import Cue, Reaction, Repeats, reaction_to
from suave_env.envs.events import GameEvent
from suave_env.envs.world_view import WorldView
from suave_env.games.suave.view.cast import Role
from suave_env.games.suave.view.figures import blade_colour
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, HURT, PLAYER, STEEL
from suave_env.games.suave.view.shots import shot_colour
from suave_env.games.suave.world import Player

_HIT_STOP = {"strike": 0.035, "parry": 0.05, "hit": 0.07, "kill": 0.085, "phase": 0.22}
_PENTATONIC = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24)
_BONUS_PER_NOTE = 3
_ENDS_A_BONUS = ("hit", "kill", "phase")


def decorate(particles: Particles, event: GameEvent, player: Player, role: Role | None) -> None:
    """`role` is that of the enemy nearest to the event."""
    enemy = role.look.colour if role else WHITE
    at, amount = (event.x, event.y), int(event.amount)
    player_at, above = (player.x, player.y), (event.x, event.y - 24)
    outward = bearing(player_at, at)
    match event.kind:
        case "dash":
            particles.burst(at, PLAYER, 8, 50, math.atan2(-player.dash_y, -player.dash_x), 1.1)
            particles.add(Wave(at, dim(PLAYER, 0.6), 0.25, 10, 34))
        case "shot":
            particles.add(Flare(at, shot_colour(amount, role), 0.16, 46))
        case "near_miss":
            particles.burst(at, ADRENALINE, 9, 52, outward, 2.2)
            particles.add(Flare(at, ADRENALINE, 0.2, 30))
            particles.add(Label(above, ADRENALINE, 0.6, f"+{amount}", 12))
        case "parry":
            particles.burst(at, HEALTH, 14, 85, outward, 2.6)
            particles.add(Wave(at, HEALTH, 0.3, 6, 44), Flare(at, WHITE, 0.18, 46))
            particles.add(Label(above, HEALTH, 0.9, f"+{amount} HP" if amount else "PARRY", 13))
            particles.shake(2.5)
        case "hit":
            particles.burst(at, HURT, 16 + 3 * min(amount, 5), 105)
            particles.add(Wave(at, HURT, 0.35, 12, 70), Flare(at, HURT, 0.3, 100))
            particles.add(Label((event.x + 36, event.y - 12), HURT, 0.9, f"-{amount}", 18))
            particles.shake(4 + amount)
        case "strike":
            count, reach = 8 + min(amount, 14), 70 + min(amount, 60)
            particles.burst(at, blade_colour(player), count, reach, outward, 1.5)
            beyond = around(above, 34, outward)  # clear of the player
            height = 13 if amount < 10 else 20 if amount < 40 else 28
            particles.add(Flare(at, dim(WHITE, 0.6), 0.14, 36))
            particles.add(Label(beyond, WHITE, 0.8, str(amount), height))
            particles.shake(2 + amount / 12)
        case "block":
            particles.burst(between(player_at, at, 0.5), STEEL, 9, 45, outward + math.pi, 2.4)
            particles.add(
                Label(around(above, 34, outward), STEEL, 0.7, str(amount or "BLOCKED"), 11)
            )
        case "arrival":
            particles.add(Wave(at, enemy, 0.35, 10, 60), Flare(at, enemy, 0.3, 70))
        case "sweep" if amount:
            particles.add(Label((event.x, event.y - 48), HEALTH, 1.2, f"+{amount} HP", 15))
        case "kill" | "phase":
            size = 1.0 if amount < 100 else 1.6
            particles.burst(at, enemy, round(34 * size), 150 * size)
            particles.add(Wave(at, enemy, 0.5, 14, 95 * size))
            particles.add(Wave(at, dim(WHITE, 0.5), 0.28, 8, 56 * size))
            particles.add(Flare(at, dim(enemy, 0.55), 0.5, 130 * size))
            particles.shake(5.5 * size)


def shatter(particles: Particles, player: Player) -> None:
    at = (player.x, player.y)
    particles.burst(at, PLAYER, 70, 240)
    particles.add(Wave(at, PLAYER, 0.8, 12, 170), Flare(at, PLAYER, 0.8, 170))
    particles.shake(9)


class Cues:
    def __init__(self) -> None:
        self._bonus, self._repeats = 0, Repeats({"shot": 6})

    def react(self, events: list[GameEvent], world_view: WorldView, armour: int) -> Reaction:
        """`armour` is the bonus that breaks the strongest in the arena, or 0."""
        had, self._bonus = self._bonus, int(world_view.world.player.bonus)
        note = int(self._bonus / max(_BONUS_PER_NOTE, armour / len(_PENTATONIC))) - 1
        cues = [
            _cue(event, note, float(world_view.params.arena.width))
            for event in events
            if event.kind != "shot" or self._repeats.admit("shot", event.tick, int(event.amount))
        ]
        if had and not self._bonus and not any(event.kind in _ENDS_A_BONUS for event in events):
            cues.append(Cue("fade"))
        if had < armour <= self._bonus:
            cues.append(Cue("charged"))
        return reaction_to(cues, _HIT_STOP)


def _cue(event: GameEvent, note: int, arena_width: float) -> Cue:
    pan = 1.2 * (event.x / arena_width - 0.5)
    if event.kind == "near_miss":
        return Cue(event.kind, _PENTATONIC[min(max(note, 0), len(_PENTATONIC) - 1)], pan)
    if event.kind in ("shot", "windup"):  # the heavier, the lower
        return Cue(event.kind, -2 * (min(int(event.amount), 5) - 1), pan)
    return Cue(event.kind, 0, pan)
