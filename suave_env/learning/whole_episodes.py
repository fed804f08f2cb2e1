"""Playing whole episodes in one compiled loop: the agent decides, the worlds step, and again.

The loop calls the other two by their addresses. To inline them would compile every rule once more
for each agent, and Numba caches no loop that is given another as a value.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from suave_env.engine.game import Game
from suave_env.envs.actions import Commands
from suave_env.envs.worlds import Outputs, Worlds

_AT_ONCE = 16  # worlds, which stay in the processor's cache
_STEPS_PER_CALL = 5000  # since Ctrl-C cannot stop a compiled loop


class Decider(NamedTuple):
    """A compiled loop (indices, commands, *arguments) that writes those worlds' commands."""

    kind: str
    """A name that only loops with the same types of argument share."""
    loop: Callable[..., None]
    arguments: tuple[Any, ...]


def play_out(worlds: Worlds, out: Outputs, decider: Decider) -> None:
    """Play every world, which `out` must have seen, to the end of its episode."""
    commands: Commands = np.zeros(len(worlds.slots), np.int64)
    deciding = _by_address(decider.loop, (commands, *decider.arguments))
    stepping = _by_address(worlds.loops.step, worlds.step_arguments(commands, out))
    loop, running = _loop_for(worlds.game, decider.kind), worlds.everyone.copy()
    left = np.array([len(running)], np.int64)
    while left[0]:
        loop(running, left, out.reports, *deciding, *stepping)


@cache
def _loop_for(game: Game, kind: str) -> Callable[..., None]:
    def loop(
        running: Any, left: Any, reports: Any, decide: Any, deciding: Any, step: Any, stepping: Any
    ) -> None:
        """The first `left[0]` of `running` have not ended."""
        for _ in range(_STEPS_PER_CALL):
            playing = running[: min(left[0], _AT_ONCE)]
            if len(playing) == 0:
                break
            _call(decide, (playing,) + deciding)  # noqa: RUF005  (Numba cannot unpack here)
            _call(step, (playing,) + stepping)  # noqa: RUF005
            for n in range(len(playing) - 1, -1, -1):
                if reports[running[n]].terminated:
                    left[0] -= 1
                    running[n] = running[left[0]]

    loop.__name__ = f"episodes_of_{kind}"
    return game.compiled(loop)


def _unwrapped(loop: Any) -> Any:
    """Without what explains a user's faults."""
    return loop if hasattr(loop, "py_func") else getattr(loop, "__wrapped__", loop)


def _by_address(loop: Any, arguments: tuple[Any, ...]) -> tuple[Any, tuple[Any, ...]]:
    """For `_call`: a loop that takes indices and then `arguments`."""
    nobody = np.zeros(0, np.int64)
    loop(nobody, *arguments)  # which compiles it
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return loop, arguments
    overloads = _unwrapped(loop).overloads
    compiled, *others = overloads.values()
    if others:  # Typing a world is slow, so only do it if there is a choice.
        compiled = overloads[tuple(map(numba.typeof, (nobody, *arguments)))]
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name), arguments


def _call(loop: Any, arguments: tuple[Any, ...]) -> None:
    loop(*arguments)


@intrinsic
def _call_address(_: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, kinds = context.call_conv, tuple(arguments)
        pointer = convention.get_function_type(types.none, kinds).as_pointer()
        callee, given = (
            builder.inttoptr(values[0], pointer),
            cgutils.unpack_tuple(builder, values[1]),
        )
        status, _ = convention.call_function(builder, callee, types.none, kinds, given)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return types.none(address, arguments), generate


@overload(_call, inline="always")
def _compiled_call(loop, arguments):  # type: ignore[no-untyped-def]  # Numba compares signatures
    return lambda loop, arguments: _call_address(loop, arguments)  # type: ignore[call-arg]
