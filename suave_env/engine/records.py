"""NumPy records declared as annotated classes.

A record class is never instantiated. It names each field once, so that mypy can check
`world.player.hp`, and `dtype_of` lays the same fields out for NumPy and Numba. A `Settings` class
is laid out in the same way, which is how the rules read a config.
"""

import mmap
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Protocol, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.config.kinds import Kinds
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import Settings, derived
from suave_env.engine.config.values import Check, Choice, Choices, Table
from suave_env.engine.errors import DeclarationError

T = TypeVar("T")

Signal = Annotated[float, np.float32]
"""The type of one entry of an observation: a `float32` that you keep from -1 to 1."""

Records = NDArray[Any]
"""An array of records, as Python code holds it."""

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_, np.uint64: np.uint64}
_DTYPES: dict[object, np.dtype[Any]] = {}  # made once: Numba is slow to recognise a second copy


class Record:
    """The base class for a group of fields in a world, an observation or `info`.

    A field is an `int`, a `float`, a `bool`, another record or an `Array`. You never create an
    instance: the engine lays the fields out as a NumPy record, which rules read and write.

    ```py
    class Enemy(kit.Record):
        hp: kit.Hp
        angry: bool
    ```
    """


class _Fields(np.void):  # type: ignore[misc]  # as `np.record` does
    """One record as Python reads it, by attribute or by name. `np.record` is slower at both."""

    __slots__ = ()
    __setattr__ = np.void.__setitem__

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except ValueError:
            raise AttributeError(f"the record has no field {name!r}") from None


class Array(Protocol[T]):
    """The type of a fixed-size array in a record. Annotate it with a length, labels or a `Pool`.

    ```py
    scores: Annotated[kit.Array[int], 8]
    ready: Annotated[kit.Array[kit.Signal], ("jump", "dash")]  # named ready.jump, ready.dash
    ```
    """

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


@dataclass(frozen=True)
class Pool:
    """Marks an `Array` whose entries come and go, such as enemies. The first `count` are in use.

    A reset does not zero the entries, so `wipe` a new one or set all its fields. Remove one with
    `take_out`.

    ```py
    enemy_count: int
    enemies: Annotated[kit.Array[Enemy], kit.Pool(64, "enemy_count")]
    ```
    """

    length: int
    """The capacity."""
    count: str
    """The name of the `int` field, in the same record, that counts the entries in use."""


@dataclass(frozen=True)
class Field:
    """One field of a record class, parsed from its annotation."""

    hint: Any
    type: Any
    """The bare type, without `Annotated` and without `| None`."""
    marks: tuple[Any, ...] = ()
    is_optional: bool = False
    item: "Field | None" = None
    """The field of each entry, if this is an array."""
    labels: tuple[str, ...] = ()

    def mark(self, kind: "type[T]") -> T | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    @property
    def is_record(self) -> bool:
        return isinstance(self.type, type) and issubclass(self.type, Record | Settings)


@cache
def fields_of(record: type) -> dict[str, Field]:
    """The fields of a record class, or those of a `Settings` class that rules can read."""
    if not issubclass(record, Settings):
        hints = get_type_hints(record, include_extras=True)
        return {name: _parsed(hint) for name, hint in hints.items()}
    hints = {name: field.rebuild_annotation() for name, field in record.model_fields.items()}
    if issubclass(record, GameConfig):
        hints["level"] = get_args(hints.pop("levels"))[1]
    for name, method in derived_in(record).items():
        hints[name] = get_type_hints(method.compute, include_extras=True).get("return", float)
    fields = {name: _parsed(hint) for name, hint in hints.items()}
    return {name: field for name, field in fields.items() if _layout(field) is not None}


@cache
def derived_in(settings: type) -> dict[str, derived[Any]]:
    members = {name: each for owner in settings.__mro__[::-1] for name, each in vars(owner).items()}
    return {name: each for name, each in members.items() if isinstance(each, derived)}


def extended(record: type[T], **hints: Any) -> type[T]:
    """A record class with more fields, or with other types for some."""
    return type(
        record.__name__, (record,), {"__annotations__": hints, "__module__": record.__module__}
    )


def dtype_of(record: type, **narrowed: type) -> np.dtype[Any]:
    """Return the NumPy dtype of a record class: `np.zeros(1, kit.dtype_of(Enemy))[0]` is a record.

    Args:
        record: A class that extends `Record` or `Settings`.
        **narrowed: Record classes to use for some of its fields, in place of the declared ones.
    """
    key = (record, *narrowed.items())
    if key not in _DTYPES:
        _DTYPES[key] = _with_attributes(
            _struct(extended(record, **narrowed) if narrowed else record)
        )
    return _DTYPES[key]


