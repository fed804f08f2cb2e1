"""Which code a game is made of. Its digest decides whether machine code or a result can be reused.

Ask for a digest when the files are imported, so that it describes the code that is running even
if they are edited later.
"""

import ast
import builtins
import dis
import hashlib
import importlib.util
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from suave_env.engine.user_code import file_of, is_the_users

UNDEFINED = object()

_NEVER_PLAYED = {"view", "generator", "generating"}


class Use(NamedTuple):
    """A global that a function reads, or an operator that it applies, whose `value` is None."""

    place: str
    name: str
    value: Any


@cache
def source_digest(folder: Path) -> str:
    """A hash of the Python files in one of our own folders, except views and level generators."""
    files = (
        path
        for path in folder.rglob("[!.]*.py")
        if _NEVER_PLAYED.isdisjoint(path.relative_to(folder).with_suffix("").parts)
    )
    return _digest(path.relative_to(folder).as_posix().encode() + _read(path) for path in files)


def users_digest(parts: Iterable[Any], rules: Iterable[Callable[..., Any]]) -> str:
    """A hash of the modules that define `parts`, and of everything that `rules` reach.

    That covers the user's modules that those import, the module of each rule that is called, and
    the value of each constant, since the compiler builds constants into the machine code.
    """
    values = {
        (use.name, repr(_plain(use.value))) for use in uses_in(rules) if _is_constant(use.value)
    }
    called = [use.value for use in uses_in(rules) if isinstance(use.value, FunctionType)]
    names = {getattr(each, "__module__", "") for each in (*parts, *called)}
    sources = map(_read, _files_of([name for name in names if not is_ours(name)]))
    codes = (
        each.__code__.co_code + repr(each.__code__.co_consts + each.__code__.co_names).encode()
        for each in (*parts, *called)
        if _has_no_file(each)
    )
    return _digest([*sources, *codes, *(repr(value).encode() for value in values)])


def is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == "suave_env"


def uses_in(functions: Iterable[Callable[..., Any]]) -> Iterator[Use]:
    """The globals and operators that these functions use, and the user's rules that they call."""
    waiting, seen = list(functions), set()
    while waiting:
        function = waiting.pop()
        if (
            isinstance(function, FunctionType)
            and function not in seen
            and not is_ours(function.__module__)
        ):
            seen.add(function)
            for use in _uses(function.__code__, _scope_of(function)):
                waiting += [use.value] if getattr(use.value, "is_rule", False) else []
                yield use


def _scope_of(function: FunctionType) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return (
        vars(builtins) | function.__globals__ | {name: cell.cell_contents for name, cell in cells}
    )


def _uses(code: CodeType, scope: dict[str, Any]) -> Iterator[Use]:
    use = None
    for step in dis.get_instructions(code):
        place = f"{code.co_filename}:{step.positions and step.positions.lineno}"
        if (
            use
            and step.opname in ("LOAD_ATTR", "LOAD_METHOD")
            and not isinstance(use.value, np.ndarray)
        ):
            use = Use(
                place, f"{use.name}.{step.argval}", getattr(use.value, step.argval, UNDEFINED)
            )
            continue
        if use:
            yield use
        is_outer = step.opname == "LOAD_DEREF" and step.argval in scope
        is_global = step.opname == "LOAD_GLOBAL" or is_outer
        use = Use(place, step.argval, scope.get(step.argval, UNDEFINED)) if is_global else None
        if step.opname == "BINARY_OP":
            yield Use(place, step.argrepr.removesuffix("="), None)
        elif step.opname in ("BUILD_LIST", "BUILD_MAP", "BUILD_SET"):
            yield Use(place, "[]", None)
        elif isinstance(step.argval, CodeType):
            yield from _uses(step.argval, scope)


def _files_of(names: list[str]) -> set[Path]:
    packages, files = {name.partition(".")[0] for name in names}, set[Path]()
    for name in names:  # which grows
        module = sys.modules.get(name)
        file = file_of(module)
        is_wanted = file and (name.partition(".")[0] in packages or is_the_users(str(file)))
        if module and file and is_wanted and file not in files:
            files.add(file)
            names += _imported_by(module, file) if file.suffix == ".py" else []
    return files


def _imported_by(module: ModuleType, file: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and (module.__package__ or not node.level):
            source = importlib.util.resolve_name(
                "." * node.level + (node.module or ""), module.__package__
            )
            yield from (source, *(f"{source}.{each.name}" for each in node.names))


def _has_no_file(part: Any) -> bool:
    """Whether this is a user's function with no source file, such as one typed in a notebook."""
    return (
        isinstance(part, FunctionType)
        and not is_ours(part.__module__)
        and not Path(part.__code__.co_filename).is_file()
    )


def _is_constant(value: object) -> bool:
    return isinstance(value, int | float | str | tuple | Enum | np.generic | np.ndarray)


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value


def _read(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


def _digest(pieces: Iterable[bytes]) -> str:
    return hashlib.sha256(
        b"".join(sorted(hashlib.sha256(each).digest() for each in pieces))
    ).hexdigest()
