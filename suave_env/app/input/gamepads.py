"""Gamepads: the state of each, and all of them together as one.

SDL knows the layout of most pads. The rest are raw joysticks, whose layout is worked out here.
"""

import math
import os
from collections.abc import Iterable
from typing import Any, NamedTuple

import pygame
from pygame._sdl2 import controller

from suave_env.app.drawing.geometry import Point
from suave_env.app.input.bindings import DIRECTIONS

_CENTRE = (0.0, 0.0)
_DEAD_ZONE = 0.25
_PUSHED = 0.55
_LOW_END = -0.9
_KNOWN_BUTTONS = "a b x y back guide start ls rs lb rb up down left right".split()  # noqa: SIM905
_RAW_BUTTONS = "a b x y lb rb back start".split()  # noqa: SIM905  (the usual order)
_ANALOG_TRIGGERS = ("pad:lt", "pad:rt")
_KNOWN_EVENTS = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
)
_RAW_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION)

PAD_TRIGGERS = {
    *(f"pad:{name}" for name in _KNOWN_BUTTONS),
    *(f"pad:stick_{way}" for way in DIRECTIONS),
    *_ANALOG_TRIGGERS,
}
"""The gamepad triggers that have names. Other buttons are numbered, as in `pad:17`."""


class _Layout(NamedTuple):
    """The numbers of a pad's axes. The left stick is always 0 and 1."""

    aim: tuple[int, ...]
    triggers: tuple[int, ...]


_KNOWN_LAYOUT = _Layout(aim=(2, 3), triggers=(4, 5))
_RAW_XBOX_LAYOUT = _Layout(aim=(3, 4), triggers=(2, 5))


class _Pad:
    """One pad whose layout SDL knows."""

    def __init__(self, device: Any = None) -> None:
        self._device = device  # SDL sends a pad's events only while it is open
        self._axes: dict[int, float] = {}
        self._buttons: set[str] = set()
        self.layout = _KNOWN_LAYOUT
        self.used = False

    @property
    def move(self) -> Point:
        return self._stick((0, 1))

    @property
    def aim(self) -> Point:
        return self._stick(self.layout.aim)

    @property
    def held(self) -> set[str]:
        triggers = zip(_ANALOG_TRIGGERS, self.layout.triggers, strict=False)
        pulled = {name for name, axis in triggers if self._pull(axis) > _PUSHED}
        return self._buttons | pulled | _pushed("pad:stick_", *self.move)

    @property
    def pushed(self) -> set[str]:
        """Input that cannot be drift: what is held, and a firm tilt of either stick."""
        sticks = {"move": self.move, "aim": self.aim}
        return self.held | {name for name, tilt in sticks.items() if math.hypot(*tilt) > _PUSHED}

    def take(self, event: pygame.Event) -> None:
        match event.type:  # SDL reports each change as a raw event too
            case pygame.CONTROLLERBUTTONDOWN:
                self._buttons.add(_button(_KNOWN_BUTTONS, event.button))
            case pygame.CONTROLLERBUTTONUP:
                self._buttons.discard(_button(_KNOWN_BUTTONS, event.button))
            case pygame.CONTROLLERAXISMOTION:
                self._axes[event.axis] = event.value / 32767

    def release(self) -> None:
        self._axes.clear()
        self._buttons.clear()

    def _pull(self, axis: int) -> float:
        """How far a trigger is pulled, from 0 to 1."""
        return self._axes.get(axis, 0.0)

    def _stick(self, axes: tuple[int, ...]) -> Point:
        x, y = (self._axes.get(axis, 0.0) for axis in axes) if len(axes) == 2 else _CENTRE
        return (x, y) if math.hypot(x, y) > _DEAD_ZONE else _CENTRE


