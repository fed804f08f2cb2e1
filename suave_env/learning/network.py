"""Running an exported network without torch.

BLAS rounds differently at different batch sizes. This loop adds in a fixed order, so an
observation gets the same action whatever is batched with it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.compiling import compile_loop

Floats = NDArray[np.float32]


class Layer(NamedTuple):
    weights: Floats  # inputs x outputs
    bias: Floats


def forward(layers: list[Layer], activation: str, rows: Floats) -> Floats:
    for depth, layer in enumerate(layers):
        if depth:
            rows = np.maximum(rows, 0, out=rows) if activation == "relu" else np.tanh(rows)
        outputs = np.empty((len(rows), len(layer.bias)), np.float32)
        _dense(rows, layer.weights, layer.bias, outputs)
        rows = outputs
    return rows


def _dense_rows(rows: Any, weights: Any, bias: Any, outputs: Any) -> None:
    inputs, width = weights.shape
    in_fours = inputs - inputs % 4  # four at a time, to store each output less often
    for n in range(len(rows)):
        row, out = rows[n], outputs[n]
        for j in range(width):
            out[j] = bias[j]
        for i in range(0, in_fours, 4):
            a, b, c, d = row[i], row[i + 1], row[i + 2], row[i + 3]
            wa, wb, wc, wd = weights[i], weights[i + 1], weights[i + 2], weights[i + 3]
            for j in range(width):
                out[j] += (a * wa[j] + b * wb[j]) + (c * wc[j] + d * wd[j])
        for i in range(in_fours, inputs):
            for j in range(width):
                out[j] += row[i] * weights[i, j]


_dense = compile_loop(_dense_rows)
