"""The medals that a win earns against a level's par times."""

from suave_env.app.campaign import Best
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.neon import star
from suave_env.app.formatting import stopwatch
from suave_env.engine.config.schema import MEDALS

ParTimes = tuple[float, ...] | None

_METALS: dict[str, Colour] = dict(
    zip(MEDALS, ((255, 200, 60), (196, 208, 224), (205, 120, 62)), strict=True)
)
_RIBBON: Colour = (170, 40, 60)


def medal_for(win: Best, pars: ParTimes) -> str | None:
    """A time counts as it is shown, to a tenth of a second. An assisted win earns none."""
    earned = (medal for medal, par in _by_medal(pars) if round(win.seconds, 1) <= par)
    return None if win.assisted else next(earned, None)


def next_medal(win: Best, pars: ParTimes) -> tuple[str, float] | None:
    """The next better medal than the one that `win` earns, with its par time."""
    missed = [(medal, par) for medal, par in _by_medal(pars) if round(win.seconds, 1) > par]
    return missed[-1] if missed else None


def pars_in_words(pars: ParTimes) -> str:
    return "  ·  ".join(f"{medal.title()} {stopwatch(par)}" for medal, par in _by_medal(pars))


def draw_medal(canvas: Canvas, medal: str, at: Point, radius: float) -> None:
    """A better medal's star has more points, so that colour is not the only cue."""
    own, metal = canvas.moved(*at, radius), _METALS[medal]
    for side in (-1, 1):
        ribbon = (0.1, -0.7), (0.5, -1.6), (1.1, -1.6), (0.7, -0.6)
        own.polygon([(side * x, y) for x, y in ribbon], _RIBBON)
    own.disc((0, 0), 1, metal)
    own.disc((0, 0), 0.8, dim(metal, 0.55))
    points = 5 - MEDALS.index(medal)
    own.polygon([(y, -x) for x, y in star(points, 0.7, 0.28)], dim(mix(metal, WHITE, 0.4), 0.6))


def _by_medal(pars: ParTimes) -> list[tuple[str, float]]:
    return list(zip(MEDALS, pars or (), strict=False))
