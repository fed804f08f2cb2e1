"""What the player has chosen. One file serves every game."""

import re
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from suave_env.app.input.bindings import WHEEL, Bindings, key_trigger
from suave_env.app.input.gamepads import PAD_TRIGGERS
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import NotAllowedError, Share, Switch, number
from suave_env.engine.errors import unknown
from suave_env.engine.text import folded

SLOWEST = 0.5
_SCANCODES = range(512)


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
    """The rebound keys, by game and then by action. Defaults are not stored."""


def unknown_binding(own: Bindings, usual: Bindings) -> str | None:
    """The first action or trigger that does not exist, with the nearest that does."""
    named = [*map(key_trigger, _SCANCODES), *WHEEL, *sorted(PAD_TRIGGERS)]
    for action, triggers in own.items():
        if action not in usual:
            return unknown("action", action, usual)
        for trigger in triggers:
            if trigger not in named and not trigger.partition(":")[2].isdecimal():
                return unknown("trigger", trigger, named)
    return None
