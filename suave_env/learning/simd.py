"""Runs of floats that a compiled loop keeps in vector registers, and adds or scales all at once.

Numba would vectorise a loop over arrays, but would also store every partial sum. In plain Python
these are NumPy arrays, which round alike. When compiled, nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.datamodel import models
from numba.extending import intrinsic, overload, register_model
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_intrinsic: Callable[[Any], Any] = intrinsic  # whose own type counts the typing context as given


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"lanes({count})")
        self.count = count


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        vector = ir.VectorType(ir.FloatType(), lanes.count)
        super().__init__(manager, lanes, vector)  # type: ignore[no-untyped-call]


def loader(count: int) -> Callable[[Floats, int], Floats]:
    """A function that loads `count` floats of a flat array."""

    def load(array: Floats, start: int) -> Floats:
        return array[start : start + count].copy()

    @_intrinsic
    def compiled(_: Any, array: Any, start: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            vector = context.get_value_type(signature.return_type)
            return builder.load(_place(context, builder, array, arguments, vector), align=4)

        return _Lanes(count)(array, types.intp), generate

    overload(load, inline="always")(
        lambda array, start: lambda array, start: compiled(array, start)
    )
    return load


def store(array: Floats, start: int, lanes: Floats) -> None:
    array[start : start + len(lanes)] = lanes


def _place(context: Any, builder: Any, array: Any, arguments: Any, vector: Any) -> Any:
    data = context.make_array(array)(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer())


@_intrinsic
def _store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = _place(context, builder, array, arguments, arguments[2].type)
        builder.store(arguments[2], place, align=4)
        return context.get_dummy_value()

    return types.none(array, types.intp, lanes), generate


@_intrinsic
def _add(_: Any, left: Any, right: Any) -> Any:
    return right(left, right), lambda context, builder, signature, pair: builder.fadd(*pair)


@_intrinsic
def _scale(_: Any, factor: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (factor, vector), word = arguments, ir.IntType(32)
        first = builder.insert_element(vector.type(ir.Undefined), factor, word(0))
        everywhere = builder.shuffle_vector(first, first, ir.VectorType(word, lanes.count)(None))
        return builder.fmul(everywhere, vector)

    return lanes(types.float32, lanes), generate


def _define(operation: Callable[..., Any], apply: Any) -> None:
    @overload(operation, inline="always")
    def on_lanes(left, right):  # type: ignore[no-untyped-def]  # Numba compares signatures
        return (lambda left, right: apply(left, right)) if isinstance(right, _Lanes) else None


_define(operator.add, _add)
_define(operator.mul, _scale)
overload(store, inline="always")(
    lambda array, start, lanes: lambda array, start, lanes: _store(array, start, lanes)
)
