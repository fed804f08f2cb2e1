"""The editor's controls, derived from a game's settings: a slider for each number, and so on."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from suave_env.engine.config.kinds import Kinds
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import Settings
from suave_env.engine.config.values import Check, Table, as_list
from suave_env.engine.game import Game
from suave_env.engine.records import fields_of
from suave_env.engine.text import folded

Key = tuple[str, ...]

_EVEN_UP_TO = 20  # a wider range has more of its slider for the small values
_USUAL_TOP = 1000


@dataclass(frozen=True)
class Heading:
    key: Key
    words: str


@dataclass(frozen=True)
class Entries(Heading):
    """The buttons of a table whose entries are numbered, such as waves."""

    form: type[Settings]


@dataclass(frozen=True)
class Control:
    key: Key
    value: Any
    check: Check
    options: tuple[str, ...] = ()
    """The names to choose from, if the value is a name or a list of names."""

    @property
    def name(self) -> str:
        return self.key[-1]


@dataclass(frozen=True)
class Scale:
    """How a slider's position, from 0 to 1, stands for a number."""

    low: float
    high: float
    is_whole: bool

    @classmethod
    def of(cls, check: Check) -> "Scale | None":
        schema = check.schema.get("anyOf", [check.schema])[0]
        schema = schema.get("items", schema)
        if "minimum" not in schema:
            return None
        return cls(schema["minimum"], schema["maximum"], schema["type"] == "integer")

    def position(self, value: float) -> float:
        top = self._bent(self._top) - self._bent(self._bottom)
        return min(max((self._bent(value) - self._bent(self._bottom)) / (top or 1), 0.0), 1.0)

    def value(self, position: float) -> float:
        """The value at a position, rounded to two significant digits."""
        start, end = self._bent(self._bottom), self._bent(self._top)
        bent = start + (end - start) * min(max(position, 0.0), 1.0)
        exact = bent if self._is_even else math.copysign(math.expm1(abs(bent)), bent)
        return self.allowed(round(float(f"{exact:.2g}"), 2))

    def stepped(self, value: float, steps: int) -> float:
        """The value, changed by `steps` in its second significant digit."""
        size = 10 ** (math.floor(math.log10(max(abs(value) * (1 + steps * 1e-9), 0.1))) - 1)
        return self.allowed(round(value + steps * (max(size, 1) if self.is_whole else size), 6))

    def allowed(self, value: float) -> float:
        within = min(max(value, self.low), self.high)
        return round(within) if self.is_whole or within == round(within) else within

    @property
    def _top(self) -> float:
        return min(self.high, max(_USUAL_TOP, self.low))

    @property
    def _bottom(self) -> float:
        return max(self.low, min(-_USUAL_TOP, self.high))

    @property
    def _is_even(self) -> bool:
        return self.high - self.low <= _EVEN_UP_TO

    def _bent(self, value: float) -> float:
        return value if self._is_even else math.copysign(math.log1p(abs(value)), value)


def controls(
    form: type[BaseModel], at: Key, get: Callable[[Key], Any], skip: tuple[str, ...] = ()
) -> Iterator[Control | Heading]:
    """The controls of `form`: its values, then each sub-table. `get` reads the config."""
    fields = {field.alias or name: field for name, field in form.model_fields.items()}
    fields = {name: field for name, field in fields.items() if name not in skip}
    for name, field in fields.items():
        if check := _check_of(field):
            value = get((*at, name))
            value = _default(field) if value is None else value
            if value is not None:
                yield Control((*at, name), value, check, _options(check, get))
    for name, field in fields.items():
        yield from within(field.annotation, (*at, name), get)


def within(annotation: Any, at: Key, get: Callable[[Key], Any]) -> Iterator[Control | Heading]:
    if _is_settings(annotation):
        yield Heading(at, at[-1])
        yield from controls(annotation, at, get)
    elif get_origin(annotation) in (Kinds, Table) and _is_settings(
        form := get_args(annotation)[-1]
    ):
        for name in get(at) or ():
            yield Heading((*at, name), f"{at[-1]}: {name}")
            yield from controls(form, (*at, name), get)
        if int in get_args(get_args(annotation)[0]):
            yield Entries(at, at[-1], form)


def level_form(game: Game) -> Any:
    return fields_of(game.config)["level"].type


def kind_form(game: Game, table: str) -> Any:
    return get_args(game.config.model_fields[table].annotation)[0]


def rooms_key(game: Game) -> str:
    """The key of a level that lists its maps, if the game says how to draw them."""
    checks = {name: _check_of(field) for name, field in level_form(game).model_fields.items()}
    lists = (
        name
        for name, check in checks.items()
        if check and check.lengths and check.names and check.names.table == "maps"
    )
    return next(lists, "") if game.glyphs else ""


def kinds_table(config: GameConfig) -> str:
    """The table of the kinds that a map's letters stand for, or that a level lists, if any."""
    fields = type(config).model_fields.items()
    tables = [name for name, field in fields if get_origin(field.annotation) is Kinds]
    named = set(getattr(config, "legend", {}).values())
    level = next(iter(config.levels.values()))
    named |= {name for _, value in level for name in names_in(value)}
    return next((table for table in tables if named & getattr(config, table).keys()), "")


def names_in(value: Any) -> list[str]:
    return [folded(each) for each in as_list(value) if isinstance(each, str)]


def _check_of(field: FieldInfo) -> Check | None:
    return next((each for each in field.metadata if isinstance(each, Check)), None)


def _is_settings(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Settings)


def _default(field: FieldInfo) -> Any:
    value = None if field.is_required() else field.get_default(call_default_factory=True)
    return list(value) if isinstance(value, tuple) else value


def _options(check: Check, get: Callable[[Key], Any]) -> tuple[str, ...]:
    if not (names := check.names):
        return ()
    return tuple(filter(None, [names.none, *(names.words or get((names.table,)))]))
