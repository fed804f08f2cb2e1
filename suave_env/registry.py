"""The list of games. They are named as strings, so that listing them loads none."""

import pkgutil
from typing import TYPE_CHECKING, Any, NamedTuple

import gymnasium

from suave_env.engine.faults import unknown

if TYPE_CHECKING:
    from suave_env.engine.game import Game


class Entry(NamedTuple):
    env_id: str
    package: str


DEFAULT_GAME = "suave"
GAMES = {
    "suave": Entry("Suave-v0", "suave_env.games.suave"),
    "tenebris": Entry("Tenebris-v0", "suave_env.games.tenebris"),
    "oblivion": Entry("Oblivion-v0", "suave_env.games.oblivion"),
    "alchemist": Entry("Alchemist-v0", "suave_env.games.alchemist"),
}


def find(name: str) -> Entry:
    """A game by its name, in any letter case, or by its environment's id."""
    wanted = str(name).removeprefix("suave_env:").strip().lower()
    for key, entry in GAMES.items():
        if wanted in (key, entry.env_id.lower()):
            return entry
    raise ValueError(unknown("game", name, GAMES))


def load_game(name: str) -> "Game":
    game: Game = pkgutil.resolve_name(f"{find(name).package}.game:GAME")
    return game


def load_view(name: str) -> Any:
    return pkgutil.resolve_name(f"{find(name).package}.view:VIEW")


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
