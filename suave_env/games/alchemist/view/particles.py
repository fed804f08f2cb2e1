"""Particles of Alchemist's own: puffs, after-images, twinkles, sigils and numbers."""

import math
from dataclasses import dataclass

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.particles import Label, Particle, ease_out
from suave_env.app.drawing.raster import SMALL
from suave_env.app.drawing.sprites import Sprite, silhouette
from suave_env.games.alchemist.view.looks import SMOKE


@dataclass
class Puff(Particle):
    """Dust, smoke or flame, which drifts and shrinks."""

    drift: tuple[float, float]
    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        out, radius = ease_out(progress), self.radius * min(0.6 + 3 * progress, 1.25 - progress)
        x, y = self.at[0] + self.drift[0] * out, self.at[1] + self.drift[1] * progress
        canvas.disc((x, y + 1), radius, mix(self.colour, SMOKE, 0.4 + progress / 2))
        canvas.disc((x, y), radius, mix(self.colour, SMOKE, progress / 2))


@dataclass
class AfterImage(Particle):
    """`at` is its feet."""

    sprite: Sprite

    def draw(self, canvas: Canvas, progress: float) -> None:
        image = silhouette(self.sprite, self.colour, 36 * math.ceil(4 * (1 - progress)))
        canvas.surface.blit(image, image.get_rect(midbottom=canvas.pixel(*self.at)))


@dataclass
class Twinkle(Particle):
    """The four-pointed star of a blow."""

    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        for size, colour in ((1, self.colour), (0.6, WHITE)):
            long, short = self.radius * size, self.radius * size * 0.3 * (1 - progress)
            points = [
                around(self.at, short if n % 2 else long, 0.3 + math.tau * n / 8) for n in range(8)
            ]
            canvas.polygon(points, colour)


@dataclass
class Sigil(Particle):
    """The turning triangle in a circle that goes with each spell."""

    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        radius = self.radius * (0.5 + 0.5 * ease_out(progress))
        colour = mix(WHITE, self.colour, 3 * progress)
        canvas.ring(self.at, radius, 2 - progress * 1.5, colour)
        corners = [around(self.at, radius - 1, 2 * progress + math.tau * n / 3) for n in range(3)]
        for nth in range(3 if progress < 0.75 else 0):
            canvas.line(corners[nth - 1], corners[nth], 1, colour)


@dataclass
class FloatingText(Label):
    """It shrinks at its end, since one that dimmed would be a blot on a bright sky."""

    def draw(self, canvas: Canvas, progress: float) -> None:
        at = self.at[0], self.at[1] - self.rise * ease_out(progress)
        canvas.text(self.text, at, self.height if progress < 0.8 else SMALL, self.colour, CENTRE)
