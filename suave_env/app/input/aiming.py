"""Steering for a hero who moves one way and aims another, by cursor, keys or second stick."""

from collections import deque

from suave_env.app.drawing.plane import Point
from suave_env.app.input.bindings import DIRECTIONS, WHEEL, Bindings, is_pad
from suave_env.app.input.devices import Devices, Press
from suave_env.app.input.steering import NOWHERE, Steering

_AIM_KEY_GRACE_TICKS = 2  # two arrows for a diagonal never land in the same tick


class FreeAim(Steering):
    def __init__(self, devices: Devices, bindings: Bindings, buttons: tuple[str, ...]) -> None:
        super().__init__(devices, bindings, buttons)
        self._notches: deque[str] = deque()
        self._were_down = set(buttons)  # in the last tick, for all that is known
        self._clicked_at: Point | None = None
        self._aim_keys: set[str] = set()
        self._aim_ticks = 0
        self.follows_cursor = not devices.on_pad

    def take(self, press: Press) -> None:
        if press.trigger in WHEEL:
            self._notches.append(press.trigger)
            return
        super().take(press)
        if press.trigger.startswith("mouse:"):
            self._clicked_at = self._devices.cursor
        if press.meaning == "hover" or press.trigger.startswith("mouse:"):
            self.follows_cursor = True
        elif is_pad(press.trigger):
            self.follows_cursor = False

    def action(self, hero: Point) -> list[float]:
        active = self._next_triggers()[0] | self._next_notch()
        pads = self._devices.gamepads
        move = self._direction("move", active)
        move = pads.move if move == NOWHERE else move
        buttons = [float(self._is_among(name, active)) for name in self._buttons]
        keyed = self._keyed_aim(active)
        if keyed != NOWHERE:
            buttons[0] = 1.0
        aim = self._aim(hero, move, pads.aim if keyed == NOWHERE else keyed)
        self._clicked_at = None
        self._were_down = {name for name, down in zip(self._buttons, buttons, strict=True) if down}
        return [*move, *aim, *buttons]

    def _next_notch(self) -> set[str]:
        """A notch waits until its button has been up for a tick, or two would count as one."""
        if not self._notches:
            return set()
        waits = any(self._notches[0] in self._bindings[name] for name in self._were_down)
        return set() if waits else {self._notches.popleft()}

    def _aim(self, hero: Point, move: Point, direct: Point) -> Point:
        if direct != NOWHERE:
            self.follows_cursor = False
            return direct
        if not self.follows_cursor:
            return move if self._devices.on_pad else NOWHERE
        x, y = self._clicked_at or self._devices.cursor
        longest = max(abs(x - hero[0]), abs(y - hero[1]), 1.0)  # clipping would bend the direction
        return (x - hero[0]) / longest, (y - hero[1]) / longest

    def _keyed_aim(self, active: set[str]) -> Point:
        """Where the aim keys point, once a second key has had time to join the first."""
        waiting = 0 < self._aim_ticks <= _AIM_KEY_GRACE_TICKS
        self._aim_keys = active | self._aim_keys if waiting else active
        aim = self._direction("aim", self._aim_keys)
        self._aim_ticks = 0 if aim == NOWHERE else self._aim_ticks + 1
        return aim if self._aim_ticks > _AIM_KEY_GRACE_TICKS else NOWHERE

    def _direction(self, stick: str, active: set[str]) -> Point:
        ways = [
            step for way, step in DIRECTIONS.items() if self._is_among(f"{stick}_{way}", active)
        ]
        return float(sum(x for x, _ in ways)), float(sum(y for _, y in ways))
