"""What each event sounds like, and how long the rules wait on it."""

from suave_env.app.cues import Cue, Reaction, reaction_to
from suave_env.envs.world_view import GameEvent, WorldView

_HIT_STOP = {"strike": 0.035, "parry": 0.05, "hit": 0.07, "kill": 0.085}
_PENTATONIC = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24)
_BONUS_PER_NOTE = 3


class Cues:
    def __init__(self) -> None:
        self._bonus = 0

    def react(self, events: list[GameEvent], world_view: WorldView) -> Reaction:
        had, self._bonus = self._bonus, int(world_view.world.player.bonus)
        cues = [_cue(event, self._bonus, float(world_view.params.arena.width)) for event in events]
        if had and not self._bonus and not any(event.kind in ("hit", "kill") for event in events):
            cues.append(Cue("fade"))
        return reaction_to(cues, _HIT_STOP)


def _cue(event: GameEvent, bonus: int, arena_width: float) -> Cue:
    pan = 1.2 * (event.x / arena_width - 0.5)
    if event.kind == "near_miss":
        note = min(max(bonus // _BONUS_PER_NOTE - 1, 0), len(_PENTATONIC) - 1)
        return Cue(event.kind, _PENTATONIC[note], pan)
    if event.kind in ("shot", "windup"):  # the heavier, the lower
        return Cue(event.kind, -2 * (min(int(event.amount), 5) - 1), pan)
    return Cue(event.kind, 0, pan)
