"""Setting a whole record to zero, so that no rule has to list its fields."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload


def wipe(record: Any) -> None:
    for name in record.dtype.names:
        record[name] = 0


@intrinsic
def _zero_bytes(_: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = builder.bitcast(arguments[0], cgutils.voidptr_t)
        cgutils.memset(builder, start, context.get_constant(types.intp, record.size), 0)
        return context.get_dummy_value()

    return types.none(record), generate


@overload(wipe, inline="always")
def _compiled_wipe(record):  # type: ignore[no-untyped-def]  # Numba compares signatures
    return lambda record: _zero_bytes(record)  # type: ignore[call-arg]
