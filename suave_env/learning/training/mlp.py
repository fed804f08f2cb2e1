"""A network that can learn: its gradients, and the optimisers that follow them. All is float32."""

from itertools import pairwise
from typing import Any

import numpy as np

from suave_env.learning.networks import Layer
from suave_env.learning.simd import Floats

_MOMENTUM, _SECOND_MOMENTUM, _EPSILON = 0.9, 0.999, 1e-8
_NEWTON_SCHULZ, _NEWTON_SCHULZ_STEPS = (3.4445, -4.7750, 2.0315), 5


class Mlp:
    """`parameters` has each layer's weights and then its bias. The last layer has no activation."""

    def __init__(self, layers: list[Layer], activation: str = "relu") -> None:
        self.parameters = [np.array(each, np.float32) for layer in layers for each in layer]
        self.activation = activation

    @classmethod
    def random(cls, sizes: list[int], rng: np.random.Generator) -> "Mlp":
        """He's start, with outputs near zero, so that every action is as likely."""
        layers = [
            Layer(rng.normal(0, (2 / inputs) ** 0.5, (inputs, width)), np.zeros(width))  # type: ignore[arg-type]
            for inputs, width in pairwise(sizes)
        ]
        layers[-1].weights[:] *= 0.01
        return cls(layers)

    @property
    def layers(self) -> list[Layer]:
        return list(map(Layer, self.parameters[::2], self.parameters[1::2]))

    def forward(self, inputs: Floats) -> list[Floats]:
        """The inputs of each layer, and then the outputs."""
        values, layers = [inputs], self.layers
        for weights, bias in layers:
            outputs = values[-1] @ weights
            outputs += bias
            if len(values) < len(layers):
                self._activate(outputs)
            values.append(outputs)
        return values

    def backward(self, values: list[Floats], output_grad: Floats) -> list[Floats]:
        """Each parameter's gradient, from what `forward` gave and the gradient of the outputs."""
        gradients: list[Floats] = []
        ones = np.ones(len(output_grad), np.float32)  # a product sums the rows faster than `sum`
        for depth, layer in reversed(list(enumerate(self.layers))):
            inputs = values[depth]
            gradients[:0] = inputs.T @ output_grad, ones @ output_grad
            if depth:
                output_grad = output_grad @ layer.weights.T
                output_grad *= inputs > 0 if self.activation == "relu" else 1 - inputs * inputs
        return gradients

    def _activate(self, values: Floats) -> None:
        if self.activation == "relu":
            np.maximum(values, np.zeros(values.shape[1], np.float32), out=values)
        else:
            np.tanh(values, out=values)


class Optimiser:
    """Muon for the hidden layers' weights, unless its rate is 0, and Adam for the rest."""

    def __init__(self, network: Mlp, muon_rate: float, adam_rate: float) -> None:
        self._parameters, self._rates = network.parameters, (muon_rate, adam_rate)
        self._means = [np.zeros_like(each) for each in network.parameters]
        self._squares = [np.zeros_like(each) for each in network.parameters]
        self._updates = np.zeros(len(network.parameters), np.float32)

    @property
    def state(self) -> list[Floats]:
        """Every array that learning changes."""
        return [*self._parameters, *self._means, *self._squares, self._updates]

    def update(self, index: int, gradient: Floats, share: float) -> None:
        """Move one parameter, at a `share` of the rates. Threads may move different ones."""
        (muon_rate, adam_rate), mean = self._rates, self._means[index]
        mean += (1 - _MOMENTUM) * (gradient - mean)
        if muon_rate and gradient.ndim == 2 and index < len(self._parameters) - 2:
            self._parameters[index] -= share * muon_rate * _orthogonalised(mean)
            return
        self._updates[index] += 1
        squares, updates = self._squares[index], int(self._updates[index])
        squares += (1 - _SECOND_MOMENTUM) * (gradient * gradient - squares)
        size = np.sqrt(squares / (1 - _SECOND_MOMENTUM**updates)) + _EPSILON
        self._parameters[index] -= share * adam_rate / (1 - _MOMENTUM**updates) * mean / size


def _orthogonalised(matrix: Floats) -> Any:
    """Roughly the same matrix with every singular value at 1, by Newton and Schulz's iteration."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if is_tall else matrix) / (np.linalg.norm(matrix) + _EPSILON)
    a, b, c = _NEWTON_SCHULZ
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = x @ x.T.copy()  # or NumPy would pick a routine that is slower at this size
        polynomial = (c * gram) @ gram
        polynomial += b * gram
        polynomial.flat[:: len(gram) + 1] += a
        x = polynomial @ x
    return x.T if is_tall else x
