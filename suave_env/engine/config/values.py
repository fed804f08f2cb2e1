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
"""The upper limit of `Hp`, `Points` and `Amount`."""
MAX_LEVEL = 1000
MAX_TIMER = 60
MAX_TIME_LIMIT = 3600
SHORTEST_TIME = 0.01  # rounds to one tick

_NAME = re.compile(r"[^\W\d_][\w\u200c\u200d-]*")  # Persian and Sinhala spell with the joiners
_LONGEST_NAME = 40
_LONGEST_TEXT = 60
_LONGEST_LIST = 1_000_000


class NotAllowedError(ValueError):
    """Raised by a `Check` of your own to refuse a value.

    Its message says what is allowed, and completes the sentence "it must be ...".
    """


class Names(NamedTuple):
    """The names that a key accepts: `words`, or else the entries of one `table` of the config."""

    words: tuple[str, ...] = ()
    table: str = ""
    what: str = "kind"
    none: str | None = None

    def valid_in(self, config: Any) -> list[str]:
        return list(self.words or getattr(config, self.table))


@dataclass(frozen=True, eq=False)
class Check:
    """The range and unit of a setting or a scene's key. It goes in an `Annotated` type.

    `whole`, `number`, `seconds` and their like each return one:

    ```py
    gates: Annotated[int, kit.whole(1, 40)] = 10
    ```
    """

    func: Callable[[Any], Any]
    """Validates what the user wrote. It returns the value, or raises `NotAllowedError`."""
    schema: Mapping[str, Any]
    """The JSON Schema of the value, from which the editor and the lab read its range."""
    to_rules: Callable[[Any], Any] | None = None
    """Converts a valid value to the unit that rules read, if that differs."""
    from_rules: Callable[[Any], Any] | None = None
    """The inverse of `to_rules`."""
    names: Names | None = None
    """The valid names, if the value is a name. Rules read its position among them."""
    lengths: tuple[int, int] | None = None
    """The least and the most entries, if the value is a list."""
    dump: Callable[[Any], Any] | None = None
    """Converts a valid value back to plain data, if it is not plain already."""

    def converted(
        self, to_rules: Callable[[Any], Any], from_rules: Callable[[Any], Any]
    ) -> "Check":
        """Return the same check with a conversion to the rules' unit, and its inverse."""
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
    """Accept a whole number from `low` to `high`, both included. 15.0 counts as 15."""

    def check(value: Any) -> int:
        if not _is_number(value) or not low <= value <= high or value != int(value):
            raise NotAllowedError(f"a whole number from {low} to {high}")
        return int(value)

    return Check(check, {"type": "integer", "minimum": low, "maximum": high})


def number(low: float, high: float) -> Check:
    """Accept any number from `low` to `high`, both included."""

    def check(value: Any) -> float:
        if not _is_number(value) or not low <= value <= high:
            raise NotAllowedError(f"a number from {low:g} to {high:g}")
        return float(value)

    return Check(check, {"type": "number", "minimum": low, "maximum": high})


def seconds(low: float, high: float) -> Check:
    """Accept a time from `low` to `high` seconds. Rules read it as an `int` of ticks."""
    return number(low, high).converted(to_ticks, to_seconds)


def per_second(low: float, high: float) -> Check:
    """Accept a speed or another rate from `low` to `high` per second. Rules read it per tick."""
    return number(low, high).converted(per_tick, lambda rate: rate * TICKS_PER_SECOND)


def per_second_squared(low: float, high: float) -> Check:
    """Accept an acceleration from `low` to `high` per second². Rules read it per tick²."""
    return number(low, high).converted(
        lambda rate: per_tick(per_tick(rate)), lambda rate: rate * TICKS_PER_SECOND**2
    )


