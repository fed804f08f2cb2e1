"""Finished episodes, kept across studies in a folder of bounded size.

Any fault here only means that the episodes are played again.
"""

import gzip
import json
import os
import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from suave_env.balance.jobs import Columns
from suave_env.engine.errors import shown
from suave_env.engine.storage import data_folder
from suave_env.engine.text import MB

USUAL_MB = 200

_SUFFIX = ".json.gz"  # whose checksum gives away a file that is damaged, or half written


class Cache:
    """A disk cache that drops the least recently used results when it is full."""

    def __init__(self) -> None:
        size = os.environ.get("SUAVE_CACHE_MB", "").strip() or str(USUAL_MB)
        if not size.isdecimal() or len(size) > 9:
            raise ValueError(f"SUAVE_CACHE_MB must be a whole number, not {shown(size)}")
        usual = platformdirs.user_cache_path("suave", appauthor=False)
        self._folder = (
            data_folder() / "cache" if os.environ.get("SUAVE_HOME") else usual
        ) / "cells"
        self._limit, self._added = int(size) * MB, 0

    def get(self, key: str) -> Columns | None:
        with suppress(OSError, EOFError, zlib.error, ValueError, TypeError, KeyError):
            if self._limit:
                columns = dict(json.loads(gzip.decompress(self._file(key).read_bytes()))[key])
                with suppress(OSError):
                    os.utime(self._file(key))
                return columns
        return None

    def put(self, key: str, columns: Columns) -> None:
        if self._limit:
            packed = gzip.compress(json.dumps({key: columns}).encode(), compresslevel=1)
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._added += self._file(key).write_bytes(packed)
            if self._added > self._limit / 10:
                self.trim()

    def trim(self) -> None:
        if not self._added:
            return
        self._added, room, sizes = 0, self._limit, {}
        with suppress(OSError):
            for file in self._folder.glob(f"*{_SUFFIX}"):
                with suppress(OSError):  # another study may be trimming too
                    status = file.stat()
                    sizes[status.st_mtime_ns, file] = status.st_size
        for (_, file), size in sorted(sizes.items(), reverse=True):
            room -= size
            if room < 0:
                with suppress(OSError):
                    file.unlink()

    def _file(self, key: str) -> Path:
        return self._folder / f"{key[:32]}{_SUFFIX}"
