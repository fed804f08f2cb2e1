"""Checking the arguments and options that environments take."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.errors import shown, unexpected_keyword, unknown
from suave_env.engine.game import Game

ACTION_TYPES = ("multi_discrete", "discrete", "continuous")
OBS_TYPES = ("state", "pixels")
RENDER_MODES = ("human", "rgb_array")
TASK_KEYS = ("level", "skill", "config")
RESET_OPTIONS = ("level", "scene", "carry")
MAX_FRAME_SKIP = 3600


@dataclass(frozen=True)
class Interface:
    """How an agent meets a game: the arguments that stay fixed for an environment's life."""

    action_type: str = "multi_discrete"
    obs_type: str = "state"
    frame_skip: int = 4
    render_mode: str | None = None

    def __post_init__(self) -> None:
        check_choice("action_type", self.action_type, ACTION_TYPES)
        check_choice("obs_type", self.obs_type, OBS_TYPES)
        if self.render_mode is not None:
            check_choice("render_mode", self.render_mode, RENDER_MODES)
        frame_skip = checked_count("frame_skip", self.frame_skip, MAX_FRAME_SKIP)
        object.__setattr__(self, "frame_skip", frame_skip)


def refuse_arguments(unexpected: Iterable[str], *also_valid: str) -> None:
    valid = (*TASK_KEYS, *(field.name for field in fields(Interface)), *also_valid)
    for name in unexpected:
        raise unexpected_keyword(name, valid)


def check_choice(what: str, value: object, valid: Collection[str]) -> None:
    if not isinstance(value, str) or value not in valid:
        raise ValueError(unknown(what, value, valid))


def as_array(given: object) -> NDArray[Any]:
    """`given` as an array. Ragged lists become one object, for the caller's own check to refuse."""
    try:
        return np.asarray(given)
    except (ValueError, TypeError):
        return np.asarray(None)


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def checked_count(name: str, value: Any, most: int) -> int:
    if not is_whole(value) or not 1 <= value <= most:
        raise ValueError(f"{name} must be a whole number from 1 to {most}, not {shown(value)}")
    return int(value)


def checked_switch(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def checked_seed(seed: Any) -> int | None:
    if seed is not None and (not is_whole(seed) or seed < 0):
        raise ValueError(f"a seed must be a whole number, 0 or more, not {shown(seed)}")
    return None if seed is None else int(seed)


def checked_options(options: object, game: Game, *also_valid: str) -> dict[str, Any]:
    """A validated copy of `reset`'s options, without those that are None.

    The game's own options, such as Alchemist's `segment`, are moved into the scene.
    """
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise ValueError(f"options must be a mapping, not {shown(options)}")
    for key in options:
        check_choice("option", key, (*RESET_OPTIONS, *game.scene_options, *also_valid))
    given = {key: value for key, value in options.items() if value is not None}
    own = {key: given.pop(key) for key in game.scene_options if key in given}
    if own and isinstance(given.get("scene", {}), Mapping):
        given["scene"] = {**given.get("scene", {}), **own}
    return given
