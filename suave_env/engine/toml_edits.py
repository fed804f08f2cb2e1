"""Changing keys in a user's TOML text, and leaving the rest as they wrote it."""

from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.items import InlineTable
from tomlkit.items import Table as HeadedTable

from suave_env.engine.config.layers import flat, leaves, plain, to_tree
from suave_env.engine.config_io import as_toml, with_maps_drawn
from suave_env.engine.text import parse_toml

Key = tuple[str, ...]
Table = MutableMapping[str, Any]


def with_value(text: str, key: str, value: Any) -> str:
    """The text with a dotted key set to `value`. It is unchanged if TOML allows no such edit."""
    edits = _edits(text, tuple(key.split(".")), with_maps_drawn(plain(value)))
    return next((each for each in edits if _holds(each, key, value)), text)


def without(text: str, key: str) -> str:
    """The text without a dotted key, and without all that lies under it."""
    parts = tuple(key.split("."))
    while True:
        document = tomlkit.parse(text)
        doomed = (each for each in entries(document) if each[0][: len(parts)] == parts)
        if (first := next(doomed, None)) is None:
            return text
        del first[1][first[2]]
        text = tomlkit.dumps(document)


def _edits(text: str, key: Key, value: Any) -> Iterator[str]:
    """Ways to set a key: where it stands, in the nearest table, in a new one, or at the top."""
    starts = [own for own, _, _ in entries(tomlkit.parse(text)) if key[: len(own)] == own]
    for start in sorted(starts, key=len, reverse=True):
        document, rest = tomlkit.parse(text), key[len(start) :]
        table, name = next((table, name) for own, table, name in entries(document) if own == start)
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
    """Add a key after the table's last one. The comments below that belong to the next table."""
    body, below = table.value.body, list[Any]()
    while body and body[-1][0] is None:
        below.insert(0, body.pop())
    table.append(tomlkit.key(list(key)) if len(key) > 1 else key[0], value)
    body += below


def _holds(text: str, key: str, value: Any) -> bool:
    """Whether an edit worked. TOML limits where a table may be added to, so an edit can fail."""
    with suppress(ValueError):
        return bool(flat(to_tree(parse_toml(text))).get(key) == value)
    return False


def entries(table: Table, at: Key = ()) -> Iterator[tuple[Key, Table, str]]:
    """Each table and value, as its whole key, the table that holds it, and its name there."""
    for name, value in table.items():
        ((key, _),) = leaves({name: None}, at)
        yield key, table, name
        if isinstance(value, MutableMapping):
            yield from entries(value, key)
