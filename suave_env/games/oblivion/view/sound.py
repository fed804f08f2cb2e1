"""What each event sounds like, how long its hit-stop lasts, and which music plays.

One motif ties the pieces together: `5, 1 2 5 6 5 3`, which opens the menu. The boss's theme has
its first four notes backwards, `5 2 1 5,`.
"""

from itertools import cycle
from pathlib import Path
from typing import cast

from suave_env.app.cues import Cue, Reaction, Repeats, pan_at, reaction_to
from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.world_view import GameEvent, WorldView
from suave_env.games.oblivion.arena import WIDTH
from suave_env.games.oblivion.settings import Config
from suave_env.games.oblivion.view.looks import weapon_look
from suave_env.games.oblivion.world import Event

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

_HIT_STOP = {
    "sword_strike": 0.03,
    "hit": 0.03,
    "blast": 0.05,
    "heavy_kill": 0.05,
    "heavy_hit": 0.09,
    "rage": 0.15,
}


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
        return Cue(
            _effect(event, size, world_view), semitones, pan_at(event.x - WIDTH / 2, WIDTH / 2)
        )


def _size(event: GameEvent, world_view: WorldView) -> int:
    """How many kinds of enemy are smaller than the one behind the event."""
    if event.kind not in _SIZED_BY:
        return 0
    kinds = _config(world_view).enemies.values()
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
    """It stays so once the boss is dead."""
    stage = world_view.stage
    return stage.config.levels[stage.level].boss != "none" and not world_view.world.boss_waiting


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
