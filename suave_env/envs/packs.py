"""Finding and installing packs: those that ship, and those in the user's data folder."""

import os
import re
from pathlib import Path

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import game_named_in, load
from suave_env.engine.errors import ConfigError, unknown
from suave_env.engine.storage import data_folder, write_atomically
from suave_env.engine.text import folded, read_text
from suave_env.registry import DEFAULT_GAME, load_game

_SHIPPED = Path(__file__).parents[1] / "games"
_LONGEST_NAME = 40


def load_pack(pack: str | os.PathLike[str], game: str | None = None) -> GameConfig:
    """The config of a pack, given by its name or its file. Any fault raises `ConfigError`.

    `game` is only needed if two games have a pack of that name, or if the file names none.
    """
    path = find_pack(pack, game)
    named = game_named_in(path) or game or DEFAULT_GAME
    config = load(load_game(game or named), path, named=named)
    if config.pack is None:
        raise ConfigError(f"{path}: this is no pack, since it has no [pack] table")
    return config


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
    pattern = f"{game}/packs/[!.]*.toml"
    return [path for root in (_SHIPPED, data_folder()) for path in sorted(root.glob(pattern))]


def install(file: Path, usual_game: str) -> Path:
    """Check a pack and copy it among its game's. One of the same name is never replaced."""
    named = game_named_in(file)
    game = load_game(load_pack(file.absolute(), named or usual_game).game).name
    text = read_text(file) if named else f'game = "{game}"\n{read_text(file)}'
    taken = {folded(path.stem): path for path in packs_of(game)}
    name = stem = re.sub(r"\W+", "-", folded(file.stem)).strip("-")[:_LONGEST_NAME] or "pack"
    for copy in range(2, len(taken) + 2):
        if name not in taken:
            break
        if taken[name].read_bytes() == text.encode():
            return taken[name]
        name = f"{stem}-{copy}"
    write_atomically(path := data_folder() / game / "packs" / f"{name}.toml", text.encode())
    return path
