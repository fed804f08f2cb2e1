"""Loading the synthesiser's TOML files, so that every error names the file and the key."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import PlainValidator

from suave_env.engine.config.sections import ConfigKeyError
from suave_env.engine.config.values import NotAllowedError
from suave_env.engine.text import parse_toml, read_text

T = TypeVar("T")


def load_toml(path: Path, validate: Callable[[dict[str, Any]], T]) -> T:
    try:
        return validate(parse_toml(read_text(path)))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def parsed_text(parse: Callable[[str], object]) -> PlainValidator:
    """For a key that is written as text, and holds what `parse` makes of it."""

    def check(value: object) -> object:
        if not isinstance(value, str) or not value.strip():
            raise NotAllowedError("some text")
        with at_key():
            return parse(value)

    return PlainValidator(check)


@contextmanager
def at_key(*key: str) -> Iterator[None]:
    """Report a `ValueError` from the block as a fault at `key`."""
    try:
        yield
    except ConfigKeyError as error:
        raise ConfigKeyError(key + error.key, error.problem) from None
    except ValueError as error:
        raise ConfigKeyError(key, str(error)) from None
