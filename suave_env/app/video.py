"""A replay as a GIF or an MP4, with no window. Frames stream to the file, one at a time."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from suave_env.app.drawing.canvas import WIDTH, Canvas
from suave_env.app.game_loop import GameLoop
from suave_env.app.monitor import pixels_of
from suave_env.app.renderer import Style
from suave_env.app.view import View
from suave_env.engine.clock import TICKS_PER_SECOND, to_ticks
from suave_env.engine.storage import replacing
from suave_env.envs.extras import require
from suave_env.envs.replays.replay import Playback, Replay
from suave_env.registry import load_view

Frames = Iterator[NDArray[np.uint8]]

_GIF_WIDTH, _GIF_FPS = 800, 25
_UNCHANGED = 255  # the palette entry that lets the frame before show through
_COMMON_SHADES = 48
_AFTERMATH = 1.2  # seconds
_PALETTE_FRAMES = 10


@dataclass(frozen=True)
class Clip:
    """A stretch of a replay, in seconds of the game's own time."""

    replay: Replay
    start: float = 0.0
    seconds: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.replay.seconds:
            raise ValueError(f"the start must be within the run's {self.replay.seconds:.1f} s")
        if self.seconds is not None and not self.seconds > 0:
            raise ValueError(f"a video or a test must last more than 0 s, not {self.seconds}")

    @property
    def ticks(self) -> range:
        end = min(self.replay.seconds, self.start + (self.seconds or self.replay.seconds))
        first = min(to_ticks(self.start), self.replay.ticks - 1)
        return range(first, max(to_ticks(end), first + 1))

    def frames(
        self, width: int, fps: float, style: Style, progress: Callable[[float], None]
    ) -> Frames:
        playback, ticks = Playback(self.replay), self.ticks
        playback.seek(ticks.start)
        view: View[object] = load_view(self.replay.game).of(self.replay.config)
        loop, canvas = GameLoop(view.renderer(), playback, playback.step), Canvas.of_width(width)
        while loop.since_end < _AFTERMATH and (playback.tick < ticks.stop or playback.finished):
            loop.renderer.draw(canvas, playback.world_view, style)
            yield pixels_of(canvas)
            progress((playback.tick - ticks.start) / len(ticks))
            loop.play(1 / fps)


def check_video_path(path: Path) -> None:
    if path.suffix.lower() not in (".gif", ".mp4"):
        raise ValueError(f"{path}: a video's name must end in .gif or .mp4")
    if path.suffix.lower() == ".mp4":
        require("imageio_ffmpeg", "video", "An MP4")


def write_video(clip: Clip, path: Path, progress: Callable[[float], None]) -> None:
    """Write a GIF or an MP4, by the path's suffix. `progress` is called with 0 to 1."""
    write = _write_gif if path.suffix.lower() == ".gif" else _write_mp4
    with replacing(path) as draft:
        write(clip, draft, progress)


def _write_mp4(clip: Clip, path: Path, progress: Callable[[float], None]) -> None:
    import imageio_ffmpeg

    size = Canvas.of_width(WIDTH).surface.size
    writer = imageio_ffmpeg.write_frames(str(path.resolve()), size, fps=TICKS_PER_SECOND, quality=7)
    with closing(writer):
        writer.send(None)
        for frame in clip.frames(WIDTH, TICKS_PER_SECOND, Style(), progress):
            writer.send(frame)


def _write_gif(clip: Clip, path: Path, progress: Callable[[float], None]) -> None:
    # Shakes and flashes change every pixel, which would make the file several times as large.
    style = Style(shake=False, flashes=False)
    sampling_fps = _PALETTE_FRAMES * TICKS_PER_SECOND / len(clip.ticks)
    samples = clip.frames(_GIF_WIDTH, min(sampling_fps, _GIF_FPS), style, lambda _: None)
    palette = _palette_for(Image.fromarray(np.vstack(list(samples))))
    before = None
    with path.open("wb") as file:
        for frame in clip.frames(_GIF_WIDTH, _GIF_FPS, style, progress):
            image = Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE)
            indices = np.asarray(image)
            if before is None:
                file.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
            else:
                changes = np.where(indices == before, np.uint8(_UNCHANGED), indices)
                image.frombytes(changes.tobytes())
            shown: Any = {"duration": 1000 / _GIF_FPS, "transparency": _UNCHANGED, "disposal": 1}
            file.writelines(GifImagePlugin.getdata(image, **shown))
            before = indices
        file.write(b";")


def _palette_for(samples: Image.Image) -> Image.Image:
    """A GIF palette: some entries for the commonest shades, against banding, and a wide spread."""
    common = samples.quantize(_COMMON_SHADES, Image.Quantize.MEDIANCUT).getpalette() or []
    rest = _UNCHANGED - _COMMON_SHADES
    varied = samples.quantize(rest, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette((common + varied + [0] * 3 * _UNCHANGED)[: 3 * _UNCHANGED])
    return palette
