"""Reading TOML so that every complaint names the file and the key."""

import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    values: dict[str, Any]
    where: str

    def refuse(self, key: str, why: str) -> NoReturn:
        raise ValueError(f"{self.where}{key}: {why}") from None

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                self.refuse(key, f"unknown key; choose from {', '.join(keys)}")

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        value = self._get(key, default)
        if type(value) not in (int, float) or not low <= value <= high:
            self.refuse(key, f"must be a number from {low:g} to {high:g}, not {value!r}")
        return float(value)

    def parse(self, key: str, parser: Callable[[str], T], default: str | None = None) -> T:
        value = self._get(key, default)
        if not isinstance(value, str) or not value.strip():
            self.refuse(key, f"must be some text, not {value!r}")
        try:
            return parser(value)
        except ValueError as error:
            self.refuse(key, str(error))

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        return self.parse(key, lambda word: one_of(word, choices), default)

    def table(self, key: str) -> "Table":
        return self._child(key, self._get(key))

    def children(self) -> dict[str, "Table"]:
        return {key: self.table(key) for key in self.values}

    def rows(self, key: str) -> list["Table"]:
        rows = self._get(key)
        if not isinstance(rows, list) or not rows:
            self.refuse(key, "must be a list of at least one table")
        return [self._child(f"{key}[{index}]", row) for index, row in enumerate(rows)]

    def _child(self, key: str, value: object) -> "Table":
        if not isinstance(value, dict):
            self.refuse(key, f"must be a table, not {value!r}")
        return Table(value, f"{self.where}{key}.")

    def _get(self, key: str, default: object = None) -> Any:
        value = self.values.get(key, default)
        if value is None:
            self.refuse(key, "is missing")
        return value


def one_of(word: str, choices: Collection[str]) -> str:
    if word not in choices:
        raise ValueError(f"{word!r} is not one of {', '.join(choices)}")
    return word


def read_table(path: Path) -> Table:
    try:
        return Table(tomllib.loads(path.read_text(encoding="utf-8")), f"{path}: ")
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
