"""Colours, and those that the menus share."""

import colorsys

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
    share = min(max(share, 0.0), 1.0)
    return (
        int(a[0] + (b[0] - a[0]) * share),
        int(a[1] + (b[1] - a[1]) * share),
        int(a[2] + (b[2] - a[2]) * share),
    )


def dim(colour: Colour, light: float) -> Colour:
    return mix(BLACK, colour, light)


def from_hue(hue: float, saturation: float = 0.7, value: float = 1.0) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1.0, saturation, value)
    return int(red * 255), int(green * 255), int(blue * 255)
