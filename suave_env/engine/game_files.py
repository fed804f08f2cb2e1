"""Importing a user's game. Anything wrong with it becomes one message, with a file and a line."""

import importlib
import importlib.util
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType

from suave_env.engine.config_io import load
from suave_env.engine.diagnostics import run_error
from suave_env.engine.errors import GameError, shown
from suave_env.engine.game import Game
from suave_env.engine.user_code import file_of, importing


def imported_from(path: Path) -> Game:
    """The `GAME` in a file, or in a package's `__init__.py` or `game.py`."""
    path = path.resolve()
    file, name = (path / "__init__.py", path.name) if path.is_dir() else (path, path.stem)
    if not file.is_file() or file.suffix != ".py" or "." in name:
        raise ValueError(
            f"there is no game at {path}: give a .py file, or a folder with an __init__.py"
        )
    with _explaining(str(file)), importing(path.parent):
        found = importlib.util.find_spec(name)
        if found is None or Path(found.origin or "").resolve() != file:
            raise GameError(f"{path}: Python has another module named {name!r}; rename this one")
        return checked(_game_in(importlib.import_module(name)))


def installed_at(point: EntryPoint) -> Game:
    try:
        with _explaining(point.value):
            found = point.load()
            game = checked(_game_in(found) if isinstance(found, ModuleType) else found)
        if game.name != point.name:
            raise GameError(
                f"{game.place}: its name is {game.name!r}, but its entry point's is not"
            )
    except GameError as error:
        raise GameError(f"the installed game {point.name!r} cannot be loaded: {error}") from error
    return game


def checked(game: object) -> Game:
    """Validate a game's rules and defaults, and hash its code before the files can change."""
    if not isinstance(game, Game):
        raise GameError(f"a game must be a kit.Game, not {shown(game)}")
    with _explaining(game.place):
        _ = game.digest, game.stats, load(game)
    return game


def _game_in(module: ModuleType) -> object:
    if not hasattr(module, "GAME") and hasattr(module, "__path__"):
        module = importlib.import_module(".game", module.__name__)
    if not isinstance(game := getattr(module, "GAME", None), Game):
        file = file_of(module)
        end = len(file.read_bytes().splitlines()) if file else 0
        raise GameError(f"{file}:{max(1, end)}: the file must end with GAME = kit.Game(...)")
    return game


@contextmanager
def _explaining(place: str) -> Iterator[None]:
    try:
        yield
    except GameError:
        raise
    except (Exception, SystemExit) as error:
        raise run_error(error, place) from error
