"""TOML and JSON as data, or else the line that is wrong and the likely reason."""

import json
import re
import tomllib
from collections import Counter
from typing import Any

from suave_env.engine.errors import likely_cause, shown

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


class _RepeatedKeyError(ValueError):
    pass


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError` with the cause."""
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
    """Raises `ValueError` with the cause."""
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
