"""Scenes of Oblivion. Offsets are in units from the default player, who stands at (52, 28)."""

from typing import Any

from suave_env.envs.rehearsal import Rehearsal, rehearse

__all__ = ["enemy", "scene"]

_PLAYER_X, _PLAYER_Y = 52.0, 28.0


def scene(**keys: Any) -> Rehearsal:
    """Start from an exact situation, given by the keys of a scene and `seed`, `level` and so on.

    By default the arena is empty, nobody is yet to come, and a frozen golem in a corner keeps the
    wave going.
    """
    quiet: dict[str, Any] = {
        "obstacles": [],
        "enemies": [enemy("golem", dx=-50, dy=-26, frozen=True)],
        "waiting": 0,
        "boss_waiting": False,
    }
    return rehearse("oblivion", **quiet | keys)


def enemy(kind: str = "sentry", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """An enemy at an offset from the player. `fields` are a scene's, such as `frozen=True`."""
    return {"kind": kind, "x": _PLAYER_X + dx, "y": _PLAYER_Y + dy, **fields}