class _RawPad(_Pad):
    """One pad whose layout SDL does not know. An axis that rests at -1 is taken for a trigger."""

    def __init__(self, device: pygame.joystick.JoystickType | None = None) -> None:
        super().__init__(device)
        self._rests: dict[int, float] = {}  # SDL's first event for an axis says where it was
        self._hats: dict[int, set[str]] = {}

    @property
    def held(self) -> set[str]:
        return super().held.union(*self._hats.values())

    def take(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.JOYBUTTONDOWN:
                self._buttons.add(_button(_RAW_BUTTONS, event.button))
            case pygame.JOYBUTTONUP:
                self._buttons.discard(_button(_RAW_BUTTONS, event.button))
            case pygame.JOYHATMOTION:
                self._hats[event.hat] = _pushed("pad:", event.value[0], -event.value[1])
            case pygame.JOYAXISMOTION:
                self._axes[event.axis] = event.value
                if event.axis not in self._rests:
                    self._rests[event.axis] = event.value
                    self._find_layout()

    def release(self) -> None:
        super().release()
        self._hats.clear()

    def _pull(self, axis: int) -> float:
        pull = super()._pull(axis)
        return (pull + 1) / 2 if self._rests.get(axis, 0.0) < _LOW_END else pull

    def _find_layout(self) -> None:
        # An axis that has sent no event is still at rest.
        count = self._device.get_numaxes() if self._device else 0
        rests = {axis: self._device.get_axis(axis) for axis in range(count)} | self._rests
        axes = range(2, min(max(rests) + 1, 6))
        triggers = tuple(axis for axis in axes if rests.get(axis, 0.0) < _LOW_END)
        # Some drivers report a trigger as 0 until it is first pulled.
        if len(axes) > 2 and set(triggers) <= set(_RAW_XBOX_LAYOUT.triggers):
            self.layout = _RAW_XBOX_LAYOUT
        else:
            self.layout = _Layout(tuple(a for a in axes if a not in triggers)[:2], triggers)


class Gamepads:
    """All that are plugged in act as one, and none can cancel what another holds."""

    def __init__(self) -> None:
        # By default, SDL names a Nintendo pad's buttons by their labels and not by their places.
        os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
        pygame.joystick.init()
        controller.init()
        self._pads: dict[int, _Pad] = {}
        self._latest: _Pad | None = None

    @property
    def move(self) -> Point:
        return _furthest(pad.move for pad in self._pads.values() if pad.used)

    @property
    def aim(self) -> Point:
        return _furthest(pad.aim for pad in self._pads.values() if pad.used)

    @property
    def held(self) -> set[str]:
        return {trigger for pad in self._pads.values() for trigger in pad.held}

    def take(self, event: pygame.Event) -> list[str]:
        """Returns the triggers that went down, even those that another pad already holds."""
        if event.type not in _KNOWN_EVENTS + _RAW_EVENTS:
            return []
        if event.instance_id not in self._pads:
            self._pads[event.instance_id] = _Pad() if event.type in _KNOWN_EVENTS else _RawPad()
        pad = self._pads[event.instance_id]
        held, pushed = pad.held, pad.pushed
        pad.take(event)
        if pad.pushed != pushed:  # until then, a tilt of its sticks is only drift
            pad.used, self._latest = True, pad
        return sorted(pad.held - held)

    def plug_in(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
            known = controller.Controller(index) if controller.is_controller(index) else None
        except pygame.error:  # it was unplugged again
            return
        pad = _Pad((joystick, known)) if known else _RawPad(joystick)
        self._pads[joystick.get_instance_id()] = pad

    def unplug(self, instance_id: int) -> bool:
        """Returns whether it was the pad in use."""
        pad = self._pads.pop(instance_id, None)
        others_busy = any(other.pushed for other in self._pads.values())
        return pad is not None and pad is self._latest and not others_busy

    def release(self) -> None:
        for pad in self._pads.values():
            pad.release()


def _button(names: list[str], index: int) -> str:
    return f"pad:{names[index] if index < len(names) else index}"


def _pushed(prefix: str, x: float, y: float) -> set[str]:
    return {prefix + way for way, (dx, dy) in DIRECTIONS.items() if x * dx + y * dy > _PUSHED}


def _furthest(tilts: Iterable[Point]) -> Point:
    return max(tilts, key=lambda tilt: math.hypot(*tilt), default=_CENTRE)
