"""How soon the editor answers an edit, and how long its frames take meanwhile.

It drags the mouse across a map to paint a wall, lets go, and waits for the verdict, at 60 frames a
second in a 1280 x 720 window. A game without maps gets one more enemy instead. No result is cached.
Without a display, run it under `xvfb-run -s "-screen 0 1280x720x24"`.
"""

import argparse
import io
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stderr

import numpy as np
import pygame

import suave_env
from suave_env.app.editor import grid, map_view
from suave_env.app.editor.draft import Draft
from suave_env.app.editor.files import DraftFile
from suave_env.app.editor.screen import EditorScreen
from suave_env.app.game_loop import FrameLimiter
from suave_env.app.launch import open_game
from suave_env.registry import GAMES, newest

FRAME = 1 / 60
STROKE_FRAMES, STROKE_POINTS = 12, 40
ENEMIES = 4
POINTS = 0.05


class Session:
    def __init__(self, game: str, side: int | None) -> None:
        draft = Draft.new_pack(game)
        draft.add_blank_level()
        if (glyphs := draft.game.glyphs) and (room := draft.rooms[0]):
            rows = draft.rows_of(room)
            rows = grid.resized(rows, side, side, glyphs) if side else rows
            row = next(y for y, each in enumerate(rows) if "@" in each)
            spots = [(8 + 3 * nth, row) for nth in range(ENEMIES)]
            draft.draw(room, grid.painted(rows, spots, next(iter(draft.whole["legend"])), glyphs))
        self.app = open_game(lambda: suave_env.load_config(game))
        self.editor = EditorScreen(self.app, DraftFile(draft, None, print))
        self.app.open(self.editor)
        self._limiter, self.frames = FrameLimiter(), list[float]()

    def frame(self) -> None:
        seconds, start = self._limiter.wait(FRAME), time.perf_counter()
        self.app.frame(seconds)
        self.frames.append(time.perf_counter() - start)

    def until(self, condition: Callable[[], object]) -> float:
        while not condition():
            self.frame()
        return time.perf_counter()

    def edit(self, nth: int) -> None:
        draft, scale = self.editor.draft, self.app.window.canvas().scale
        if not draft.rooms:
            draft.set((*draft.at_level, "count"), 4 + nth)
            self.frame()
            return
        x, y = map_view.AREA.centerx - 200 + 50 * nth, map_view.AREA.centery - 90
        pygame.event.post(
            pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(x * scale, y * scale))
        )
        for along in np.linspace(0, STROKE_POINTS, STROKE_FRAMES):
            at = x * scale, (y + along) * scale
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at))
            self.frame()
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, button=1, pos=at))
        self.frame()

    def is_narrow(self) -> bool:
        verdict = self.editor.verdict.verdict
        if not verdict or not verdict.reliability:
            return False
        return all(rate.high - rate.low <= 2 * POINTS for rate in verdict.rates.values())


def measure(game: str, side: int | None, edits: int) -> str:
    session = Session(newest(game), side)
    session.until(lambda: session.is_narrow() and session.app.warmup.done)
    session.frames.clear()
    firsts, narrows = [], []
    for nth in range(edits):
        session.edit(nth)
        start = time.perf_counter()
        firsts.append(session.until(lambda: session.editor.verdict.verdict) - start)
        narrows.append(session.until(session.is_narrow) - start)
    shares = np.array(session.frames) / FRAME
    with redirect_stderr(io.StringIO()):  # which would say that the work is unsaved
        session.app.close()
    return (
        f"{game}{f', {side} x {side}' if side else ''}: a first estimate within "
        f"{max(firsts):.1f} s, 5 points within {max(narrows):.1f} s; of {len(shares)} frames, "
        f"{(shares <= 1).mean():.1%} are on time, and "
        f"the median takes {np.median(shares):.2f} of a frame"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--edits", type=int, default=6)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SUAVE_HOME=home, SUAVE_CACHE_MB="0", SDL_AUDIODRIVER="dummy")
        for game in args.game:
            for side in (None, 64) if Draft.new_pack(game).rooms_key else (None,):
                print(measure(game, side, args.edits), flush=True)


if __name__ == "__main__":
    main()
