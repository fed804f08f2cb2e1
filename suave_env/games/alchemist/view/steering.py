"""The default keys, and a platformer's steering, in which one stick both moves and aims."""

from suave_env.app.drawing.geometry import Point
from suave_env.app.input.bindings import DIRECTIONS, Bindings, is_pad, way_of
from suave_env.app.input.devices import Devices
from suave_env.app.input.steering import NOWHERE, Steering
from suave_env.games.alchemist.controls import BUTTONS
from suave_env.games.alchemist.world import Player

BINDINGS = {
    "move_up": ("key:up", "key:k", "key:w", "pad:up"),
    "move_down": ("key:down", "key:j", "key:s", "pad:down"),
    "move_left": ("key:left", "key:h", "key:a", "pad:left"),
    "move_right": ("key:right", "key:l", "key:d", "pad:right"),
    "jump": ("key:space", "pad:a"),
    "jab": ("key:z", "key:i", "pad:x"),
    "roll": ("key:c", "key:p", "pad:b"),
    "shot": ("key:lshift", "key:rshift", "pad:rb", "pad:rt"),
    "block": ("key:x", "key:o", "pad:y"),
    "dash": ("key:v", "key:u", "pad:lb", "pad:lt"),
}

_SCHEMES = tuple(
    {f"key:{key}" for key in keys.split()}
    for keys in ("up down left right z c x v", "k j h l z c x v", "w s a d i p o u")
)

ACTION_NAMES = {
    "move_up": "Up (its keys also jump)",
    "move_down": "Down",
    "shot": "Ranged attack",
    "block": "Create block",
    "dash": "Forward dash",
}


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
        """An up key that was pressed to aim does not jump, for as long as it is held."""
        self._not_jumping = self._not_jumping | tapped if is_aiming else self._not_jumping - tapped

    def _must_come_up(self, button: str) -> bool:
        """The rules see a second press only after a tick without the button.

        That tick would fire the shot or cut a rising jump short, so those go without it.
        """
        was_down = self._player.buttons & 1 << BUTTONS.index(button)
        is_spared = button == "shot" or (button == "jump" and self._player.jumping)
        return bool(was_down) and not is_spared

    def _move(self, active: set[str]) -> Point:
        """The move stick. Of two opposite keys, the one pressed later counts."""
        held = filter(active.__contains__, self._devices.latest_first)
        steps = [DIRECTIONS[way] for each in held if (way := way_of(each, self._bindings))]
        across, down = (next((step[axis] for step in steps if step[axis]), 0) for axis in (0, 1))
        return (across, down) if steps else self._devices.gamepads.move


def in_use(bindings: Bindings, devices: Devices) -> Bindings:
    """The bindings to show in prompts: those of the key scheme that the player last moved with."""
    moves = (trigger for trigger in devices.latest_first if way_of(trigger, bindings))
    used = next((scheme for move in moves for scheme in _SCHEMES if move in scheme), _SCHEMES[0])
    unused = set[str]().union(*_SCHEMES) - used

    def narrowed(triggers: tuple[str, ...]) -> tuple[str, ...]:
        kept = tuple(each for each in triggers if each not in unused)
        return triggers if all(map(is_pad, kept)) else kept

    return {action: narrowed(triggers) for action, triggers in bindings.items()}
