"""Test a game's rules: set up a situation, play it tick by tick, and assert what happened.

    game = scene(projectiles=[passing(miss_by=10, dmg=2)])
    assert game.wait(seconds=1).info["bonus"] == 6

`Rehearsal`, `from_replay` and `check_game` work with any game. `scene`, `enemy`, `incoming` and
`passing` are for Suave. The other games have their own in `suave_env.games.<game>.testing`.
"""

import importlib
from typing import Any

from suave_env.envs.rehearsal import Rehearsal, Result, from_replay
from suave_env.learning.conformance import check_game
from suave_env.registry import DEFAULT_GAME, GAMES

_HELPERS = importlib.import_module(f"{GAMES[DEFAULT_GAME].package}.testing")

__all__ = ["Rehearsal", "Result", "check_game", "from_replay"]
__all__.extend(_HELPERS.__all__)  # the manual's builder would warn of `+=`


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_HELPERS, name)


def __dir__() -> list[str]:
    return sorted(__all__)
