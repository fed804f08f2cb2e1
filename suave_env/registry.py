"""The list of games. They are named as strings, so that listing them loads none."""

import pkgutil
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import gymnasium

from suave_env.engine.errors import unknown

if TYPE_CHECKING:
    from suave_env.engine.game import Game


class Entry(NamedTuple):
    env_id: str
    package: str

    def id_with(self, variant: str) -> str:
        return self.env_id.replace("-v", f"{variant}-v")


class _Default(str):
    pass


DEFAULT_GAME = "suave"
UNNAMED_GAME: str = _Default(DEFAULT_GAME)
"""An argument's default, which gives way to a game that a config or a saved agent names."""

GAMES = {
    "suave": Entry("Suave-v0", "suave_env.games.suave"),
    "tenebris": Entry("Tenebris-v0", "suave_env.games.tenebris"),
    "oblivion": Entry("Oblivion-v0", "suave_env.games.oblivion"),
    "alchemist": Entry("Alchemist-v0", "suave_env.games.alchemist"),
}
VARIANTS = {
    "": {},
    "Discrete": {"action_type": "discrete"},
    "Continuous": {"action_type": "continuous"},
    "Pixels": {"obs_type": "pixels"},
}
"""Further ids, such as `SuaveDiscrete-v0`, for scripts that take an id and no arguments."""


def find(name: str) -> Entry:
    """A game by its name, in any letter case, or by one of its ids."""
    return _look_up(name)[0]


def id_of(name: str) -> str:
    """The id that a game's name or id stands for, as it is registered."""
    return _look_up(name)[1]


def is_game(name: str) -> bool:
    try:
        find(name)
    except ValueError:
        return False
    return True


def _look_up(name: str) -> tuple[Entry, str]:
    wanted = str(name).removeprefix("suave_env:").strip().lower()
    for key, entry in GAMES.items():
        for env_id in map(entry.id_with, VARIANTS):
            if wanted in (key, env_id.lower()):
                return entry, env_id
    raise ValueError(unknown("game", name, GAMES))


def load_game(name: str) -> "Game":
    game: Game = pkgutil.resolve_name(f"{find(name).package}.game:GAME")
    _ = game.digest  # now, while the files are those that were just imported
    return game


def load_view(name: str) -> Any:
    return pkgutil.resolve_name(f"{find(name).package}.view:VIEW")


def register() -> None:
    for (name, entry), (variant, arguments) in product(GAMES.items(), VARIANTS.items()):
        gymnasium.register(
            entry.id_with(variant),
            entry_point="suave_env.envs.single:GameEnv",
            vector_entry_point="suave_env.envs.batch:GameBatch",
            kwargs={"game": name} | arguments,
            # The environment enforces the order of calls itself, and the tests run the checker.
            order_enforce=False,
            disable_env_checker=True,
        )
