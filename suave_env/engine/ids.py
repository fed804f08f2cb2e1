"""Taking apart a game's id, such as `Oblivion-v1`."""

import re

_VERSION = re.compile(r"-v([0-9]{1,4})\s*$", re.IGNORECASE)


def plain_name(name: str) -> str:
    """A name or id without its version: `oblivion` for `oblivion-v1`."""
    return _VERSION.sub("", name)


def version_in(name: str) -> int | None:
    """The version in an id: 1 for `Oblivion-v1`. None for a name without one."""
    return int(found[1]) if (found := _VERSION.search(name)) else None
