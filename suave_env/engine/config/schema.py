"""The parts that every game's config has: its name, the skill dial, and levels."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Self

from pydantic import (
    BeforeValidator,
    PlainSerializer,
    PlainValidator,
    field_validator,
    model_validator,
)
from typing_extensions import TypeVar

from suave_env.engine.config.kinds import Kind, check_references
from suave_env.engine.config.layers import Tree, leaves, merged, size_of, to_tree
from suave_env.engine.config.packs import Pack
from suave_env.engine.config.sections import ConfigKeyError, Settings, not_allowed
from suave_env.engine.config.values import (
    MAX_LEVEL,
    MAX_TIME_LIMIT,
    Check,
    Name,
    NotAllowedError,
    Share,
    Table,
    Text,
    TimeLimit,
    Weight,
    is_list,
    list_of,
    number,
    span,
    whole,
)
from suave_env.engine.errors import unknown

T = TypeVar("T")

MAX_OVERRIDES = 10_000
MAX_TRIES = 1000
TIERS = {"novice": 0.0, "casual": 0.35, "skilled": 0.7, "expert": 1.0}
PLAYERS, ATTEMPTS = "players", "attempts"
"""In a target: the testers that `calibrate` has measured, and the table that asks for tries."""
MEDALS = ("gold", "silver", "bronze")
LABELS = ("title", "par_times", "target")
"""The keys of a level that no rule reads."""


def _check_level_number(value: Any) -> int:
    is_digits = isinstance(value, str) and value.isdecimal() and len(value) < 10
    checked: int = whole(1, MAX_LEVEL).func(int(value) if is_digits else value)
    return checked


def _count_levels(given: Any) -> Any:
    if isinstance(given, Mapping) and len(given) > MAX_LEVEL:
        raise ConfigKeyError((), f"{len(given)} levels; the limit is {MAX_LEVEL}")
    return given


def _check_overrides(value: Any) -> Table[str, Any]:
    if not isinstance(value, Mapping):
        raise NotAllowedError("a table of keys")
    dotted = {}
    for key, leaf in leaves(value):
        if key[0] in ("game", "levels", "pack"):
            raise ConfigKeyError(key, "a level cannot override this; set its own keys directly")
        if not isinstance(leaf, dict):
            dotted[".".join(key)] = tuple(map(_plain, leaf)) if is_list(leaf) else _plain(leaf)
    return Table(dotted)


_RATES, _TRIES = span(number(0, 1), single=False), span(number(1, MAX_TRIES), single=False)


def _check_wanted(value: Any) -> Any:
    """Validate one entry of a target: a range of win rates, or the table of attempts."""
    if not isinstance(value, Mapping):
        return _RATES.func(value)
    tries = {}
    for player, ends in value.items():
        try:
            tries[player] = _TRIES.func(ends)
        except NotAllowedError as error:
            raise not_allowed((player,), ends, str(error)) from None
    return Table(tries)


def _dump_wanted(value: Any) -> Any:
    if isinstance(value, Table):
        return {player: list(ends) for player, ends in value.items()}
    return list(value)


def _check_target(given: Any) -> Any:
    for name, wanted in given.items() if isinstance(given, Mapping) else ():
        if isinstance(wanted, Mapping) != (name == ATTEMPTS):
            form = "win rates are casual = [0.5, 0.7], and tries are attempts.casual = [1, 3]"
            raise ConfigKeyError((name,), f"in a target, {form}")
    return given


def _plain(value: Any) -> Any:
    """NumPy's scalars as Python's, which every file format can write."""
    return value.item() if getattr(value, "shape", None) == () else value


LevelNumber = Annotated[int, PlainValidator(_check_level_number)]
ByLevel = Annotated[dict[LevelNumber, T], BeforeValidator(_count_levels)]
_WANTED = {"anyOf": [_RATES.schema, {"type": "object", "additionalProperties": _TRIES.schema}]}
Wanted = Annotated[Any, Check(_check_wanted, _WANTED, dump=_dump_wanted)]
Overrides = Annotated[Table[str, Any], PlainValidator(_check_overrides), PlainSerializer(to_tree)]


class HumanLimits(Settings):
    delay: Annotated[float, number(0, 1)]
    lost: Share
    aim_error: Annotated[float, number(0, 90)]


class SkillDial(Settings):
    worst: HumanLimits
    best: HumanLimits


class BaseLevel(Kind):
    """The base class for the settings that differ from level to level.

    Rules read those of the level being played as `params.level`.
    """

    time_limit: TimeLimit = 60
    """The seconds after which the episode ends with `Outcome.TIMEOUT`."""
    title: Text = ""
    """The level's name in the menus."""
    par_times: Annotated[tuple[float, ...], list_of(number(0, MAX_TIME_LIMIT), 3, 3)] | None = None
    """The seconds within which a win earns a gold, a silver and a bronze medal."""
    target: Table[Name, Wanted] = Table()
    """The win rates that the designer wants, by skill tier or bot: `{"casual": [0.5, 0.7]}`."""
    overrides: Overrides = Table()
    """Any other keys of the config, changed for this level alone."""

    _forms = field_validator("target", mode="before")(_check_target)

    @field_validator("par_times")
    @classmethod
    def _gold_first(cls, pars: tuple[float, ...] | None) -> tuple[float, ...] | None:
        if pars and list(pars) != sorted(pars):
            raise NotAllowedError("[gold, silver, bronze], with the shortest time first")
        return pars


