"""Reading text, TOML and JSON as people save them, with errors that name the line."""

import json
import logging
import os
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from typing import Any

from bs4.dammit import UnicodeDammit

from suave_env.engine.errors import likely_cause, shown

MB = 1 << 20

MAX_DEPTH = 12
MAX_JSON_PARTS = 1_000_000

_TOO_DEEP = f"keys or lists nest deeper than the limit of {MAX_DEPTH}"
_TOO_LONG = "a number has too many digits"
_TOML_PROSE = re.compile(
    r'"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)
_GIVEN_TWICE = re.compile(r"Cannot (overwrite a value|declare .* twice)")
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*[\w-]+[ \t]*){{{MAX_DEPTH}}}")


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
    """Read a text file of any size line by line. Its first megabyte decides the encoding."""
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
    """Normalise a key or name: lower case, no outer spaces, and one spelling of each accent."""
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


class _RepeatedKeyError(ValueError):
    pass


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML. Raises `ValueError` with the line and the likely mistake."""
    # The reader takes quadratic time over the parts of one key.
    if _DEEP_KEY.search(_TOML_PROSE.sub("words", text)):
        raise ValueError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        said = _GIVEN_TWICE.sub("this key or table is given twice", str(error))
        raise ValueError(f"not valid TOML: {said[-200:]}: {_quoted(line)}") from None
    except ValueError:
        raise ValueError(f"not valid TOML: {_TOO_LONG}") from None


def parse_json(text: str) -> Any:
    """Parse JSON. Raises `ValueError` with the cause."""
    if not text.strip():
        raise ValueError("it is empty")
    if sum(map(text.count, "[{:")) > MAX_JSON_PARTS:  # each takes far more memory than its text
        raise ValueError(f"it has more keys and lists than the limit of {MAX_JSON_PARTS:,}")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        near = " ".join(text[max(0, error.pos - 40) : error.pos + 10].split())
        place = f"line {error.lineno}, near {_quoted(near)}"
        raise ValueError(f"it is not valid JSON at {place}") from None
    except _RepeatedKeyError:
        raise
    except ValueError:
        raise ValueError(f"it is not valid JSON: {_TOO_LONG}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _RepeatedKeyError(f"the key {shown(key)} is given twice")
    return table


def _quoted(line: str) -> str:
    return shown(line.strip()) + likely_cause(line)
