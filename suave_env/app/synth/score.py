"""Scores. A piece of music is one TOML file:

    key = "A4"          # the melody's tonic
    mode = "minor"      # one of `notation.MODES`
    tempo = 120         # beats a minute, four to the bar
    swing = 0.2         # optional: every second sixteenth is late by this share of one
    pump = 0.4          # optional: how far the kick ducks all but the melody and the drums
    form = "A A B"      # the sections, in playing order

    [parts]             # the keys of `voices`, with `octave` (from the key) and `echo` (0 to 1)
    melody = { wave = "square", sustain = 0.6, echo = 0.4 }
    bass = { wave = "saw", octave = -3, cutoff = 500 }

    [drums]             # any of `drums.toml`, with `gain`, `tune` (semitones) and `echo`
    kick = { tune = -2 }

    [sections.A]
    chords = "1 | 6, | 3 | 7, 5,"
    melody = "5 - 3 . 1 - 2 3 | 1' - - . | 7 - 5 - | 4 2"
    bass = "1 1 8 1"
    kick = "X...x...X...x..o"

    [sections.B]
    like = "A"          # optional: start from the lines of an earlier section
    kick = "."

A `|` or a new line ends a bar, and a bar's words share it equally: eight are eighths and twelve are
triplets. `chords` sets the section's length, and shorter lines repeat to fill it.

A word is a degree of the scale from 1 to 9, a rest (`.`) or a hold (`-`). `b` or `#` before a
degree moves it a semitone; `'` or `,` after it, an octave up or down. The degrees of `chords` and
`melody` count from the key. Those of every other part count from the current chord's root, so one
bar of bass follows all the changes. Degrees written together (`135`) sound together, folded into
the part's octave so that they move smoothly from chord to chord.

In a drum's line each character is a word: `X` is loud, `x` normal, `o` soft and `.` a rest.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, TypeAdapter, ValidationInfo, field_validator, model_validator

from suave_env.app.synth.effects import Effect, load_effects
from suave_env.app.synth.loading import at_key, load_toml, parsed_text
from suave_env.app.synth.notation import MODES, Line, Note, parse_notes, parse_pitch, parse_strokes
from suave_env.app.synth.voices import Voice
from suave_env.engine.config.sections import ConfigKeyError, Section, index_in
from suave_env.engine.config.values import Share, choice, number, whole

CHORDS = "chords"
MELODY = "melody"

_WRITTEN_SECTIONS = TypeAdapter(dict[str, dict[str, Annotated[str, parsed_text(str)]]])


class Part(Voice):
    octave: Annotated[int, whole(-4, 4)] = 0
    echo: Share = 0.0


class Drum(Section):
    gain: Annotated[float, number(0, 4)] = 1.0
    tune: Annotated[float, number(-24, 24)] = 0.0
    echo: Share = 0.0


@dataclass(frozen=True)
class ScoreSection:
    lines: dict[str, Line]

    @property
    def bars(self) -> int:
        return self.lines[CHORDS].bars

    def notes(self, name: str) -> list[Note]:
        """A line, repeated to fill the section."""
        if name not in self.lines:
            return []
        line = self.lines[name]
        repeats = range(0, self.bars, line.bars)
        return [note._replace(start=bar + note.start) for bar in repeats for note in line.notes]

    def root_at(self, bar: float) -> int:
        begun = (chord for chord in reversed(self.lines[CHORDS].notes) if chord.start < bar + 1e-6)
        return next((chord.tones[0].degree for chord in begun), 0)


def _check_part_name(name: str) -> str:
    if name in ("like", CHORDS, *drum_kit()):
        raise ValueError("is a reserved name")
    return name


def _check_drum_name(name: str) -> str:
    index_in(drum_kit(), name, (), "drum")
    return name


class Score(Section):
    key: Annotated[int, parsed_text(parse_pitch)]
    mode: Annotated[str, choice(*MODES)]
    tempo: Annotated[float, number(40, 240)]
    swing: Annotated[float, number(0, 0.5)] = 0.0
    pump: Share = 0.0
    parts: dict[Annotated[str, parsed_text(_check_part_name)], Part]
    drums: dict[Annotated[str, parsed_text(_check_drum_name)], Drum] = Field(default_factory=dict)
    sections: dict[str, ScoreSection]
    form: Annotated[list[str], parsed_text(str.split)]

    @property
    def bar_seconds(self) -> float:
        return 4 * 60 / self.tempo

    @field_validator("sections", mode="plain")
    @classmethod
    def _parse_sections(cls, given: object, info: ValidationInfo) -> dict[str, ScoreSection]:
        keys = ["like", CHORDS, *info.data.get("parts", ()), *info.data.get("drums", ())]
        sections: dict[str, ScoreSection] = {}
        for name, written in _WRITTEN_SECTIONS.validate_python(given).items():
            with at_key(name):
                sections[name] = _parse_section(written, keys, sections)
        return sections

    @model_validator(mode="after")
    def _check_form(self) -> Self:
        for name in self.form:
            index_in(self.sections, name, ("form",), "section")
        return self


def load_score(path: Path) -> Score:
    return load_toml(path, Score.checked)


@cache
def drum_kit() -> dict[str, Effect]:
    return load_effects(Path(__file__).with_name("drums.toml"))


def _parse_section(
    written: dict[str, str], keys: list[str], earlier: dict[str, ScoreSection]
) -> ScoreSection:
    lines: dict[str, Line] = {}
    for key, text in written.items():
        with at_key(key):
            index_in(keys, key, (), "key")
            if key == "like":
                index_in(earlier, text, (), "earlier section")
                lines = earlier[text].lines | lines
            else:
                lines[key] = parse_strokes(text) if key in drum_kit() else parse_notes(text)
    if CHORDS not in lines:
        raise ConfigKeyError((CHORDS,), "this key is missing")
    bars = lines[CHORDS].bars
    for key, line in lines.items():
        if bars % line.bars:
            raise ConfigKeyError((key,), f"its {line.bars} bars do not divide the {bars} of chords")
    return ScoreSection(lines)