def span(each: Check, *, single: bool = True) -> Check:
    """Accept a range `[low, high]`. Rules read its ends as `[0]` and `[1]`.

    ```py
    count: Annotated[tuple[int, int], kit.span(kit.whole(1, 64))]
    ```

    Args:
        each: The check for both ends.
        single: Whether the user may also write one number, which then stands for both ends.
    """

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
    """Accept a list of `least` to `most` values, each of which passes the check `each`.

    For a list of names, the field's type is `Choices`.
    """
    schema = {"type": "array", "items": each.schema, "minItems": least, "maxItems": most}
    return replace(each, schema=schema, lengths=(least, most))


def choice(*valid: str) -> Check:
    """Accept one of the lower-case words in `valid`, which users may write in any letter case.

    Rules read the word's position in `valid`. On a `Choice` field, that is its `id`.

    ```py
    moves: Annotated[kit.Choice, kit.choice("walks", "flies")]
    ```
    """

    def check(value: Any) -> str:
        if not isinstance(value, str) or folded(value) not in valid:
            raise NotAllowedError(f"one of {', '.join(valid)}")
        return folded(value)

    return Check(check, {"enum": list(valid)}, names=Names(valid))


def name_in(table: str, what: str = "kind", *, none: str | None = None) -> Check:
    """Accept the name of an entry in one of the config's tables. Rules read its position there.

    ```py
    boss: Annotated[kit.Choice, kit.name_in("enemies", none="none")]
    ```

    Args:
        table: The table's key in the config.
        what: What an error message calls an entry, as in "unknown kind".
        none: A word that stands for no entry, which rules read as -1.
    """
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
"""The `Check` that accepts true or false."""

Switch = Annotated[bool, SWITCH]
"""The type of a setting that is true or false."""
Name = Annotated[str, NAME]
"""The type of a name: a letter, then up to 39 letters, digits, `_` or `-`, in any letter case."""
Text = Annotated[str, Check(_check_text, {"type": "string", "maxLength": _LONGEST_TEXT})]
Share = Annotated[float, number(0, 1)]
"""The type of a number from 0 to 1, such as a probability."""
Hp = Annotated[int, whole(1, MAX_HP)]
"""The type of hit points: a whole number from 1 to `MAX_HP`."""
Amount = Annotated[float, number(0, MAX_HP)]
"""The type of a number from 0 to `MAX_HP` that may have a fraction, such as energy."""
Points = Annotated[int, whole(0, MAX_HP)]
"""The type of a whole number from 0 to `MAX_HP`, such as damage."""
Seed = Annotated[int, whole(0, (1 << 64) - 1)]
Stats = Annotated[dict[str, int | float], Check(_check_stats, {"type": "object"})]
Pause = Annotated[int, seconds(0, MAX_TIMER)]
"""The type of a time from 0 to 60 seconds. Rules read it in ticks."""
Duration = Annotated[int, seconds(SHORTEST_TIME, MAX_TIMER)]
"""The type of a time from 0.01 to 60 seconds. Rules read it in ticks, so it is at least 1."""
TimeLimit = Annotated[int, seconds(SHORTEST_TIME, MAX_TIME_LIMIT)]
"""The type of a time from 0.01 seconds to an hour. Rules read it in ticks."""
Weight = Annotated[float, number(-1e6, 1e6)]
"""The type of a reward term's weight: a number from -1,000,000 to 1,000,000."""
Coordinate = Annotated[float, number(-1e6, 1e6)]
"""The type of an x or y position: a number from -1,000,000 to 1,000,000."""


class Choice(str):
    """The type of a setting that holds one name. Annotate it with `choice` or `name_in`."""

    id: int
    """The name's position among the valid names. Only rules can read this, from `params`."""


class Choices(tuple[str, ...]):
    """The type of a setting that holds a list of names. Annotate it with `list_of`."""

    length: int
    """How many names the list has. Only rules can read this, from `params`."""
    ids: Sequence[int]
    """Each name's position among the valid names, for rules. Only the first `length` count."""


class Table(Mapping[K, V], Generic[K, V]):
    """An immutable mapping, for a setting that holds a table: `Table[Name, Hp]`."""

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
