"""A platformer's steering: one stick both moves and aims, and a keyboard's up also jumps."""

from suave_env.app.drawing.geometry import Point
from suave_env.app.input.bindings import DIRECTIONS, Bindings, is_pad, way_of
from suave_env.app.input.devices import Devices
from suave_env.app.input.steering import NOWHERE, Steering
from suave_env.games.alchemist.controls import BUTTONS
from suave_env.games.alchemist.world import Player


class PlatformerSteering(Steering):
    def __init__(self, devices: Devices, bindings: Bindings, player: Player) -> None:
        super().__init__(devices, bindings, BUTTONS)
        self._player = player
        self._up_keys = {trigger for trigger in bindings["move_up"] if not is_pad(trigger)}
        self._not_jumping = self._up_keys & devices.held
        self._owed: set[str] = set()  # buttons that go down again in the next tick
        self._keeps_aim = bool(player.aiming)  # through a pause, or resuming would fire the shot
        if self._keeps_aim:
            self._stale -= set(bindings["shot"])

    def action(self, player: Point) -> list[float]:
        active, tapped = self._next_triggers()
        down, fresh = self._buttons_of(active), self._buttons_of(tapped)
        self._keeps_aim &= "shot" not in down
        down |= {"shot"} if self._keeps_aim else set()
        self._sort_up_keys(tapped, is_aiming="shot" in down or bool(self._player.aiming))
        jump_keys = self._up_keys - self._not_jumping
        down |= {"jump"} if jump_keys & active else set()
        fresh |= {"jump"} if jump_keys & tapped else set()
        down, self._owed = down | self._owed, set(filter(self._must_come_up, fresh))
        buttons = [float(name in down - self._owed) for name in BUTTONS]
        return [*self._move(active), *NOWHERE, *buttons]

    def _buttons_of(self, triggers: set[str]) -> set[str]:
        return {name for name in BUTTONS if self._is_among(name, triggers)}

    def _sort_up_keys(self, tapped: set[str], is_aiming: bool) -> None:
        """One that went down to aim does not jump, for as long as it is held."""
        self._not_jumping = self._not_jumping | tapped if is_aiming else self._not_jumping - tapped

    def _must_come_up(self, button: str) -> bool:
        """The rules see a second press only after a tick without the button.

        That tick would fire the shot or cut a rising jump short, so those go without it.
        """
        was_down = self._player.buttons & 1 << BUTTONS.index(button)
        return (
            bool(was_down) and button != "shot" and not (button == "jump" and self._player.jumping)
        )

    def _move(self, active: set[str]) -> Point:
        """Of two opposite keys, the later one counts."""
        held = filter(active.__contains__, self._devices.latest_first)
        steps = [DIRECTIONS[way] for each in held if (way := way_of(each, self._bindings))]
        across, down = (next((step[axis] for step in steps if step[axis]), 0) for axis in (0, 1))
        return (across, down) if steps else self._devices.gamepads.move
