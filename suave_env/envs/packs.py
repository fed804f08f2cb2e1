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
# Windows takes a file with one of these names for a device, whatever its suffix.
_DEVICES = {"aux", "con", "nul", "prn"} | {
    port + digit for port in ("com", "lpt") for digit in "0123456789¹²³"
}


def load_pack(pack: str | os.PathLike[str], game: str | None = None) -> GameConfig:
    """Load a level pack: a config whose `[pack]` table makes it a campaign of its own.

    ```py
    env = gym.make("Suave-v0", config=suave_env.load_pack("overdrive"), level="all")
    ```

    Args:
        pack: The name of a shipped or installed pack, or the path of a pack's file.
        game: The pack's game. It is needed only if two games have a pack of this name, or if the
            file has no `game` key.

    Returns:
        A config that has only the pack's levels.

    Raises:
        ConfigError: There is no such pack, or it is not valid.
    """
    path = find_pack(pack, game)
    named = game or game_of(path)
    try:
        rules = load_game(named)
    except ValueError as error:
        raise ConfigError(f"{path}: {error}") from None
    config = load(rules, path, named=named)
    if config.pack is None:
        raise ConfigError(f"{path}: this is no pack, since it has no [pack] table")
    return config


def game_of(path: Path) -> str:
    """The game that a pack's file names, or else the game in whose packs folder it is."""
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
    """A game's pack files, the shipped ones first. `game` is a name without a version, or "*"."""
    return [*shipped_packs(game), *sorted(data_folder().glob(f"{game}/{_PATTERN}"))]


def shipped_packs(game: str) -> list[Path]:
    return sorted(_SHIPPED.glob(f"{game}/{_PATTERN}"))


def install(file: Path, usual_game: str) -> Path:
    """Validate a pack and copy it into its game's packs folder. It never replaces another."""
    named = game_named_in(file)
    game = load_game(load_pack(file.absolute(), named or usual_game).game).name
    text = read_text(file) if named else f'game = "{game}"\n{read_text(file)}'
    for path in packs_of(game):
        if path.read_bytes() == text.encode():
            return path
    write_atomically(path := free_pack_path(game, file.stem), text.encode())
    return path


def free_pack_path(game: str, words: str) -> Path:
    """An unused path for a pack, named after `words`. Saved progress also keeps a name in use."""
    played = progress_file(game, "*")
    taken = {folded(path.stem) for path in (*packs_of(game), *played.parent.glob(played.name))}
    taken |= _DEVICES
    stem = re.sub(r"\W+", "-", folded(words)).strip("-")[:_LONGEST_NAME] or "pack"
    names = (f"{stem}-{copy}" if copy > 1 else stem for copy in count(1))
    return data_folder() / game / "packs" / f"{next(n for n in names if n not in taken)}.toml"


def progress_file(game: str, pack: str) -> Path:
    return data_folder() / game / "progress" / f"{pack}.json"
