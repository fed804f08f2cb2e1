"""What the player has chosen. One file serves every game."""

from typing import Annotated

from pydantic import Field

from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Share, Switch, number

SLOWEST = 0.5

Trigger = Annotated[str, Field(pattern=r"^(key|mouse|pad):\w{1,30}$")]


class Settings(Section):
    music: Share = 0.6
    effects: Share = 0.8
    full_screen: Switch = False
    shake: Switch = True
    flashes: Switch = True
    speed: Annotated[float, number(SLOWEST, 1)] = 1.0
    bindings: dict[str, dict[str, tuple[Trigger, ...]]] = Field(default_factory=dict)
    """By game, then by action, where they differ from the game's own."""
