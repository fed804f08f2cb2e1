"""Finding a game: one of ours, one that was registered, or one that an installed package offers.

Games are named as strings here, so that listing them loads none.
"""

import os
import pkgutil
import re
import warnings
from collections.abc import Callable
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import gymnasium

from suave_env.engine.errors import shown, unknown
from suave_env.engine.ids import plain_name

if TYPE_CHECKING:
    from suave_env.engine.game import Game

ENTRY_POINTS = "suave.games"


class Entry(NamedTuple):
    env_id: str
    package: str = ""
    """Where a shipped game's code is. Empty for any other game."""
    genre: str = ""

    def id_with(self, variant: str) -> str:
        return self.env_id.replace("-v", f"{variant}-v")


class _Default(str):
    pass


DEFAULT_GAME = "suave"
UNNAMED_GAME: str = _Default(DEFAULT_GAME)
"""An argument's default, which gives way to a game that a config or a saved agent names."""

GAMES = {
    "suave": Entry("Suave-v0", "suave_env.games.suave", "Dodge, then strike"),
    "tenebris": Entry("Tenebris-v0", "suave_env.games.tenebris", "A dungeon shooter"),
    "oblivion": Entry("Oblivion-v0", "suave_env.games.oblivion", "Wave survival"),
    "alchemist": Entry("Alchemist-v0", "suave_env.games.alchemist", "An action platformer"),
}
VARIANTS = {
    "": {},
    "Discrete": {"action_type": "discrete"},
    "Continuous": {"action_type": "continuous"},
    "Pixels": {"obs_type": "pixels"},
}
"""Further ids, such as `SuaveDiscrete-v0`, for scripts that take an id and no arguments."""

_ENTRIES = dict(GAMES)
_LOADERS: dict[str, Callable[[], "Game"]] = {}


def register_game(game: "Game | str | os.PathLike[str]") -> str:
    """Register a game of your own with Gymnasium and with this package.

    Registering an edited file again picks up the edit.

    ```py
    env = gym.make(suave_env.register_game("demo.py"))
    ```

    Args:
        game: A `kit.Game`, or the path of a `.py` file or a package folder that defines one as
            `GAME`. The file is imported, which runs its code.

    Returns:
        The game's Gymnasium id, such as `Demo-v0`.

    Raises:
        ValueError: The game has a fault, or its name is taken. For a fault, the message gives the
            file and line.
    """
    from suave_env.engine.game_files import checked, imported_from

    own = imported_from(Path(game)) if isinstance(game, str | os.PathLike) else checked(game)
    if not own.is_shipped:
        _add(own.name, lambda: own)
    return find(own.name).env_id


def given_game(game: "Game | str | os.PathLike[str]") -> str:
    """The name or id of a game that the user gives, which may be its path.

    A name that comes from a stored file must never pass through here, since this imports code.
    """
    if not isinstance(game, str):
        return register_game(game)
    is_path = game.endswith(".py") or os.sep in game or "/" in game or os.path.isdir(game)  # noqa: PTH112  (it never raises)
    return register_game(game) if is_path and not is_game(game) else game


def find(name: str) -> Entry:
    """A game by its name, in any letter case, or by one of its ids."""
    return _ENTRIES[_look_up(name)[0]]


def id_of(name: str) -> str:
    """The id that a game's name or id stands for, as it is registered."""
    return _look_up(name)[1]


def newest(name: str) -> str:
    """The config `game` key of a game's newest version, such as `oblivion-v1`."""
    plain = plain_name(_look_up(name)[0])
    return f"{plain}-v{version}" if (version := _newest_version(plain)) else plain


def is_game(name: str) -> bool:
    try:
        find(name)
    except ValueError:
        return False
    return True


def load_game(name: str) -> "Game":
    return _LOADERS[_look_up(name)[0]]()


def load_view(name: str) -> Any:
    game = load_game(name)
    if game.view:
        return pkgutil.resolve_name(f"{GAMES[game.view].package}.view:VIEW")
    return pkgutil.resolve_name("suave_env.app.default_view:view_for")(game)


def register() -> None:
    for name in GAMES:
        _register(name, partial(_shipped, name))
        for version in range(1, _newest_version(name) + 1):
            _add_version(name, version)
    for point in metadata.entry_points(group=ENTRY_POINTS):
        try:
            _add(point.name, cache(partial(_installed, point)))
        except ValueError as error:
            warnings.warn(f"the installed game {point.value} is left out: {error}", stacklevel=2)


def check_free(name: str) -> str:
    """Return the id for a new game. Raises `ValueError` if its name is invalid or taken."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise ValueError(f"a game's name is lower-case letters, digits and _, not {shown(name)}")
    env_id = f"{name.title().replace('_', '')}-v0"
    is_ours = is_game(env_id) and _look_up(env_id) == (name, env_id) and name not in GAMES
    if not is_ours and (is_game(env_id) or env_id in gymnasium.registry):
        raise ValueError(f"the name {name!r} is taken, by {env_id}; choose another")
    return env_id


@cache
def _newest_version(name: str) -> int:
    """A shipped game has a version for each of `v1.toml`, `v2.toml` and so on in its folder."""
    folder = Path(__file__).with_name("games") / name
    return len(list(folder.glob("v[0-9]*.toml"))) if name in GAMES else 0


def _add(name: str, load: Callable[[], "Game"]) -> None:
    _ENTRIES[name] = Entry(check_free(name))
    _register(name, load)


def _add_version(name: str, version: int) -> None:
    key, first = f"{name}-v{version}", GAMES[name]
    _ENTRIES[key] = first._replace(env_id=first.env_id.replace("-v0", f"-v{version}"))
    _register(key, _LOADERS[name])
    # Gymnasium warns at each use of an id that has a successor, which fails a user's tests
    # if they turn warnings into errors. Our earlier ids are not deprecated.
    for variant in VARIANTS:
        gymnasium.spec(_ENTRIES[key].id_with(variant)).version = None


def _register(name: str, load: Callable[[], "Game"]) -> None:
    is_new, _LOADERS[name] = name not in _LOADERS, load
    named = _ENTRIES[name].env_id if _newest_version(plain_name(name)) else name
    for variant, arguments in VARIANTS.items() if is_new else ():
        gymnasium.register(
            _ENTRIES[name].id_with(variant),
            entry_point="suave_env.envs.single:GameEnv",
            vector_entry_point="suave_env.envs.batch:GameBatch",
            kwargs={"game": named} | arguments,
            # The environment enforces the order of calls itself, and the tests run the checker.
            order_enforce=False,
            disable_env_checker=True,
        )


def _look_up(name: str) -> tuple[str, str]:
    wanted = str(name).removeprefix("suave_env:").strip().lower()
    for key, entry in _ENTRIES.items():
        for env_id in map(entry.id_with, VARIANTS):
            if wanted in (key, env_id.lower()):
                return key, env_id
    own = "For a game of your own, give its file with --game, or call register_game"
    names = (key if key == plain_name(key) else entry.env_id for key, entry in _ENTRIES.items())
    raise ValueError(f"{unknown('game', name, names)}. {own}")


def _shipped(name: str) -> "Game":
    game: Game = pkgutil.resolve_name(f"{GAMES[name].package}.game:GAME")
    _ = game.digest  # now, while the files are those that were just imported
    return game


def _installed(point: metadata.EntryPoint) -> "Game":
    from suave_env.engine.game_files import installed_at

    return installed_at(point)
