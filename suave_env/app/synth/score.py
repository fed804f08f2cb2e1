"""Scores. A piece of music is one TOML file:

    key = "A4"          # the melody's tonic
    mode = "minor"      # one of `pitch.MODES`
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

from suave_env.app.synth.effects import Effect, load_effects
from suave_env.app.synth.notation import Line, Note, parse_notes, parse_strokes
from suave_env.app.synth.pitch import MODES, parse_pitch
from suave_env.app.synth.tables import Table, one_of, read_table
from suave_env.app.synth.voices import VOICE_KEYS, Voice, read_voice

CHORDS = "chords"
MELODY = "melody"


@dataclass(frozen=True)
class Part:
    voice: Voice
    octave: int
    echo: float


@dataclass(frozen=True)
class Drum:
    effect: Effect
    gain: float
    tune: float
    echo: float


@dataclass(frozen=True)
class Section:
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


@dataclass(frozen=True)
class Score:
    key: int
    mode: str
    tempo: float
    swing: float
    pump: float
    parts: dict[str, Part]
    drums: dict[str, Drum]
    sections: dict[str, Section]
    form: tuple[str, ...]

    @property
    def bar_seconds(self) -> float:
        return 4 * 60 / self.tempo


def load_score(path: Path) -> Score:
    table = read_table(path)
    table.allow("key", "mode", "tempo", "swing", "pump", "form", "parts", "drums", "sections")
    drums = _read_drums(table.table("drums")) if "drums" in table.values else {}
    parts = _read_parts(table.table("parts"))
    sections: dict[str, Section] = {}
    for name, section in table.table("sections").children().items():
        section.allow("like", CHORDS, *parts, *drums)
        sections[name] = _read_section(section, sections)
    return Score(
        key=table.parse("key", parse_pitch),
        mode=table.choice("mode", MODES),
        tempo=table.number("tempo", 40, 240),
        swing=table.number("swing", 0, 0.5, default=0),
        pump=table.number("pump", 0, 1, default=0),
        parts=parts,
        drums=drums,
        sections=sections,
        form=table.parse("form", lambda text: tuple(one_of(w, sections) for w in text.split())),
    )


@cache
def _kit() -> dict[str, Effect]:
    return load_effects(Path(__file__).with_name("drums.toml"))


def _read_parts(table: Table) -> dict[str, Part]:
    parts = {}
    for name, part in table.children().items():
        if name in ("like", CHORDS, *_kit()):
            table.refuse(name, "is a reserved name")
        part.allow("octave", "echo", *VOICE_KEYS)
        octave = part.number("octave", -4, 4, default=0)
        if not octave.is_integer():
            part.refuse("octave", f"must be a whole number, not {octave}")
        parts[name] = Part(read_voice(part), int(octave), part.number("echo", 0, 1, default=0))
    return parts


def _read_drums(table: Table) -> dict[str, Drum]:
    table.allow(*_kit())
    return {name: _read_drum(drum, _kit()[name]) for name, drum in table.children().items()}


def _read_drum(table: Table, effect: Effect) -> Drum:
    table.allow("gain", "tune", "echo")
    return Drum(
        effect,
        gain=table.number("gain", 0, 4, default=1),
        tune=table.number("tune", -24, 24, default=0),
        echo=table.number("echo", 0, 1, default=0),
    )


def _read_section(table: Table, earlier: dict[str, Section]) -> Section:
    lines = dict(earlier[table.choice("like", earlier)].lines) if "like" in table.values else {}
    for name in table.values:
        if name != "like":
            lines[name] = table.parse(name, parse_strokes if name in _kit() else parse_notes)
    if CHORDS not in lines:
        table.refuse(CHORDS, "is missing")
    section = Section(lines)
    for name, line in lines.items():
        if section.bars % line.bars:
            table.refuse(name, f"its {line.bars} bars do not divide the {section.bars} of chords")
    return section
