"""Sound as arrays, with echo and reverb: float32, time on the last axis, left channel first."""

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 44100

Samples = NDArray[np.float32]

_SLAP_SECONDS = (0.07, 0.11)
_FFT_SIZE = 1 << 18
_ROOM_SECONDS = 2.0
_ROOM_DECAY_SECONDS = 0.33
_ROOM_LEVEL = 0.7
_FEEDBACK = 0.55
_BAND_HERTZ = (250, 4000)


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


def slap_back(sound: Samples, level: float) -> Samples:
    """A sound and two quick repeats on each side, which is cheap enough to do between frames."""
    delays = [to_samples(seconds) for seconds in _SLAP_SECONDS]
    echoed = silence(sound.shape[1] + 2 * max(delays))
    for side, delay in enumerate(delays):
        for repeat in range(3):
            add_round(echoed[side], sound[side] * level**repeat, repeat * delay)
    return echoed


def add_hall(loop: Samples, send: Samples, delay_seconds: float) -> None:
    """Add to a loop a mono signal's reverberation, and echoes that bounce from side to side."""
    response = _response(delay_seconds)
    hertz = np.fft.rfftfreq(_FFT_SIZE, 1 / SAMPLE_RATE).astype(np.float32)
    low, high = _BAND_HERTZ
    band = 1j * hertz / (low + 1j * hertz) / (1 + 1j * hertz / high) ** 2
    spectra = np.fft.rfft(response, _FFT_SIZE) * band
    block = _FFT_SIZE - response.shape[1]
    for start in range(0, len(send), block):
        wet = np.fft.irfft(spectra * np.fft.rfft(send[start : start + block], _FFT_SIZE))
        add_round(loop, wet.astype(np.float32, copy=False), start)


def _response(delay_seconds: float) -> Samples:
    length, delay = to_samples(_ROOM_SECONDS), to_samples(delay_seconds)
    response = np.random.default_rng(0).standard_normal((2, length), np.float32)
    response *= np.exp(np.arange(length, dtype=np.float32) / -to_samples(_ROOM_DECAY_SECONDS))
    response *= _ROOM_LEVEL / np.linalg.norm(response[0])
    for repeat, place in enumerate(range(delay, length, delay)):
        response[repeat % 2, place] += _FEEDBACK**repeat
    return response
