"""Turning a config into `params`: the record that the rules read, in ticks and units per tick."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import Key, Settings, index_in
from suave_env.engine.config.values import Check, Choice, Choices
from suave_env.engine.records import Field, derived_in, dtype_of, fields_of, fill


def fill_params(record: Any, settings: Settings, config: GameConfig) -> None:
    """Write `settings`, which is `config` or one of its tables, into `record`. For one level."""
    methods = derived_in(type(settings))
    for name, field in fields_of(type(settings)).items():
        if name in methods and methods[name].compute.__code__.co_argcount > 1:
            value = methods[name].compute(settings, config)
        else:
            value = getattr(settings, name)
        _store(record, name, field, value, config)


def params_digest(config: GameConfig, level: int) -> str:
    """A hash of a level's params. A derived setting may depend on more than the config."""
    row, own = np.zeros(1, dtype_of(type(config))), config.for_level(level)
    fill_params(row[0], own, own)
    return hashlib.sha256(row.tobytes()).hexdigest()


def to_rules(field: Field, value: Any, config: GameConfig, key: Key = ()) -> Any:
    """One checked value as the rules hold it."""
    check = field.mark(Check)
    if check and (names := check.names):
        return (
            -1 if value == names.none else index_in(names.valid_in(config), value, key, names.what)
        )
    return check.to_rules(value) if check and check.to_rules else value


def from_rules(field: Field, value: Any, config: GameConfig) -> Any:
    """The inverse of `to_rules`."""
    check = field.mark(Check)
    if check and (names := check.names):
        return names.none if value < 0 else names.valid_in(config)[value]
    return check.from_rules(value) if check and check.from_rules else value


def _store(parent: Any, index: str | int, field: Field, value: Any, config: GameConfig) -> None:
    if field.type is Choice:
        parent[index]["id"] = to_rules(field, value, config)
    elif field.type is Choices:
        parent[index]["length"] = len(value)
        parent[index]["ids"][: len(value)] = [to_rules(field, each, config) for each in value]
    elif isinstance(value, np.ndarray):
        parent[index][: len(value)] = value
    elif field.item and isinstance(value, Mapping) and not field.item.is_record:
        for name, each in value.items():
            _store(parent[index], field.labels.index(name), field.item, each, config)
    elif field.item:
        for place, each in enumerate(value.values() if isinstance(value, Mapping) else value):
            _store(parent[index], place, field.item, each, config)
    elif isinstance(value, Settings):
        fill_params(parent[index], value, config)
    elif isinstance(value, Mapping):
        fill(parent[index], **value)
    elif value is not None:
        parent[index] = to_rules(field, value, config)
