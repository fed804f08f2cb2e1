"""`tuned.toml`: the user's own file with a change in it, and the rest as they wrote it."""

import os
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from suave_env.balance.changes import as_user_file, differences
from suave_env.engine.config.layers import leaves, to_tree
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import ConfigSource, as_toml, load_text
from suave_env.engine.text import read_text
from suave_env.registry import load_game

Key = tuple[str, ...]
Table = MutableMapping[str, Any]


def rewritten(source: ConfigSource, tuned: GameConfig, out: Path) -> str:
    """Text that loads from `out` as `tuned`. Without a file to edit, it has what is not default."""
    with suppress(OSError, ValueError, TypeError, TOMLKitError):
        if isinstance(source, Mapping):
            return _edited(as_toml(to_tree(source)), Path(), tuned, out)
        if isinstance(source, str | os.PathLike) and Path(source).is_file():
            return _edited(read_text(Path(source)), Path(source).parent, tuned, out)
    return as_toml(as_user_file(tuned))


def _edited(text: str, folder: Path, tuned: GameConfig, out: Path) -> str:
    """One changed key may change the tables that are `like` its own, so those get theirs back."""
    game, wanted, document = load_game(tuned.game), tuned.to_dict(), tomlkit.parse(text)
    if not any(key == ("game",) for key, _, _ in _entries(document)):
        document = tomlkit.parse(f'game = "{tuned.game}"\n{text}')
    for _ in range(3):
        loaded = load_text(game, tomlkit.dumps(document), folder).to_dict()
        if loaded == wanted:
            _repoint_maps(document, folder, out)
            return tomlkit.dumps(document)
        for key, (_, value) in differences(loaded, wanted).items():
            document = _with(document, tuple(key.split(".")), value)
    raise ValueError("the file cannot hold this change")


def _with(document: tomlkit.TOMLDocument, key: Key, value: Any) -> tomlkit.TOMLDocument:
    """The key is set where it stands, or else added to the nearest table that the file has."""
    tables = {own: table[name] for own, table, name in _entries(document) if key[: len(own)] == own}
    for own, table, name in _entries(document):
        if own == key:
            table[name] = value
            return document
    nearest = max(tables, key=len, default=())
    home, rest = tables.get(nearest), key[len(nearest) :]
    if isinstance(home, tomlkit.items.InlineTable):
        home[".".join(rest)] = value
    elif isinstance(home, tomlkit.items.Table) and not home.is_super_table():
        home.append(tomlkit.key(list(rest)) if len(rest) > 1 else rest[0], value)
    else:
        added = as_toml(to_tree({".".join(key): value}))
        return tomlkit.parse(f"{tomlkit.dumps(document).rstrip()}\n\n{added}")
    return tomlkit.parse(tomlkit.dumps(document))


def _repoint_maps(document: Table, folder: Path, out: Path) -> None:
    """The path of a map starts at its config's folder, and `tuned.toml` lies in another."""
    for key, table, name in list(_entries(document)):
        path = table[name]
        if (
            key[-2:-1] == ("maps",)
            and isinstance(path, str)
            and (folder / path.strip()[:255]).is_file()
        ):
            there = (folder / path.strip()).resolve()
            table[name] = Path(os.path.relpath(there, out.resolve())).as_posix()


def _entries(table: Table, at: Key = ()) -> Iterator[tuple[Key, Table, str]]:
    """Each table and value, as its whole key, the table that holds it, and its name there."""
    for name, value in table.items():
        ((key, _),) = leaves({name: None}, at)
        yield key, table, name
        if isinstance(value, MutableMapping):
            yield from _entries(value, key)
