"""The synthesiser's voices, and the wavetables that they play.

A part of a score and a layer of an effect both take these keys, all optional. Times are in seconds.

    wave        sine, triangle, square, saw, pulse, organ, bell or noise
                (noise has no pitch: it fills the band from its note up to the cutoff)
    gain, pan   loudness, and place from -1 (left) to 1 (right)
    attack      time to reach full level
    decay       time constant of the fall from there to `sustain`, a share of full level
    release     time to die away after the note ends
    cutoff      where the filter settles, in Hz; `resonance`, 0 to 1, makes it ring there
    sweep       octaves above `cutoff` at which the filter starts; `sweep_time` is its time constant
    bend        semitones above the note at which the pitch starts; `bend_time` is its time constant
    vibrato     depth in semitones, which grows as the note is held
    detune      cents by which a copy on the left is flat and one on the right is sharp
    drive       saturation
"""

import math
from functools import cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from suave_env.app.synth.notation import OCTAVE, to_hertz
from suave_env.app.synth.samples import SAMPLE_RATE, Samples, to_samples
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Share, choice, number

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

_VIBRATO_HERTZ = 5.5
_VIBRATO_ONSET = 0.4
_LONGEST_NOISE = 1 << 15

TimeConstant = Annotated[float, number(0.001, 10)]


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


class Voice(Section):
    wave: Annotated[str, choice(*WAVES)] = "sine"
    gain: Annotated[float, number(0, 4)] = 1.0
    pan: Annotated[float, number(-1, 1)] = 0.0
    attack: Annotated[float, number(0.0005, 4)] = 0.003
    decay: TimeConstant = 0.3
    sustain: Share = 0.0
    release: Annotated[float, number(0.002, 4)] = 0.04
    cutoff: Annotated[float, number(40, 20000)] = 8000.0
    resonance: Share = 0.0
    sweep: Annotated[float, number(-6, 6)] = 0.0
    sweep_time: TimeConstant = 0.1
    bend: Annotated[float, number(-48, 48)] = 0.0
    bend_time: TimeConstant = 0.03
    vibrato: Annotated[float, number(0, 2)] = 0.0
    detune: Annotated[float, number(0, 50)] = 0.0
    drive: Annotated[float, number(0, 8)] = 0.0


def play_note(voice: Voice, pitch: float, seconds: float) -> Samples:
    """A note held for `seconds` and then released, from silence to silence."""
    time: Samples = np.arange(to_samples(seconds + voice.release), dtype=np.float32)
    time /= SAMPLE_RATE
    source = _noise if voice.wave == "noise" else _tone
    sound = source(voice, to_hertz(pitch), time) * _envelope(voice, time)
    if voice.drive:
        sound = np.tanh(sound * voice.drive) / math.tanh(voice.drive)
    sides = np.sqrt(np.array([[1 - voice.pan], [1 + voice.pan]], np.float32))
    return np.asarray(sound * (sides * voice.gain), np.float32)


def _fall(time: Samples, constant: float) -> Samples:
    # The floor keeps the tail out of the subnormal floats, which are very slow.
    return np.asarray(np.exp(np.maximum(time / -constant, -20)))


def _envelope(voice: Voice, time: Samples) -> Samples:
    rise = np.minimum(time / voice.attack, 1)
    fall = _fall(np.maximum(time - voice.attack, 0), voice.decay)
    release = np.minimum(time[::-1] / voice.release, 1)
    return np.asarray(rise * (voice.sustain + (1 - voice.sustain) * fall) * release**2)


def _cutoffs(voice: Voice) -> Spectrum:
    """The filter's cutoffs along its sweep, from end to start, about half an octave apart."""
    octaves = np.linspace(0, voice.sweep, 1 + math.ceil(2 * abs(voice.sweep)))
    return np.asarray(voice.cutoff * 2**octaves)


def _read(tables: Samples, places: Spectrum, voice: Voice, time: Samples) -> Samples:
    """Look up `places`, fading from table to table as the filter sweeps."""
    rows, size = tables.shape
    index = places.astype(np.int64) & (size - 1)
    if rows == 1:
        return np.asarray(tables.take(index))
    station = _fall(time, voice.sweep_time) * (rows - 1.001)
    row = np.floor(station)
    index += row.astype(np.int64) * size
    near = tables.take(index)
    return np.asarray(near + (tables.take(index + size) - near) * (station - row))


def _noise(voice: Voice, hertz: float, time: Samples) -> Samples:
    size = min(1 << len(time).bit_length(), _LONGEST_NOISE)
    tables = noise_tables(size, hertz, _cutoffs(voice), voice.resonance)
    # Far-apart stretches of noise are unrelated, which makes the sound wide.
    starts = np.array([[0.0], [size / 3], [2 * size / 3]])
    return _spread(_read(tables, starts + np.arange(len(time)), voice, time))


def _tone(voice: Voice, hertz: float, time: Samples) -> Samples:
    highest = hertz * 2 ** ((max(voice.bend, 0) + voice.vibrato) / OCTAVE)
    cutoffs = _cutoffs(voice) * (highest / hertz)
    tables = tone_tables(voice.wave, highest, cutoffs, voice.resonance)
    places = _progress(voice, time) * (hertz * TABLE_SIZE / SAMPLE_RATE)
    if not voice.detune:
        return _read(tables, places, voice, time)
    rates = 2 ** (np.array([[0], [-1], [1]]) * voice.detune / 1200)
    starts = np.array([[0], [0.2], [0.85]]) * TABLE_SIZE
    return _spread(_read(tables, starts + rates * places, voice, time))


def _progress(voice: Voice, time: Samples) -> Spectrum:
    """How many samples' worth of the unbent note have gone by at each moment."""
    if not (voice.bend or voice.vibrato):
        return np.arange(len(time), dtype=np.float64)
    wobble = np.sin(time * (math.tau * _VIBRATO_HERTZ)) * np.minimum(time / _VIBRATO_ONSET, 1)
    semitones = voice.bend * _fall(time, voice.bend_time) + voice.vibrato * wobble
    return np.cumsum(np.exp2(semitones / OCTAVE), dtype=np.float64)


def _spread(copies: Samples) -> Samples:
    """Stereo from a centre, a left and a right copy. The centre leads, so beats never cancel it."""
    return np.asarray(0.85 * copies[0] + 0.5 * copies[1:], np.float32)
