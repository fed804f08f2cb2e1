"""Checking the bindings of a settings file that was edited by hand."""

from suave_env.app.input.bindings import WHEEL, Bindings, key_trigger
from suave_env.app.input.gamepads import PAD_TRIGGERS
from suave_env.engine.errors import unknown

_SCANCODES = range(512)


def misspelling_in(own: Bindings, usual: Bindings) -> str | None:
    """The first action or trigger that does not exist, with the nearest that does."""
    named = [*map(key_trigger, _SCANCODES), *WHEEL, *sorted(PAD_TRIGGERS)]
    for action, triggers in own.items():
        if action not in usual:
            return unknown("action", action, usual)
        for trigger in triggers:
            if trigger not in named and not trigger.partition(":")[2].isdecimal():
                return unknown("trigger", trigger, named)
    return None
