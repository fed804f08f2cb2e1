"""Running an exported network.

BLAS rounds differently at different batch sizes. These loops add in a fixed order, so an
observation gets the same action whatever is batched with it, on any processor. Stored episodes
depend on that order: inputs go by fours, as `(a + b) + (c + d)`. Most are zero, and are left out.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from suave_env.engine.commands import pack_continuous
from suave_env.engine.compiling import compile_loop, rule
from suave_env.engine.records import zeroed
from suave_env.engine.sources import source_digest
from suave_env.learning.simd import Floats, loader, store

_NARROW, _WIDE = 32, 128  # outputs that are summed at once
_DIGEST = source_digest(Path(__file__).parent)


class Layer(NamedTuple):
    weights: Floats  # inputs x outputs
    bias: Floats


class Network:
    """The layers in one array: for each run of outputs, their biases and then their weights."""

    def __init__(self, layers: list[Layer]) -> None:
        packed = [_packed(layer) for layer in layers]
        starts = np.cumsum([0, *map(len, packed)])
        self.weights = zeroed(int(starts[-1]), np.dtype(np.float32))  # which starts a cache line
        np.concatenate(packed, out=self.weights)
        self.shapes = np.array(
            [(start, *layer.weights.shape) for start, layer in zip(starts, layers, strict=False)],
            np.int64,
        )
        """Of each layer: where it starts, its inputs and its outputs."""
        self.room = int(self.shapes[:, 1:].max()) + _WIDE
        """For the inputs or outputs of any layer, with what a last run writes beyond them."""

    def forward(self, rows: Floats, activation: str) -> Floats:
        fours = np.empty(self.room, np.int64)
        for depth, shape in enumerate(self.shapes):
            if depth:
                rows = np.maximum(rows, 0) if activation == "relu" else np.tanh(rows)
            outputs = np.empty((len(rows), self.room), np.float32)
            _layer_of_rows(self.weights, shape, np.ascontiguousarray(rows), outputs, fours)
            rows = outputs[:, : shape[2]]
        return rows


def _packed(layer: Layer) -> Floats:
    rows, width = np.vstack([layer.bias, layer.weights]), len(layer.bias)
    lanes = _NARROW if width <= _NARROW else _WIDE
    padded = np.pad(rows, [(0, 0), (0, -width % lanes)])
    return padded.reshape(len(rows), -1, lanes).transpose(1, 0, 2).ravel()


def _terms(present: int) -> int:
    """For four inputs, of which `present` marks those that are not zero: the order to add them in.

    Bits 0 to 7 have their places, two bits each, with a whole pair first. Bits 8 up have how many.
    """
    pairs = [[place for place in pair if present >> place & 1] for pair in ((0, 1), (2, 3))]
    longer, shorter = sorted(pairs, key=len, reverse=True)
    return (
        sum(place << 2 * n for n, place in enumerate(longer + shorter)) | present.bit_count() << 8
    )


_TERMS = np.array([_terms(present) for present in range(16)])


@rule
def _nonzero(row: Floats, index: int) -> int:
    return int(row[np.uint64(index)] != 0)


def _term_in(lanes: int) -> tuple[Callable[..., Floats], Callable[..., Floats]]:
    load = loader(lanes)

    @rule
    def term(weights: Floats, bias: int, row: Floats, index: int) -> Floats:
        product: Floats = row[np.uint64(index)] * load(weights, bias + (index + 1) * lanes)
        return product

    return load, term


(_load_narrow, _narrow), (_load_wide, _wide) = _term_in(_NARROW), _term_in(_WIDE)


@rule
def _dense_narrow(weights: Floats, bias: int, inputs: int, row: Floats, outputs: Floats) -> None:
    """With so few outputs, to look for zeros would cost more than it saves."""
    total = _load_narrow(weights, bias)
    for i in range(0, inputs - 3, 4):
        first = _narrow(weights, bias, row, i) + _narrow(weights, bias, row, i + 1)
        second = _narrow(weights, bias, row, i + 2) + _narrow(weights, bias, row, i + 3)
        total = total + (first + second)
    for i in range(inputs - inputs % 4, inputs):
        total = total + _narrow(weights, bias, row, i)
    store(outputs, 0, total)


@rule
def _list_fours(row: Floats, inputs: int, fours: Any) -> int:
    """List each four that is not all zero: its `_terms`, and from bit 16 its start.

    Returns how many there are. With this done first, the branches on them are known early.
    """
    count = 0
    for i in range(0, inputs - 3, 4):
        low = _nonzero(row, i) | _nonzero(row, i + 1) << 1
        present = low | _nonzero(row, i + 2) << 2 | _nonzero(row, i + 3) << 3
        fours[np.uint64(count)] = i << 16 | _TERMS[present]
        count += int(present != 0)
    return count


@rule
def _sum_of_four(weights: Floats, bias: int, row: Floats, four: int) -> Floats:
    start, count = four >> 16, four >> 8 & 7
    total = _wide(weights, bias, row, start + (four & 3))
    if count > 1:
        total = total + _wide(weights, bias, row, start + (four >> 2 & 3))
        if count > 2:
            rest = _wide(weights, bias, row, start + (four >> 4 & 3))
            if count > 3:
                rest = rest + _wide(weights, bias, row, start + 3)
            total = total + rest
    return total


@rule
def _dense(weights: Floats, shape: Any, row: Floats, outputs: Floats, fours: Any) -> None:
    start, inputs, width = shape[0], shape[1], shape[2]
    if width <= _NARROW:
        _dense_narrow(weights, start, inputs, row, outputs)
        return
    count = _list_fours(row, inputs, fours)
    for column in range(0, width, _WIDE):
        bias = start + column * (inputs + 1)
        total = _load_wide(weights, bias)
        for n in range(count):
            total = total + _sum_of_four(weights, bias, row, int(fours[n]))
        for i in range(inputs - inputs % 4, inputs):
            total = total + _wide(weights, bias, row, i)
        store(outputs, column, total)


def _dense_rows(weights: Floats, shape: Any, rows: Floats, outputs: Floats, fours: Any) -> None:
    for n in range(len(rows)):
        _dense(weights, shape, rows[n], outputs[n], fours)


@rule
def _best_action(outputs: Floats, sizes: Any) -> int:
    """The index, among all listed actions, of the one whose every part has the highest output."""
    action = at = 0
    for part in range(len(sizes)):
        options, best = outputs[at:], 0
        highest = options[0]
        for option in range(sizes[part]):
            best = option if options[option] > highest else best
            highest = max(highest, options[option])
        action, at = action * sizes[part] + best, at + sizes[part]
    return action


def _relu_decisions(
    indices: Any,
    commands: Any,
    observations: Floats,
    weights: Floats,
    shapes: Any,
    sizes: Any,
    listed: Any,
    hidden: Floats,
    outputs: Floats,
    fours: Any,
) -> None:
    """`listed` has each action's command. It is empty for `sizes[0]` continuous entries."""
    for n in range(len(indices)):
        for depth in range(len(shapes)):
            for i in range(shapes[depth, 1] if depth else 0):
                hidden[i] = max(outputs[i], np.float32(0))
            row = hidden if depth else observations[indices[n]]
            _dense(weights, shapes[depth], row, outputs, fours)
        commands[indices[n]] = (
            listed[_best_action(outputs, sizes)]
            if len(listed)
            else pack_continuous(outputs[: sizes[0]])
        )


_layer_of_rows = compile_loop(_dense_rows, digest=_DIGEST)
relu_decisions = compile_loop(_relu_decisions, digest=_DIGEST)
