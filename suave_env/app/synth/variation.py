"""Making another piece from a score: a new key, a new tempo and a new tune over its chords."""

from random import Random

from suave_env.app.synth.notation import DEGREES, Line, Note, Tone
from suave_env.app.synth.score import MELODY, Score, ScoreSection

_KEY_SHIFTS = (-3, -2, -1, 1, 2, 3, 4, 5)
_TEMPO_RATIOS = (0.88, 0.91, 0.94, 1.06, 1.09, 1.12)
_MOVES = (-3, -2, -1, -1, -1, 0, 1, 1, 1, 2, 3)
_TRIAD = (0, 2, 4)
_LOWEST, _HIGHEST = -2, 9

Motif = list[tuple[Note, int]]
"""A bar's rhythm, with the move in degrees that leads to each note."""


def vary(score: Score, variation: int) -> Score:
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
