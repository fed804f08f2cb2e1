"""Records as named tuples of Python's own numbers, which drawing code reads many times faster."""

from collections import namedtuple
from functools import cache
from typing import Any, TypeVar

from suave_env.engine.records import Array, Record

R = TypeVar("R", bound=Record)


def thawed(record: R) -> R:
    """A copy of a record's own fields. Records nested in it lose their names."""
    live: Any = record
    copy: R = _tuple_type(live.dtype.names)._make(live.item())
    return copy


def thawed_pool(pool: Array[R], count: int) -> list[R]:
    live: Any = pool
    return list(map(_tuple_type(live.dtype.names)._make, live[:count].tolist()))


@cache
def _tuple_type(names: tuple[str, ...]) -> Any:
    return namedtuple("Thawed", names)
