"""Tables of named kinds, such as enemies, and the keys that refer to them."""

from collections.abc import Collection, Iterable
from typing import Any

from pydantic import BeforeValidator

from suave_env.engine.config.sections import ConfigKeyError, Key, Section, index_in
from suave_env.engine.errors import unknown


class Kind(Section):
    """An entry that may start as a copy of a neighbour."""

    merging_keys = ("like",)


def kinds(kind: type[Kind], most: int) -> BeforeValidator:
    """Refuse a table with too many kinds, or with a partial one: most often a misspelling."""

    def check(table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        if len(table) > most:
            raise ConfigKeyError((), f"{len(table)} kinds; the limit is {most}")
        keys = kind.model_fields.keys()
        odd = [name for name, own in table.items() if isinstance(own, dict) and own.keys() < keys]
        if odd:
            guess = unknown("kind", odd[0], (name for name in table if name not in odd))
            copy = f'like = "{next(iter(table))}"'
            advice = f"A new kind needs every key, or {copy} to start from another"
            raise ConfigKeyError((odd[0],), f"{guess}. {advice}")
        return table

    return BeforeValidator(check)


def check_names(valid: Collection[str], names: Iterable[str], key: Key, what: str = "kind") -> None:
    """Each name in the list at `key` must be a valid one."""
    for name in names:
        index_in(valid, name, key, what)


def refuse_taken(names: Iterable[str], table: str, *taken: str) -> None:
    """Refuse a kind whose name already means something else, such as another source of damage."""
    for name in names:
        if name in taken:
            raise ConfigKeyError((table, name), "this name is taken; choose another")
