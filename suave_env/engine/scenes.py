"""Scenes, derived from the fields of a world: checking one, setting it, and describing a world.

A game whose scenes have other keys than its world extends its records with them. Such keys are
checked here too, and the game's own `set_scene` and `describe` give them their meaning.
"""

from collections.abc import Collection, Mapping
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any

from pydantic import Field as Limits
from pydantic import create_model

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import Key, Section
from suave_env.engine.config.values import Check, Table, choice
from suave_env.engine.params import from_rules, to_rules
from suave_env.engine.pools import wipe
from suave_env.engine.records import Field, Pool, Record, fields_of, live
from suave_env.engine.world import Called, Mark


class Given(SimpleNamespace):
    """A validated scene, or one part of it, as a game's `set_scene` receives it.

    Its attributes have the names of the record's fields, and values in the rules' units. A key that
    the scene leaves out is None, unless the record's class gives it a default.
    """

    _record: type
    _key: Key


def key_of(given: Given, *more: str | int) -> Key:
    """Return the `Key` of a part of a scene, with `more` appended, for a `ConfigKeyError`."""
    return (*given._key, *more)


def name_of(name: str, field: Field) -> str:
    called = field.mark(Called)
    return called.key if called else name.removesuffix("_ticks")


def checked_scene(record: type, scene: object, config: GameConfig) -> Given:
    """Validate a scene against a world's class. Raises `ConfigKeyError`."""
    return _given(record, form_of(record).checked(scene), config, ())


def assign(record: Any, given: Given, but: Collection[str] = ()) -> None:
    """Copy the values that a scene gives into a record, and leave its other fields as they are.

    Args:
        record: The world, or a record in it.
        given: The matching part of the scene. A list in it replaces all the entries of a pool.
        but: The names of fields to skip, because your `set_scene` sets them itself.
    """
    for name, field in _keys_of(given._record).items():
        value = getattr(given, name)
        if value is None or name in but or name not in record.dtype.names:
            continue
        if isinstance(value, Given):
            assign(record[name], value)
        elif field.item and field.item.is_record:
            pool = field.mark(Pool)
            for entry, own in zip(record[name], value, strict=False):
                if pool:
                    wipe(entry)
                assign(entry, own)
            if pool:
                record[pool.count] = len(value)
        elif field.item:
            record[name][: len(value)] = value
        else:
            record[name] = value


def describe(record: Any, declared: type, config: GameConfig) -> dict[str, Any]:
    """Return a record as plain data, in the form that a scene takes.

    Args:
        record: The world, or a record in it.
        declared: Its class. Only the fields that are scene keys are included.
        config: The level's config, from which the names of kinds are read.
    """
    described = {}
    for name, field in _keys_of(declared).items():
        if name in record.dtype.names and not field.is_optional:
            pool = field.mark(Pool)
            value = live(record[name], record[pool.count]) if pool else record[name]
            described[name_of(name, field)] = _described(field, value, config)
    return described


@cache
def form_of(record: type) -> type[Section]:
    """The pydantic model that checks a scene, or one of its parts."""
    keys: dict[str, Any] = {}
    for name, field in _keys_of(record).items():
        hint, is_needed = _hint(field), Mark.REQUIRED in field.marks
        default = ... if is_needed else getattr(record, name, None)
        keys[name_of(name, field)] = (hint | None if default is None else hint, default)
    return create_model(record.__name__, __base__=Section, **keys)


@cache
def _keys_of(record: type) -> dict[str, Field]:
    return {name: field for name, field in fields_of(record).items() if _is_key(field)}


def _is_key(field: Field) -> bool:
    if Mark.HIDDEN in field.marks:
        return False
    if field.is_optional or Mark.REQUIRED in field.marks or field.mark(Check):
        return True
    return _is_key(field.item) if field.item else _is_part(field) and bool(_keys_of(field.type))


def _is_part(field: Field) -> bool:
    return field.is_record and issubclass(field.type, Record)


def _hint(field: Field) -> Any:
    if check := field.mark(Check):
        return Annotated[Any, check]
    if field.item and field.mark(tuple):
        return Table[Annotated[str, choice(*field.labels)], _hint(field.item)]  # type: ignore[misc]
    if field.item and not field.item.is_optional:
        return Annotated[tuple[_hint(field.item), ...], Limits(max_length=len(field.labels))]  # type: ignore[misc]
    return form_of(field.type) if _is_part(field) else field.hint


def _given(record: type, form: Section, config: GameConfig, key: Key) -> Given:
    values = {}
    for name, field in _keys_of(record).items():
        own = name_of(name, field)
        value = getattr(form, own)
        if value is None and _is_part(field) and not field.is_optional:
            value = form_of(field.type).model_construct(**dict.fromkeys(_required(field.type)))
        values[name] = _converted(field, value, config, (*key, own))
    return Given(**values, _record=record, _key=key)


def _required(record: type) -> list[str]:
    return [key for key, field in form_of(record).model_fields.items() if field.is_required()]


def _converted(field: Field, value: Any, config: GameConfig, key: Key) -> Any:
    if value is None:
        return None
    if field.item and isinstance(value, Mapping):
        return [
            _converted(field.item, value[each], config, key) if each in value else 0
            for each in field.labels
        ]
    if field.item:
        return [_converted(field.item, each, config, (*key, n)) for n, each in enumerate(value)]
    return (
        _given(field.type, value, config, key)
        if _is_part(field)
        else to_rules(field, value, config, key)
    )


def _described(field: Field, value: Any, config: GameConfig) -> Any:
    if field.item:
        entries = [_described(field.item, each, config) for each in value]
        return dict(zip(field.labels, entries, strict=True)) if field.mark(tuple) else entries
    if field.is_record:
        return describe(value, field.type, config)
    return bool(value) if field.type is bool else from_rules(field, value.item(), config)
