"""Reading files as people save them, up to a limit of size."""

import codecs
import os
import unicodedata
from collections.abc import Generator
from pathlib import Path

MB = 1 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, most: int) -> bytes:
    """Raises `OSError`, or `ValueError` for a file of more than `most` bytes."""
    with path.open("rb") as file:
        # A pipe or a device has no size until it is read.
        if os.fstat(file.fileno()).st_size <= most and len(raw := file.read(most + 1)) <= most:
            return raw
    raise ValueError(f"the file is larger than the limit of {most // MB} MB")


def read_text(path: Path, most: int = MB) -> str:
    """The file's text with plain newlines. Raises `OSError`, or `ValueError` with the cause."""
    raw = read_bytes(path, most)
    text = raw.decode(_encoding_of(raw, whole=True))
    if "\0" in text:
        raise ValueError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def read_lines(path: Path) -> Generator[str, None, None]:
    """For a file of any size. Its first megabyte decides the encoding."""
    with path.open("rb") as start:
        encoding = _encoding_of(start.read(MB), whole=False)
    with path.open(encoding=encoding, errors="replace") as file:
        while line := file.readline(MB):
            if len(line) == MB:
                raise ValueError("a line is longer than the limit of 1 MB")
            yield line


def folded(name: str) -> str:
    """One form for a key or name, whatever its letter case, spacing, or spelling of accents."""
    return unicodedata.normalize("NFC", name.strip().lower())


def _encoding_of(raw: bytes, *, whole: bool) -> str:
    for encoding in _likely_encodings(raw):
        try:
            codecs.getincrementaldecoder(encoding)().decode(raw, final=whole)
        except UnicodeDecodeError:
            continue
        return encoding
    raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252")


def _likely_encodings(raw: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return [encoding]
    if b"\0" in raw[:2]:  # UTF-16 without its mark
        return ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    return ["utf-8-sig" if raw.startswith(codecs.BOM_UTF8) else "utf-8", "cp1252"]
