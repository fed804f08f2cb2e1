"""Scenes of Suave. Offsets are from the default player: radius 12, in the arena's centre."""

from typing import Any

from suave_env.envs.rehearsal import Rehearsal, rehearse

__all__ = ["enemy", "incoming", "passing", "scene"]

_CENTRE_X, _CENTRE_Y, _PLAYER_RADIUS = 640, 360, 12
_FAR_CORNER = {"kind": "grunt", "x": 1200, "y": 60, "frozen": True}


def scene(**keys: Any) -> Rehearsal:
    """Start from an exact situation, given by the keys of a scene and `seed`, `level` and so on.

    By default, one frozen grunt in a corner keeps the fight going.
    """
    if keys.get("enemies") is None:
        keys["enemies"] = [_FAR_CORNER]
    return rehearse("suave", **keys)


def enemy(kind: str = "grunt", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """An enemy at an offset from the player. `fields` are a scene's, such as `frozen=True`."""
    return {"kind": kind, "x": _CENTRE_X + dx, "y": _CENTRE_Y + dy, **fields}


def incoming(
    *, dmg: int = 1, distance: float = 140, speed: float = 300, radius: float = 8
) -> dict[str, Any]:
    """A projectile that flies at the player from `distance` to the east, where the sword points."""
    return {"x": _CENTRE_X + distance, "y": _CENTRE_Y, "vx": -speed, "dmg": dmg, "radius": radius}


def passing(
    *, miss_by: float, dmg: int = 1, distance: float = 140, speed: float = 300, radius: float = 8
) -> dict[str, Any]:
    """Like `incoming`, but passing to the south, `miss_by` pixels from edge to edge."""
    shot = incoming(dmg=dmg, distance=distance, speed=speed, radius=radius)
    return shot | {"y": _CENTRE_Y + _PLAYER_RADIUS + miss_by + radius}
