"""Running an exported network.

BLAS rounds differently at different batch sizes. These loops add in a fixed order, so an
observation gets the same action whatever is batched with it, on any processor.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from suave_env.engine.commands import pack_continuous
from suave_env.engine.compiling import compile_loop, rule
from suave_env.engine.sources import source_digest
from suave_env.learning.simd import LANES, Floats, broadcast, load, store

_ROWS = 4  # that share each weight that is loaded
_DIGEST = source_digest(Path(__file__).parent)


class Layer(NamedTuple):
    weights: Floats  # inputs x outputs
    bias: Floats


class Network:
    """The layers in one array: for each run of 32 outputs, their biases and then their weights."""

    def __init__(self, layers: list[Layer]) -> None:
        packed = [_packed(layer) for layer in layers]
        starts = np.cumsum([0, *map(len, packed)])
        self.weights = np.concatenate(packed)
        self.shapes = np.array(
            [(start, *layer.weights.shape) for start, layer in zip(starts, layers, strict=False)],
            np.int64,
        )
        """Of each layer: where it starts, its inputs and its outputs."""
        self._widest = _rounded_up(int(self.shapes[:, 1:].max()), LANES)

    def scratch(self, rows: int) -> Floats:
        """Room for the inputs and the outputs of one layer."""
        return np.zeros((2, _rounded_up(rows, _ROWS), self._widest), np.float32)

    def forward(self, rows: Floats, activation: str) -> Floats:
        outputs: Floats
        inputs, outputs = self.scratch(len(rows))
        inputs[: len(rows), : rows.shape[1]] = rows
        for depth, (start, size, width) in enumerate(self.shapes.tolist()):
            if depth:
                inputs = np.maximum(outputs, 0) if activation == "relu" else np.tanh(outputs)
            flat = inputs.ravel(), outputs.ravel()
            _one_layer(self.weights, start, size, width, *flat, len(inputs), self._widest)
        return outputs[: len(rows), : self.shapes[-1, 2]]


def _rounded_up(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple


def _packed(layer: Layer) -> Floats:
    rows, width = np.vstack([layer.bias, layer.weights]), len(layer.bias)
    padded = np.pad(rows, [(0, 0), (0, _rounded_up(width, LANES) - width)])
    return padded.reshape(len(rows), -1, LANES).transpose(1, 0, 2).ravel()


@rule
def _sum_of_four(rows: Floats, at: int, a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    return (broadcast(rows, at) * a + broadcast(rows, at + 1) * b) + (
        broadcast(rows, at + 2) * c + broadcast(rows, at + 3) * d
    )


@rule
def _dense(
    weights: Floats,
    start: int,
    inputs: int,
    width: int,
    rows: Floats,
    outputs: Floats,
    count: int,
    stride: int,
) -> None:
    """`rows` and `outputs` are flat, with `count` rows that lie `stride` apart."""
    in_fours = inputs - inputs % 4
    for column in range(0, width, LANES):
        bias = start + column * (inputs + 1)
        for first in range(0, count * stride, _ROWS * stride):
            second, third, fourth = first + stride, first + 2 * stride, first + 3 * stride
            one = two = three = four = load(weights, bias)
            for i in range(0, in_fours, 4):
                at = bias + (i + 1) * LANES
                a, b = load(weights, at), load(weights, at + LANES)
                c, d = load(weights, at + 2 * LANES), load(weights, at + 3 * LANES)
                one = one + _sum_of_four(rows, first + i, a, b, c, d)
                two = two + _sum_of_four(rows, second + i, a, b, c, d)
                three = three + _sum_of_four(rows, third + i, a, b, c, d)
                four = four + _sum_of_four(rows, fourth + i, a, b, c, d)
            for i in range(in_fours, inputs):
                a = load(weights, bias + (i + 1) * LANES)
                one = one + broadcast(rows, first + i) * a
                two = two + broadcast(rows, second + i) * a
                three = three + broadcast(rows, third + i) * a
                four = four + broadcast(rows, fourth + i) * a
            store(outputs, first + column, one)
            store(outputs, second + column, two)
            store(outputs, third + column, three)
            store(outputs, fourth + column, four)


def _dense_loop(
    weights: Floats,
    start: int,
    inputs: int,
    width: int,
    rows: Floats,
    outputs: Floats,
    count: int,
    stride: int,
) -> None:
    _dense(weights, start, inputs, width, rows, outputs, count, stride)


@rule
def _best_action(outputs: Floats, at: int, sizes: Any) -> int:
    """The index, among all listed actions, of the one whose every part has the highest output."""
    action = 0
    for part in range(len(sizes)):
        best = at
        for option in range(at, at + sizes[part]):
            best = option if outputs[option] > outputs[best] else best
        action, at = action * sizes[part] + best - at, at + sizes[part]
    return action


def _relu_decisions(
    indices: Any,
    commands: Any,
    observations: Floats,
    weights: Floats,
    shapes: Any,
    sizes: Any,
    listed: Any,
    rows: Floats,
    outputs: Floats,
    stride: int,
) -> None:
    """`listed` has each action's command. It is empty for `sizes[0]` continuous entries."""
    count = len(indices)
    for n in range(count):
        row, seen = rows[n * stride :], observations[indices[n]]
        for i in range(len(seen)):
            row[i] = seen[i]
    for depth in range(len(shapes)):
        if depth:
            for i in range(count * stride):
                rows[np.uint64(i)] = max(outputs[np.uint64(i)], np.float32(0))
        start, inputs, width = shapes[depth, 0], shapes[depth, 1], shapes[depth, 2]
        _dense(weights, start, inputs, width, rows, outputs, count, stride)
    for n in range(count):
        at = n * stride
        commands[indices[n]] = (
            listed[_best_action(outputs, at, sizes)]
            if len(listed)
            else pack_continuous(outputs[at : at + sizes[0]])
        )


_one_layer = compile_loop(_dense_loop, digest=_DIGEST)
relu_decisions = compile_loop(_relu_decisions, digest=_DIGEST)
