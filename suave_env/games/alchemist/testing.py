"""Scenes of Alchemist. Offsets are in tiles from the player's feet, by default at (20.5, 12)."""

from typing import Any

from suave_env.engine.config_io import ConfigSource
from suave_env.envs.rehearsal import Rehearsal, rehearse_on

__all__ = ["enemy", "scene"]

_PLAYER_X, _PLAYER_Y = 20.5, 12.0
_FLAT = "\n".join([*["." * 60] * 11, f"{'.' * 20}@{'.' * 38}X", "#" * 60])


def scene(
    *, drawn: str | None = _FLAT, level: int = 1, config: ConfigSource = None, **keys: Any
) -> Rehearsal:
    """Start from an exact situation, given by the keys of a scene and `seed`, `level` and so on.

    The level's only segment is the map `drawn`: by default a bare floor with a gateway at its end.
    With `drawn=None`, or a later `segment` and no map, the level keeps its own segments.
    """
    has_own = drawn is None or (drawn is _FLAT and keys.get("segment") not in (None, 1))
    listed_as = None if has_own else "segments"
    return rehearse_on(
        "alchemist", _FLAT if drawn is None else drawn, listed_as, level, config, **keys
    )


def enemy(kind: str = "walker", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """An enemy at an offset from the player. `fields` are a scene's, such as `frozen=True`."""
    return {"kind": kind, "x": _PLAYER_X + dx, "y": _PLAYER_Y + dy, **fields}
