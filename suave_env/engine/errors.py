"""Errors in what a user wrote, and their wording."""

import difflib
import inspect
import re
import reprlib
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress

_MOST_LISTED = 12
_SLIPS = {
    r"[\u2018-\u201f]": "write straight quotes, not curly ones",
    r"[\u2010-\u2015\u2212]\d": "write a minus sign as a plain hyphen",
    r"(^|[=:])\s*-?\d+,\d": "write decimals with a point, not a comma, and no thousands separator",
    r"[=:\[,]\s*-?\.\d": "write a 0 before the point",
    r"\b(True|TRUE|False|FALSE)\b": "write true and false in lower case, without quotes",
    r"^-?\d+(\.\d+)?$": "write numbers without quotes",
    r",\s*\}": "drop the comma before the closing brace",
    r"\w\\+\w": "write paths with /, not a backslash",
    r"=[\s\[]*(?!true|false)[^\W\d][\w./-]*\s*($|[,\]}#])": "write names in quotes",
}


class ConfigError(ValueError):
    """A config is not valid. It is a `ValueError`.

    The message names the file, the key, the value and what is allowed.
    """


class GameError(ValueError):
    """A fault in the code of a user's game. The message starts with its file and line."""


class DeclarationError(GameError):
    """A fault in one field of a class."""

    def __init__(self, owner: type, name: str, problem: str) -> None:
        super().__init__(f"{_place_of(owner, name)}{owner.__name__}.{name}: {problem}")


def _place_of(owner: type, name: str) -> str:
    for each in owner.__mro__:
        with suppress(OSError, TypeError):  # a class made by other code has no source
            lines, first = inspect.getsourcelines(each)
            for number, line in enumerate(lines, first):
                if re.match(rf"\s*(def )?{name}\b", line):
                    return f"{inspect.getfile(each)}:{number}: "
    return ""


def shown(value: object) -> str:
    """A value's `repr` for an error message, shortened to less than a line."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 60
    brief.maxlevel = 2
    try:
        return brief.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"


def legible(text: str, longest: int = 60) -> str:
    """A name or path for an error message. It is quoted only if it is long or unprintable."""
    return text if text.isprintable() and len(text) <= longest else shown(text)


def likely_cause(typed: str) -> str:
    """Advice to append to an error, if the text shows a common typing mistake. Otherwise ""."""
    slips = (advice for slip, advice in _SLIPS.items() if re.search(slip, typed[:500]))
    return next((f"; {advice}" for advice in slips), "")


def unexpected_keyword(name: str, valid: Iterable[str]) -> TypeError:
    """Libraries such as TorchRL try a keyword, and look for Python's own words in the refusal."""
    return TypeError(f"{unknown('argument', name, valid)} (unexpected keyword argument {name!r})")


def unknown(what: str, name: object, valid: Iterable[object]) -> str:
    """Say that `name` is not known, and name the nearest valid one."""
    names = [legible(str(each)) for each in valid]
    if not names:
        return f"unknown {what} {shown(name)}; there are none"
    nearest = difflib.get_close_matches(str(name)[:100].lower(), names, n=1, cutoff=0.5)
    guess = f"; did you mean {nearest[0]!r}?" if nearest else "."
    listed = ", ".join(names[:_MOST_LISTED]) + (", ..." if len(names) > _MOST_LISTED else "")
    return f"unknown {what} {shown(name)}{guess} Valid: {listed}"


def quoted(*arguments: object) -> str:
    """A command as the user's shell takes it back."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(each)) for each in arguments)


def _quote_for_windows(word: str) -> str:
    """`subprocess.list2cmdline` would leave & | < > and the like for the shell to act on."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
