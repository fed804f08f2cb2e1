"""The three action types: their spaces, and turning actions into packed commands and back."""

from abc import ABC, abstractmethod
from functools import cache, lru_cache
from itertools import product
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from suave_env.engine.commands import FULL_TILT, Controls, pack, quantise, unpack
from suave_env.engine.compiling import compile_loop
from suave_env.engine.errors import shown
from suave_env.envs.arguments import as_array

Commands = NDArray[np.int64]


class Actions(ABC):
    """One action type of one game. A bad action raises `ValueError`."""

    shape: tuple[int, ...]

    @abstractmethod
    def space(self) -> spaces.Space[Any]:
        """A new space, since each has a random stream of its own."""

    @abstractmethod
    def nearest(self, commands: Commands) -> NDArray[Any]:
        """The actions that come closest to these commands."""

    @abstractmethod
    def _decode(self, actions: NDArray[Any]) -> Commands: ...

    def decode_one(self, action: Any) -> int:
        return int(self._decode(_as_numbers(action, self.shape, "an action")[np.newaxis])[0])

    def decode_batch(self, actions: Any, count: int) -> Commands:
        return self._decode(_as_numbers(actions, (count, *self.shape), "a batch of actions"))


class _Listed(Actions):
    """An action type with few enough actions to list the command of each."""

    def __init__(self, controls: Controls, action_type: str) -> None:
        is_multi = action_type == "multi_discrete"
        self._sizes = controls.multi_discrete_sizes if is_multi else (controls.discrete_size,)
        self.shape = (len(self._sizes),) if is_multi else ()
        command_of: Any = controls.multi_discrete if is_multi else controls.discrete
        every = list(product(*map(range, self._sizes)))
        packed = [pack(command_of(*action)) for action in every]
        self._actions = np.array(every).reshape(-1, *self.shape)
        self._commands = np.array(packed, np.int64)
        self._directions = _directions(self._commands)
        self._nearest_index = lru_cache(maxsize=4096)(self._find_nearest)
        self._by_action = dict(zip(every if is_multi else range(len(every)), packed, strict=True))

    def space(self) -> spaces.Space[Any]:
        sizes = list(self._sizes)
        return spaces.MultiDiscrete(sizes) if self.shape else spaces.Discrete(sizes[0])

    def decode_one(self, action: Any) -> int:
        try:  # one look-up both checks and decodes what spaces and agents give
            plain = action.tolist()
            return self._by_action[tuple(plain) if self.shape else plain]
        except (AttributeError, KeyError, TypeError):
            return super().decode_one(action)

    def _decode(self, actions: NDArray[Any]) -> Commands:
        columns = actions.reshape(len(actions), -1)
        try:
            if columns.dtype.kind != "i":
                columns = self._as_indices(columns)
            commands: Commands = self._commands[np.ravel_multi_index(tuple(columns.T), self._sizes)]
        except ValueError:
            raise ValueError(self._complaint(actions)) from None
        return commands

    def _as_indices(self, columns: NDArray[Any]) -> NDArray[np.int64]:
        if not self._valid(columns).all():
            raise ValueError
        return columns.astype(np.int64)

    def _valid(self, columns: NDArray[Any]) -> NDArray[np.bool_]:
        is_whole = columns == np.floor(columns)
        valid: NDArray[np.bool_] = is_whole & (columns >= 0) & (columns < self._sizes)
        return valid

    def _complaint(self, actions: NDArray[Any]) -> str:
        columns = actions.reshape(len(actions), -1)
        world, entry = np.argwhere(~self._valid(columns))[0]
        what = f"entry {entry} of the action" if self.shape else "the action"
        allowed = f"a whole number from 0 to {self._sizes[entry] - 1}"
        return f"{what}{_of_world(world, actions)} is {columns[world, entry]}; it must be {allowed}"

    def nearest(self, commands: Commands) -> NDArray[Any]:
        return self._actions[list(map(self._nearest_index, commands.tolist()))]

    def _find_nearest(self, command: int) -> int:
        move, aim, held = _directions(np.array([command]))
        moves, aims, buttons = self._directions
        # Buttons matter most, then the move; the aim only counts where both sides have one.
        misfit = 100.0 * np.bitwise_count(held ^ buttons) + 10.0 * np.abs(move - moves)
        return int((misfit - (aim * aims.conj()).real).argmin())


class _Continuous(Actions):
    def __init__(self, controls: Controls) -> None:
        self._buttons = len(controls.buttons)
        self.shape = (4 + self._buttons,)

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, self.shape, np.float32)

    def _decode(self, actions: NDArray[Any]) -> Commands:
        commands = np.empty(len(actions), np.int64)
        world = _quantise_all(np.array(actions, np.float64, order="C"), commands)
        if world >= 0:
            raise ValueError(f"the action{_of_world(world, actions)} holds NaN: {actions[world]}")
        return commands

    def nearest(self, commands: Commands) -> NDArray[Any]:
        *sticks, held = _unpack_all(commands)
        buttons = [(held >> button & 1) * 2.0 - 1.0 for button in range(self._buttons)]
        return np.stack([axis / FULL_TILT for axis in sticks] + buttons, axis=1).astype(np.float32)


@cache
def actions_of(controls: Controls, action_type: str) -> Actions:
    return _Continuous(controls) if action_type == "continuous" else _Listed(controls, action_type)


def _quantise_rows(actions: NDArray[np.float64], commands: Commands) -> int:
    """Clip and pack each row. Returns the index of a row with NaN, or -1."""
    for i in range(len(actions)):
        buttons = 0
        for entry in range(actions.shape[1]):
            if np.isnan(actions[i, entry]):
                return i
            actions[i, entry] = min(max(actions[i, entry], -1.0), 1.0)
            if entry >= 4 and actions[i, entry] > 0.0:
                buttons |= 1 << (entry - 4)
        commands[i] = pack(
            quantise(actions[i, 0], actions[i, 1], actions[i, 2], actions[i, 3], buttons)
        )
    return -1


_quantise_all = compile_loop(_quantise_rows)


def _unpack_all(commands: Commands) -> list[NDArray[np.int64]]:
    return list(unpack(commands))  # type: ignore[arg-type]


def _directions(commands: Commands) -> list[NDArray[Any]]:
    """Each command's move and aim as complex numbers no longer than 1, and its buttons."""
    move_x, move_y, aim_x, aim_y, buttons = _unpack_all(commands)
    sticks = (move_x + 1j * move_y, aim_x + 1j * aim_y)
    return [*(stick / np.maximum(np.abs(stick), FULL_TILT) for stick in sticks), buttons]


def _as_numbers(given: Any, shape: tuple[int, ...], what: str) -> NDArray[Any]:
    array = as_array(given)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{what} must be numbers in the shape {shape}, not {shown(given)}")
    if array.shape != shape:
        raise ValueError(f"{what} must have the shape {shape}, not {array.shape}")
    return array


def _of_world(world: int, actions: NDArray[Any]) -> str:
    return f" of world {world}" if len(actions) > 1 else ""
