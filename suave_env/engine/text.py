"""Reading text files as people save them."""

import codecs
from pathlib import Path

MAX_BYTES = 1 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path) -> str:
    """The file's text with plain newlines. Raises `OSError`, or `ValueError` with the cause."""
    with path.open("rb") as file:
        raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    text = _decode(raw)
    if "\0" in text:
        raise ValueError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def _decode(raw: bytes) -> str:
    for encoding in _likely_encodings(raw):
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252")


def _likely_encodings(raw: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return [encoding]
    if b"\0" in raw[:2]:  # UTF-16 without its mark
        return ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    return ["utf-8-sig", "cp1252"]
