"""Stored files: where they live, how they are written, and their `format` numbers."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import platformdirs


class NewerFormatError(ValueError):
    """A file from a later release. It must be left as it is."""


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
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` once whole. After a fault, `path` is as it was."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, so no file can be written there")
    check_folder(path.parent)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{secrets.token_hex(4)}{path.suffix}")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def set_aside(path: Path) -> Path | None:
    """Move a damaged file out of the way, over no other. Returns where to, if it could be moved."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return None


def parse_stored(text: str | bytes, newest_format: int) -> dict[str, Any]:
    """A JSON object without its checked `format`. Raises `ValueError` with the cause."""
    try:
        stored = json.loads(text)
    except RecursionError:
        raise ValueError("it nests too deeply") from None
    except ValueError as fault:
        raise ValueError(f"it is not valid JSON ({fault})") from None
    number = stored.pop("format", None) if isinstance(stored, dict) else None
    if type(number) is not int or number < 1:
        raise ValueError("it has no format number")
    if number > newest_format:
        raise NewerFormatError(
            f"it is from a newer release (format {number}; this one reads up to {newest_format})"
        )
    return dict(stored)
