"""What each event sounds like, and how long the rules wait on it."""

from suave_env.app.cues import Cue, Reaction, pan_at, reaction_to
from suave_env.envs.world_view import GameEvent
from suave_env.games.tenebris.view.render_state import TenebrisRenderState

_HIT_STOP = {"hit": 0.07, "kill": 0.04, "burst": 0.05, "smite": 0.04, "rage": 0.2, "enter": 0.15}
_RAY_EVERY_TICKS = 6
_OF_THE_RAY = ("ray", "strike", "deflect")  # which it sets off in every tick
_TILES_TO_THE_SIDE = 17  # from the hero, for a sound at its widest


class Cues:
    def __init__(self) -> None:
        self._ray_due = 0

    def react(self, events: list[GameEvent], state: TenebrisRenderState) -> Reaction:
        rays = [event.tick for event in events if event.kind == "ray"]
        if rays and rays[-1] < self._ray_due:
            events = [event for event in events if event.kind not in _OF_THE_RAY]
        elif rays:
            self._ray_due = rays[-1] + _RAY_EVERY_TICKS
        return reaction_to([_cue(event, state.player.x) for event in events], _HIT_STOP)


def _cue(event: GameEvent, hero_x: float) -> Cue:
    pan = pan_at(event.x - hero_x, _TILES_TO_THE_SIDE)
    if event.kind == "kill":  # the larger, the lower
        return Cue(event.kind, -2 * min(3, int(event.amount // 30)), pan)
    return Cue(event.kind, 0, pan)
