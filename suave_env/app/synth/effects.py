"""Sound effects and jingles. A file holds one table for each:

    [coin]
    peak = 0.4       # the loudest sample, as a share of full scale
    echo = 0.3       # optional: the level of the first repeat
    layers = [
        { notes = "B5 E6 - -", step = 0.05, wave = "square", decay = 0.1 },
        { notes = "C7", step = 0.02, wave = "noise", gain = 0.3 },
    ]

The layers start together. Each word of `notes` lasts `step` seconds: it is a note (`F#4`), a chord
(`C4+E4+G4`), a rest (`.`) or a hold (`-`). A layer's other keys are those of `voices`.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from suave_env.app.synth.notation import hold_words
from suave_env.app.synth.pitch import OCTAVE, parse_pitch
from suave_env.app.synth.samples import Samples, add_round, silence, to_pcm, to_samples
from suave_env.app.synth.space import slap_back
from suave_env.app.synth.tables import Table, read_table
from suave_env.app.synth.voices import VOICE_KEYS, Voice, play_note, read_voice


@dataclass(frozen=True)
class Strike:
    voice: Voice
    pitch: int
    start_seconds: float
    seconds: float


@dataclass(frozen=True)
class Effect:
    strikes: tuple[Strike, ...]
    peak: float
    echo: float


def load_effects(path: Path) -> dict[str, Effect]:
    return {name: _read_effect(table) for name, table in read_table(path).children().items()}


def render_effect(effect: Effect, semitones: float = 0.0) -> NDArray[np.int16]:
    """Stereo frames that start and end at silence. Transposing keeps the length and the peak."""
    return to_pcm(play_effect(effect, semitones))


def play_effect(effect: Effect, semitones: float) -> Samples:
    notes = [(to_samples(s.start_seconds), _play_strike(s, semitones)) for s in effect.strikes]
    sound = silence(max(start + note.shape[1] for start, note in notes))
    for start, note in notes:
        add_round(sound, note, start)
    if effect.echo:
        sound = slap_back(sound, effect.echo)
    sound *= effect.peak / max(float(np.abs(sound).max()), 1e-6)
    return sound


def _play_strike(strike: Strike, semitones: float) -> Samples:
    voice = replace(strike.voice, cutoff=strike.voice.cutoff * 2 ** (semitones / OCTAVE))
    return play_note(voice, strike.pitch + semitones, strike.seconds)


def _read_effect(table: Table) -> Effect:
    table.allow("peak", "echo", "layers")
    strikes = tuple(strike for layer in table.rows("layers") for strike in _read_layer(layer))
    return Effect(strikes, table.number("peak", 0, 1), table.number("echo", 0, 0.8, default=0))


def _read_layer(table: Table) -> list[Strike]:
    table.allow("notes", "step", *VOICE_KEYS)
    voice, step = read_voice(table), table.number("step", 0.001, 4)

    def parse(text: str) -> list[Strike]:
        words = ((word, index * step, step) for index, word in enumerate(text.split()))
        return [
            Strike(voice, parse_pitch(name), start, seconds)
            for chord, start, seconds in hold_words(words)
            for name in chord.split("+")
        ]

    return table.parse("notes", parse) or table.refuse("notes", "has only rests")
