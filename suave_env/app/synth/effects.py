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

from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from suave_env.app.synth.loading import at_key, load_toml, parsed_text
from suave_env.app.synth.notation import OCTAVE, hold_words, parse_pitch
from suave_env.app.synth.samples import Samples, add_round, silence, slap_back, to_pcm, to_samples
from suave_env.app.synth.voices import Voice, play_note
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Share, number


def _timed_pitches(notes: str, step: float) -> list[tuple[int, float, float]]:
    """Each pitch, with the second at which it starts and the seconds that it lasts."""
    words = ((word, index * step, step) for index, word in enumerate(notes.split()))
    return [
        (parse_pitch(name), start, seconds)
        for chord, start, seconds in hold_words(words)
        for name in chord.split("+")
    ]


def _check_notes(notes: str) -> str:
    if not _timed_pitches(notes, step=1):
        raise ValueError("has only rests")
    return notes


class Layer(Voice):
    notes: Annotated[str, parsed_text(_check_notes)]
    step: Annotated[float, number(0.001, 4)]


class Effect(Section):
    layers: Annotated[tuple[Layer, ...], Field(min_length=1)]
    peak: Share
    echo: Annotated[float, number(0, 0.8)] = 0.0


def load_effects(path: Path) -> dict[str, Effect]:
    def validate(name: str, table: object) -> Effect:
        with at_key(name):
            return Effect.checked(table)

    return load_toml(path, lambda tables: {name: validate(name, tables[name]) for name in tables})


def render_effect(effect: Effect, semitones: float = 0.0) -> NDArray[np.int16]:
    """Stereo frames that start and end at silence. Transposing keeps the length and the peak."""
    return to_pcm(play_effect(effect, semitones))


def play_effect(effect: Effect, semitones: float) -> Samples:
    notes = [note for layer in effect.layers for note in _play_layer(layer, semitones)]
    sound = silence(max(start + note.shape[1] for start, note in notes))
    for start, note in notes:
        add_round(sound, note, start)
    if effect.echo:
        sound = slap_back(sound, effect.echo)
    sound *= effect.peak / max(float(np.abs(sound).max()), 1e-6)
    return sound


def _play_layer(layer: Layer, semitones: float) -> list[tuple[int, Samples]]:
    """Each note's first sample, and its sound."""
    voice = layer.model_copy(update={"cutoff": layer.cutoff * 2 ** (semitones / OCTAVE)})
    return [
        (to_samples(start), play_note(voice, pitch + semitones, seconds))
        for pitch, start, seconds in _timed_pitches(layer.notes, layer.step)
    ]
