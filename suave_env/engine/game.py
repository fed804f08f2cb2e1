"""`Game`: the description of a game, which is all that the rest of the package knows of it."""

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
    """The base class for what an agent sees. Add a `Signal` field for each entry.

    Fields may also be records or arrays of `Signal`. The engine flattens them, in order, into one
    `float32` vector, and names each entry after its field.
    """

    limits: LimitsSeen
    """The human limits and the delayed commands. The engine fills these entries."""


class _NoEvents(IntEnum):
    pass


@dataclass(frozen=True)
class Carrying:
    """How the player takes state, such as weapons, into the next level. That state is the carry."""

    form: type[Section]
    """The `Settings` class that validates a carry."""
    give: Callable[[Any, Any, Any], None]
    """`(world, params, carry)`: apply a carry to a world that was just reset."""
    read: Callable[[Any], dict[str, Any]]
    """`(world)`: return the carry as plain data. Index `world` with strings: `world["player"]`."""


@dataclass(frozen=True)
class Rooms:
    """For a level with several maps: how the lab's reports tell them apart, and name them."""

    index: Callable[[Any], Any]
    """`(worlds)`: return the room number of each world. Index `worlds` with strings."""
    name: Callable[[Any, int], str]
    """`(config, room)`: return the name of that room's map."""
    landmark: Callable[[Any, int, float, float], str] | None = None
    """`(config, room, x, y)`: return a name for that spot, such as "the second gap", or ""."""
    deaths: Mapping[str, str] = field(default_factory=dict)
    """What reports call the deaths from a source of damage: `{"hazards": "falls"}`."""


@dataclass(frozen=True)
class Glyphs:
    """The palette of the map editor. The editor adds the letters of the config's `legend` to it."""

    tiles: Mapping[str, str]
    """Each terrain glyph, with its name. The first is the empty tile."""
    marks: Mapping[str, str]
    """Each glyph for a thing that starts on an empty tile, with its name. The player is first."""
    blank: str
    """The text of the map that a new room starts from."""
    unique: str = ""
    """The marks that a map may have only once. Painting such a mark moves it."""


@rule
def _hold_first_button(seen: Any) -> Command:
    return quantise(0.0, 0.0, 0.0, 0.0, 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """The description of a game. A game's file ends with `GAME = kit.Game(...)`.

    The fields from `name` to `observe` are required, and the rest have defaults. In the signatures
    below, `config` is the settings as the user wrote them, and `params` is one level's settings in
    the rules' units.

    ```py
    GAME = kit.Game(
        name="hover",
        config=Config,
        world=World,
        controls=kit.controls("flap"),
        reset=reset,
        tick=tick,
        observe=observe,
    )
    ```
    """

    name: str
    """Lower-case letters, digits and `_`. The game `my_game` gets the id `MyGame-v0`."""
    config: type[GameConfig]
    """The class of its settings, which extends `GameConfig`."""
    world: type[BaseWorld]
    """The class of its state, which extends `BaseWorld`."""
    controls: Controls
    """Its buttons and sticks, made by `controls`."""
    reset: Callable[[Any, Any], None]
    """Rule `(world, params)`: start an episode. `world` is all zeros, except for its pools."""
    tick: Callable[[Any, Command, Any], None]
    """Rule `(world, command, params)`: advance 1/60 s. Set `world.outcome` to end the episode."""
    observe: Callable[..., None]
    """Rule `(world, params, seen)`: fill in the observation `seen`.

    Annotate `seen` with your `BaseObservation` class. An optional fourth parameter gets the
    `InputQueue`.
    """

    description: str = ""
    """One sentence about the game, for the menus."""
    defaults: Path | Mapping[Any, Any] = field(default_factory=dict)
    """A TOML file or a mapping, with the levels and any setting whose field has no default."""
    events: type[IntEnum] = _NoEvents
    """The kinds of event that rules pass to `emit`."""
    report: Callable[[Any, Any, Any], None] | None = None
    """Rule `(world, params, info)`: fill in the game's own keys of `info`.

    Annotate `info` with your `BaseInfo` class.
    """
    bots: Mapping[str, Callable[[Any], Command]] = field(
        default_factory=lambda: {"masher": _hold_first_button}
    )
    """Scripted agents by name. Each is a rule `(seen)` that returns a `Command`.

    The default is a `masher` that holds the first button. `random` and `idle` always exist.
    """
    policy: Path | None = None
    """The `policy.npz` of the `learned` agent. Without it, the lab trains one."""
    training_steps: int = 2_000_000
    """For how many steps the lab trains that agent."""
    progress: str = "seconds"
    """The field of `world.stats` that shows how far a player got, for training curves and reports.

    The default, "seconds", is how long the episode lasted.
    """

    size: tuple[float, float] | Callable[[Any, Any], tuple[float, float]] = (1280.0, 720.0)
    """The map's width and height, or a rule `(world, params)` that returns them."""
    draw: Callable[[Any, Any, Any], None] | None = None
    """Rule `(world, params, shapes)`: draw the world with `box`, `circle` and `line`.

    By default, each record that has `x` and `y` is drawn as a circle.
    """
    paint: Callable[[Any, Any, Any], None] | None = None
    """Rule `(world, params, frame)`: draw the pixel observation in `frame[row, column, channel]`.

    By default, it shows the shapes from `draw`.
    """
    view: str | None = None
    """The name of a shipped game whose menus, art and sound to use, in a copy of that game."""

    scene: type[BaseWorld] | None = None
    """A subclass of `world` with extra scene keys, which `set_scene` then interprets."""
    set_scene: Callable[[Any, Any, Any, Any], None] | None = None
    """`(world, params, config, given)`: apply the scene `given` to a world that was just reset.

    By default, `assign` does this.
    """
    describe: Callable[[Any, Any], dict[str, Any]] | None = None
    """`(world, config)`: return the world as a scene. The default is the kit's `describe`."""
    scene_options: tuple[str, ...] = ()
    """Scene keys that `env.reset(options=...)` also accepts directly, outside `scene`."""
    checksum_values: Callable[[Any], Sequence[float]] | None = None
    """`(world)`: return the numbers that a replay's checksums cover. By default, all of them."""
    generate: Callable[[Any, int, int, float | None], dict[str, Any]] | None = None
    """`(config, count, seed, difficulty)`: make the levels for `generate_levels`.

    It returns config keys, `levels` among them, which are applied to the default `config`.
    """
    rooms: Rooms | None = None
    """How reports name the maps of a level that has several."""
    glyphs: Glyphs | None = None
    """The palette of the map editor. Without it, the editor has no Map tab."""
    carrying: Carrying | None = None
    """What the player takes into the next level. By default, nothing."""
    progression: Progression = field(default_factory=Progression)
    """What follows a win or a loss. By default, the next level or another try."""
    choices: Callable[[Any], Mapping[str, Mapping[str, Mapping[str, Any]]]] | None = None
    """`(config)`: return what a player can choose, for `suave balance --choices` to compare.

    Each option has the config keys that it sets: `{"bird": {"light": {"bird.gravity": 800},
    "tough": {"bird.hp": 5}}}`.
    """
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
        """The folder from which the paths in its defaults start."""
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
        """A hash of the game's code. The registry reads it as soon as the game is imported."""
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
        """The arguments of `Game(...)` that affect play, in case its file is not in the digest."""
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
    """The class that annotates the third parameter of `function`. It must extend `base`."""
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
    """Refuse declarations that would silently give the rules a wrong value."""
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
