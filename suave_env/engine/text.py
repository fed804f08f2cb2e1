"""Reading files as people save them, up to a limit of size."""

import json
import logging
import os
import unicodedata
from collections.abc import Generator
from pathlib import Path

from bs4.dammit import UnicodeDammit

MB = 1 << 20

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file


def read_bytes(path: Path, most: int) -> bytes:
    """Raises `OSError`, or `ValueError` for a file of more than `most` bytes."""
    with path.open("rb") as file:
        # A pipe or a device has no size until it is read.
        if os.fstat(file.fileno()).st_size <= most and len(raw := file.read(most + 1)) <= most:
            return raw
    raise ValueError(f"the file is larger than the limit of {most // MB} MB")


def read_text(path: Path, most: int = MB) -> str:
    """The file's text with plain newlines. Raises `OSError`, or `ValueError` with the cause."""
    text = _decoded(read_bytes(path, most))[0]
    if "\0" in text:
        raise ValueError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def read_lines(path: Path) -> Generator[str, None, None]:
    """For a file of any size. The lines in its first megabyte decide the encoding."""
    with path.open("rb") as start:
        sample = start.read(MB)
    if len(sample) == MB:  # end after a line, on a whole UTF-16 or UTF-32 unit
        sample = sample[: (sample.rfind(b"\n") // 4 + 1) * 4]
    with path.open(encoding=_decoded(sample)[1], errors="replace") as file:
        while line := file.readline(MB):
            if len(line) == MB:
                raise ValueError("a line is longer than the limit of 1 MB")
            yield line.removeprefix("\N{BYTE ORDER MARK}")


def folded(name: str) -> str:
    """One form for a key or name, whatever its letter case, spacing, or spelling of accents."""
    lower = name.strip().lower().replace("i\N{COMBINING DOT ABOVE}", "i")  # from Turkish İ
    return unicodedata.normalize("NFC", lower)


def _decoded(raw: bytes) -> tuple[str, str]:
    """The text and its encoding."""
    # This tries encodings in order. A statistical guess takes a small map for Chinese in UTF-16.
    read = UnicodeDammit(raw, user_encodings=[json.detect_encoding(raw), "cp1252"])
    text, encoding = read.unicode_markup or "", read.original_encoding or "utf-8"
    if text and (
        read.contains_replacement_characters or not encoding.startswith(("utf", "cp1252"))
    ):
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252")
    return text, encoding
