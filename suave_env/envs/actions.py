"""The three action types: their spaces, and turning actions into packed commands and back."""

import math
from abc import ABC, abstractmethod
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from suave_env.engine.commands import (
    FULL_TILT,
    Controls,
    directions_of,
    nearest_listed,
    pack,
    pack_continuous,
    unpack,
)
from suave_env.engine.compiling import compile_loop
from suave_env.engine.errors import shown
from suave_env.envs.arguments import as_array

Commands = NDArray[np.int64]


class Actions(ABC):
    """One action type of one game. A bad action raises `ValueError`."""

    shape: tuple[int, ...]
    sizes: NDArray[np.int64]
    """How many values each entry of a discrete action has, or the length of a continuous one."""
    commands: Commands = np.zeros(0, np.int64)
    """The packed command of each discrete action, with the last entry varying fastest."""

    @abstractmethod
    def space(self) -> spaces.Space[Any]:
        """A new space, since each has a random stream of its own."""

    @abstractmethod
    def nearest(self, commands: Commands) -> NDArray[Any]:
        """The actions that come closest to these commands."""

    @abstractmethod
    def decode(self, actions: NDArray[Any]) -> Commands:
        """The packed commands for an array of actions, which has a row for each world."""

    def decode_one(self, action: Any) -> int:
        return int(self.decode(_as_numbers(action, self.shape, "an action")[np.newaxis])[0])

    def decode_batch(self, actions: Any, count: int) -> Commands:
        return self.decode(_as_numbers(actions, (count, *self.shape), "a batch of actions"))


class Listed(Actions):
    """An action type with few enough actions to list the command of each."""

    def __init__(self, controls: Controls, action_type: str) -> None:
        is_multi = action_type == "multi_discrete"
        self._sizes = controls.multi_discrete_sizes if is_multi else (controls.discrete_size,)
        self.shape = (len(self._sizes),) if is_multi else ()
        self.sizes = np.array(self._sizes, np.int64)
        command_of: Any = controls.multi_discrete if is_multi else controls.discrete
        every = list(product(*map(range, self._sizes)))
        packed = [pack(command_of(*action)) for action in every]
        self._actions = np.array(every).reshape(-1, *self.shape)
        self.commands = np.array(packed, np.int64)
        self.directions = np.array([directions_of(command) for command in packed])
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

    def decode(self, actions: NDArray[Any]) -> Commands:
        columns, commands = actions.reshape(len(actions), -1), np.empty(len(actions), np.int64)
        is_whole = columns.dtype.kind != "f" or self._valid(columns).all()
        if not is_whole or not _look_up_all(
            np.require(columns, np.int64, ["C", "W"]), self.sizes, self.commands, commands
        ):
            raise ValueError(self._complaint(actions))
        return commands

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
        indices = np.empty(len(commands), np.int64)
        _nearest_all(np.require(commands, np.int64, ["C", "W"]), self.directions, indices)
        return self._actions[indices]


class _Continuous(Actions):
    def __init__(self, controls: Controls) -> None:
        self._buttons = len(controls.buttons)
        self.shape = (4 + self._buttons,)
        self.sizes = np.array(self.shape, np.int64)

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, self.shape, np.float32)

    def decode(self, actions: NDArray[Any]) -> Commands:
        for world, _ in np.argwhere(np.isnan(actions))[:1]:
            raise ValueError(f"the action{_of_world(world, actions)} holds NaN: {actions[world]}")
        commands = np.empty(len(actions), np.int64)
        _pack_all(np.array(actions, np.float64, order="C"), commands)
        return commands

    def decode_one(self, action: Any) -> int:
        """Decode in plain Python, so that a first start need not compile anything."""
        entries = _as_numbers(action, self.shape, "an action").tolist()
        if any(map(math.isnan, entries)):
            return super().decode_one(action)
        return pack_continuous(entries)

    def nearest(self, commands: Commands) -> NDArray[Any]:
        sticks: Any
        *sticks, held = unpack(commands)  # type: ignore[arg-type]
        buttons = [(held >> button & 1) * 2.0 - 1.0 for button in range(self._buttons)]
        return np.stack([axis / FULL_TILT for axis in sticks] + buttons, axis=1).astype(np.float32)


@cache
def actions_of(controls: Controls, action_type: str) -> Actions:
    return _Continuous(controls) if action_type == "continuous" else Listed(controls, action_type)


def _nearest_rows(commands: Commands, directions: Any, indices: Any) -> None:
    for i in range(len(commands)):
        indices[i] = nearest_listed(commands[i], directions)


def _look_up_rows(actions: Any, sizes: Any, listed: Commands, commands: Commands) -> bool:
    """Returns whether every entry is in its range."""
    for i in range(len(actions)):
        index = 0
        for entry in range(len(sizes)):
            if not 0 <= actions[i, entry] < sizes[entry]:
                return False
            index = index * sizes[entry] + actions[i, entry]
        commands[i] = listed[index]
    return True


def _pack_rows(actions: NDArray[np.float64], commands: Commands) -> None:
    for i in range(len(actions)):
        commands[i] = pack_continuous(actions[i])


_nearest_all = compile_loop(_nearest_rows)
_look_up_all = compile_loop(_look_up_rows)
_pack_all = compile_loop(_pack_rows)


def _as_numbers(given: Any, shape: tuple[int, ...], what: str) -> NDArray[Any]:
    array = as_array(given)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{what} must be numbers in the shape {shape}, not {shown(given)}")
    if array.shape != shape:
        raise ValueError(f"{what} must have the shape {shape}, not {array.shape}")
    return array


def _of_world(world: int, actions: NDArray[Any]) -> str:
    return f" of world {world}" if len(actions) > 1 else ""
