"""`Game`: the one description through which shared code reaches a game."""

import inspect
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_type_hints

from suave_env.engine.commands import Command, Controls, quantise
from suave_env.engine.compiling import compile_loop, rule
from suave_env.engine.config.schema import BaseReward, GameConfig
from suave_env.engine.config.sections import ConfigKeyError, Section
from suave_env.engine.config.values import Check
from suave_env.engine.diagnostics import check_rules, compile_error, run_error
from suave_env.engine.errors import DeclarationError, GameError, shown, unknown
from suave_env.engine.limits import LimitsSeen
from suave_env.engine.progression import Progression
from suave_env.engine.records import Array, Pool, Record, Signal, dtype_of, extended, fields_of
from suave_env.engine.sources import is_ours, source_digest, users_digest, uses_in
from suave_env.engine.stats import StatsReader
from suave_env.engine.world import BaseInfo, BaseWorld

F = TypeVar("F", bound=Callable[..., Any])

_ARGUMENTS = {
    "reset": ["(world, params)"],
    "tick": ["(world, command, params)"],
    "observe": ["(world, params, seen)", "(world, params, seen, inputs)"],
    "report": ["(world, params, info)"],
    "draw": ["(world, params, shapes)"],
    "paint": ["(world, params, frame)"],
}


class BaseObservation(Record):
    """A game's observation extends this with fields of `Signal`. The engine fills `limits`."""

    limits: LimitsSeen


class _NoEvents(IntEnum):
    pass


@dataclass(frozen=True)
class Carrying:
    """What the player takes from one level into the next."""

    form: type[Section]
    give: Callable[[Any, Any, Any], None]
    """(world, params, carry): equip the player of a world that was just reset."""
    read: Callable[[Any], dict[str, Any]]
    """(world): the carry as plain data. `world` is a structured array, indexed with strings."""


@dataclass(frozen=True)
class Rooms:
    """How reports tell apart and name the places of a level that has several maps."""

    index: Callable[[Any], Any]
    """(worlds): the number of the room that each is in. `worlds` is a structured array."""
    name: Callable[[Any, int], str]
    """(config, room): the name of its map."""
    landmark: Callable[[Any, int, float, float], str] | None = None
    """(config, room, x, y): what lies there, such as "the second gap", or else ""."""
    deaths: Mapping[str, str] = field(default_factory=dict)
    """What to call deaths from a source of damage, such as "falls"."""


@dataclass(frozen=True)
class Glyphs:
    """What the editor paints a game's maps with. It adds the letters of the config's `legend`."""

    tiles: Mapping[str, str]
    """Each glyph of the ground, with its name. The first is the empty one."""
    marks: Mapping[str, str]
    """Those of what starts on an empty tile. The first is the player."""
    blank: str
    """The map that a new room starts as."""
    unique: str = ""
    """The marks of which a map has only one, so that to paint one moves it."""


