"""Telling the author of a game what is wrong with a rule, and on which line."""

import math
import re
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np
from numba.core import callconv, compiler, lowering, typed_passes
from numba.core.compiler_machinery import register_pass
from numba.core.dispatcher import Dispatcher
from numba.core.ir import Loc

from suave_env.engine.errors import ConfigError, GameError
from suave_env.engine.sources import UNDEFINED, Use, uses_in
from suave_env.engine.user_code import users_line

_TRIGONOMETRY = (
    "use kit.heading(degrees) for a cosine and sine, and kit.polar(x, y) for a direction"
)
_REMEDIES = {
    r"\*\*|pow(er)?|exp\w*|log\w*|cbrt": "multiply, use math.sqrt, or use a @kit.derived setting",
    r"(a|arc)?(sin|cos|tan)[h2]?": _TRIGONOMETRY,
    r"hypot": "use kit.length(x, y)",
}
_NO_LISTS = "a rule cannot make a list or an array; use a tuple, or a field of the world"
_UNREPEATABLE = re.compile(r"_?(random|numpy\.random|secrets|time)(\.|$)")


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
    if use.name == "[]":
        return _NO_LISTS
    if value is UNDEFINED:
        return f"{use.name} is not defined"
    if _UNREPEATABLE.match(module):
        return f"{use.name} differs from run to run; use kit.uniform or kit.randint with world.rng"
    if isinstance(value, FunctionType) and not getattr(value, "is_rule", False):
        return f"{use.name} is called by a rule, so it needs @rule above it"
    is_maths = value is pow or any(getattr(each, own_name, ...) is value for each in (math, np))
    for pattern, remedy in _REMEDIES.items():
        if (is_maths or value is None) and re.fullmatch(pattern, own_name or use.name):
            return f"{use.name} rounds differently from machine to machine; {remedy}"
    return None


def compile_error(error: Exception, files: Iterable[str]) -> GameError | None:
    """Explain an error from the compiler. Returns None if a running rule raised it instead."""
    scopes = [frame.f_locals for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not any(isinstance(scope.get("self"), Dispatcher) for scope in scopes):
        return None
    text, own = re.sub(r"\x1b\[\d*m", "", str(error)), {Path(each).resolve() for each in files}
    # Numba reports each rule on the way to the faulty one, the innermost first. Where it reports
    # none, the step of the compiler that failed knows its line.
    steps = (getattr(scope.get("self"), "loc", None) for scope in reversed(scopes))
    places = [
        *re.findall(r'File "(.+)", line (\d+):', text),
        *((each.filename, each.line) for each in steps if isinstance(each, Loc)),
    ]
    where = (f"{path}:{line}" for file, line in places if (path := Path(file).resolve()) in own)
    reason = f"there is no field {text} here" if type(error) is KeyError else _reason_in(text)
    return GameError(f"{next(where, min(map(str, own)))}: this rule cannot be compiled: {reason}")


def _reason_in(report: str) -> str:
    if re.search("NRT required|returning of array", report):
        return _NO_LISTS
    if wrong_count := re.search(
        r"missing a required argument: '\w+'|too many positional arguments", report
    ):
        return f"a call has the wrong arguments: {wrong_count[0]}"
    innermost = re.split(r"Failed in nopython mode pipeline.*\n", report.partition('File "')[0])[-1]
    lines = [each.strip() for each in innermost.strip().split("\n")]
    reason = " ".join([each for each in lines if each][:2] if lines[0].endswith(":") else lines[:1])
    reason = re.sub(r"Function\(<.*?function (\w+).*?>\)", r"\1", reason)
    reason = re.sub(r"Record\(.*", "a record ...", reason)[:300].rstrip(".")
    return f"{reason}. Rules use only numbers, tuples, records and other rules"


def run_error(error: BaseException, file: str) -> GameError:
    """Explain what a game's code raised, at the last line of the user's own, or else at `file`."""
    if isinstance(error, SyntaxError):
        return GameError(f"{error.filename}:{error.lineno}: {error.msg}")
    missing = re.search(r"^Game.* missing .*?: (.*)", str(error))
    if missing or type(error) in (ValueError, ConfigError):
        cause = f"Game(...) needs {missing[1]}" if missing else str(error)
    else:
        cause = f"{type(error).__name__}: {error}"
    return GameError(f"{users_line(error) or file}: {cause}")


class _WithLineNumber:
    """Numba's calling convention, but each error that it raises names the line being compiled."""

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
        convention = {
            "call_conv": _WithLineNumber(self, self.context.call_conv)
        }  # it is a property
        self.context.__class__ = type("Context", (type(self.context),), convention)
        self.context.error_model = callconv.create_error_model("python", self.context)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "lowering_with_line_numbers"

    @property
    def lowering_class(self) -> type:
        return _Lower


class CompilerWithLineNumbers(compiler.CompilerBase):
    """Gives an index out of range, or a division by zero, a traceback with its file and line."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if each is typed_passes.NativeLowering else each, about)
            for each, about in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
