"""Playing a score into a seamless loop, or making another piece from it."""

import math
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from suave_env.app.synth.effects import play_effect
from suave_env.app.synth.notation import DEGREES, OCTAVE, Line, Note, Tone, above_tonic
from suave_env.app.synth.samples import Samples, add_hall, add_round, silence, to_pcm, to_samples
from suave_env.app.synth.score import MELODY, Score, ScoreSection, drum_kit, load_score
from suave_env.app.synth.voices import play_note

_LOUDNESS_RMS = 0.14
_KNEE = 0.5
_CEILING = 0.72
_GATE = 0.92
_ECHO_BARS = 3 / 16
_PUMP_BARS = 3 / 16
_PUMP_ONSET_SECONDS = 0.008
_BLOCK = 1 << 16

_KEY_SHIFTS = (-3, -2, -1, 1, 2, 3, 4, 5)
_TEMPO_RATIOS = (0.88, 0.91, 0.94, 1.06, 1.09, 1.12)
_MOVES = (-3, -2, -1, -1, -1, 0, 1, 1, 1, 2, 3)
_TRIAD = (0, 2, 4)
_LOWEST, _HIGHEST = -2, 9

Motif = list[tuple[Note, int]]
"""A bar's rhythm, with the move in degrees that leads to each note."""


def render_piece(path: Path, variation: int = 0) -> NDArray[np.int16]:
    """Stereo frames that loop. Any `variation` but 0 is another piece made from the same score."""
    score = vary(load_score(path), variation)
    bars = sum(score.sections[name].bars for name in score.form)
    loop = silence(to_samples(bars * score.bar_seconds))
    send = np.zeros(loop.shape[1], np.float32)
    for name in score.parts:
        if name != MELODY:
            _add_part(loop, send, score, name)
    _pump(loop, score)
    if MELODY in score.parts:
        _add_part(loop, send, score, MELODY)
    for name in score.drums:
        _add_drum(loop, send, score, name)
    add_hall(loop, send, _ECHO_BARS * score.bar_seconds)
    return _master(loop)


def _timeline(score: Score, name: str) -> Iterator[tuple[int, float, Note, int]]:
    """For each note of a line: its first sample, its seconds, the note, and its chord's root."""
    bar = 0
    for section in (score.sections[section_name] for section_name in score.form):
        for note in section.notes(name):
            start = _swung(note.start, score.swing)
            bars = _swung(note.start + note.length, score.swing) - start
            first = to_samples((bar + start) * score.bar_seconds)
            yield first, round(bars * score.bar_seconds, 4), note, section.root_at(note.start)
        bar += section.bars


def _swung(bar: float, swing: float) -> float:
    return bar + swing / 16 * (1 - abs(bar * 16 % 2 - 1))


def _pitches(score: Score, name: str, note: Note, root: int) -> list[int]:
    origin = 0 if name == MELODY else root
    steps = [above_tonic(origin + tone.degree, score.mode) + tone.accidental for tone in note.tones]
    if len(steps) > 1:
        steps = [step % OCTAVE for step in steps]
    return [score.key + OCTAVE * score.parts[name].octave + step for step in steps]


def _add_part(loop: Samples, send: Samples, score: Score, name: str) -> None:
    part = score.parts[name]
    played: dict[tuple[int, float], Samples] = {}
    for start, seconds, note, root in _timeline(score, name):
        for pitch in _pitches(score, name, note, root):
            if (pitch, seconds) not in played:
                played[pitch, seconds] = play_note(part, pitch, seconds * _GATE)
            _add(loop, send, played[pitch, seconds], start, part.echo)


def _add_drum(loop: Samples, send: Samples, score: Score, name: str) -> None:
    drum = score.drums[name]
    sound = play_effect(drum_kit()[name], drum.tune)
    for start, _, note, _ in _timeline(score, name):
        _add(loop, send, sound * (drum.gain * note.force), start, drum.echo)


