"""Scales, and tracker text as notes. A pitch is a MIDI number: A4, at 440 Hz, is 69."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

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

_TONE = re.compile(r"([#b]?)([1-9])('{0,3}|,{0,3})")
_STROKES = {"X": 1.0, "x": 0.7, "o": 0.35}

Word = tuple[str, float, float]
"""Some text, when it starts and how long it lasts."""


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


class Tone(NamedTuple):
    degree: int
    accidental: int = 0


class Note(NamedTuple):
    """Times are in bars. A drum's note has no tones."""

    start: float
    length: float
    tones: tuple[Tone, ...]
    force: float = 1.0


class Line(NamedTuple):
    notes: tuple[Note, ...]
    bars: int


def parse_notes(text: str) -> Line:
    words, bars = _time_words(text, str.split)
    notes = (Note(start, length, _parse_tones(word)) for word, start, length in hold_words(words))
    return Line(tuple(notes), bars)


def parse_strokes(text: str) -> Line:
    words, bars = _time_words(text, lambda bar: list("".join(bar.split())))
    strokes = [word for word in words if word[0] != "."]
    for word, _, _ in strokes:
        if word not in _STROKES:
            raise ValueError(f"{word!r} is not one of {', '.join(_STROKES)}")
    notes = (Note(start, length, (), _STROKES[word]) for word, start, length in strokes)
    return Line(tuple(notes), bars)


def hold_words(words: Iterable[Word]) -> list[Word]:
    """Drop the rests, and add each hold to the word before it."""
    held: list[Word] = []
    for word, start, length in words:
        if word != "-":
            held.append((word, start, length))
        elif held:
            last, last_start, last_length = held[-1]
            held[-1] = last, last_start, last_length + length
        else:
            raise ValueError("starts with '-', which has nothing to hold")
    return [word for word in held if word[0] != "."]


def _time_words(text: str, split: Callable[[str], list[str]]) -> tuple[list[Word], int]:
    bars = [split(bar) for bar in re.split(r"[|\n]", text) if bar.strip()]
    if not bars:
        raise ValueError("has no bars")
    words = [
        (word, number + index / len(bar), 1 / len(bar))
        for number, bar in enumerate(bars)
        for index, word in enumerate(bar)
    ]
    return words, len(bars)


def _parse_tones(word: str) -> tuple[Tone, ...]:
    if not re.fullmatch(f"(?:{_TONE.pattern})+", word):
        raise ValueError(f"{word!r} is not a degree such as 1, b3, 5, or 1', a '.' or a '-'")
    return tuple(
        Tone(int(digit) - 1 + DEGREES * (marks.count("'") - marks.count(",")), ACCIDENTALS[sign])
        for sign, digit, marks in re.findall(r"([#b]?)([1-9])([',]*)", word)
    )
