"""Playing at once on a cold cache: as plain Python, while another process compiles the rules.

Both ways give the same bits, so a world can change over between any two steps. That is only known
of our own games, so a user's waits for the compiler.
"""

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from suave_env.engine.compiling import needs_compiling
from suave_env.engine.game import Game
from suave_env.engine.loops import loops_of
from suave_env.envs.single import GameEnv

_CHILD = """
import os, pkgutil, sys, threading

# On Windows, loading a DLL such as NumPy's can hang while a thread waits on standard input.
parent = os.dup(0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

def end_with_parent():
    os.read(parent, 1)
    os._exit(1)

threading.Thread(target=end_with_parent, daemon=True).start()
pkgutil.resolve_name(sys.argv[1])(*sys.argv[2:])
"""


def in_another_process(function: Callable[[str], object], game: Game) -> "subprocess.Popen[bytes]":
    """Call a function that compiles for a game. The process is silent, and ends when ours does."""
    name = f"{function.__module__}:{function.__name__}"
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD, name, game.name],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    atexit.register(_end, process)
    return process


def _end(process: "subprocess.Popen[bytes]") -> None:
    with process:
        process.kill()


class FirstStart:
    def __init__(self, game: Game) -> None:
        self._game, self._loops = game, loops_of(game)
        self.is_cold = game.is_shipped and any(map(needs_compiling, self._loops[:2]))
        self._compiler = in_another_process(_compile, game) if self.is_cold else None
        self.is_plain, self._finishing = self.is_cold, threading.Lock()

    def apply_to(self, env: GameEnv, *, is_observed: bool) -> None:
        """Plain Python leaves out an observation that nobody reads, which halves its time."""

        def step(
            indices: Any, slots: Any, table: Any, commands: Any, seen: Any, *rest: Any
        ) -> None:
            wanted = seen if is_observed else seen[:0]
            self._run(self._loops.step, indices, slots, table, commands, wanted, *rest)

        if self.is_plain:
            reset = partial(self._run, self._loops.reset)
            env._worlds.loops = self._loops._replace(reset=reset, step=step)

    def finish(self) -> None:
        """Wait for the compiler and load its work. Other threads play on meanwhile."""
        with self._finishing:
            if self._compiler:
                with self._compiler:
                    self._compiler.wait()
            _compile(self._game.name)  # in earnest, if the other process failed
            self.is_plain = False

    def _run(self, loop: Any, *arguments: Any) -> None:
        is_done = self._compiler is None or self._compiler.poll() is not None
        if self.is_plain and is_done and not self._finishing.locked():
            self.finish()
        with np.errstate(all="ignore"):
            (loop.py_func if self.is_plain else loop)(*arguments)


first_start = cache(FirstStart)


def env_at_once(game: str, *, is_observed: bool = True, **arguments: Any) -> GameEnv:
    """An environment that does not wait for the compiler."""
    env = GameEnv(game, **arguments)
    first_start(env._worlds.game).apply_to(env, is_observed=is_observed)
    return env


def _compile(game: str) -> None:
    GameEnv(game, level="all").reset(seed=0)
