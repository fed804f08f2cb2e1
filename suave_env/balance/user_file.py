"""`tuned.toml`: the user's own file with a change in it, and the rest as they wrote it."""

import os
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable
from tomlkit.items import Table as HeadedTable

from suave_env.balance.changes import as_user_file
from suave_env.engine.config.layers import flat, leaves, plain, to_tree
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import ConfigSource, as_toml, load_text
from suave_env.engine.text import parse_toml, read_text
from suave_env.registry import load_game

Key = tuple[str, ...]
Table = MutableMapping[str, Any]

_ROUNDS = 6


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
    game = load_game(tuned.game)
    if "game" not in to_tree(parse_toml(text)):
        text = f'game = "{tuned.game}"\n\n{text}'
    for _ in range(_ROUNDS):
        if not (missing := _missing(load_text(game, text, folder), tuned)):
            _repoint_maps(document := tomlkit.parse(text), folder, out)
            return tomlkit.dumps(document)
        for key, value in missing.items():
            edits = _edits(text, tuple(key.split(".")), plain(value))
            text = next((each for each in edits if _holds(each, key, value)), text)
    raise ValueError("the file cannot hold this change")


def _missing(loaded: GameConfig, tuned: GameConfig) -> dict[str, Any]:
    """A file cannot remove an override that a level takes from another, only set it back."""
    has, wanted = flat(loaded.to_dict()), flat(tuned.to_dict())
    inherited = {
        key: wanted.get(key.partition(".overrides.")[2]) for key in has.keys() - wanted.keys()
    }
    wanted |= {key: value for key, value in sorted(inherited.items()) if has[key] != {}}
    return {key: value for key, value in wanted.items() if has.get(key) != value}


def _edits(text: str, key: Key, value: Any) -> Iterator[str]:
    """Ways to set a key: where it stands, in the nearest table, in a new one, or at the top."""
    starts = [own for own, _, _ in _entries(tomlkit.parse(text)) if key[: len(own)] == own]
    for start in sorted(starts, key=len, reverse=True):
        document, rest = tomlkit.parse(text), key[len(start) :]
        table, name = next((table, name) for own, table, name in _entries(document) if own == start)
        if not rest:
            table[name] = value
        elif isinstance(home := table[name], InlineTable):
            home[".".join(rest)] = value
        elif isinstance(home, HeadedTable) and not home.is_super_table():
            _append(home, rest, value)
        yield tomlkit.dumps(document)
    yield f"{text.rstrip()}\n\n{as_toml(to_tree({'.'.join(key): value}))}"
    yield f"{as_toml({'.'.join(key): value})}{text}"


def _append(table: HeadedTable, key: Key, value: Any) -> None:
    """After its last key. The comments below that belong to the next table."""
    body, below = table.value.body, list[Any]()
    while body and body[-1][0] is None:
        below.insert(0, body.pop())
    table.append(tomlkit.key(list(key)) if len(key) > 1 else key[0], value)
    body += below


def _holds(text: str, key: str, value: Any) -> bool:
    """TOML has rules about where a table may be added to, and an edit may break one."""
    with suppress(ValueError):
        return bool(flat(to_tree(parse_toml(text))).get(key) == value)
    return False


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
