"""Finding and installing packs: those that ship, and those in the user's data folder."""

import os
import re
from itertools import count
from pathlib import Path

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import game_named_in, load
from suave_env.engine.errors import ConfigError, unknown
from suave_env.engine.storage import data_folder, write_atomically
from suave_env.engine.text import folded, read_text
from suave_env.registry import DEFAULT_GAME, load_game

_SHIPPED = Path(__file__).parents[1] / "games"
_PATTERN = "packs/[!.]*.toml"
_LONGEST_NAME = 40


def load_pack(pack: str | os.PathLike[str], game: str | None = None) -> GameConfig:
    """The config of a pack, given by its name or its file. Any fault raises `ConfigError`.

    `game` is only needed if two games have a pack of that name, or if the file names none.
    """
    path = find_pack(pack, game)
    named = game or game_of(path)
    config = load(load_game(named), path, named=named)
    if config.pack is None:
        raise ConfigError(f"{path}: this is no pack, since it has no [pack] table")
    return config


def game_of(path: Path) -> str:
    """The game that a pack's file names, or else the one among whose packs it lies."""
    return game_named_in(path) or (path.parts[-3] if path in packs_of("*") else DEFAULT_GAME)


def find_pack(pack: str | os.PathLike[str], game: str | None = None) -> Path:
    """The file itself if there is one, or else the pack of that name."""
    if os.path.isfile(pack) or Path(pack).suffix:  # noqa: PTH113  (it never raises)
        return Path(pack)
    every = packs_of(load_game(game).name if game else "*")
    found = [path for path in every if folded(path.stem) == folded(os.fspath(pack))]
    if not found:
        raise ConfigError(unknown("pack", os.fspath(pack), (path.stem for path in every)))
    if len({path.parts[-3] for path in found}) > 1:
        raise ConfigError(f"several games have a pack {found[0].stem!r}; name the game too")
    return found[0]


def packs_of(game: str) -> list[Path]:
    """The files, with those that ship first. `game` is a plain name."""
    return [*shipped_packs(game), *sorted(data_folder().glob(f"{game}/{_PATTERN}"))]


def shipped_packs(game: str) -> list[Path]:
    return sorted(_SHIPPED.glob(f"{game}/{_PATTERN}"))


def install(file: Path, usual_game: str) -> Path:
    """Check a pack and copy it among its game's. One of the same name is never replaced."""
    named = game_named_in(file)
    game = load_game(load_pack(file.absolute(), named or usual_game).game).name
    text = read_text(file) if named else f'game = "{game}"\n{read_text(file)}'
    for path in packs_of(game):
        if path.read_bytes() == text.encode():
            return path
    write_atomically(path := free_pack_path(game, file.stem), text.encode())
    return path


def free_pack_path(game: str, words: str) -> Path:
    """In the packs folder, named after `words`. A deleted pack's progress keeps its name taken."""
    played = progress_file(game, "*")
    taken = {folded(path.stem) for path in (*packs_of(game), *played.parent.glob(played.name))}
    stem = re.sub(r"\W+", "-", folded(words)).strip("-")[:_LONGEST_NAME] or "pack"
    names = (f"{stem}-{copy}" if copy > 1 else stem for copy in count(1))
    return data_folder() / game / "packs" / f"{next(n for n in names if n not in taken)}.toml"


def progress_file(game: str, pack: str) -> Path:
    return data_folder() / game / "progress" / f"{pack}.json"
