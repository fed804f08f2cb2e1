"""The list of games. They are named as strings, so that listing them loads none."""

import pkgutil
from typing import TYPE_CHECKING, Any, NamedTuple

import gymnasium

from suave_env.engine.faults import unknown

if TYPE_CHECKING:
    from suave_env.engine.game import Game


class Entry(NamedTuple):
    env_id: str
    game: str
    view: str


DEFAULT_GAME = "suave"
GAMES = {
    "suave": Entry(
        "Suave-v0", "suave_env.games.suave.game:GAME", "suave_env.games.suave.view:VIEW"
    ),
    "tenebris": Entry(
        "Tenebris-v0", "suave_env.games.tenebris.game:GAME", "suave_env.games.tenebris.view:VIEW"
    ),
    "oblivion": Entry(
        "Oblivion-v0", "suave_env.games.oblivion.game:GAME", "suave_env.games.oblivion.view:VIEW"
    ),
    "alchemist": Entry(
        "Alchemist-v0",
        "suave_env.games.alchemist.game:GAME",
        "suave_env.games.alchemist.view:VIEW",
    ),
}


def find(name: str) -> Entry:
    """A game by its name, in any letter case, or by its environment's id."""
    wanted = str(name).removeprefix("suave_env:").strip().lower()
    for key, entry in GAMES.items():
        if wanted in (key, entry.env_id.lower()):
            return entry
    raise ValueError(unknown("game", name, GAMES))


def load_game(name: str) -> "Game":
    game: Game = pkgutil.resolve_name(find(name).game)
    return game


def load_view(name: str) -> Any:
    return pkgutil.resolve_name(find(name).view)


def register() -> None:
    for name, entry in GAMES.items():
        gymnasium.register(
            entry.env_id,
            entry_point="suave_env.envs.single:GameEnv",
            vector_entry_point="suave_env.envs.batch:GameBatch",
            kwargs={"game": name},
            # The environment enforces the order of calls itself, and the tests run the checker.
            order_enforce=False,
            disable_env_checker=True,
        )
