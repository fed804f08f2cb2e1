"""Compiling rules into loops, and keeping the result on disk.

Numba's own cache key sees only the file that a loop is written in, so it would run stale rules
after an edit elsewhere, and could hand one game's code to another. Each loop is therefore named
after its game and a hash of every source that it may inline. The hash also covers the processor:
Numba numbers the files of one name as they come, so two machines can write the same file.
"""

import dis
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import numpy as np
from numba.core import caching, codegen
from numba.extending import register_jitable

from suave_env.engine.diagnostics import CompilerWithLineNumbers
from suave_env.engine.sources import is_ours, source_digest

F = TypeVar("F", bound=Callable[..., Any])

ENGINE_DIGEST = source_digest(Path(__file__).parent)

# Without reference counts nothing can allocate. Divisors are guarded by the rules themselves.
# The `no_` options skip work that rules never need, which halves the time to compile.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
_RAISE = dis.opmap["RAISE_VARARGS"]
_USERS_OPTIONS = {
    "boundscheck": True,
    "error_model": "python",
    "pipeline_class": CompilerWithLineNumbers,
}


def rule(function: F) -> F:
    """Mark a function as part of the rules: plain Python that compiled loops inline.

    In a user's rule, an index out of range or a division by zero raises an error.
    """
    options = _OPTIONS if is_ours(function.__module__) else _OPTIONS | _USERS_OPTIONS
    if _RAISE in function.__code__.co_code[::2] or "print" in function.__code__.co_names:
        options = options | {"no_rewrites": False}  # which these two statements depend on
    function.is_rule = True  # type: ignore[attr-defined]
    return register_jitable(forceinline=True, no_cpython_wrapper=True, **options)(function)


def compile_loop(loop: F, game: str = "", digest: str = "") -> F:
    """Compile, on its first call, a loop over the engine's rules and those that `digest` covers."""
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return loop
    loop.__qualname__ = "_".join([game, loop.__name__, _cache_key(digest)])
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(loop)  # type: ignore[call-overload]
    with suppress(RuntimeError):  # nowhere to write, so every start compiles
        dispatcher._cache = _UserCache(loop)  # type: ignore[no-untyped-call]
    return cast(F, dispatcher)


def needs_compiling(loop: Any) -> bool:
    """Whether a loop's next call would compile it, and keep the result for other processes."""
    cache = getattr(loop, "_cache", None)
    return isinstance(cache, _UserCache) and not loop.signatures and cache.is_empty()


@cache
def _cache_key(digest: str) -> str:
    settings: Any = numba.config
    compiler = numba.__version__, np.__version__, settings.BOUNDSCHECK
    host = llvmlite.binding.get_host_cpu_name(), codegen.get_host_cpu_features()
    processor = (
        llvmlite.binding.get_process_triple(),
        host,
        settings.CPU_NAME,
        settings.CPU_FEATURES,
    )
    key = repr((compiler, processor, ENGINE_DIGEST, digest))
    return hashlib.sha256(key.encode()).hexdigest()[:16]


class _InOneFolder:
    """A loop's name says what it was compiled from, so every install can share one folder."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return __name__.partition(".")[0]


class _InTheChosenCache(_InOneFolder, caching.UserProvidedCacheLocator):
    pass


class _InTheUsersCache(_InOneFolder, caching.UserWideCacheLocator):
    pass


class _OutsideThePackage(caching.CompileResultCacheImpl):
    _locator_classes = (_InTheChosenCache, _InTheUsersCache)  # type: ignore[assignment]


class _UserCache(caching.FunctionCache):
    """Numba's cache, kept in the user's cache folder, and never a reason to fail."""

    _impl_class = _OutsideThePackage

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return sig, codegen.magic_tuple()  # the loop's name covers its closure

    def is_empty(self) -> bool:
        try:
            return not self._cache_file._load_index()
        except Exception:  # as in `load_overload`
            return True

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that cannot be replaced
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