def _add(loop: Samples, send: Samples, sound: Samples, start: int, echo: float) -> None:
    add_round(loop, sound, start)
    if echo:
        add_round(send, (sound[0] + sound[1]) * (echo / 2), start)


def _pump(loop: Samples, score: Score) -> None:
    """Duck what has been played so far under each kick."""
    length = to_samples(_PUMP_BARS * score.bar_seconds)
    corners = (0, to_samples(_PUMP_ONSET_SECONDS), length)
    dip = np.interp(np.arange(length), corners, (1, 1 - score.pump, 1)).astype(np.float32)
    for start, *_ in _timeline(score, "kick"):
        before_end = loop[:, start : start + length]
        fits = before_end.shape[1]
        before_end *= dip[:fits]
        loop[:, : length - fits] *= dip[fits:]


def _master(loop: Samples) -> NDArray[np.int16]:
    """Bring every piece to one loudness, and round off the few peaks that then stand out."""
    blocks = [loop[:, start : start + _BLOCK] for start in range(0, loop.shape[1], _BLOCK)]
    rms = math.sqrt(sum(float(np.square(block).sum()) for block in blocks) / loop.size)
    return np.concatenate([to_pcm(_limit(b * (_LOUDNESS_RMS / max(rms, 1e-6)))) for b in blocks])


def _limit(sound: Samples) -> Samples:
    within = np.clip(sound, -_KNEE, _KNEE)
    room = _CEILING - _KNEE
    return np.asarray(within + room * np.tanh((sound - within) / room), np.float32)


def vary(score: Score, variation: int) -> Score:
    """Another piece: a new key, a new tempo and a new tune over the same chords."""
    if variation == 0:
        return score
    # As a seed, an integer would lose its sign.
    random = Random(str(variation))
    key = score.key + random.choice(_KEY_SHIFTS)
    tempo = score.tempo * random.choice(_TEMPO_RATIOS)
    sections = {name: _recompose(section, random) for name, section in score.sections.items()}
    return score.model_copy(update={"key": key, "tempo": tempo, "sections": sections})


def _recompose(section: ScoreSection, random: Random) -> ScoreSection:
    """A new melody, in phrases of call, answer, call and close. Repetition makes it a tune."""
    rhythms = _rhythms(section)
    if not rhythms:
        return section
    call, answer = (_motif(random.choice(rhythms), random) for _ in range(2))
    close = _motif(min(rhythms, key=len), random)
    opening = degree = random.randint(2, 7)
    notes = []
    for bar in range(section.bars):
        if bar % 2 == 0:
            degree = opening
        for note, move in (call, answer, call, close)[bar % 4]:
            start = bar + note.start
            degree += move if _LOWEST <= degree + move <= _HIGHEST else -move
            if note.start % 0.5 == 0 or note.length > 0.18:
                degree = _chord_tone(degree, section.root_at(start), move)
            notes.append(Note(start, note.length, (Tone(degree),)))
    return ScoreSection(section.lines | {MELODY: Line(tuple(notes), section.bars)})


def _rhythms(section: ScoreSection) -> list[list[Note]]:
    """The written melody's bars, which keep a new tune in the piece's groove."""
    bars: dict[int, list[Note]] = {}
    for note in section.notes(MELODY):
        bar, start = divmod(note.start, 1)
        clipped = note._replace(start=start, length=min(note.length, 1 - start))
        bars.setdefault(int(bar), []).append(clipped)
    return list(bars.values())


def _motif(rhythm: list[Note], random: Random) -> Motif:
    return [(note, random.choice(_MOVES)) for note in rhythm]


def _chord_tone(degree: int, root: int, move: int) -> int:
    """The nearest note of the chord. A tie goes the way that the tune was moving."""
    onward = 1 if move > 0 else -1
    nearby = (degree, degree + onward, degree - onward)
    return next(near for near in nearby if (near - root) % DEGREES in _TRIAD)
