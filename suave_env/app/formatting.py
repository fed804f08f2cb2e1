"""Names, times and figures as people read them."""

import math
from collections.abc import Mapping
from typing import NamedTuple

_HARM = "damage_from_"


class Harm(NamedTuple):
    source: str
    share: str
    """Such as "9 of the 15 damage you took"."""


def countdown(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def stopwatch(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def spoken(name: str, most: int = 24) -> str:
    """Turn `near_miss` into "Near miss", cut to `most` letters."""
    words = name.replace("_", " ").capitalize()
    return words if len(words) <= most else f"{words[: most - 2]}.."


def title_of(game: str) -> str:
    return game.replace("_", " ").title()


def counted(count: float, one: str, many: str = "") -> str:
    return f"{count:g} {one if count == 1 else many or f'{one}s'}"


def in_laps(name: str, level: int, names: int) -> str:
    """Number a level's name when the list of `names` repeats: "Forest", and later "Forest 2"."""
    lap = (level - 1) // names
    return f"{name} {lap + 1}" if lap else name


def worst_harm(stats: Mapping[str, float]) -> Harm:
    """The source that did the most damage to the player in a run."""
    key = max((key for key in stats if key.startswith(_HARM)), key=stats.__getitem__)
    share = f"{stats[key]} of the {stats['damage_taken']} damage you took"
    return Harm(key.removeprefix(_HARM), share)