@rule
def _hold_first_button(seen: Any) -> Command:
    return quantise(0.0, 0.0, 0.0, 0.0, 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A game. Only the fields down to `observe` are needed; the rest have defaults.

    Below, `params` is one level's config as rules read it, and `config` is as it was written.
    """

    name: str
    config: type[GameConfig]
    world: type[BaseWorld]
    controls: Controls
    reset: Callable[[Any, Any], None]
    """Rule (world, params): start an episode, in a world that is all zeros."""
    tick: Callable[[Any, Command, Any], None]
    """Rule (world, command, params): advance by 1/60 s. Set `world.outcome` to end the episode."""
    observe: Callable[..., None]
    """Rule (world, params, seen[, inputs]). The annotation of `seen` declares the observation."""

    description: str = ""
    defaults: Path | Mapping[Any, Any] = field(default_factory=dict)
    """A TOML file or a mapping, with the levels and any setting that has no default of its own."""
    events: type[IntEnum] = _NoEvents
    report: Callable[[Any, Any, Any], None] | None = None
    """Rule (world, params, info): fill the game's own keys, declared by the type of `info`."""
    bots: Mapping[str, Callable[[Any], Command]] = field(
        default_factory=lambda: {"masher": _hold_first_button}
    )
    """Rules (seen), by name. `random` and `idle` need no entry."""
    policy: Path | None = None
    """The `learned` agent. Without it, the lab trains one for `training_steps`."""
    training_steps: int = 2_000_000
    progress: str = "seconds"
    """The statistic that training curves show beside the wins, or how long an episode lasts."""

    size: tuple[float, float] | Callable[[Any, Any], tuple[float, float]] = (1280.0, 720.0)
    """The map's width and height, or a rule (world, params) that gives them."""
    draw: Callable[[Any, Any, Any], None] | None = None
    """Rule (world, params, shapes). By default, each record that has a place is a circle."""
    paint: Callable[[Any, Any, Any], None] | None = None
    """Rule (world, params, frame): the pixel observation. By default, what `draw` lists."""
    view: str | None = None
    """The shipped game whose menus, art and sound it has, in place of those made from `draw`."""

    scene: type[BaseWorld] | None = None
    """The world's class, extended with the keys of a scene that are no fields."""
    set_scene: Callable[[Any, Any, Any, Any], None] | None = None
    """(world, params, config, given): rearrange a world after `reset`. By default, `assign`."""
    describe: Callable[[Any, Any], dict[str, Any]] | None = None
    """(world, config): the world as a scene. By default, `describe`."""
    scene_options: tuple[str, ...] = ()
    """Keys of a scene that `reset` also takes as options of their own."""
    checksum_values: Callable[[Any], Sequence[float]] | None = None
    """(world): what a replay's checksums cover, in order. By default, the whole world."""
    generate: Callable[[Any, int, int, float | None], dict[str, Any]] | None = None
    """(config, count, seed, difficulty): keys to lay on the default config, with new `levels`."""
    rooms: Rooms | None = None
    glyphs: Glyphs | None = None
    carrying: Carrying | None = None
    progression: Progression = field(default_factory=Progression)
    choices: Callable[[Any], Mapping[str, Mapping[str, Mapping[str, Any]]]] | None = None
    """(config): for each thing that a player chooses, each option with the keys that it sets."""
    place: str = field(init=False)
    """The file and line on which it is declared."""

    def __post_init__(self) -> None:
        caller = inspect.getframeinfo(sys._getframe(2), context=0)
        object.__setattr__(self, "place", f"{caller.filename}:{caller.lineno}")
        if self.view not in (None, *shipped_games()):
            raise ValueError(unknown("view", self.view, shipped_games()))
        for name, base in (("config", GameConfig), ("world", BaseWorld)):
            if not (inspect.isclass(own := getattr(self, name)) and issubclass(own, base)):
                raise ValueError(f"{name} must be a class that extends kit.{base.__name__}")
        if not isinstance(self.controls, Controls):
            raise ValueError('controls must be made by kit.controls, as in controls("jump")')
        if not isinstance(self.progression, Progression):
            raise ValueError("progression must be an instance of a class that extends Progression")
        for name, function in self.rules.items():
            if not getattr(function, "is_rule", False):
                raise ValueError(f"{name} must be a function with @rule above it")
            forms, count = _ARGUMENTS.get(name, []), function.__code__.co_argcount
            if forms and all(form.count(",") + 1 != count for form in forms):
                raise ValueError(f"{name} must take {' or '.join(forms)}")
        for record in (self.world_record, self.observation, self.info, self.config):
            dtype_of(record)  # which refuses a field that no record can hold
        if self.progress not in (measures := ("seconds", *self.stats.keys)):
            raise ValueError(unknown("progress", self.progress, measures))
        _check_signals(self.observation)
        _check_types(self.config)
        _check_types(self.world, allows_defaults=self.set_scene is not None)
        self.config.bots = tuple(dict.fromkeys([*self.config.bots, *self.bots, "random", "idle"]))

    @property
    def is_shipped(self) -> bool:
        return is_ours(self.tick.__module__)

    @property
    def folder(self) -> Path:
        """Where the paths in its defaults start."""
        file = (
            self.defaults
            if isinstance(self.defaults, Path)
            else Path(self.tick.__code__.co_filename)
        )
        return file.parent

    @cached_property
    def rules(self) -> dict[str, Any]:
        parts = {name: getattr(self, name) for name in (*_ARGUMENTS, "size")}
        given = {
            name: part
            for name, part in parts.items()
            if callable(part) or name in ("reset", "tick", "observe")
        }
        return given | {f"the bot {name}": bot for name, bot in self.bots.items()}

    @cached_property
    def digest(self) -> str:
        """Of all of its code. The registry asks for it as soon as the game is imported."""
        if self.is_shipped:
            return source_digest(self.folder) + source_digest(self.folder.parents[1] / "parts")
        check_rules(self.rules.values())
        hooks = self.set_scene, self.describe, self.checksum_values, self.generate
        carrying = (self.carrying.give, self.carrying.read) if self.carrying else ()
        classes = self.config, self.world, self.observation, self.events, type(self.progression)
        return users_digest(
            [*self.rules.values(), *filter(None, hooks), *carrying, *classes], self.rules.values()
        ) + repr(self._plain_fields)

    @cached_property
    def world_record(self) -> type[BaseWorld]:
        return extended(self.world, earned=self.reward)

    @cached_property
    def reward(self) -> type[BaseReward]:
        reward: type[BaseReward] = fields_of(self.config)["reward"].type
        return reward

    @cached_property
    def observation(self) -> type[BaseObservation]:
        limits = extended(
            LimitsSeen, press=Annotated[Array[Signal], self.controls.buttons or ("none",)]
        )
        return extended(_declared_by(self.observe, "observe", BaseObservation), limits=limits)

    @cached_property
    def info(self) -> type[BaseInfo]:
        own = _declared_by(self.report, "report", BaseInfo) if self.report else BaseInfo
        return extended(own, **{f"reward_{term}": float for term in fields_of(self.reward)})

    @cached_property
    def stats(self) -> StatsReader:
        return StatsReader(self.world)

    def compiled(self, loop: F) -> F:
        """A loop over this game's rules, which compiles on its first call."""
        compiled = compile_loop(loop, self.name, self.digest)
        if self.is_shipped:
            return compiled

        def explaining(*arguments: Any) -> None:
            try:
                compiled(*arguments)
            except GameError:
                raise
            except Exception as error:
                files = {use.place.rpartition(":")[0] for use in uses_in(self.rules.values())}
                files.add(self.tick.__code__.co_filename)
                # An installed game lies among the libraries, where `run_error` does not look.
                last = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{last.filename}:{last.lineno}" if last.filename in files else self.place
                raise compile_error(error, files) or run_error(error, place) from error

        explaining.__wrapped__ = compiled  # type: ignore[attr-defined]
        return explaining  # type: ignore[return-value]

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

    @property
    def _plain_fields(self) -> tuple[Any, ...]:
        """What `Game(...)` may have been given in a file that holds none of its parts."""
        chosen = {name: function.__qualname__ for name, function in self.rules.items()}
        return (
            chosen,
            self.controls.buttons,
            self.controls.multi_discrete_sizes,
            None if callable(self.size) else self.size,
        )


def shipped_games() -> list[str]:
    return [path.parent.name for path in Path(__file__).parents[1].glob("games/*/default.toml")]


def _declared_by(function: Callable[..., None], name: str, base: type[Any]) -> Any:
    """The class that the third parameter is annotated with."""
    parameter = function.__code__.co_varnames[2]
    declared = get_type_hints(function).get(parameter)
    if not (inspect.isclass(declared) and issubclass(declared, base)):
        raise ValueError(
            f"annotate {name}'s `{parameter}` with a class that extends kit.{base.__name__}"
        )
    return declared


def _check_signals(record: type) -> None:
    for name, each in fields_of(record).items():
        entry = each.item or each
        if entry.is_record:
            _check_signals(entry.type)
        elif entry.hint != Signal:
            raise DeclarationError(record, name, "an entry of an observation must be a kit.Signal")


def _check_types(record: type, *, allows_defaults: bool = True) -> None:
    """Refuse declarations that would otherwise give a wrong value without a word."""
    fields = fields_of(record)
    for name, declared in getattr(record, "model_fields", {}).items():
        if isinstance(declared.annotation, Check):
            raise DeclarationError(record, name, "give its type too: Annotated[float, check]")
    for name, each in fields.items():
        check, pool, entry = each.mark(Check), each.mark(Pool), each.item or each
        is_fraction = check and check.schema.get("type") == "number"
        if (
            check
            and is_fraction
            and each.type is int
            and isinstance((check.to_rules or float)(1), float)
        ):
            raise DeclarationError(record, name, "the rules read a fraction here; make it a float")
        if pool and (pool.count not in fields or fields[pool.count].type is not int):
            raise DeclarationError(
                record, name, f"its count {pool.count!r} must be an int beside it"
            )
        if not allows_defaults and hasattr(record, name):
            raise DeclarationError(record, name, "a reset ignores a default; set it in reset")
        if entry.is_record:
            _check_types(entry.type, allows_defaults=allows_defaults or pool is not None)
