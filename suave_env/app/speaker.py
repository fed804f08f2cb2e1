"""Music and effects. Without a sound device, all of it quietly does nothing."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pygame

from suave_env.app import synth
from suave_env.app.soundtrack import Cue, Piece

_CHANNELS = 24
_MUSIC_CHANNEL = 0  # only one, so that two pieces can never sound together
_MUSIC_HEADROOM = 0.7
_FADE_IN, _FADE_OUT = 0.125, 0.4  # seconds


class Speaker:
    def __init__(self, game_effects: Path) -> None:
        self.load_effects(game_effects)
        self._composer = ThreadPoolExecutor(1)
        self._piece: Piece | None = None
        self._composing: Future[Any] | None = None
        self._fade = 0.0  # from 0, silent, to 1
        self._effects_volume = 0.0
        self._on = _start_mixer()

    def load_effects(self, game_effects: Path) -> None:
        self._effects = synth.load_effects(Path(__file__).with_name("effects.toml"))
        self._effects |= synth.load_effects(game_effects)
        self._sounds: dict[tuple[str, int], pygame.mixer.Sound] = {}

    def update(self, seconds: float, music_volume: float, effects_volume: float) -> None:
        """Call once a frame."""
        if not self._on:
            return
        self._effects_volume = effects_volume
        # SDL's own fade-out is ignored by a channel whose fade-in has only just begun.
        change = -seconds / _FADE_OUT if self._composing else seconds / _FADE_IN
        self._fade = min(max(self._fade + change, 0.0), 1.0)
        channel = pygame.mixer.Channel(_MUSIC_CHANNEL)
        if self._composing and self._composing.done() and not self._fade:
            music, self._composing = pygame.mixer.Sound(buffer=self._composing.result()), None
            music.set_volume(0)
            channel.play(music, loops=-1)
        if playing := channel.get_sound():
            playing.set_volume(self._fade * music_volume * _MUSIC_HEADROOM)

    def play_music(self, piece: Piece) -> None:
        """A piece that is already playing goes on. Another starts once that one has faded out."""
        if self._on and piece != self._piece:
            self._piece = piece
            if self._composing:
                self._composing.cancel()
            self._composing = self._composer.submit(synth.render_piece, *piece)

    def play(self, *effects: str) -> None:
        self.play_cues(map(Cue, effects))

    def play_cues(self, cues: Iterable[Cue]) -> None:
        if not self._on or not self._effects_volume:
            return
        for effect, semitones, pan in {cue.effect: cue for cue in cues}.values():
            if channel := self._sound(effect, semitones).play():
                volume = self._effects_volume
                channel.set_volume(volume * min(1.0, 1 - pan), volume * min(1.0, 1 + pan))

    def close(self) -> None:
        self._composer.shutdown(cancel_futures=True)
        if self._on:
            pygame.mixer.stop()

    def _sound(self, effect: str, semitones: int) -> pygame.mixer.Sound:
        if (effect, semitones) not in self._sounds:
            samples = synth.render_effect(self._effects[effect], semitones)
            self._sounds[effect, semitones] = pygame.mixer.Sound(buffer=samples.tobytes())
        return self._sounds[effect, semitones]


def _start_mixer() -> bool:
    try:
        pygame.mixer.init(synth.SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    pygame.mixer.set_num_channels(_CHANNELS)
    pygame.mixer.set_reserved(_MUSIC_CHANNEL + 1)
    return True
