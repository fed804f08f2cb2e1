"""Drawing a user's name in any script. The game's own font has only Latin letters."""

import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype

from suave_env.app.drawing.canvas import LEFT, Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour
from suave_env.app.drawing.font import width_of
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.neon import blank, tinted

_PLAIN_FAMILIES = ("dejavusans", "notosans", "segoeui", "helveticaneue", "arial")
_SCRIPTS = {  # those whose letters join or reorder, by the first word of their Unicode names
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "SINHALA": "Sinh",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
}
_EM, _LINE, _BASELINE = 1.4, 2.4, 1.7  # in capitals' heights


class _Face(NamedTuple):
    path: str | None  # None where no font has the character
    script: str

    @property
    def leftward(self) -> bool:
        return self.script in ("Arab", "Hebr")


def draw_name(
    canvas: Canvas,
    name: str,
    at: Point,
    height: float,
    colour: Colour,
    room: float,
    align: float = LEFT,
) -> float:
    """As `Canvas.text`, but no wider than `room`."""
    if name.isascii():
        fit = min(1.0, room / max(1.0, width_of(name, height)))
        return canvas.text(name, at, height * fit, colour, align)
    line = _line(name, max(4, round(height * canvas.scale)), colour, round(room * canvas.scale))
    x, y = canvas.pixel(*at)
    corner = round(x - line.width * align), round(y - line.height / 2)
    canvas.surface.blit(line, corner, special_flags=pygame.BLEND_RGB_ADD)
    return line.width / canvas.scale


@lru_cache(maxsize=64)
def _line(name: str, height: int, colour: Colour, room: int) -> pygame.Surface:
    runs = [
        (face, "".join(character for _, character in run))
        for face, run in groupby(_faced(name), key=lambda each: each[0])
    ]
    pieces = [piece for face, text in runs for piece in _pieces(face, text, height)]
    line, x = blank(max(1, sum(piece.width for piece, _ in pieces)), round(height * _LINE)), 0
    for piece, ascent in pieces[::-1] if runs[0][0].leftward else pieces:
        line.blit(piece, (x, height * _BASELINE - ascent))
        x += piece.width
    if line.width > room:
        line = pygame.transform.smoothscale(line, (room, line.height * room // line.width + 1))
    return tinted(line, colour)


def _faced(name: str) -> Iterator[tuple[_Face, str]]:
    """Marks, joiners and spaces stay with the letter before them, so that it is shaped whole."""
    face = None
    for character in name:
        clings = unicodedata.category(character) in ("Mn", "Mc", "Cf", "Zs")
        if not (face and face.path and clings and _has(face.path, character)):
            script = _SCRIPTS.get(unicodedata.name(character, "").partition(" ")[0], "Zyyy")
            face = _Face(_font_with(character), script)
        yield face, character


def _pieces(face: _Face, text: str, height: int) -> list[tuple[pygame.Surface, int]]:
    """The text rendered as one or more surfaces, each with the height of its baseline."""
    pygame.font.init()
    if face.path:
        with suppress(pygame.error):  # it has no width, or this SDL cannot shape it
            font = pygame.font.Font(face.path, round(height * _EM))
            if face.script != "Zyyy":
                font.set_script(face.script)
                font.set_direction(pygame.DIRECTION_RTL if face.leftward else pygame.DIRECTION_LTR)
            return [(font.render(text, True, WHITE, BLACK), font.get_ascent())]
    return [(_code_box(character, height), round(height * 1.35)) for character in text]


def _code_box(character: str, height: int) -> pygame.Surface:
    digits = f"{ord(character):0{6 if ord(character) > 0xFFFF else 4}X}"
    half, font = len(digits) // 2, pygame.font.Font(None, max(6, round(height * 1.05)))
    box = blank(round(height * (0.55 * half + 0.7)), round(height * 1.7))
    frame = box.get_rect().inflate(-2 - height // 8, 0)
    pygame.draw.rect(box, WHITE, frame, 1)
    for text, share in ((digits[:half], 0.31), (digits[half:], 0.73)):
        row = font.render(text, True, WHITE)
        box.blit(row, row.get_rect(center=(frame.centerx, frame.height * share)))
    return box


@lru_cache(maxsize=1024)
def _font_with(character: str) -> str | None:
    return next((path for path in _font_files() if _has(path, character)), None)


@lru_cache(maxsize=4096)
def _has(path: str, character: str) -> bool:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(path, 12)
        return font.scalable and font.get_metrics(character)[0] is not None
    except (OSError, pygame.error):
        return False


@cache
def _font_files() -> list[str]:
    """The plain ones first. Last Resort claims every character, but draws a whole script alike."""
    with warnings.catch_warnings(action="ignore"):  # of a system that lists no fonts
        families = [*_PLAIN_FAMILIES, *sorted(pygame.font.get_fonts())]
        paths = [pygame.font.match_font(each) for each in families if "lastresort" not in each]
    return [path for path in dict.fromkeys(paths) if path]
