"""Helpers that make a rule's test three lines long.

    game = scene(projectiles=[passing(miss_by=10, dmg=2)])
    assert game.wait(seconds=1).info["bonus"] == 6

Each game keeps its helpers in its own folder, and they are imported as `suave_env.testing.<game>`.
The default game's are also right here.
"""

import importlib
import sys
from typing import Any

from suave_env.envs.rehearsal import Rehearsal, Result
from suave_env.registry import DEFAULT_GAME, GAMES

_OF_GAME = {name: importlib.import_module(entry.testing) for name, entry in GAMES.items()}
sys.modules.update({f"{__name__}.{name}": module for name, module in _OF_GAME.items()})

__all__ = ["Rehearsal", "Result"]
__all__ += _OF_GAME[DEFAULT_GAME].__all__


def __getattr__(name: str) -> Any:
    if name in _OF_GAME:
        return _OF_GAME[name]
    if name in __all__:
        return getattr(_OF_GAME[DEFAULT_GAME], name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, *_OF_GAME])
