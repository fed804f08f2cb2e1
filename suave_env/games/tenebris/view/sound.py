"""The music that plays, each event's sound, and how long the game freezes on it."""

from pathlib import Path

from suave_env.app.cues import Cue, Reaction, pan_at, reaction_to
from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.world_view import GameEvent, WorldView
from suave_env.games.tenebris.settings import BOSSES
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.world import Event

_WITH_A_SOUND = {event.name.lower() for event in Event}  # a copy of the game may have more events
_HIT_STOP = {"hit": 0.07, "kill": 0.04, "burst": 0.05, "smite": 0.04, "rage": 0.2, "enter": 0.15}
_RAY_EVERY_TICKS = 6
_OF_THE_RAY = ("ray", "strike", "deflect")  # which it sets off in every tick
_TILES_TO_THE_SIDE = 17  # from the player, for a sound at its widest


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
    """It goes by the level's boss, not the room, since the Sovereign borrows the others' lairs."""
    if world_view.world.room == Room.ARENA:
        return None
    boss: str = world_view.stage.config.levels[world_view.stage.level].boss
    return boss if boss in BOSSES else None


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
