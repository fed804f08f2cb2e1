from functools import cache
from pathlib import Path

import numpy as np
import pytest

import suave_env
from suave_env.app.synth import SAMPLE_RATE, load_effects, render_effect, render_piece
from suave_env.app.synth.music import vary
from suave_env.app.synth.score import load_score

PACKAGE = Path(suave_env.__file__).parent
PIECES = sorted(PACKAGE.rglob("music/*.toml"))
EFFECTS = sorted(PACKAGE.rglob("effects.toml"))
SCORE = """
key = "A4"
mode = "minor"
tempo = 120
form = "A"
[parts]
melody = { sustain = 1 }
bass = { octave = -2, sustain = 1 }
[drums]
kick = {}
[sections.A]
chords = "4"
melody = "1 - 5 1'"
"""

piece = cache(render_piece)
every_piece = pytest.mark.parametrize(
    "path", PIECES, ids=lambda path: f"{path.parents[2].name}-{path.stem}"
)


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "sound.toml"
        path.write_text(text)
        return path

    return write


def spectrum(frames):
    """Magnitudes, a quarter of a hertz apart."""
    return np.abs(np.fft.rfft(frames[:, 0] * np.blackman(len(frames)), 4 * SAMPLE_RATE))


def hertz(frames):
    return spectrum(frames).argmax() / 4


def tune(score):
    return [note.tones for name in score.form for note in score.sections[name].notes("melody")]


@pytest.mark.slow
@every_piece
def test_a_piece_is_stereo_with_headroom_and_the_usual_loudness(path):
    frames = piece(path)
    assert (frames.dtype, frames.shape[1], frames.flags.c_contiguous) == (np.int16, 2, True)
    assert not np.array_equal(frames[:, 0], frames[:, 1])
    assert 0.5 < np.abs(frames / 32768).max() < 0.75
    assert np.std(frames / 32768) == pytest.approx(0.14, abs=0.01)


@every_piece
def test_the_seam_is_no_bigger_a_step_than_its_neighbours(path):
    frames = piece(path)
    steps = np.abs(np.diff(np.concatenate([frames[-33:], frames[:33]]).astype(int), axis=0))
    assert steps[32].max() <= np.delete(steps, 32, axis=0).max()


def test_a_tail_wraps_round_to_the_start(write):
    score = SCORE.replace("1 - 5 1'", ". . . 1").replace("{ sustain", "{ release = 0.5, sustain")
    assert hertz(render_piece(write(score))[:8000]) == pytest.approx(440, abs=1)


def test_the_melody_counts_from_the_key(write):
    beats = np.split(render_piece(write(SCORE)), 4)
    assert [hertz(beat) for beat in beats] == pytest.approx([440, 440, 659.26, 880], abs=0.5)


def test_other_parts_count_from_the_chord(write):
    frames = render_piece(write(SCORE.replace('melody = "1 - 5 1\'"', 'bass = "1"')))
    assert hertz(frames) == pytest.approx(146.83, abs=0.5)


def test_a_variation_is_repeatable_and_unlike_the_others(write):
    path = write(SCORE)
    assert np.array_equal(render_piece(path, 7), render_piece(path, 7))
    assert len({render_piece(path, n).tobytes() for n in (0, 7, -7, 2**70)}) == 4


@every_piece
def test_a_variation_has_its_own_key_tempo_and_tune(path):
    score = load_score(path)
    variations = [vary(score, n) for n in range(1, 20)]
    assert all(other.key != score.key and other.tempo != score.tempo for other in variations)
    assert len({tuple(tune(other)) for other in [score, *variations]}) == 20


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"A4"', '"H4"', "key: 'H4' is not a note"),
        ('"minor"', '"sad"', "mode: 'sad' is not allowed; it must be one of major"),
        ("tempo = 120", "", "tempo: this key is missing"),
        ("120", "0", "tempo: 0 is not allowed; it must be a number from 40 to 240"),
        ("120", "", "line 4"),
        ('form = "A"', 'form = "A B"', "form: unknown section 'B'. Valid: A"),
        (
            "{ sustain",
            "{ sustian",
            "parts.melody.sustian: unknown key 'sustian'; did you mean 'sustain'",
        ),
        ("kick", "gong", "drums.gong: unknown drum"),
        ("1 - 5", "1 q 5", "sections.A.melody: 'q' is not a degree"),
        ("1 - 5", "- 5", "nothing to hold"),
        ("1 - 5", "1 | 5", "its 2 bars do not divide the 1 of chords"),
        ('chords = "4"', "", "sections.A.chords: this key is missing"),
        ('chords = "4"', "chords = 4", "sections.A.chords: 4 is not allowed; it must be some text"),
        ('chords = "4"', 'like = "A"', "sections.A.like: unknown earlier section 'A'"),
        ('chords = "4"', 'snare = "x"', "sections.A.snare: unknown key"),
        ('chords = "4"', 'kick = "x.q."', "sections.A.kick: 'q' is not one of X, x, o"),
        ("[sections.A]", "[sections]", "sections.chords: '4' is not allowed; it must be a table"),
        ("bass =", "hat =", "parts.hat: is a reserved name"),
        ("-2", "-1.5", "parts.bass.octave: -1.5 is not allowed; it must be a whole number"),
    ],
)
def test_a_bad_score_is_refused_with_the_place(write, old, new, complaint):
    with pytest.raises(ValueError, match=rf"sound\.toml: .*{complaint}"):
        render_piece(write(SCORE.replace(old, new)))


@pytest.mark.parametrize(
    ("layers", "complaint"),
    [
        ('{ notes = "A", step = 0.1 }', "layers.0.notes: 'A' is not a note"),
        ('{ notes = ". -", step = 0.1 }', "layers.0.notes: has only rests"),
        ('{ notes = "A4" }', "layers.0.step: this key is missing"),
        ("", "layers: .* must be a list of at least 1"),
    ],
)
def test_a_bad_effect_is_refused_with_the_place(write, layers, complaint):
    with pytest.raises(ValueError, match=rf"sound\.toml: beep\.{complaint}"):
        load_effects(write(f"beep = {{ peak = 0.5, layers = [{layers}] }}"))


@pytest.mark.slow
@pytest.mark.parametrize("path", EFFECTS, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_effects_start_and_end_silent_and_do_not_clip(path):
    for effect in load_effects(path).values():
        frames = render_effect(effect)
        assert (frames.dtype, frames.shape[1], frames.flags.c_contiguous) == (np.int16, 2, True)
        assert not frames[[0, -1]].any()
        assert 0.05 < np.abs(frames / 32768).max() < 0.75


@pytest.mark.parametrize(("semitones", "expected"), [(0, 440), (7, 659.26), (24, 1760)])
def test_an_effect_rings_at_its_transposed_pitch(write, semitones, expected):
    effects = load_effects(write('beep = { peak = 0.5, layers = [{ notes = "A4", step = 0.3 }] }'))
    frames = render_effect(effects["beep"], semitones)
    assert hertz(frames) == pytest.approx(expected, rel=0.005)


def test_a_high_saw_does_not_alias(write):
    layer = '{ notes = "A7", step = 1, wave = "saw", sustain = 1, cutoff = 20000 }'
    effects = load_effects(write(f"saw = {{ peak = 0.9, layers = [{layer}] }}"))
    magnitudes = spectrum(render_effect(effects["saw"]))
    between_harmonics = (np.arange(len(magnitudes)) / 4 + 50) % 3520 > 100
    assert magnitudes[between_harmonics].max() < magnitudes.max() / 1000
