"""Music and sound effects, synthesised from small TOML files.

`score` documents the notation of music, `effects` that of effects, and `voices` the instruments
that both are played on. A file that breaks the notation raises a `ValueError` that says where.
"""

from suave_env.app.synth.effects import Effect, load_effects, render_effect
from suave_env.app.synth.music import render_piece
from suave_env.app.synth.samples import SAMPLE_RATE

__all__ = ["SAMPLE_RATE", "Effect", "load_effects", "render_effect", "render_piece"]
