"""Settings and progress on disk. No fault in them stops the game, and none loses a file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from suave_env.engine.config.sections import Section
from suave_env.engine.storage import NewerFormatError, parse_stored, set_aside, write_atomically
from suave_env.engine.text import read_text

S = TypeVar("S", bound=Section)

FORMAT = 1


class Store(Generic[S]):
    """One JSON file. `notify` is told of anything that the player should know."""

    def __init__(self, path: Path, section: type[S], notify: Callable[[str], None]) -> None:
        self._path, self._section, self._notify = path, section, notify
        self._writable = True
        self.value = self._read()

    def change(self, **changes: Any) -> None:
        self.value = self._section.checked(self.value.model_dump() | changes)
        if self._writable:
            stored = {"format": FORMAT} | self.value.model_dump(mode="json")
            try:
                write_atomically(self._path, json.dumps(stored, indent=2).encode())
            except OSError as fault:
                self._notify(f"{self._path} could not be saved: {fault.strerror or fault}.")

    def _read(self) -> S:
        try:
            return self._section.checked(parse_stored(read_text(self._path), FORMAT))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except NewerFormatError as fault:
            self._leave_alone(str(fault))
        except OSError as fault:
            self._leave_alone(str(fault.strerror))
        except ValueError as fault:
            self._set_aside(str(fault))
        return self._section()

    def _leave_alone(self, cause: str) -> None:
        self._writable = False
        self._notify(f"{self._path} is left untouched, so changes will not be saved: {cause}.")

    def _set_aside(self, cause: str) -> None:
        if kept := set_aside(self._path):
            self._notify(f"{self._path.name} is damaged: {cause}. It is kept as {kept}.")
        else:
            self._leave_alone(cause)
