"""Validated tables of keys, and turning pydantic's errors into one plain message."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from suave_env.engine.config.values import NotAllowedError
from suave_env.engine.errors import legible, likely_cause, shown, unknown

Key = tuple[str | int, ...]
"""The path to a value in a config or a scene, such as `("enemies", "grunt", "hp")`."""
T = TypeVar("T")

_WANTED_BY_PYDANTIC = {
    "model_type": "a table of keys",
    "dict_type": "a table of keys",
    "tuple_type": "a list",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
}


class ConfigKeyError(ValueError):
    """A problem with one key of a config or a scene. Raise it from your own checks.

    The user sees it as a `ConfigError`, with the file's name added.

    Args:
        key: The path to the key, such as `("levels", 3, "count")`.
        problem: What is wrong, and how to mend it.
    """

    def __init__(self, key: Key, problem: str) -> None:
        dotted = ".".join(legible(str(part)) for part in key)
        super().__init__(f"{dotted}: {problem}" if key else problem)
        self.key = key
        self.problem = problem


class Section(BaseModel):
    """An immutable table that takes only the keys it declares."""

    model_config = ConfigDict(frozen=True, defer_build=True, serialize_by_alias=True)

    merging_keys: ClassVar[tuple[str, ...]] = ()
    """Keys that a user may write here, but that are gone once the layers are merged."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping):
            own = [field.alias or name for name, field in cls.model_fields.items()]
            for key in given:
                if key not in own:
                    raise ConfigKeyError(
                        (str(key),), unknown("key", key, [*own, *cls.merging_keys])
                    )
            return dict(given)
        return given

    @classmethod
    def checked(cls, given: object) -> Self:
        """Validate `given`, or raise `ConfigKeyError` for its first fault."""
        try:
            return cls.model_validate(given)
        except ValidationError as errors:
            raise _explain(errors.errors(include_url=False)[0]) from None


class derived(Generic[T]):  # noqa: N801  (it is a decorator)
    """Mark a method of a `Settings` class as a computed setting, which rules read as a field.

    The method runs once, in plain Python, so it may use any maths. It sees the settings as the user
    wrote them (seconds, not ticks), and may take the whole config as a second argument. Its return
    annotation gives the field's type.

    ```py
    class Dash(kit.Settings):
        distance: Annotated[float, kit.number(0, 500)] = 120
        duration: kit.Duration = 1

        @kit.derived
        def speed(self) -> float:  # rules read params.dash.speed
            return self.distance / kit.to_ticks(self.duration)
    ```
    """

    def __init__(self, compute: Callable[..., T]) -> None:
        self.compute = compute

    def __get__(self, settings: object, owner: type) -> T:
        return self.compute(settings)


class Settings(Section):
    """The base class for one table of a game's config.

    Each field declares a setting: its type, its range and unit (a `Check`), and its default. Rules
    get a record with the same fields, with seconds converted to ticks.

    ```py
    class Bird(kit.Settings):
        hp: kit.Hp = 3
        speed: Annotated[float, kit.per_second(0, 3000)] = 380
    ```
    """

    model_config = ConfigDict(validate_default=True, ignored_types=(derived,))


def not_allowed(key: Key, value: object, wanted: str) -> ConfigKeyError:
    """Return a `ConfigKeyError` that says "`value` is not allowed; it must be `wanted`".

    ```py
    raise kit.not_allowed(("player", "hp"), self.player.hp, "an even number")
    ```
    """
    typed = _as_typed(value, wanted)
    slip = "" if typed in key else likely_cause(typed)
    return ConfigKeyError(key, f"{shown(value)} is not allowed; it must be {wanted}{slip}")


def _as_typed(value: object, wanted: str) -> str:
    """The text that the user probably typed. TOML reads the range [0,5, 0,7] as four numbers."""
    if isinstance(value, list | tuple) and len(value) in (3, 4) and "[low, high]" in wanted:
        return ",".join(map(shown, value))
    return value if isinstance(value, str) else ""


def _explain(error: Mapping[str, Any]) -> ConfigKeyError:
    key = tuple(part for part in error["loc"] if part != "[key]")
    context = error.get("ctx", {})
    cause = context.get("error")
    if isinstance(cause, ConfigKeyError):
        return ConfigKeyError(key + cause.key, cause.problem)
    if isinstance(cause, NotAllowedError):
        return not_allowed(key, error["input"], str(cause))
    if error["type"] == "missing":
        return ConfigKeyError(key, "this key is missing")
    if error["type"] == "too_long" and isinstance(error["input"], Mapping):
        return ConfigKeyError(
            key, "{actual_length} entries; the limit is {max_length}".format(**context)
        )
    if wanted := _WANTED_BY_PYDANTIC.get(error["type"]):
        return not_allowed(key, error["input"], wanted.format(**context))
    return ConfigKeyError(key, f"{shown(error['input'])} is not allowed: {error['msg']}")


def index_in(names: Iterable[str], name: str, key: Key, what: str = "kind") -> int:
    """Return the position of `name` among `names`, or raise `ConfigKeyError` with a suggestion.

    Args:
        names: The valid names.
        name: The name that the user wrote.
        key: Where the user wrote it.
        what: What the message calls such a name, as in "unknown kind".
    """
    listed = list(names)
    if name not in listed:
        raise ConfigKeyError(key, unknown(what, name, listed))
    return listed.index(name)
