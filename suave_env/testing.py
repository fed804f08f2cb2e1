"""Helpers that make a rule's test three lines long.

    game = scene(projectiles=[passing(miss_by=10, dmg=2)])
    assert game.wait(seconds=1).info["bonus"] == 6

These are the default game's. Each game has its own in `suave_env.games.<game>.testing`.
"""

import importlib
from typing import Any

from suave_env.envs.rehearsal import Rehearsal, Result
from suave_env.learning.conformance import check_game
from suave_env.registry import DEFAULT_GAME, GAMES

_HELPERS = importlib.import_module(f"{GAMES[DEFAULT_GAME].package}.testing")

__all__ = ["Rehearsal", "Result", "check_game"]
__all__ += _HELPERS.__all__


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_HELPERS, name)


def __dir__() -> list[str]:
    return sorted(__all__)
