"""The kinds of value that a setting or a scene's key takes: its range, and its unit in the rules.

Each function here gives a `Check`, which goes in an annotation: `Annotated[int, whole(1, 9)]`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Integral, Real
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from suave_env.engine.clock import TICKS_PER_SECOND, per_tick, to_seconds, to_ticks
from suave_env.engine.text import folded

K = TypeVar("K")
V = TypeVar("V")

MAX_HP = 100_000
MAX_LEVEL = 1000
MAX_TIMER = 60
MAX_TIME_LIMIT = 3600
SHORTEST_TIME = 0.01  # rounds to one tick

_NAME = re.compile(r"[^\W\d_][\w\u200c\u200d-]*")  # Persian and Sinhala spell with the joiners
_LONGEST_NAME = 40
_LONGEST_TEXT = 60
_LONGEST_LIST = 1_000_000


class NotAllowedError(ValueError):
    """A value that its key does not take. The message says what it does take."""


class Names(NamedTuple):
    """The words that a key takes: `words`, or else the names in one `table` of the config."""

    words: tuple[str, ...] = ()
    table: str = ""
    what: str = "kind"
    none: str | None = None

    def valid_in(self, config: Any) -> list[str]:
        return list(self.words or getattr(config, self.table))


@dataclass(frozen=True, eq=False)
class Check:
    """What a user may write for a value, and what the rules then read."""

    func: Callable[[Any], Any]
    """Returns the value in its plain form, or raises `NotAllowedError`."""
    schema: Mapping[str, Any]
    to_rules: Callable[[Any], Any] | None = None
    from_rules: Callable[[Any], Any] | None = None
    names: Names | None = None
    """If it is a name, which the rules read as its place among these."""
    lengths: tuple[int, int] | None = None
    """If it is a list of such values."""
    dump: Callable[[Any], Any] | None = None

    def converted(
        self, to_rules: Callable[[Any], Any], from_rules: Callable[[Any], Any]
    ) -> "Check":
        """The same check, for a value that the rules hold in another unit."""
        return replace(self, to_rules=to_rules, from_rules=from_rules)

    def __get_pydantic_core_schema__(self, *_: object) -> Any:
        dump = self.dump and core_schema.plain_serializer_function_ser_schema(self.dump)
        one = core_schema.no_info_plain_validator_function(self.func, serialization=dump)
        if self.lengths is None or self.dump:
            return one
        least, most = self.lengths
        return core_schema.tuple_schema(
            [one], variadic_item_index=0, min_length=least, max_length=most
        )

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, Any]:
        return dict(self.schema)


def is_list(value: object) -> bool:
    """Whether this can stand for a list: a tuple, a range, an array, OmegaConf's and so on."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def as_list(value: Any) -> list[Any]:
    """The entries of anything that can stand for a list, or else a list of this one value."""
    if is_list(value) and len(value) > _LONGEST_LIST:
        raise ValueError(f"a list has more entries than the limit of {_LONGEST_LIST:,}")
    return list(value) if is_list(value) else [value]


def whole(low: int, high: int) -> Check:
    """An integer in a range. 15.0 is as good as 15."""

    def check(value: Any) -> int:
        if not _is_number(value) or not low <= value <= high or value != int(value):
            raise NotAllowedError(f"a whole number from {low} to {high}")
        return int(value)

    return Check(check, {"type": "integer", "minimum": low, "maximum": high})


def number(low: float, high: float) -> Check:
    def check(value: Any) -> float:
        if not _is_number(value) or not low <= value <= high:
            raise NotAllowedError(f"a number from {low:g} to {high:g}")
        return float(value)

    return Check(check, {"type": "number", "minimum": low, "maximum": high})


def seconds(low: float, high: float) -> Check:
    """Users write seconds, and the rules read whole ticks."""
    return number(low, high).converted(to_ticks, to_seconds)


def per_second(low: float, high: float) -> Check:
    """A speed or another rate. Users write it per second, and the rules read it per tick."""
    return number(low, high).converted(per_tick, lambda rate: rate * TICKS_PER_SECOND)


def per_second_squared(low: float, high: float) -> Check:
    """An acceleration, which the rules read per tick squared."""
    return number(low, high).converted(
        lambda rate: per_tick(per_tick(rate)), lambda rate: rate * TICKS_PER_SECOND**2
    )


