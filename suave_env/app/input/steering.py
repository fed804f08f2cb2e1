"""From what the player holds to the environment's continuous action."""

from suave_env.app.drawing.plane import Point
from suave_env.app.input.bindings import Bindings
from suave_env.app.input.devices import Devices, Press

NOWHERE = (0.0, 0.0)


class Steering:
    """Make a new one when play starts or resumes: the key that did so then presses no button."""

    follows_cursor = False

    def __init__(self, devices: Devices, bindings: Bindings, buttons: tuple[str, ...]) -> None:
        self._devices, self._bindings, self._buttons = devices, bindings, buttons
        self._stale = {trigger for button in buttons for trigger in bindings[button]} & devices.held
        self._tapped: set[str] = set()  # since the last tick, so that no short click is lost

    def take(self, press: Press) -> None:
        self._stale.discard(press.trigger)
        self._tapped.add(press.trigger)

    def action(self, hero: Point) -> list[float]:
        """The action for one tick, for a hero at this place on the screen."""
        raise NotImplementedError

    def _next_triggers(self) -> tuple[set[str], set[str]]:
        """Those that are down in this tick, and those of them that went down since the last."""
        tapped, self._tapped = self._tapped, set()
        return (self._devices.held - self._stale) | tapped, tapped

    def _is_among(self, action: str, triggers: set[str]) -> bool:
        return not triggers.isdisjoint(self._bindings.get(action, ()))
