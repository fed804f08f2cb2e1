"""Turning lines of tracker text into notes. `score` describes the notation."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from suave_env.app.synth.pitch import ACCIDENTALS, DEGREES

_TONE = re.compile(r"([#b]?)([1-9])('{0,3}|,{0,3})")
_STROKES = {"X": 1.0, "x": 0.7, "o": 0.35}

Word = tuple[str, float, float]
"""Some text, when it starts and how long it lasts."""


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
