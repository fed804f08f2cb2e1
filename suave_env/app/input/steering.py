"""Turning the player's input into the environment's continuous action."""

from collections import deque

from suave_env.app.drawing.geometry import Point
from suave_env.app.input.bindings import DIRECTIONS, WHEEL, Bindings, is_pad
from suave_env.app.input.devices import Devices, Press
from suave_env.engine.commands import Controls

NOWHERE = (0.0, 0.0)
_AIM_KEY_GRACE_TICKS = 2  # two arrows for a diagonal never land in the same tick


class Steering:
    """Makes one action a tick from the player's input.

    Create a new one when play starts or resumes. It ignores buttons that are already held, so the
    key that left the menu does not also attack.
    """

    follows_cursor = False

    def __init__(self, devices: Devices, bindings: Bindings, buttons: tuple[str, ...]) -> None:
        self._devices, self._bindings, self._buttons = devices, bindings, buttons
        self._stale = {trigger for button in buttons for trigger in bindings[button]} & devices.held
        self._tapped: set[str] = set()  # since the last tick, so that no short click is lost

    def take(self, press: Press) -> None:
        self._stale.discard(press.trigger)
        self._tapped.add(press.trigger)

    def action(self, player: Point) -> list[float]:
        """The action for one tick, for a player at this place on the screen."""
        raise NotImplementedError

    def _next_triggers(self) -> tuple[set[str], set[str]]:
        """The triggers that count as down in this tick, and those newly pressed since the last."""
        tapped, self._tapped = self._tapped, set()
        return (self._devices.held - self._stale) | tapped, tapped

    def _is_among(self, action: str, triggers: set[str]) -> bool:
        return not triggers.isdisjoint(self._bindings.get(action, ()))


class FreeAim(Steering):
    """Moves by keys or the left stick, and aims by cursor, keys or the right stick.

    A stick that the game does not use stays at zero.
    """

    def __init__(self, devices: Devices, bindings: Bindings, controls: Controls) -> None:
        super().__init__(devices, bindings, controls.buttons)
        self._controls = controls
        self._notches: deque[str] = deque()
        self._were_down = set(controls.buttons)  # in the last tick, for all that is known
        self._clicked_at: Point | None = None
        self._aim_keys: set[str] = set()
        self._aim_ticks = 0
        self.follows_cursor = controls.aims and not devices.on_pad

    def take(self, press: Press) -> None:
        if press.trigger in WHEEL:
            self._notches.append(press.trigger)
            return
        super().take(press)
        if press.trigger.startswith("mouse:"):
            self._clicked_at = self._devices.cursor
        if press.meaning == "hover" or press.trigger.startswith("mouse:"):
            self.follows_cursor = self._controls.aims
        elif is_pad(press.trigger):
            self.follows_cursor = False

    def action(self, player: Point) -> list[float]:
        active = self._next_triggers()[0] | self._next_notch()
        pads = self._devices.gamepads
        move = self._direction("move", active)
        move = pads.move if move == NOWHERE else move
        buttons = [float(self._is_among(name, active)) for name in self._buttons]
        keyed = self._keyed_aim(active) if self._controls.aims else NOWHERE
        if keyed != NOWHERE:
            buttons[0] = 1.0
        aim = self._aim(player, move, pads.aim if keyed == NOWHERE else keyed)
        self._clicked_at = None
        self._were_down = {name for name, down in zip(self._buttons, buttons, strict=True) if down}
        return [
            *(move if self._controls.moves else NOWHERE),
            *(aim if self._controls.aims else NOWHERE),
            *buttons,
        ]

    def _next_notch(self) -> set[str]:
        """The next queued turn of the mouse wheel.

        It waits until its button has been up for a tick, or two turns would count as one press.
        """
        if not self._notches:
            return set()
        waits = any(self._notches[0] in self._bindings[name] for name in self._were_down)
        return set() if waits else {self._notches.popleft()}

    def _aim(self, player: Point, move: Point, direct: Point) -> Point:
        if direct != NOWHERE:
            self.follows_cursor = False
            return direct
        if not self.follows_cursor:
            return move if self._devices.on_pad else NOWHERE
        x, y = self._clicked_at or self._devices.cursor
        dx, dy = x - player[0], y - player[1]
        longest = max(abs(dx), abs(dy), 1.0)  # clipping would bend the direction
        return dx / longest, dy / longest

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
