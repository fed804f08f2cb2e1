"""The one description through which shared code reaches a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

import numpy as np

from suave_env.engine.commands import Command
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import ConfigKeyError, Section
from suave_env.engine.errors import shown
from suave_env.engine.limits import InputQueue, LimitsSeen
from suave_env.engine.records import Record
from suave_env.engine.scenes import AnyScene
from suave_env.engine.sources import source_digest
from suave_env.engine.world import BaseInfo, BaseWorld


class BaseObservation(Record):
    """A game's observation extends this. The engine fills `limits`."""

    limits: LimitsSeen


@dataclass(frozen=True)
class Controls:
    """A game's actions. The continuous one is always two sticks, then one entry per button."""

    buttons: tuple[str, ...]
    multi_discrete_sizes: tuple[int, ...]
    multi_discrete: Callable[..., Command]
    discrete_size: int
    discrete: Callable[[int], Command]


@dataclass(frozen=True)
class Carrying:
    """What a hero takes from one level into the next."""

    form: type[Section]
    give: Callable[[Any, Any, Any], None]
    """(world, params, carry): equip the hero of a world that was just reset."""
    read: Callable[[Any], dict[str, Any]]
    """(world): the carry as plain data. This world goes by name."""


@dataclass(frozen=True, eq=False)
class Game:
    """Everything that the engine, the environments and the tools need from one game.

    A `config` argument below is the config of one level, with its overrides applied.
    """

    name: str
    package: Path
    """The folder of the game's rules and its `default.toml`."""
    config: type[GameConfig]
    controls: Controls
    events: type[IntEnum]

    world: type[BaseWorld]
    params: type[Record]
    observation: type[BaseObservation]
    info: type[BaseInfo]
    scene: type[AnyScene]

    # Compiled.
    reset: Callable[[Any, Any, np.uint64], None]
    """(world, params, seed)"""
    tick: Callable[[Any, Command, Any], None]
    """(world, command, params)"""
    observe: Callable[[Any, InputQueue, Any, Any], None]
    """(world, hands, params, observation)"""
    paint: Callable[[Any, Any, Any], None]
    """(world, params, frame): list the shapes of the pixel observation, on a black frame."""
    report: Callable[[Any, Any, Any], float]
    """(world, params, info): fill `info`, and return the reward earned since the last report."""

    # Plain Python.
    fill_params: Callable[[Any, Any, int], None]
    """(params, config, level)"""
    set_scene: Callable[[Any, Any, Any, np.uint64, Any], None]
    """(world, params, config, seed, scene): rearrange a world that was just reset."""
    describe: Callable[[Any, Any], dict[str, Any]]
    """(world, config): the world as a scene."""
    stats: Callable[[Any, Any], dict[str, int | float]]
    """(world, config): the episode's totals. It is called often, so this world goes by name."""
    hero: Callable[[Any, Any], tuple[int, float, float]]
    """(world, params): the hero's HP, and place as shares of the map's width and height."""
    checksum_values: Callable[[Any], Sequence[float]]
    """(world): the values that a checksum covers. Stored replays depend on their order."""

    bots: Mapping[str, Callable[[Any], Command]]
    """Compiled, by name: (observation). `random` and `idle` need no entry."""
    generate: Callable[[int, int], dict[str, Any]] | None = None
    """(count, seed): config keys with new `levels`, which replace the shipped ones."""
    carrying: Carrying | None = None
    scene_options: tuple[str, ...] = ()
    """Keys of a scene that `reset` also takes as options of their own."""

    def __post_init__(self) -> None:
        source_digest(self.package)  # now, while the files are those that were just imported

    def checked_carry(self, given: object) -> Section | None:
        """A `carry` in the game's own form, or None if there is none. Raises `ValueError`."""
        if given is None or (given == {} and self.carrying is None):
            return None
        if self.carrying is None:
            raise ValueError(f"{self.name} carries nothing between levels, so not {shown(given)}")
        try:
            return self.carrying.form.checked(given)
        except ConfigKeyError as error:
            raise ValueError(f"carry: {error}") from None
