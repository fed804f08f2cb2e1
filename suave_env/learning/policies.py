"""`policy.npz`: an exported network, which runs without torch."""

import io
import json
import math
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from suave_env.engine.config.layers import to_tree
from suave_env.engine.config.sections import Section
from suave_env.engine.storage import parse_stored, write_atomically
from suave_env.engine.text import MB
from suave_env.envs.worlds import Outputs, Worlds
from suave_env.learning.archives import Archive, as_damage
from suave_env.learning.networks import Layer, Network, relu_decisions
from suave_env.learning.protocol import BatchAgent, Fit
from suave_env.learning.simd import Floats
from suave_env.learning.whole_episodes import Decider

FORMAT = 1
MAX_BYTES = 64 * MB
MAX_WEIGHT = 1e6

# NumPy parses a header with `ast`, which in Python 3.11 can fail if two threads use it at once.
_READING_HEADER = threading.Lock()

Head = Literal["categorical", "greedy", "clipped", "squashed"]
"""What the last layer gives: logits, action values, or means and then log deviations."""


class About(Section):
    fit: Fit
    activation: Literal["relu", "tanh"]
    head: Head


@dataclass(frozen=True)
class Policy:
    about: About
    layers: list[Layer]

    def save(self, path: Path) -> None:
        about = json.dumps({"format": FORMAT} | self.about.model_dump(mode="json"))
        arrays: dict[str, Any] = {"about": np.frombuffer(about.encode(), np.uint8)}
        for depth, layer in enumerate(self.layers):
            arrays |= {f"weights_{depth}": layer.weights, f"bias_{depth}": layer.bias}
        packed = io.BytesIO()
        np.savez_compressed(packed, **arrays)
        write_atomically(path, packed.getvalue())

    @classmethod
    def load(cls, path: Path) -> "Policy":
        try:
            arrays = arrays_in(path)
            if "about" not in arrays:
                raise ValueError("it does not say what it was trained on")
            text = arrays.pop("about").tobytes().decode(errors="replace")
            about = About.checked(to_tree(parse_stored(text, FORMAT)))
            return cls(about, _checked_layers(arrays, len(about.fit.observation_names)))
        except ValueError as error:
            raise ValueError(f"{path} cannot be opened as a policy: {error}") from None


class PolicyAgent(BatchAgent):
    def __init__(self, policy: Policy, name: str, worlds: Worlds, seed: int | None) -> None:
        policy.about.fit.check(name, worlds)
        super().__init__(worlds)
        self._policy, self._random = policy, np.random.default_rng(seed)
        self._network, space = Network(policy.layers), cast(Any, worlds.actions.space())
        self._shape, self._continuous = space.shape, space.dtype == np.float32
        if self._continuous:
            self._sizes = [space.shape[0]] * 2
        else:
            self._sizes = space.nvec.tolist() if space.shape else [int(space.n)]
        gives_means = policy.about.head in ("clipped", "squashed")
        if len(policy.layers[-1].bias) != sum(self._sizes) or gives_means != self._continuous:
            raise ValueError(f"{name} has outputs that do not fit the action space {space}")

    def decider(self, worlds: Worlds, out: Outputs) -> Decider | None:
        about, network, actions = self._policy.about, self._network, worlds.actions
        if about.activation == "tanh" or about.head == "squashed":
            return None  # stored episodes depend on the last bit of NumPy's own tanh
        own = network.weights, network.shapes, actions.sizes, actions.commands
        scratch = *np.zeros((2, network.room), np.float32), np.zeros(network.room, np.int64)
        return Decider("network", relu_decisions, (out.rows, *own, *scratch))

    def _act(self, observations: Floats, deterministic: bool) -> NDArray[Any]:
        about = self._policy.about
        outputs = self._network.forward(observations, about.activation)
        if about.head == "categorical" and not deterministic:
            outputs += self._random.gumbel(size=outputs.shape)
        parts = np.split(outputs, np.cumsum(self._sizes[:-1], dtype=int), axis=1)
        if not self._continuous:
            return np.stack([part.argmax(axis=1) for part in parts], axis=1).reshape(
                -1, *self._shape
            )
        actions, log_deviations = parts
        if not deterministic:
            noise = self._random.standard_normal(actions.shape, np.float32)
            actions = actions + noise * np.exp(np.clip(log_deviations, -20, 2))
        return np.tanh(actions) if about.head == "squashed" else np.clip(actions, -1, 1)


def arrays_in(path: Path) -> dict[str, NDArray[Any]]:
    """Those of an .npz file that may be damaged, or anybody's. Raises `ValueError`."""
    archive = Archive(path, MAX_BYTES)
    return {Path(name).stem: _array(archive.read(name)) for name in archive.sizes}


def _array(content: bytes) -> NDArray[Any]:
    """Like `np.load`, but it allocates nothing for the shape that the header claims."""
    file = io.BytesIO(content)
    with _READING_HEADER, as_damage():
        npy.read_magic(file)
        shape, by_columns, dtype = npy.read_array_header_1_0(file)
        flat = np.frombuffer(content, dtype, math.prod(shape), file.tell())  # refuses pickles
        return flat.reshape(shape, order="F" if by_columns else "C")


def _checked_layers(arrays: dict[str, NDArray[Any]], inputs: int) -> list[Layer]:
    layers = []
    for depth in range(max(1, (len(arrays) + 1) // 2)):
        weights, bias = arrays.get(f"weights_{depth}"), arrays.get(f"bias_{depth}")
        if (
            weights is None
            or bias is None
            or bias.ndim != 1
            or weights.shape != (inputs, len(bias))
        ):
            raise ValueError(f"layer {depth} is missing, or does not fit the one before")
        if not _are_weights(weights) or not _are_weights(bias):
            wanted = f"finite numbers within {MAX_WEIGHT:,.0f} of 0"
            raise ValueError(f"layer {depth} holds something other than {wanted}")
        layers.append(Layer(np.array(weights, np.float32, order="C"), np.array(bias, np.float32)))
        inputs = len(bias)
    return layers


def _are_weights(array: NDArray[Any]) -> bool:
    return array.dtype.kind == "f" and float(np.abs(array).max(initial=0)) <= MAX_WEIGHT
