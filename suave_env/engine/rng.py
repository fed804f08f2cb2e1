"""Random streams (SplitMix64) that live in the world and give the same bits everywhere."""

import numpy as np

from suave_env.engine.compiling import rule
from suave_env.engine.records import Record

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)
_SQRT_3 = 1.7320508075688772


class Rng(Record):
    """A random number generator that is stored in the world, so that episodes repeat exactly.

    Every world has one, `world.rng`. Draw from it with `uniform` and `randint`. To keep one kind of
    draw from shifting another, add more `Rng` fields and start them with `seed_rng`.
    """

    state: np.uint64


@rule
def _mix(bits: np.uint64) -> np.uint64:
    # np.add and np.multiply wrap silently in plain Python, where the operators would warn.
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), _MIX_1)
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), _MIX_2)
    mixed: np.uint64 = bits ^ (bits >> np.uint64(31))
    return mixed


@rule
def seed_rng(rng: Rng, seed: np.uint64, purpose: int) -> None:
    """Start a random number generator of your own, usually in `reset`.

    Args:
        rng: The generator.
        seed: The episode's seed, `world.seed`.
        purpose: A small number, counted from 0. Each gives an independent sequence.
    """
    rng.state = _mix(np.add(_mix(seed), np.multiply(np.uint64(purpose), _GAMMA)))


@rule
def random_bits(rng: Rng) -> np.uint64:
    rng.state = np.add(rng.state, _GAMMA)
    return _mix(rng.state)


@rule
def random_share(rng: Rng) -> float:
    """Uniform in [0, 1)."""
    return float(random_bits(rng) >> np.uint64(11)) / 9007199254740992.0


@rule
def uniform(rng: Rng, low: float, high: float) -> float:
    """Return a random `float` from `low` up to `high`, drawn from `rng`."""
    return low + (high - low) * random_share(rng)


@rule
def randint(rng: Rng, low: int, high: int) -> int:
    """Return a random `int` from `low` to `high`, both included, drawn from `rng`."""
    return low + int(random_share(rng) * (high - low + 1))


@rule
def normal(rng: Rng) -> float:
    """Bell-shaped with mean 0 and deviation 1: a sum of four uniforms, which needs no `log`."""
    total = random_share(rng) + random_share(rng) + random_share(rng) + random_share(rng)
    return (total - 2.0) * _SQRT_3
