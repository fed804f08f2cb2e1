"""Scenes of Oblivion. Offsets are in units from the default hero, who stands at (52, 28)."""

from typing import Any

from suave_env.testing.rehearsal import Rehearsal

__all__ = ["enemy", "scene"]

_HERO_X, _HERO_Y = 52.0, 28.0


def scene(
    *,
    level: int = 1,
    config: dict[str, Any] | None = None,
    seed: int = 0,
    skill: Any = None,
    carry: dict[str, Any] | None = None,
    **situation: Any,
) -> Rehearsal:
    """Start from an exact situation, given by the keys of a scene.

    By default the arena is empty, nobody is yet to come, and a frozen golem in a corner keeps the
    wave going.
    """
    quiet = {
        "obstacles": [],
        "enemies": [enemy("golem", dx=-50, dy=-26, frozen=True)],
        "waiting": 0,
        "boss_waiting": False,
    }
    return Rehearsal(
        "oblivion",
        quiet | situation,
        level=level,
        config=config,
        seed=seed,
        skill=skill,
        carry=carry,
    )


def enemy(kind: str = "sentry", *, dx: float = 0, dy: float = 0, **fields: Any) -> dict[str, Any]:
    """An enemy at an offset from the hero. `fields` are a scene's, such as `frozen=True`."""
    return {"kind": kind, "x": _HERO_X + dx, "y": _HERO_Y + dy, **fields}
