"""The profiles, and who is logged in."""

import hashlib
from datetime import datetime
from typing import Any

from suave_env.app.stores import Shelf, StoredFile
from suave_env.games.oblivion.view.saves import Profile, tidied

ProfileFile = StoredFile[Profile]

_NOBODY = "Designer"


class Users:
    """Until somebody logs in, the profile is one that is never stored."""

    def __init__(self, shelf: Shelf[Profile]) -> None:
        self._shelf = shelf
        self._file: ProfileFile | None = None
        self.profile = Profile(name=_NOBODY)

    @property
    def logged_in(self) -> bool:
        return self._file is not None

    def latest_first(self) -> list[tuple[ProfileFile, Profile]]:
        return sorted(self._shelf.read().items(), key=lambda each: each[1].played, reverse=True)

    def log_in(self, file: ProfileFile, profile: Profile) -> None:
        self._file, self.profile = file, profile

    def log_in_as(self, name: str) -> None:
        """A name that is not known gets a new profile."""
        new = Profile(name=name)
        known = (each for each in self.latest_first() if each[1].name == tidied(name))
        self.log_in(*(next(known, None) or (self._shelf.add(new), new)))

    def reread(self) -> Profile:
        """Another window may have changed it."""
        self.profile = (self._file.read() if self._file else None) or self.profile
        return self.profile

    def change(self, **changes: Any) -> None:
        self.profile = self.reread().model_copy(update=changes | {"played": datetime.now()})
        if self._file:
            self._file.write(self.profile)


def signature(name: str) -> str:
    """A name is only ever text, never a path, so a file's name holds a hash of it."""
    return f"_by-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
