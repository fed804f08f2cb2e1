"""Laying a user's keys over the defaults, before any value is checked."""

from collections.abc import Iterator, Mapping
from typing import Any

from suave_env.engine.config.sections import Key, KeyFaultError
from suave_env.engine.faults import unknown

Tree = dict[str, Any]

MAX_DEPTH = 12


def to_tree(given: Mapping[Any, Any]) -> Tree:
    """Nested or dotted keys in any letter case, as nested lower-case ones."""
    tree: Tree = {}
    for key, value in leaves(given):
        branch = tree
        for part in key[:-1]:
            branch = branch.setdefault(part, {})
            if not isinstance(branch, dict):
                raise KeyFaultError(key, "this key is given both as a value and as a table")
        if isinstance(value, dict) and isinstance(branch.setdefault(key[-1], {}), dict):
            continue
        if key[-1] in branch:
            raise KeyFaultError(key, "this key is given twice")
        branch[key[-1]] = value
    return tree


def leaves(
    given: Mapping[Any, Any], at: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Every value with its whole key. An empty table counts as a value."""
    for name, value in given.items():
        key = at + tuple(_plain(part) for part in str(name).split("."))
        if len(key) > MAX_DEPTH:
            raise KeyFaultError(key[:3], f"keys nest deeper than the limit of {MAX_DEPTH}")
        if not isinstance(value, Mapping):
            yield key, value
        elif value:
            yield from leaves(value, key)
        else:
            yield key, {}


def merged(under: Tree, over: Tree, at: Key = ()) -> Tree:
    """`over` laid on `under`. A table with `like = "name"` starts as a copy of that neighbour."""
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
    while copies:
        _make_copy(next(iter(copies)), copies, result, at)
    return {name: result[name] for name in under | over}


def mentions(tree: Tree, key: Key) -> int:
    """How many leading parts of `key` the tree has."""
    branch: Any = tree
    for depth, part in enumerate(key):
        if not isinstance(branch, dict) or str(part) not in branch:
            return depth
        branch = branch[str(part)]
    return len(key)


def _make_copy(name: str, waiting: Tree, table: Tree, at: Key) -> None:
    """Resolve `name`, after the chain of waiting tables that it copies from."""
    chain = {name: waiting.pop(name)}
    while (model := _plain(str(chain[name]["like"]))) in waiting:
        name = model
        chain[name] = waiting.pop(name)
    if model in chain and (model != name or model not in table):
        raise KeyFaultError((*at, name, "like"), f"{model!r} would be a copy of itself")
    if not isinstance(table.get(model), dict):
        raise KeyFaultError((*at, name, "like"), unknown("name", model, table))
    for name, own in reversed(chain.items()):
        changes = {key: value for key, value in own.items() if key != "like"}
        table[name] = merged(table[model], changes, (*at, name))
        model = name


def _plain(part: str) -> str:
    part = part.strip().lower()
    return (part.lstrip("0") or "0") if part.isdecimal() else part
