"""What each event sounds like, and how long the rules wait on it."""

from itertools import cycle
from typing import cast

from suave_env.app.view import Cue, Reaction
from suave_env.envs.moments import GameEvent, Moment
from suave_env.games.oblivion.arena import WIDTH
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.view.soundtrack import boss_has_come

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
_WIDEST_PAN = 0.7

# The ticks for which an event silences others of its kind that are no larger.
_RESTS = {"windup": 10, "slam": 8, "appear": 20, "leech": 12, "cut": 6, "block": 6}
_USUAL_REST = 4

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
        self._heard: dict[str, tuple[int, int]] = {}  # the tick and size of each kind's last
        self._attack_semitones = cycle(_ATTACK_SEMITONES)

    def react(self, events: list[GameEvent], moment: Moment) -> Reaction:
        sized = [(_size(event, moment), event) for event in events]
        cues = []
        for size, event in sorted(sized, key=lambda pair: -pair[0]):
            if self._stands_out(event, size):
                self._heard[event.kind] = event.tick, size
                cues.append(self._cue(event, size, moment))
        return Reaction(cues, max((_HIT_STOP.get(cue.effect, 0.0) for cue in cues), default=0.0))

    def _stands_out(self, event: GameEvent, size: int) -> bool:
        if event.kind not in self._heard:
            return True
        last_tick, last_size = self._heard[event.kind]
        return size > last_size or event.tick - last_tick >= _RESTS.get(event.kind, _USUAL_REST)

    def _cue(self, event: GameEvent, size: int, moment: Moment) -> Cue:
        is_attack = event.kind in _ATTACKS
        semitones = next(self._attack_semitones) if is_attack else _SEMITONES_BY_SIZE[size]
        return Cue(_effect(event, size, moment), semitones, _WIDEST_PAN * (2 * event.x / WIDTH - 1))


def _size(event: GameEvent, moment: Moment) -> int:
    """How many kinds of enemy are smaller than the one behind the event."""
    if event.kind not in _SIZED_BY:
        return 0
    kinds = _config(moment).enemies.values()
    smaller = sum(getattr(kind, _SIZED_BY[event.kind]) < event.amount for kind in kinds)
    return int(min(smaller, len(_SEMITONES_BY_SIZE) - 1))


def _effect(event: GameEvent, size: int, moment: Moment) -> str:
    weapon = _config(moment).hero_class.weapon
    if event.kind in _BY_WEAPON:
        return f"{weapon}_{event.kind}"
    if event.kind == "splinter" and weapon == "bow":
        return "arrow_sticks"
    if event.kind in _HAS_HEAVY and size >= _HEAVY:
        return f"heavy_{event.kind}"
    if event.kind == "cleared" and boss_has_come(moment):
        return "vanquished"
    return event.kind


def _config(moment: Moment) -> OblivionConfig:
    return cast(OblivionConfig, moment.stage.config)
