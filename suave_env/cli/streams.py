"""Output that cannot fail a command, whatever reads it."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

_READER_GONE = (errno.EPIPE, errno.EINVAL, errno.EIO)  # a closed pipe, on Windows, a terminal


@contextmanager
def forgiving_streams() -> Iterator[None]:
    """Escape what the console cannot encode, and go on in silence once a pipe is closed.

    So `suave balance --check | head` still writes its report, and ends with its own verdict.
    """
    out, err = _Forgiving(sys.stdout), _Forgiving(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        yield
    out.flush()
    err.flush()


class _Forgiving:
    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.TextIOWrapper(io.BytesIO(), "utf-8")  # None under pythonw
        if isinstance(self._stream, io.TextIOWrapper):
            self._stream.reconfigure(errors="backslashreplace")

    def write(self, text: str) -> int:
        with self._until_the_reader_goes():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._until_the_reader_goes():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _until_the_reader_goes(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _READER_GONE:
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
