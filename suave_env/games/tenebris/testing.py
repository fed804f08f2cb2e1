"""Scenes of Tenebris. Offsets are in tiles from the default player, who stands at (15.5, 8.5)."""

from typing import Any

from suave_env.engine.config_io import ConfigSource
from suave_env.envs.rehearsal import Rehearsal, rehearse_on

__all__ = ["monster", "room", "scene"]

_PLAYER_X, _PLAYER_Y = 15.5, 8.5


def room(east: str = "") -> str:
    """An empty map with the exit in a corner. `east` is drawn from the player's next tile on."""
    wall, floor = "#" * 32, [f"#{'.' * 30}#"] * 6
    players_row = f"#{'.' * 14}@{east:.<15}#"
    return "\n".join([wall, f"#X{'.' * 29}#", *floor, players_row, *floor, wall])


_EMPTY = room()


def scene(
    *, drawn: str | None = _EMPTY, level: int = 1, config: ConfigSource = None, **keys: Any
) -> Rehearsal:
    """Start from an exact situation, given by the keys of a scene and `seed`, `level` and so on.

    The level's only arena is the map `drawn`: by default an empty room with the exit in a corner.
    Arena 2 is then the boss's. With `drawn=None`, or any other `arena` and no map, the level keeps
    its own arenas.
    """
    arena = keys.get("arena")
    is_elsewhere = arena not in (None, 1, 2) or (arena == 2 and keys.get("room") == "arena")
    listed_as = None if drawn is None or (drawn is _EMPTY and is_elsewhere) else "arenas"
    return rehearse_on(
        "tenebris", _EMPTY if drawn is None else drawn, listed_as, level, config, **keys
    )


def monster(kind: str = "peon", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """A monster at an offset from the player. `fields` are a scene's, such as `frozen=True`."""
    return {"kind": kind, "x": _PLAYER_X + dx, "y": _PLAYER_Y + dy, **fields}
