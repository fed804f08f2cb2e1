"""The pages of each scene. `script.toml` has their words, and says what their keys mean."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.view.story.rewards import Reward, rewards_of


class Actor(NamedTuple):
    figure: str
    x: float
    lift: float = 0
    left: bool = False
    aura: str = ""
    soul: bool = False
    bound: bool = False


class Page(NamedTuple):
    vista: int
    cast: tuple[Actor, ...]
    heading: str = ""
    words: str = ""
    gloom: bool = False
    rewards: tuple[Reward, ...] = ()


def scene(name: str) -> list[Page]:
    """A level that has no scene has no pages."""
    return [
        Page(**page | {"cast": tuple(Actor(**actor) for actor in page["cast"])})
        for page in _script().get(name, [])
    ]


def pages_before(level: int, config: Config) -> list[Page]:
    """What came of the level before it, or else the opening, and then its own scene."""
    won = max((each for each in config.levels if each < level), default=None)
    if won is None:
        return [*scene("opening"), *scene(f"before_{level}")]
    rewards = rewards_of(won, level, config)
    earned = [page._replace(vista=won, rewards=rewards) for page in scene("rewards") if rewards]
    return [*scene(f"after_{won}"), *earned, *scene(f"before_{level}")]


@cache
def _script() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("script.toml").read_text(encoding="utf-8"))
