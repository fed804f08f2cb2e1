"""Gamepads, read from events alone: asking a pad for a hat or axis it lacks would raise."""

from typing import Any

import pygame
from pygame._sdl2 import controller

from suave_env.app.drawing.plane import Point
from suave_env.app.input.bindings import DIRECTIONS

Changes = dict[str, bool]
"""Triggers that are now down, or up."""

_DEAD_ZONE = 0.25
_PUSHED = 0.55
_KNOWN_BUTTONS = "a b x y back guide start ls rs lb rb up down left right".split()  # noqa: SIM905
_RAW_BUTTONS = "a b x y lb rb back start".split()  # noqa: SIM905  (the usual order)
_TRIGGER_AXES = {4: "pad:lt", 5: "pad:rt"}

PAD_TRIGGERS = {
    *(f"pad:{name}" for name in _KNOWN_BUTTONS),
    *(f"pad:stick_{way}" for way in DIRECTIONS),
    *_TRIGGER_AXES.values(),
}
"""Those with a name. A pad's other buttons go by number."""


class Gamepads:
    """All that are plugged in act as one. SDL knows the layout of most; the rest are read raw."""

    def __init__(self) -> None:
        pygame.joystick.init()
        controller.init()
        self._open: dict[int, Any] = {}
        self._known: set[int] = set()
        self._axes: dict[int, float] = {}

    @property
    def move(self) -> Point:
        return self._stick(0)

    @property
    def aim(self) -> Point:
        return self._stick(2)

    def take(self, event: pygame.Event) -> Changes:
        raw = getattr(event, "instance_id", None) not in self._known  # a known pad sends both kinds
        match event.type:
            case pygame.JOYDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._open.pop(event.instance_id, None)
                self._known.discard(event.instance_id)
                self.centre()
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                return {
                    _button(_KNOWN_BUTTONS, event.button): event.type == pygame.CONTROLLERBUTTONDOWN
                }
            case pygame.CONTROLLERAXISMOTION:
                return self._tilt(event.axis, event.value / 32767)
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP if raw:
                return {_button(_RAW_BUTTONS, event.button): event.type == pygame.JOYBUTTONDOWN}
            case pygame.JOYAXISMOTION if raw and event.axis < 4:
                return self._tilt(event.axis, event.value)
            case pygame.JOYHATMOTION if raw:
                return _pushed("pad:", event.value[0], -event.value[1])
        return {}

    def centre(self) -> None:
        self._axes.clear()

    def _plug_in(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
            known = controller.Controller(index) if controller.is_controller(index) else None
        except pygame.error:  # it was unplugged again
            return
        self._open[joystick.get_instance_id()] = (joystick, known)
        if known:
            self._known.add(joystick.get_instance_id())

    def _tilt(self, axis: int, value: float) -> Changes:
        self._axes[axis] = value
        if axis in _TRIGGER_AXES:
            return {_TRIGGER_AXES[axis]: value > _PUSHED}
        return _pushed("pad:stick_", *self.move) if axis < 2 else {}

    def _stick(self, first_axis: int) -> Point:
        x, y = self._axes.get(first_axis, 0.0), self._axes.get(first_axis + 1, 0.0)
        return (x, y) if x * x + y * y > _DEAD_ZONE**2 else (0.0, 0.0)


def _button(names: list[str], index: int) -> str:
    return f"pad:{names[index] if index < len(names) else index}"


def _pushed(prefix: str, x: float, y: float) -> Changes:
    return {prefix + way: x * dx + y * dy > _PUSHED for way, (dx, dy) in DIRECTIONS.items()}
