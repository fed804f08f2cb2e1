"""Sound as arrays: float32 with time on the last axis, and the left channel first in stereo."""

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 44100

Samples = NDArray[np.float32]


def to_samples(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def silence(length: int) -> Samples:
    return np.zeros((2, length), np.float32)


def add_round(loop: Samples, sound: Samples, start: int) -> None:
    """Mix a sound into a loop. What runs past the end comes in again at the beginning."""
    while sound.shape[-1]:
        start %= loop.shape[-1]
        fits = min(sound.shape[-1], loop.shape[-1] - start)
        loop[..., start : start + fits] += sound[..., :fits]
        sound, start = sound[..., fits:], 0


def to_pcm(sound: Samples) -> NDArray[np.int16]:
    """Interleaved 16-bit frames, as a mixer wants them."""
    frames = np.empty((sound.shape[1], 2), np.int16)
    for side, channel in enumerate(sound):
        frames[:, side] = channel * 32767
    return frames
