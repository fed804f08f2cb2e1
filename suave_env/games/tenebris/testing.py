"""Helpers for testing Tenebris's rules.

Distances are in tiles from the default player, who stands at (15.5, 8.5).
"""

from typing import Any

from suave_env.engine.config_io import ConfigSource
from suave_env.envs.rehearsal import Rehearsal, rehearse_on

__all__ = ["monster", "room", "scene"]

_PLAYER_X, _PLAYER_Y = 15.5, 8.5


def room(east: str = "") -> str:
    """Return the text of an empty map with its exit in a corner, for `scene(drawn=...)`.

    Args:
        east: Up to 15 glyphs to draw in a row to the right of the player. `room("..C")` puts a
            crate three tiles away.
    """
    wall, floor = "#" * 32, [f"#{'.' * 30}#"] * 6
    players_row = f"#{'.' * 14}@{east:.<15}#"
    return "\n".join([wall, f"#X{'.' * 29}#", *floor, players_row, *floor, wall])


_EMPTY = room()


def scene(
    *, drawn: str | None = _EMPTY, level: int = 1, config: ConfigSource = None, **keys: Any
) -> Rehearsal:
    """Start an episode of Tenebris in an exact situation, and return it as a `Rehearsal`.

    ```py
    game = scene(game="Tenebris-v1", monsters=[monster("peon", dx=3, frozen=True)])
    assert game.act(aim=(1, 0), attack=True, seconds=3).of_kind("kill")
    ```

    Args:
        drawn: The map of the level's only arena, so that `arena=2` is the boss's room. The default
            is `room()`. The level keeps its own arenas if this is None, or if you ask for a later
            `arena` and give no map.
        level: The level whose settings are used.
        config: A TOML path, a mapping of overrides, or a loaded config.
        **keys: The keys of a scene, such as `hero` and `monsters`. Also `seed`, `skill` and
            `carry`, as for `Rehearsal`, and `game`, the id to play (by default `Tenebris-v0`).
    """
    arena = keys.get("arena")
    is_elsewhere = arena not in (None, 1, 2) or (arena == 2 and keys.get("room") == "arena")
    listed_as = None if drawn is None or (drawn is _EMPTY and is_elsewhere) else "arenas"
    return rehearse_on(
        "tenebris", _EMPTY if drawn is None else drawn, listed_as, level, config, **keys
    )


def monster(kind: str = "peon", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """Return an entry for a scene's `monsters`.

    Args:
        kind: Its name in the config's `monsters` table.
        dx: How far to the right of the player it stands.
        dy: How far below the player it stands.
        **fields: Other scene keys of a monster, such as `hp=5` or `frozen=True`.
    """
    return {"kind": kind, "x": _PLAYER_X + dx, "y": _PLAYER_Y + dy, **fields}
