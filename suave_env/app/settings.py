"""What the player has chosen. One file serves every game."""

import re
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import NotAllowedError, Share, Switch, number
from suave_env.engine.text import folded

SLOWEST = 0.5


def _check_trigger(value: Any) -> str:
    trigger = folded(value).replace(" ", "") if isinstance(value, str) else ""
    if not re.fullmatch(r"(key|mouse|pad):\w{1,30}", trigger):
        raise NotAllowedError("a trigger such as key:w, mouse:1 or pad:a")
    return trigger


Trigger = Annotated[str, PlainValidator(_check_trigger)]


class Settings(Section):
    music: Share = 0.6
    effects: Share = 0.8
    full_screen: Switch = False
    shake: Switch = True
    flashes: Switch = True
    speed: Annotated[float, number(SLOWEST, 1)] = 1.0
    bindings: dict[str, dict[str, tuple[Trigger, ...]]] = Field(default_factory=dict)
    """By game, then by action, where they differ from the game's own."""
