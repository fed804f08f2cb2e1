"""Colours, and those that the menus share."""

import colorsys
import zlib

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
TEXT: Colour = (215, 225, 240)
QUIET: Colour = (125, 140, 170)
FAINT: Colour = (58, 66, 90)
GOOD: Colour = (90, 255, 170)
BAD: Colour = (255, 80, 100)
GOLD: Colour = (255, 205, 80)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a` at 0, `b` at 1."""
    if not 0 < share < 1:
        return a if share <= 0 else b
    return (
        int(a[0] + (b[0] - a[0]) * share),
        int(a[1] + (b[1] - a[1]) * share),
        int(a[2] + (b[2] - a[2]) * share),
    )


def dim(colour: Colour, light: float) -> Colour:
    if not 0 < light < 1:
        return BLACK if light <= 0 else colour
    return int(colour[0] * light), int(colour[1] * light), int(colour[2] * light)


def from_hue(hue: float, saturation: float = 0.7, value: float = 1.0) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1.0, saturation, value)
    return int(red * 255), int(green * 255), int(blue * 255)


def hue_of(name: str) -> float:
    """A hue from 0 to 1 for something with no colour of its own, always the same for a name."""
    return zlib.crc32(name.encode()) / 2**32


def from_hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue
