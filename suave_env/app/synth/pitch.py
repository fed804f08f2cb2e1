"""Notes and scales. A pitch is a MIDI number: A4, at 440 Hz, is 69."""

import re

OCTAVE = 12
DEGREES = 7
ACCIDENTALS = {"b": -1, "": 0, "#": 1}
MODES = {
    "major": (0, 2, 4, 5, 7, 9, 11),
    "dorian": (0, 2, 3, 5, 7, 9, 10),
    "phrygian": (0, 1, 3, 5, 7, 8, 10),
    "lydian": (0, 2, 4, 6, 7, 9, 11),
    "mixolydian": (0, 2, 4, 5, 7, 9, 10),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "harmonic_minor": (0, 2, 3, 5, 7, 8, 11),
}

_LETTERS = dict(zip("CDEFGAB", MODES["major"], strict=True))


def parse_pitch(name: str) -> int:
    match = re.fullmatch(r"([A-G])([#b]?)([0-8])", name)
    if not match:
        raise ValueError(f"{name!r} is not a note such as A4, F#3 or Bb5")
    letter, accidental, octave = match.groups()
    return _LETTERS[letter] + ACCIDENTALS[accidental] + OCTAVE * (int(octave) + 1)


def to_hertz(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / OCTAVE))


def above_tonic(degree: int, mode: str) -> int:
    """Semitones from the tonic to a degree of the scale, counted from 0."""
    octaves, step = divmod(degree, DEGREES)
    return octaves * OCTAVE + MODES[mode][step]
