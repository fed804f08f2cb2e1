"""NumPy records declared as annotated classes.

A record class is never instantiated. It names each field once, so that mypy can check
`world.player.hp`, and `dtype_of` lays the same fields out for NumPy and Numba.
"""

import mmap
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

Signal = Annotated[float, np.float32]
"""One entry of an observation."""

Records = NDArray[Any]
"""An array of records, as Python code holds it."""

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_, np.uint64: np.uint64}
_DTYPES: dict[object, np.dtype[Any]] = {}  # made once: Numba is slow to recognise a second copy


class Record:
    """Marks a class whose annotations are the fields of a record."""


class Array(Protocol[T]):
    """A fixed run of values. As a field: `Annotated[Array[T], length or tuple of labels]`."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


def dtype_of(record: type[Record], **narrowed: type[Record]) -> np.dtype[Any]:
    """The aligned dtype of `record`, with the `narrowed` fields replaced by a game's own types."""
    key = (record, *narrowed.items())
    if key not in _DTYPES:
        _DTYPES[key] = _retyped(_struct(record, narrowed), np.record)
    return _DTYPES[key]


def without_attributes(records: Records) -> Records:
    """A view whose fields go by name alone, which Python reads ten times faster."""
    return np.frombuffer(records.view(np.uint8), _retyped(records.dtype, np.void))


def zeroed(count: int, dtype: np.dtype[Any]) -> Records:
    """An array whose spare capacity takes no memory until it is touched.

    Every huge page would get touched. `np.zeros` asks for them, and some systems give them unasked.
    """
    memory = mmap.mmap(-1, count * dtype.itemsize, access=mmap.ACCESS_COPY)
    if sys.platform == "linux":
        with suppress(OSError):  # a kernel without huge pages
            memory.madvise(mmap.MADV_NOHUGEPAGE)
    return np.frombuffer(memory, dtype)


def leaf_names(hint: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """The dotted name of every scalar in a record, in the order of its layout."""
    if array := _as_array(hint):
        element, labels = array
        for label in labels:
            yield from leaf_names(element, (*path, label))
    elif _is_record(hint):
        for name, field in _fields(hint).items():
            yield from leaf_names(field, (*path, name))
    else:
        yield ".".join(path)


def fill(record: Any, **values: object) -> None:
    """Set several fields of a record from Python. Unlike `setattr`, it refuses a misspelt name."""
    for name, value in values.items():
        record[name] = value


def named_values(record: Any) -> dict[str, Any]:
    """A flat record as a dict of Python's own numbers."""
    return dict(zip(record.dtype.names, record.item(), strict=True))


def _fields(record: type[Record]) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Record)


def _as_array(hint: Any) -> tuple[Any, tuple[str, ...]] | None:
    if get_origin(hint) is not Annotated:
        return None
    inner, extent = get_args(hint)
    if get_origin(inner) is not Array:
        return None
    labels = tuple(map(str, range(extent))) if isinstance(extent, int) else extent
    return get_args(inner)[0], labels


def _layout(hint: Any) -> Any:
    if array := _as_array(hint):
        return _layout(array[0]), (len(array[1]),)
    if get_origin(hint) is Annotated:
        return get_args(hint)[1]
    return _struct(hint, {}) if _is_record(hint) else _SCALARS[hint]


def _struct(record: type[Record], narrowed: dict[str, type[Record]]) -> np.dtype[Any]:
    fields = [(name, _layout(hint)) for name, hint in (_fields(record) | narrowed).items()]
    if clashes := [name for name, _ in fields if hasattr(np.record, name)]:
        raise TypeError(f"{record.__name__} has fields that np.record would hide: {clashes}")
    return np.dtype(fields, align=True)


def _retyped(dtype: np.dtype[Any], scalar: type) -> np.dtype[Any]:
    """The same layout, with `np.record` or `np.void` at every depth.

    `np.record` makes a dtype forget its alignment, so it can only be applied to a finished layout.
    """
    if dtype.subdtype:
        return np.dtype((_retyped(dtype.base, scalar), dtype.shape))
    if not dtype.fields:
        return dtype
    layout: Any = {
        "names": list(dtype.fields),
        "formats": [_retyped(field[0], scalar) for field in dtype.fields.values()],
        "offsets": [field[1] for field in dtype.fields.values()],
        "itemsize": dtype.itemsize,
    }
    struct: np.dtype[Any] = np.dtype(layout, align=True)
    return struct if scalar is np.void else np.dtype((scalar, struct))
