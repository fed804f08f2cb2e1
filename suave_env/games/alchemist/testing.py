"""Helpers for testing Alchemist's rules.

Distances are in tiles from the default player's feet, which are at (20.5, 12).
"""

from typing import Any

from suave_env.engine.config_io import ConfigSource
from suave_env.envs.rehearsal import Rehearsal, rehearse_on

__all__ = ["enemy", "scene"]

_PLAYER_X, _PLAYER_Y = 20.5, 12.0
_FLAT = "\n".join([*["." * 60] * 11, f"{'.' * 20}@{'.' * 38}X", "#" * 60])


def scene(
    *, drawn: str | None = _FLAT, level: int = 1, config: ConfigSource = None, **keys: Any
) -> Rehearsal:
    """Start an episode of Alchemist in an exact situation, and return it as a `Rehearsal`.

    ```py
    game = scene(game="Alchemist-v1", enemies=[enemy("walker", dx=1, hp=1, frozen=True)])
    assert game.act(jab=True).of_kind("kill")
    ```

    Args:
        drawn: The map of the level's only segment. The default is a bare floor with a gateway at
            its end. The level keeps its own segments if this is None, or if you ask for a later
            `segment` and give no map.
        level: The level whose settings are used.
        config: A TOML path, a mapping of overrides, or a loaded config.
        **keys: The keys of a scene, such as `hero` and `enemies`. Also `seed`, `skill` and `carry`,
            as for `Rehearsal`, and `game`, the id to play (by default `Alchemist-v0`).
    """
    has_own = drawn is None or (drawn is _FLAT and keys.get("segment") not in (None, 1))
    listed_as = None if has_own else "segments"
    return rehearse_on(
        "alchemist", _FLAT if drawn is None else drawn, listed_as, level, config, **keys
    )


def enemy(kind: str = "walker", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """Return an entry for a scene's `enemies`.

    Args:
        kind: Its name in the config's `enemies` table.
        dx: How far to the right of the player it stands.
        dy: How far below the player's feet its own are.
        **fields: Other scene keys of an enemy, such as `hp=5` or `frozen=True`.
    """
    return {"kind": kind, "x": _PLAYER_X + dx, "y": _PLAYER_Y + dy, **fields}
