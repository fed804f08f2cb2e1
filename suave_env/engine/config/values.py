"""The kinds of value that a config or scene holds, as annotations for pydantic."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from numbers import Integral, Real
from typing import Annotated, Any, Generic, TypeVar

import numpy as np
from pydantic import GetCoreSchemaHandler, PlainSerializer, PlainValidator
from pydantic_core import core_schema

from suave_env.engine.text import folded

K = TypeVar("K")
V = TypeVar("V")

MAX_HP = 100_000
MAX_TIMER = 60
MAX_TIME_LIMIT = 3600
SHORTEST_TIME = 0.01  # rounds to one tick

_NAME = re.compile(r"[^\W\d_][\w\u200c\u200d-]*")  # Persian and Sinhala spell with the joiners
_LONGEST_NAME = 40
_LONGEST_LIST = 1_000_000


class NotAllowedError(ValueError):
    """A value that its key does not take. The message says what it does take."""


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


def whole(low: int, high: int) -> PlainValidator:
    """An integer in a range. 15.0 is as good as 15."""

    def check(value: Any) -> int:
        if not _is_number(value) or not low <= value <= high or value != int(value):
            raise NotAllowedError(f"a whole number from {low} to {high}")
        return int(value)

    return PlainValidator(check)


def number(low: float, high: float) -> PlainValidator:
    def check(value: Any) -> float:
        if not _is_number(value) or not low <= value <= high:
            raise NotAllowedError(f"a number from {low:g} to {high:g}")
        return float(value)

    return PlainValidator(check)


def span(each: PlainValidator, *, single: bool = True) -> PlainValidator:
    """`[low, high]`, or one number for both if `single`."""
    check_end: Callable[..., Any] = each.func

    def check(value: Any) -> tuple[Any, Any]:
        ends = value if is_list(value) else (value, value)
        wanted = "[low, high] with low <= high"
        try:
            checked = [check_end(end) for end in islice(ends, 3)]
        except NotAllowedError as error:
            form = f"{error}, or {wanted}" if single else f"{wanted}, each {error}"
            raise NotAllowedError(form) from None
        if len(ends) != 2 or checked[0] > checked[1] or not (is_list(value) or single):
            raise NotAllowedError(f"one number, or {wanted}" if single else wanted)
        return checked[0], checked[1]

    return PlainValidator(check)


def choice(*valid: str) -> PlainValidator:
    """One of a few words, in any letter case."""

    def check(value: Any) -> str:
        if not isinstance(value, str) or folded(value) not in valid:
            raise NotAllowedError(f"one of {', '.join(valid)}")
        return folded(value)

    return PlainValidator(check)


SHORTEST_FORM = PlainSerializer(lambda ends: ends[0] if ends[0] == ends[1] else list(ends))
"""Writes a span back as one number where it can."""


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


def _check_stats(value: Any) -> dict[str, int | float]:
    if not isinstance(value, Mapping) or not all(
        _is_number(total) and -1e18 <= total <= 1e18 for total in value.values()
    ):
        raise NotAllowedError("a table of numbers")
    return {name: int(n) if isinstance(n, Integral) else float(n) for name, n in value.items()}


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


Switch = Annotated[bool, PlainValidator(_check_switch)]
Name = Annotated[str, PlainValidator(_check_name)]
Share = Annotated[float, number(0, 1)]
Hp = Annotated[int, whole(1, MAX_HP)]
Amount = Annotated[float, number(0, MAX_HP)]
Points = Annotated[int, whole(0, MAX_HP)]
Seed = Annotated[int, whole(0, (1 << 64) - 1)]
Stats = Annotated[dict[str, int | float], PlainValidator(_check_stats)]
Pause = Annotated[float, number(0, MAX_TIMER)]
Duration = Annotated[float, number(SHORTEST_TIME, MAX_TIMER)]
TimeLimit = Annotated[float, number(SHORTEST_TIME, MAX_TIME_LIMIT)]
Weight = Annotated[float, number(-1e6, 1e6)]
Coordinate = Annotated[float, number(-1e6, 1e6)]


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