class BaseReward(Settings):
    """The weight of each reward term. Extend it to add terms of your own.

    A rule adds an amount to the field of the same name in `world.earned`. Each step pays that
    amount times the weight, and reports it as `info["reward_<term>"]`.

    ```py
    class Reward(kit.BaseReward):
        coin: kit.Weight = 0.1  # a rule then says: world.earned.coin += 1
    ```
    """

    sum_in_groups_of: ClassVar[int] = 1
    """The terms are summed in groups of this size. It only affects how the reward is rounded."""

    hurt: Weight = 0
    """Paid for each HP lost. A loss also counts the HP that is left, so stalling gains nothing."""
    win: Weight = 1
    """Paid once, when the episode is won."""
    loss: Weight = -1
    """Paid once, when the episode ends in any other way."""


L = TypeVar("L", bound=BaseLevel, default=Any)


class GameConfig(Settings, Generic[L]):
    """All the settings of a game, validated and immutable. `load_config` returns one.

    A game extends `GameConfig[Level]` with a field for each table of its settings. To check
    settings against each other, override `check_shared` or `check_level`.

    ```py
    class Config(kit.GameConfig[Level]):
        bird: Bird
        reward: Reward
    ```
    """

    bots: ClassVar[tuple[str, ...]] = ()
    """The bots that a level may set a target for. `Game` fills this in."""

    game: Name
    """The game's name, and its version unless that is 0, as in `oblivion-v1`."""
    pack: Pack | None = None
    """The title, author and order of levels if this config is a level pack, or else None."""
    skill: SkillDial
    """The human limits at skill 0 (`worst`) and at skill 1 (`best`)."""
    levels: Table[LevelNumber, L]
    """Each level's settings, by its number."""
    reward: BaseReward
    """The weight of each reward term."""

    _few_levels = field_validator("levels", mode="before")(_count_levels)

    @property
    def level(self) -> L:
        """The level being played. Only `params` and the result of `for_level` have one."""
        (only,) = self.levels.values()
        return only

    @property
    def level_order(self) -> list[int]:
        """The levels' numbers, in the order in which they are played."""
        return list(self.pack.levels) if self.pack else sorted(self.levels)

    def check_size(self) -> None:
        """Raise `ConfigKeyError` if the levels' overrides are too many to validate quickly."""
        values = (value for level in self.levels.values() for value in level.overrides.values())
        if sum(map(size_of, values)) > MAX_OVERRIDES:
            problem = f"their overrides have more values than the limit of {MAX_OVERRIDES:,}"
            raise ConfigKeyError(("levels",), problem)

    def check_shared(self) -> None:
        """Override this to raise `ConfigKeyError` if settings outside `levels` conflict."""

    def check_level(self, level: int) -> None:
        """Override this to raise `ConfigKeyError` if the level numbered `level` cannot be played.

        It is called on a config that has this level alone, with the level's overrides applied.
        """

    def find_warnings(self, level: int) -> list[str]:
        """Override this to describe what is allowed in a level, but is probably a mistake."""
        return []

    def to_dict(self) -> Tree:
        """Return the config as plain data, which JSON, TOML and `load_config` all accept."""
        tree = self.model_dump(mode="json", exclude=None if self.pack else {"pack"})
        for level in tree["levels"].values():
            for optional in (*LABELS, "overrides"):
                if table := level.pop(optional):
                    level[optional] = table
        return tree

    def for_level(self, level: int) -> Self:
        """Return the config for playing one level: its overrides applied, and no other level."""
        return self._by_level[level]

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        """Override this to say which keys a level uses, in the tables that it uses only in part.

        For example, `{"enemies": ["grunt"]}`. The lab then leaves the other kinds of enemy alone.
        """
        return {}

    def in_play(self, level: int) -> Tree:
        """Return, as plain data, only the settings that affect one level."""
        own = self.for_level(level)
        tree = own.to_dict()
        for key in LABELS:
            tree["levels"][str(level)].pop(key, None)
        for table, keys in own.used_in(level).items():
            tree[table] = {key: tree[table][key] for key in keys}
        return {key: value for key, value in tree.items() if value != {}}

    @cached_property
    def _by_level(self) -> dict[int, Self]:
        shared = {key: value for key, value in self if key != "levels"} | {"pack": None}
        return {number: self._narrow(shared, number) for number in self.levels}

    def _narrow(self, shared: Tree, number: int) -> Self:
        level = self.levels[number]
        alone = Table({number: level.model_copy(update={"overrides": Table()})})
        if not level.overrides:
            return self.model_construct(**shared, levels=alone)
        overrides = to_tree(level.overrides)
        touched = self.model_dump(mode="json", include=set(overrides))
        try:
            changed = self.checked(shared | merged(touched, overrides) | {"levels": {}})
        except ConfigKeyError as error:
            raise ConfigKeyError(
                ("levels", number, "overrides", *error.key), error.problem
            ) from None
        fields: Tree = dict(changed) | {"levels": alone}
        return self.model_construct(**fields)

    @model_validator(mode="after")
    def _check_levels(self) -> Self:
        self.check_size()
        check_references(self, self)
        self.check_shared()
        players = [*TIERS, "none", PLAYERS, *self.bots]
        for level, plan in self.levels.items():
            for key, wanted in leaves(plan.target, ("levels", str(level), "target")):
                if wanted and key[-1] not in players:
                    raise ConfigKeyError(key, unknown("tier or bot", key[-1], players))
            own = self.for_level(level)
            check_references(plan, own, ("levels", level))
            own.check_level(level)
        return self

    def __iter__(self) -> Any:
        return ((key, getattr(self, key)) for key in type(self).model_fields)
