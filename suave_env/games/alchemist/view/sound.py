"""The music that plays, each event's sound, and how long its hit-stop lasts.

The alchemist's motif, `1 5 4 3 4 6 5`, opens the menu and returns in every level. The demon king is
the same man, so his is the same tune with its leap fallen short: `1 b5 4 3 4 6 5`. The wife's,
`3' 2' 1' 5 6`, is heard in the story and in the ending.
"""

from itertools import cycle
from pathlib import Path
from typing import cast

from suave_env.app.drawing.raster import SCREEN
from suave_env.app.soundtrack import Cue, Reaction, Repeats, Soundtrack, pan_at, reaction_to
from suave_env.envs.world_view import GameEvent, WorldView
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.view.scenery.regions import TILE
from suave_env.games.alchemist.world import Event

_HALF_SCREEN_ACROSS, _HALF_SCREEN_DOWN = (pixels / TILE / 2 for pixels in SCREEN)
_HEARD_PAST_THE_EDGE = 4  # tiles
_HEARD_ANYWHERE = ("fall", "switch", "open", "horde", "bite", "state", "rush", "sever", "wreck")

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

_RESTS = {"windup": 12, "fire": 8, "splash": 6, "deflect": 8, "heal": 15, "bite": 20, "fizzle": 15}

_HIT_STOP = {"hit": 0.05, "big_hit": 0.08, "wreck": 0.12, "vanquish": 0.2}
# A pause in a leap, a roll or a dash would spoil its timing, so these need him on his feet.
_HIT_STOP_ON_FOOT = _HIT_STOP | {"strike": 0.02, "kill": 0.035, "sever": 0.05, "king_strike": 0.07}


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
    """Along one axis. The screen is centred on the player, except at the ends of the map."""
    centre = max(half_screen, min(player, map_size - half_screen))
    return abs(place - centre) - half_screen


def _boss_theme(world_view: WorldView) -> str | None:
    """It goes by the map, so that it plays on once the king is dead."""
    config, level = cast(Config, world_view.stage.config), world_view.stage.level
    drawn = "".join(config.maps[config.levels[level].segments[world_view.world.segment]].rows)
    kinds = (config.enemies[name] for letter, name in config.legend.items() if letter in drawn)
    return "king" if any(kind.is_king for kind in kinds) else None


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
STORY, ENDING = SOUNDTRACK.piece("story"), SOUNDTRACK.piece("ending")
