"""Another process that works on the latest request, so that a window never waits for it."""

import os
import pickle
import pkgutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, Generic, TypeVar

from suave_env.engine.game import Game
from suave_env.registry import is_game, register_game

Request = TypeVar("Request")
Reply = TypeVar("Reply")

_NICENESS = 10  # the window comes first, but a busy machine must not starve this

if sys.platform == "win32":  # which ignores `process_group`, and has no `os.nice`
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _CREATION_FLAGS = 0


class SupersededError(Exception):
    """A later request has come."""


class Worker(Generic[Request, Reply]):
    """`service` names a class, as `module:Class`, whose instances are called with each request.

    They yield replies, and get a function that raises `SupersededError` once the work is stale.
    The process ends when this one does, however that ends.
    """

    def __init__(self, service: str, game: Game) -> None:
        source = Path(game.place.rpartition(":")[0]).absolute()
        source = source.parent if source.with_name("__init__.py").exists() else source
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, service, game.name, source],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # so that Ctrl-C reaches only the window
            creationflags=_CREATION_FLAGS,
        )
        self._asked = 0
        self._requests = SimpleQueue[tuple[int, Request] | None]()
        self._replies = deque[tuple[int, Reply]]()
        self._threads = [_started(self._send), _started(self._receive)]

    @property
    def has_died(self) -> bool:
        return self._process.poll() is not None

    def ask(self, request: Request) -> None:
        self._asked += 1
        self._requests.put((self._asked, request))

    def replies(self) -> Iterator[tuple[Reply, bool]]:
        """Those that have come since the last call, each with whether it is to the last request."""
        while self._replies:
            number, reply = self._replies.popleft()
            yield reply, number == self._asked

    def close(self) -> None:
        self._process.kill()
        self._requests.put(None)
        for thread in self._threads:
            thread.join()
        self._process.wait()

    def _send(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while request := self._requests.get():
                _write(pipe, request)

    def _receive(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            self._replies.extend(_read(pipe))


def _started(work: Callable[[], None]) -> threading.Thread:
    (thread := threading.Thread(target=work, daemon=True)).start()
    return thread


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _read(pipe: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _serve(service: str, game: str, source: str) -> None:
    replies, requests = os.fdopen(os.dup(1), "wb"), SimpleQueue[tuple[int, Any]]()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a game or a library may print
    # On Windows, loading a DLL such as SciPy's can hang while a thread waits on standard input.
    incoming = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        for request in _read(incoming):
            requests.put(request)
        os._exit(0)

    def check() -> None:
        if not requests.empty():
            raise SupersededError

    if sys.platform != "win32":
        os.nice(_NICENESS)
    _started(listen)
    if not is_game(game):
        register_game(source)
    answer = pkgutil.resolve_name(service)()
    while True:
        number, request = requests.get()
        with suppress(SupersededError):
            check()
            for reply in answer(request, check):
                _write(replies, (number, reply))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
