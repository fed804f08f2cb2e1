"""Helpers for testing Oblivion's rules.

Distances are in the arena's units (4 to a tile) from the default player, who stands at (52, 28).
"""

from typing import Any

from suave_env.envs.rehearsal import Rehearsal, rehearse

__all__ = ["enemy", "scene"]

_PLAYER_X, _PLAYER_Y = 52.0, 28.0


def scene(**keys: Any) -> Rehearsal:
    """Start an episode of Oblivion in an exact situation, and return it as a `Rehearsal`.

    By default the arena has no obstacles, no more enemies will come, and one frozen golem in a
    corner keeps the wave from being won.

    ```py
    game = scene(game="Oblivion-v1", enemies=[enemy("sentry", dx=6, hp=1, frozen=True)])
    assert game.act(aim=(1, 0), attack=True, seconds=1).info["is_success"]
    ```

    Args:
        **keys: The keys of a scene, such as `hero` and `enemies`. Also `seed`, `level`, `config`,
            `skill` and `carry`, as for `Rehearsal`, and `game`, the id to play (by default
            `Oblivion-v0`).
    """
    quiet: dict[str, Any] = {
        "obstacles": [],
        "enemies": [enemy("golem", dx=-50, dy=-26, frozen=True)],
        "waiting": 0,
        "boss_waiting": False,
    }
    return rehearse("oblivion", **quiet | keys)


def enemy(kind: str = "sentry", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """Return an entry for a scene's `enemies`.

    Args:
        kind: Its name in the config's `enemies` table.
        dx: How far to the right of the player it stands.
        dy: How far below the player it stands.
        **fields: Other scene keys of an enemy, such as `hp=5` or `frozen=True`.
    """
    return {"kind": kind, "x": _PLAYER_X + dx, "y": _PLAYER_Y + dy, **fields}
