"""Wavetables, built from spectra so that filtering is a product and nothing aliases."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from suave_env.app.synth.samples import SAMPLE_RATE, Samples

TABLE_SIZE = 8192

_HIGHEST_HERTZ = 17000
_ORDER = np.arange(1, 513)
_ODD = _ORDER % 2
_HARMONICS = {
    "sine": np.array([1.0]),
    "triangle": _ODD * (-1.0) ** (_ORDER // 2) / _ORDER**2,
    "square": _ODD / _ORDER,
    "saw": 1 / _ORDER,
    "pulse": np.sin(np.pi * _ORDER / 4) / _ORDER,
    "organ": np.array([1, 0.7, 0.5, 0.35, 0, 0.2, 0, 0.15]),
    "bell": np.array([1, 0.25, 0, 0.45, 0, 0, 0.2, 0, 0, 0.12]),
}
WAVES = (*_HARMONICS, "noise")

Spectrum = NDArray[np.float64]


def low_pass(hertz: Spectrum, cutoffs: Spectrum, resonance: float) -> Spectrum:
    """A three-pole filter's gain at each frequency, with one row for each cutoff."""
    ratio = hertz / cutoffs[:, None]
    peak = 1 + 3 * resonance * np.exp(-12 * (ratio - 1) ** 2)
    return np.asarray(peak / np.sqrt(1 + (ratio * ratio * ratio) ** 2))


def tone_tables(wave: str, hertz: float, cutoffs: Spectrum, resonance: float) -> Samples:
    """One cycle for each cutoff, without the harmonics that would alias at `hertz`."""
    harmonics = _HARMONICS[wave][: int(_HIGHEST_HERTZ / hertz)]
    count = len(harmonics)
    gains = low_pass(hertz * _ORDER[:count].astype(np.float64), cutoffs, resonance)
    spectra = np.zeros((len(cutoffs), TABLE_SIZE // 2 + 1), np.complex64)
    spectra[:, 1 : count + 1] = -0.5j * TABLE_SIZE * gains * harmonics
    spectra /= np.linalg.norm(_HARMONICS[wave])
    return np.fft.irfft(spectra).astype(np.float32)


def noise_tables(size: int, floor: float, cutoffs: Spectrum, resonance: float) -> Samples:
    """The same noise through each cutoff, thinned below `floor` Hz. The rows are equally loud."""
    hertz = np.arange(size // 2 + 1, dtype=np.float64) * (SAMPLE_RATE / size)
    gains = low_pass(hertz, cutoffs, resonance) * (hertz**2 / (hertz**2 + floor**2))
    gains *= size / 3 / np.linalg.norm(gains, axis=1, keepdims=True)
    return np.fft.irfft(gains.astype(np.float32) * _white(size)).astype(np.float32)


@cache
def _white(size: int) -> NDArray[np.complex64]:
    phases = np.random.default_rng(0).random(size // 2 + 1)
    return np.asarray(np.exp(2j * np.pi * phases), np.complex64)