def offset_of(dtype: np.dtype[Any], *path: str) -> int:
    """The offset in bytes of a field. `path` leads to it through nested records."""
    layout: Any = dtype.fields
    return int(layout[path[0]][1] + offset_of(layout[path[0]][0], *path[1:])) if path else 0


def zeroed(count: int, dtype: np.dtype[Any]) -> Records:
    """An array whose spare capacity takes no memory until it is touched.

    Every huge page would get touched. `np.zeros` asks for them, and some systems give them unasked.
    """
    memory = mmap.mmap(-1, count * dtype.itemsize, access=mmap.ACCESS_COPY)
    if sys.platform == "linux":
        with suppress(OSError):  # a kernel without huge pages
            memory.madvise(mmap.MADV_NOHUGEPAGE)
    return np.frombuffer(memory, dtype)


def leaf_names(record: type) -> Iterator[str]:
    """The dotted name of every scalar in a record, in the order of its layout."""
    return _leaf_names(_parsed(record), ())


def fill(record: Any, **values: object) -> None:
    """Set several fields of a record: `fill(player, x=10, y=20)`. For Python code, not rules."""
    for name, value in values.items():
        record[name] = value


def live(pool: Array[T], count: int) -> list[T]:
    """Return the first `count` entries of a pool as a list. For Python code, not for rules."""
    return [pool[i] for i in range(count)]


def _leaf_names(field: Field, path: tuple[str, ...]) -> Iterator[str]:
    if field.item:
        for label in field.labels:
            yield from _leaf_names(field.item, (*path, label))
    elif field.is_record:
        for name, own in fields_of(field.type).items():
            yield from _leaf_names(own, (*path, name))
    else:
        yield ".".join(path)


def _parsed(hint: Any) -> Field:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return replace(_parsed(arguments[0]), hint=hint, is_optional=True)
    bare, *marks = arguments if origin is Annotated else (hint,)
    field, origin, arguments = Field(hint, bare, tuple(marks)), get_origin(bare), get_args(bare)
    if origin is Table:  # the rules can read one whose keys are a choice of words
        check = _parsed(arguments[0]).mark(Check)
        words = check.names.words if check and check.names else ()
        return replace(field, item=_parsed(arguments[1]), labels=words) if words else field
    extent = next(filter(None, map(_extent, marks)), None)
    if origin not in (Array, Kinds, Sequence, tuple) or extent is None:
        return field
    item, check = _parsed(arguments[0]), field.mark(Check)
    labels = tuple(map(str, range(extent))) if isinstance(extent, int) else extent
    return replace(field, item=replace(item, marks=(check,)) if check else item, labels=labels)


def _extent(mark: Any) -> int | tuple[str, ...] | None:
    if isinstance(mark, Check):
        return mark.lengths and mark.lengths[1]
    return mark if isinstance(mark, int | tuple) else getattr(mark, "length", None)


def _layout(field: Field) -> Any:
    """The field's dtype, or None for a type that no record can hold."""
    if field.is_optional:
        return None
    if field.item:
        item = _layout(field.item)
        item = np.uint8 if item is np.bool_ else item  # Numba's records hold no arrays of bool
        return None if item is None else (item, (len(field.labels),))
    if field.is_record:
        return _struct(field.type)
    if field.type is Choice:
        return np.dtype([("id", np.int64)], align=True)
    if field.type is Choices:
        return np.dtype(
            [("length", np.int64), ("ids", np.int64, _extent(field.mark(Check)))], align=True
        )
    return field.mark(type) or _SCALARS.get(field.type)


def _struct(record: type) -> np.dtype[Any]:
    layouts = {name: _layout(field) for name, field in fields_of(record).items()}
    for name, layout in layouts.items():
        if layout is None:
            remedy = "use int, float, bool, a Record, or Annotated[Array[...], length]"
            raise DeclarationError(record, name, f"a record cannot hold this type; {remedy}")
        if hasattr(np.void, name):
            raise DeclarationError(record, name, "NumPy's records use this name; choose another")
    return np.dtype(list(layouts.items()), align=True)


def _with_attributes(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The same layout, with `_Fields` at every depth.

    That makes a dtype forget its alignment, so it can only be applied to a finished layout.
    """
    if dtype.subdtype:
        return np.dtype((_with_attributes(dtype.base), dtype.shape))
    if not dtype.fields:
        return dtype
    layout: Any = {
        "names": list(dtype.fields),
        "formats": [_with_attributes(field[0]) for field in dtype.fields.values()],
        "offsets": [field[1] for field in dtype.fields.values()],
        "itemsize": dtype.itemsize,
    }
    return np.dtype((_Fields, np.dtype(layout, align=True)))
