"""Telling the author of a game what is wrong with a rule, and on which line."""

import math
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np
from numba.core import compiler, lowering, typed_passes
from numba.core.compiler_machinery import register_pass

from suave_env.engine.errors import ConfigError, GameError
from suave_env.engine.sources import Use, uses_in
from suave_env.engine.user_code import users_line

_TRIGONOMETRY = (
    "use kit.heading(degrees) for a cosine and sine, and kit.polar(x, y) for a direction"
)
_REMEDIES = {
    r"\*\*|pow(er)?|exp\w*|log\w*|cbrt": "multiply, use math.sqrt, or work it out in a @derived setting",
    r"(a|arc)?(sin|cos|tan)[h2]?": _TRIGONOMETRY,
    r"hypot": "use kit.length(x, y)",
}
_UNREPEATABLE = ("random", "numpy.random", "secrets", "time")


def check_rules(rules: Iterable[Callable[..., Any]]) -> None:
    """Refuse what would compile, but not give the same episode on every machine."""
    for use in uses_in(rules):
        if problem := _problem_with(use):
            raise GameError(f"{use.place}: {problem}")


def _problem_with(use: Use) -> str | None:
    value = use.value
    own_name = getattr(value, "__name__", "")
    module = str(
        getattr(value, "__module__", None) or type(getattr(value, "__self__", None)).__module__
    )
    if module.lstrip("_").startswith(_UNREPEATABLE):
        return f"{use.name} would differ from run to run; use kit.uniform or kit.randint with world.rng"
    if isinstance(value, FunctionType) and not getattr(value, "is_rule", False):
        return f"{use.name} is called by a rule, so it needs @rule above it"
    is_maths = value is pow or any(getattr(each, own_name, ...) is value for each in (math, np))
    for pattern, remedy in _REMEDIES.items():
        if (is_maths or value is None) and re.fullmatch(pattern, own_name or use.name):
            return f"{use.name} rounds differently from machine to machine; {remedy}"
    return None


def compile_error(error: Exception, files: Iterable[str]) -> GameError:
    """Numba reports each rule on the way to the faulty one. The innermost comes first."""
    text, own = re.sub(r"\x1b\[\d*m", "", str(error)), {Path(each).resolve() for each in files}
    places = re.finditer(r'File "(.+)", line (\d+):', text)
    place = next((each for each in places if Path(each[1]).resolve() in own), None)
    before = text[: place.start()] if place else text
    lines = [
        each.strip()
        for each in re.split(r"Failed in nopython mode pipeline.*\n", before)[-1].split("\n")
    ]
    reason = " ".join([each for each in lines if each][:2] if lines[0].endswith(":") else lines[:1])
    reason = re.sub(r"Unknown attribute ('\w+') of type .*", r"there is no field \1 here", reason)
    reason = re.sub(r"Record\(.*", "a record ...", reason)[:300]
    where = f"{Path(place[1]).resolve()}:{place[2]}" if place else min(map(str, own))
    remedy = "Rules use numbers, tuples, records and other rules; they make no lists or arrays"
    return GameError(f"{where}: this rule cannot be compiled: {reason.rstrip('.')}. {remedy}")


def run_error(error: BaseException, file: str) -> GameError:
    """For what a game's code raised. The last line of the user's own is the place, or else `file`."""
    if isinstance(error, SyntaxError):
        return GameError(f"{error.filename}:{error.lineno}: {error.msg}")
    missing = re.search(r"^Game.* missing .*?: (.*)", str(error))
    if missing or type(error) in (ValueError, ConfigError):
        cause = f"Game(...) needs {missing[1]}" if missing else str(error)
    else:
        cause = f"{type(error).__name__}: {error}"
    return GameError(f"{users_line(error) or file}: {cause}")


class _WithPlace:
    """Numba's calling convention, with the line being compiled added to each error that it raises."""

    def __init__(self, lower: Any, convention: Any) -> None:
        self._lower, self._convention = lower, convention

    def return_user_exc(
        self, builder: Any, kind: type, arguments: Any = None, *_: Any, **__: Any
    ) -> None:
        name = self._lower.func_ir.func_id.func_name
        self._convention.return_user_exc(builder, kind, arguments, self._lower.loc, name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._convention, name)


class _Lower(lowering.Lower):
    def init(self) -> None:
        super().init()  # type: ignore[no-untyped-call]
        self.context = self.context.subtarget()
        vars(self.context)["call_conv"] = _WithPlace(self, self.context.call_conv)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "lowering_with_places"

    @property
    def lowering_class(self) -> type:
        return _Lower


class CompilerWithPlaces(compiler.CompilerBase):
    """Gives an index out of range, or a division by zero, a traceback with its file and line."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if each is typed_passes.NativeLowering else each, about)
            for each, about in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
