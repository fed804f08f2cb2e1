"""Checked tables of keys, and the one plain message that a fault in them becomes."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from suave_env.engine.config.values import NotAllowedError
from suave_env.engine.faults import shown, unknown

Key = tuple[str | int, ...]

_WANTED_BY_PYDANTIC = {
    "model_type": "a table of keys",
    "dict_type": "a table of keys",
    "tuple_type": "a list",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
}


class KeyFaultError(ValueError):
    """A fault at one key, before it is known which file to blame."""

    def __init__(self, key: Key, problem: str) -> None:
        super().__init__(f"{'.'.join(map(str, key))}: {problem}" if key else problem)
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
                    raise KeyFaultError((str(key),), unknown("key", key, [*own, *cls.merging_keys]))
        return given

    @classmethod
    def checked(cls, given: object) -> Self:
        """Validate `given`, or raise `KeyFaultError` for its first fault."""
        try:
            return cls.model_validate(given)
        except ValidationError as faults:
            raise _explain(faults.errors()[0]) from None


def not_allowed(key: Key, value: object, wanted: str) -> KeyFaultError:
    return KeyFaultError(key, f"{shown(value)} is not allowed; it must be {wanted}")


def _explain(fault: Mapping[str, Any]) -> KeyFaultError:
    key = tuple(part for part in fault["loc"] if part != "[key]")
    context = fault.get("ctx", {})
    cause = context.get("error")
    if isinstance(cause, KeyFaultError):
        return KeyFaultError(key + cause.key, cause.problem)
    if isinstance(cause, NotAllowedError):
        return not_allowed(key, fault["input"], str(cause))
    if fault["type"] == "missing":
        return KeyFaultError(key, "this key is missing")
    if wanted := _WANTED_BY_PYDANTIC.get(fault["type"]):
        return not_allowed(key, fault["input"], wanted.format(**context))
    return KeyFaultError(key, f"{shown(fault['input'])} is not allowed: {fault['msg']}")


def index_in(names: Iterable[str], name: str, key: Key, what: str = "kind") -> int:
    """Where a name that stands at `key` is among the valid ones."""
    listed = list(names)
    if name not in listed:
        raise KeyFaultError(key, unknown(what, name, listed))
    return listed.index(name)


def refuse_taken(kinds: Iterable[str], table: str, *taken: str) -> None:
    """Refuse a kind whose name already means something else, such as another source of damage."""
    for name in kinds:
        if name in taken:
            raise KeyFaultError((table, name), "this name is taken; choose another")


def check_kinds(given: Any, table: str, kind: type[Section], most: int) -> None:
    """Refuse too many kinds in a config's `table`, and a partial one: most often a misspelling."""
    kinds = given.get(table) if isinstance(given, Mapping) else None
    if not isinstance(kinds, dict):
        return
    if len(kinds) > most:
        raise KeyFaultError((table,), f"{len(kinds)} kinds; the limit is {most}")
    keys = kind.model_fields.keys()
    partial = [name for name, own in kinds.items() if isinstance(own, dict) and own.keys() < keys]
    if partial:
        guess = unknown("kind", partial[0], (name for name in kinds if name not in partial))
        advice = (
            f'A new kind needs every key, or like = "{next(iter(kinds))}" to start from another'
        )
        raise KeyFaultError((table, partial[0]), f"{guess}. {advice}")
