"""Helpers for testing Suave's rules. `suave_env.testing` has the same ones.

Distances are in pixels from the default player, who stands at (640, 360) and has a radius of 12.
"""

from typing import Any

from suave_env.envs.rehearsal import Rehearsal, rehearse

__all__ = ["enemy", "incoming", "passing", "scene"]

_CENTRE_X, _CENTRE_Y, _PLAYER_RADIUS = 640, 360, 12
_FAR_CORNER = {"kind": "grunt", "x": 1200, "y": 60, "frozen": True}


def scene(**keys: Any) -> Rehearsal:
    """Start an episode of Suave in an exact situation, and return it as a `Rehearsal`.

    Unless you give `enemies`, one frozen grunt in a corner keeps the level from being won.

    ```py
    game = scene(projectiles=[passing(miss_by=10, dmg=2)])
    assert game.wait(seconds=1).info["bonus"] == 6
    ```

    Args:
        **keys: The keys of a scene, such as `player`, `enemies` and `projectiles`. Also `seed`,
            `level`, `config` and `skill`, as for `Rehearsal`.
    """
    if keys.get("enemies") is None:
        keys["enemies"] = [_FAR_CORNER]
    return rehearse("suave", **keys)


def enemy(kind: str = "grunt", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """Return an entry for a scene's `enemies`.

    Args:
        kind: Its name in the config's `enemies` table.
        dx: How far to the right of the player it stands.
        dy: How far below the player it stands.
        **fields: Other scene keys of an enemy, such as `hp=5` or `frozen=True`.
    """
    return {"kind": kind, "x": _CENTRE_X + dx, "y": _CENTRE_Y + dy, **fields}


def incoming(
    *, dmg: int = 1, distance: float = 140, speed: float = 300, radius: float = 8
) -> dict[str, Any]:
    """Return an entry for a scene's `projectiles`: one that flies straight at the player.

    It comes from the east, which is where the sword points at the start.

    Args:
        dmg: Its damage.
        distance: How far from the player it starts, centre to centre.
        speed: Its speed in pixels per second.
        radius: Its radius.
    """
    return {"x": _CENTRE_X + distance, "y": _CENTRE_Y, "vx": -speed, "dmg": dmg, "radius": radius}


def passing(
    *, miss_by: float, dmg: int = 1, distance: float = 140, speed: float = 300, radius: float = 8
) -> dict[str, Any]:
    """Return an entry for a scene's `projectiles`: one that flies west and passes the player by.

    Args:
        miss_by: The gap between its edge and the player's as it passes below.
        dmg: Its damage.
        distance: How far east of the player it starts.
        speed: Its speed in pixels per second.
        radius: Its radius.
    """
    shot = incoming(dmg=dmg, distance=distance, speed=speed, radius=radius)
    return shot | {"y": _CENTRE_Y + _PLAYER_RADIUS + miss_by + radius}
