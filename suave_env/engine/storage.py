"""Stored files: where they live, how they are written, and their `format` numbers."""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

from suave_env.engine.errors import shown
from suave_env.engine.text import folded, parse_json

_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)  # seconds


class NewerFormatError(ValueError):
    """A file from a later release. It must be left as it is."""


class FolderTakenError(ValueError):
    """A folder holds other results, or another process is writing there."""


class NotSavedError(OSError):
    """A write that failed, as on a full disk. What the file held before is still there."""

    def __str__(self) -> str:
        return f"{self.filename} could not be saved: {self.strerror}"


def data_folder() -> Path:
    home = os.environ.get("SUAVE_HOME")
    return (
        Path(home).expanduser() if home else platformdirs.user_data_path("suave", appauthor=False)
    )


def check_folder(path: Path) -> None:
    """Refuse a place for a folder that a file is in the way of."""
    for each in (path, *path.parents):
        if each.exists() and not each.is_dir():
            raise NotADirectoryError(f"{each} is a file, where a folder is needed")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock a folder against other studies and training runs. A killed process releases the lock."""
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise FolderTakenError(f"another study is running in {folder}, or a training run") from None
    with lock:
        yield


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which then replaces `path`. After an error, `path` is intact."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, so no file can be written there")
    check_folder(path.parent)
    draft = path.with_name(f".draft-{secrets.token_hex(4)}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        _move(draft, path)
    except OSError as error:
        raise NotSavedError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def draft_of(folder: Path) -> Path:
    return folder / ".draft"


@contextmanager
def replacing_together(folder: Path, earlier: Iterable[Path], last: str) -> Iterator[Path]:
    """Yield a temporary folder whose files replace `earlier` in `folder`, once all are written.

    The file named `last` is moved last, so its presence shows that the others are complete.
    """
    draft = draft_of(folder)
    shutil.rmtree(draft, ignore_errors=True)
    try:
        yield draft
    except NotSavedError as error:
        raise NotSavedError(error.errno, error.strerror, str(folder)) from None
    else:
        written = [path.relative_to(draft) for path in draft.rglob("*") if path.is_file()]
        earlier = list(earlier)
        check_movable([*earlier, *(folder / name for name in written)])
        for name in written:
            (folder / name).parent.mkdir(exist_ok=True)
        for path in earlier:
            path.unlink(missing_ok=True)
        for name in sorted(written, key=lambda name: name == Path(last)):
            _move(draft / name, folder / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def check_movable(paths: Iterable[Path]) -> None:
    """Raise `NotSavedError` if Windows would not let one of these files be moved or deleted."""
    for path in filter(Path.exists, paths):
        _move(path, path)


def _move(source: Path, target: Path) -> None:
    """Windows refuses while either file is open, which a virus scanner's is for only a moment."""
    for pause in (*_RETRY_PAUSES, None):
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if pause is None:
                cause = "it is open in another program, or protected"
                raise NotSavedError(error.errno, cause, str(target)) from None
            time.sleep(pause)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def set_aside(path: Path) -> Path | None:
    """Rename a damaged file, over no other. Returns its new path, or None on failure."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return None


def parse_stored(text: str, newest_format: int) -> dict[str, Any]:
    """A JSON object without its checked `format`. Raises `ValueError` with the cause."""
    return checked_format(parse_json(text), newest_format)


def checked_format(stored: Any, newest_format: int) -> dict[str, Any]:
    keys = stored if isinstance(stored, dict) else ()
    number: Any = next((stored.pop(key) for key in keys if folded(key) == "format"), None)
    if type(number) not in (int, float) or not number >= 1:
        raise ValueError("it has no format number")
    if number > newest_format:
        raise NewerFormatError(
            f"it is from a newer release (format {shown(number)}; "
            f"this one reads up to {newest_format})"
        )
    return dict(stored)
