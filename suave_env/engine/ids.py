"""Taking apart a game's id, such as `Oblivion-v1`."""

import re

_VERSION = re.compile(r"-v([0-9]{1,4})\s*$", re.IGNORECASE)


def plain_name(name: str) -> str:
    """Without its version."""
    return _VERSION.sub("", name)


def version_in(name: str) -> int | None:
    """None for a plain name."""
    return int(found[1]) if (found := _VERSION.search(name)) else None