def span(each: Check, *, single: bool = True) -> Check:
    """`[low, high]`, or one number for both if `single`. The rules read `[0]` and `[1]`."""

    def check(value: Any) -> tuple[Any, Any]:
        ends = value if is_list(value) else (value, value)
        wanted = "[low, high] with low <= high"
        try:
            checked = [each.func(end) for end in islice(ends, 3)]
        except NotAllowedError as error:
            form = f"{error}, or {wanted}" if single else f"{wanted}, each {error}"
            raise NotAllowedError(form) from None
        if len(ends) != 2 or checked[0] > checked[1] or not (is_list(value) or single):
            raise NotAllowedError(f"one number, or {wanted}" if single else wanted)
        return checked[0], checked[1]

    def dump(ends: tuple[Any, Any]) -> Any:
        return ends[0] if single and ends[0] == ends[1] else list(ends)

    pair = list_of(each, 2, 2)
    schema = {"anyOf": [each.schema, pair.schema]} if single else pair.schema
    return replace(pair, func=check, schema=schema, dump=dump)


def list_of(each: Check, least: int, most: int) -> Check:
    schema = {"type": "array", "items": each.schema, "minItems": least, "maxItems": most}
    return replace(each, schema=schema, lengths=(least, most))


def choice(*valid: str) -> Check:
    """One of a few words, in any letter case. The rules read its place among them."""

    def check(value: Any) -> str:
        if not isinstance(value, str) or folded(value) not in valid:
            raise NotAllowedError(f"one of {', '.join(valid)}")
        return folded(value)

    return Check(check, {"enum": list(valid)}, names=Names(valid))


def name_in(table: str, what: str = "kind", *, none: str | None = None) -> Check:
    """A name in one of the config's tables. The rules read its place there, or -1 for `none`."""
    return replace(NAME, names=Names((), table, what, none))


def _check_switch(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise NotAllowedError("true or false")
    return bool(value)


def _check_name(value: Any) -> str:
    name = folded(value) if isinstance(value, str) else ""
    # Scripts such as Devanagari and Thai write their vowels as marks, which `\w` leaves out.
    unmarked = (each for each in name[1:] if not unicodedata.category(each).startswith("M"))
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name[:1] + "".join(unmarked)):
        raise NotAllowedError("a name: a letter, then up to 39 letters, digits, _ or -")
    return name


def _check_text(value: Any) -> str:
    is_short = isinstance(value, str) and len(value) <= _LONGEST_TEXT
    if not is_short or any(unicodedata.category(each) in ("Cc", "Cs") for each in value):
        raise NotAllowedError(f"one line of text, of up to {_LONGEST_TEXT} letters")
    return str(value).strip()


def _check_stats(value: Any) -> dict[str, int | float]:
    if not isinstance(value, Mapping) or not all(
        _is_number(total) and -1e18 <= total <= 1e18 for total in value.values()
    ):
        raise NotAllowedError("a table of numbers")
    return {name: int(n) if isinstance(n, Integral) else float(n) for name, n in value.items()}


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


NAME = Check(_check_name, {"type": "string"})
SWITCH = Check(_check_switch, {"type": "boolean"})

Switch = Annotated[bool, SWITCH]
Name = Annotated[str, NAME]
Text = Annotated[str, Check(_check_text, {"type": "string", "maxLength": _LONGEST_TEXT})]
Share = Annotated[float, number(0, 1)]
Hp = Annotated[int, whole(1, MAX_HP)]
Amount = Annotated[float, number(0, MAX_HP)]
Points = Annotated[int, whole(0, MAX_HP)]
Seed = Annotated[int, whole(0, (1 << 64) - 1)]
Stats = Annotated[dict[str, int | float], Check(_check_stats, {"type": "object"})]
Pause = Annotated[int, seconds(0, MAX_TIMER)]
Duration = Annotated[int, seconds(SHORTEST_TIME, MAX_TIMER)]
TimeLimit = Annotated[int, seconds(SHORTEST_TIME, MAX_TIME_LIMIT)]
Weight = Annotated[float, number(-1e6, 1e6)]
Coordinate = Annotated[float, number(-1e6, 1e6)]


class Choice(str):
    """The type of a setting that is a name. A config holds the name, and rules read `.id`."""

    id: int


class Choices(tuple[str, ...]):
    """The type of a setting that lists names. Rules read the first `.length` of `.ids`."""

    length: int
    ids: Sequence[int]


class Table(Mapping[K, V], Generic[K, V]):
    """A dict that cannot be changed."""

    def __init__(self, entries: Mapping[K, V] | None = None) -> None:
        self._entries = dict(entries or {})

    def __getitem__(self, key: K) -> V:
        return self._entries[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        key, value = (handler.generate_schema(each) for each in source.__args__)
        entries = core_schema.dict_schema(key, value)
        as_dict = core_schema.plain_serializer_function_ser_schema(dict, return_schema=entries)
        return core_schema.no_info_after_validator_function(cls, entries, serialization=as_dict)
