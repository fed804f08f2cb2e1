"""Which code made a result. A result is used again only if all of that is unchanged."""

import json
import os
import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np

import suave_env
from suave_env.engine.game import Game
from suave_env.engine.sources import source_digest
from suave_env.engine.storage import write_atomically
from suave_env.engine.user_code import file_of

LIBRARIES = numba.__version__, np.__version__

_SHARED_CODE = [
    source_digest(Path(suave_env.__file__).with_name(folder))
    for folder in ("engine", "envs", "learning", "balance")
]
_CACHES = (".pyc", ".nbi", ".nbc")
_SYSTEM = ("/dev/", "/proc/", "/sys/")

_opened: set[Path] = set()
_watch = threading.local()


def code_of(game: Game) -> list[str]:
    """Digests of the game's rules, and of our own code that plays and measures it."""
    return [*_SHARED_CODE, game.digest]


class UserFiles:
    """Every file that a user's agent may depend on: each module loaded, and each file it read.

    What an agent imports or opens shows only as it plays, so this cannot be part of a job's key.
    The key holds `token` instead, which is replaced once any of the files has changed.
    """

    def __init__(self, record: Path) -> None:
        self._record, self._stamps, self.token = record, dict[str, Any](), secrets.token_hex(8)
        with suppress(OSError, ValueError, TypeError, AttributeError):  # none yet, or damaged
            token, stamps = json.loads(record.read_bytes())
            if all(_stamp(Path(file)) == stamp for file, stamp in stamps.items()):
                self.token, self._stamps = token, stamps

    def note(self, folder: Path) -> None:
        """Call this before a result is kept. A new file in the agent's `folder` counts too."""
        files = {*filter(None, map(file_of, list(sys.modules.values()))), *_opened.copy(), folder}
        if new := {str(file): _stamp(file) for file in files if str(file) not in self._stamps}:
            self._stamps |= new
            write_atomically(self._record, json.dumps([self.token, self._stamps]).encode())


@contextmanager
def noting_reads() -> Iterator[None]:
    """Note the files and folders that this thread tries to read, such as a bot's weights."""
    _install_hook()
    _watch.is_on = True
    try:
        yield
    finally:
        _watch.is_on = False


@cache
def _install_hook() -> None:
    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir") and getattr(_watch, "is_on", False):
            path, flags = arguments[0] or ".", arguments[2] if event == "open" else 0
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                name = os.fsdecode(path)
                if not name.endswith(_CACHES) and not name.startswith(_SYSTEM):
                    _opened.add(Path(name).absolute())

    sys.addaudithook(on_event)


def _stamp(file: Path) -> list[int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns]
