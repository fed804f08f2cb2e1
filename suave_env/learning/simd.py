"""32 floats that a compiled loop keeps in vector registers, and adds or scales all at once.

Numba would vectorise a loop over arrays, but would also store every partial sum. In plain Python
these are NumPy arrays, which round alike.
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

LANES = 32

Floats = NDArray[np.float32]

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_intrinsic: Callable[[Any], Any] = intrinsic  # whose own type counts the typing context as given


def load(array: Floats, start: int) -> Floats:
    """From a flat array. Like `broadcast` and `store`, it checks no bounds when compiled."""
    return array[start : start + LANES].copy()


def broadcast(array: Floats, index: int) -> Floats:
    """One entry, in every lane."""
    return np.full(LANES, array[index])


def store(array: Floats, start: int, lanes: Floats) -> None:
    array[start : start + LANES] = lanes


class _Lanes(types.Type):
    pass


_LANES = _Lanes("lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)  # type: ignore[no-untyped-call]


def _entry(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@_intrinsic
def _load(_: Any, array: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, *call: Any) -> Any:
        place = builder.bitcast(_entry(context, builder, *call), _VECTOR.as_pointer())
        return builder.load(place, align=4)

    return _LANES(array, types.intp), generate


@_intrinsic
def _broadcast(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, *call: Any) -> Any:
        value, word = builder.load(_entry(context, builder, *call)), ir.IntType(32)
        first = builder.insert_element(_VECTOR(ir.Undefined), value, word(0))
        return builder.shuffle_vector(first, first, ir.VectorType(word, LANES)(None))

    return _LANES(array, types.intp), generate


@_intrinsic
def _store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = _entry(context, builder, signature, arguments)
        builder.store(arguments[2], builder.bitcast(place, _VECTOR.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(array, types.intp, lanes), generate


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @_intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return _LANES(left, right), lambda _, builder, __, pair: getattr(builder, instruction)(
            *pair
        )

    overload(operation, inline="always")(
        lambda left, right: (lambda left, right: apply(left, right)) if left == _LANES else None
    )


overload(load, inline="always")(lambda array, start: lambda array, start: _load(array, start))
overload(broadcast, inline="always")(lambda array, at: lambda array, at: _broadcast(array, at))
overload(store, inline="always")(
    lambda array, start, lanes: lambda array, start, lanes: _store(array, start, lanes)
)
_define(operator.add, "fadd")
_define(operator.mul, "fmul")
