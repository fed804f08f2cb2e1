"""Merging a user's keys into the defaults, before any value is validated."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from suave_env.engine.config.sections import ConfigKeyError, Key, not_allowed
from suave_env.engine.config.values import is_list
from suave_env.engine.errors import shown, unknown
from suave_env.engine.text import MAX_DEPTH, folded

Tree = dict[str, Any]
Leaf = tuple[tuple[str, ...], Any]

MAX_VALUES = 50_000


def to_tree(given: Mapping[Any, Any]) -> Tree:
    """Turn nested or dotted keys, in any letter case, into nested lower-case keys."""
    tree: Tree = {}
    for key, value in _counted(leaves(given)):
        branch = tree
        for part in key[:-1]:
            branch = branch.setdefault(part, {})
            if not isinstance(branch, dict):
                raise ConfigKeyError(key, "this key is given both as a value and as a table")
        if isinstance(value, dict) and isinstance(branch.setdefault(key[-1], {}), dict):
            continue
        if key[-1] in branch:
            raise ConfigKeyError(key, "this key is given twice; letter case makes no difference")
        branch[key[-1]] = list(value) if is_list(value) else value
    return tree


def leaves(given: Mapping[Any, Any], at: tuple[str, ...] = ()) -> Iterator[Leaf]:
    """Every value with its whole key. An empty table counts as a value."""
    for name, value in given.items():
        key = at + tuple(_plain(part) for part in str(name).split("."))
        if len(key) > MAX_DEPTH:
            raise ConfigKeyError(key[:3], f"keys nest deeper than the limit of {MAX_DEPTH}")
        if not isinstance(value, Mapping):
            yield key, value
        elif value:
            yield from leaves(value, key)
        else:
            yield key, {}


def flat(tree: Mapping[str, Any]) -> dict[str, Any]:
    return {".".join(key): value for key, value in leaves(tree)}


def plain(value: Any) -> Any:
    """A value as a person would type it: 300 in place of 300.0."""
    if isinstance(value, list):
        return list(map(plain, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def merged(under: Tree, over: Tree, at: Key = ()) -> Tree:
    """`under` with the keys of `over` applied. A table with `like` starts as a copy of that one."""
    result = dict(under)
    copies = {}
    for name, value in over.items():
        if not isinstance(value, dict):
            result[name] = value
        elif "like" in value and len(at) == 1:
            copies[name] = value
        else:
            before = under.get(name)
            result[name] = merged(before if isinstance(before, dict) else {}, value, (*at, name))
    if copies:
        _make_copies(copies, result, at)
    return {name: result[name] for name in under | over}


def mentions(tree: Tree, key: Key) -> int:
    """How many leading parts of `key` the tree has."""
    branch: Any = tree
    for depth, part in enumerate(key):
        if not isinstance(branch, dict) or str(part) not in branch:
            return depth
        branch = branch[str(part)]
    return len(key)


def size_of(value: Any) -> int:
    """How much one key's value counts towards a limit."""
    return max(1, len(value)) if is_list(value) else 1


def _counted(values: Iterable[Leaf]) -> Iterator[Leaf]:
    count = 0
    for key, value in values:
        count += size_of(value)
        if count > MAX_VALUES:
            raise ConfigKeyError((), f"there are more values than the limit of {MAX_VALUES:,}")
        yield key, value


def _make_copies(waiting: Tree, table: Tree, at: Key) -> None:
    copied = 0
    for first in list(waiting):
        for name, model, own in _chain(first, waiting, table, at):
            changes = {key: value for key, value in own.items() if key != "like"}
            table[name] = merged(table[model], changes, (*at, name))
            copied += sum(size_of(value) for _, value in leaves(table[name]))
            if copied > MAX_VALUES:
                problem = f"the copies come to more values than the limit of {MAX_VALUES:,}"
                raise ConfigKeyError((*at, name, "like"), problem)


def _chain(name: str, waiting: Tree, table: Tree, at: Key) -> list[tuple[str, str, Tree]]:
    """Remove `name` and the tables it copies from `waiting`. Returns them, originals first."""
    chain, model = {}, name
    while model in waiting:
        name, own = model, waiting.pop(model)
        model = _model_of(own, (*at, name, "like"))
        chain[name] = name, model, own
    if model in chain and (model != name or model not in table):
        raise ConfigKeyError((*at, name, "like"), f"{shown(model)} would be a copy of itself")
    if chain and not isinstance(table.get(model), dict):
        raise ConfigKeyError((*at, name, "like"), unknown("name", model, table))
    return list(reversed(chain.values()))


def _model_of(own: Tree, key: Key) -> str:
    model = own["like"]
    if isinstance(model, str):
        return _plain(model)
    if isinstance(model, int | float | np.integer) and -1e9 < model < 1e9:
        return f"{model:g}"
    raise not_allowed(key, model, "the name or number of a neighbour")


def _plain(part: str) -> str:
    part = folded(part)
    return (part.lstrip("0") or "0") if part.isdecimal() else part
