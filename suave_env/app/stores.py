"""Settings and saves on disk. A damaged file is reported and kept, and never stops the game."""

import json
import secrets
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from suave_env.engine.config.layers import to_tree
from suave_env.engine.config.sections import Section
from suave_env.engine.storage import NewerFormatError, parse_stored, set_aside, write_atomically
from suave_env.engine.text import read_text

S = TypeVar("S", bound=Section)
Notify = Callable[[str], None]
"""A callback that shows the player a message."""

FORMAT = 1


class Unsaved(str):
    """A notice that a file could not be written."""


class StoredFile(Generic[S]):
    """One JSON file. One that is not `usable` is never touched: its value is kept in memory."""

    def __init__(self, path: Path, section: type[S], notify: Notify, usable: bool = True) -> None:
        self._path, self._section, self._notify = path, section, notify
        self._usable = usable
        self._unwritten: S | None = None
        self._has_stood = False

    @property
    def name(self) -> str:
        return self._path.name

    @property
    def was_deleted(self) -> bool:
        """Whether the file existed and is now gone, deleted by another window or by hand."""
        return self._has_stood and not self._path.exists()

    def read(self) -> S | None:
        """The file's value, or None if it is missing or unusable.

        After a failed write, it gives the value that could not be written.
        """
        if self._unwritten or not self._usable:
            return self._unwritten
        try:
            text, self._has_stood = read_text(self._path), True
            return self._section.checked(to_tree(parse_stored(text, FORMAT)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except NewerFormatError as error:
            self._leave_alone(str(error))
        except OSError as error:
            self._leave_alone(str(error.strerror))
        except ValueError as error:
            self._set_aside(str(error))
        return None

    def write(self, value: S) -> None:
        self._unwritten = value
        if self._usable:
            stored = {"format": FORMAT} | value.model_dump(mode="json")
            text = json.dumps(stored, indent=2, ensure_ascii=False)
            try:
                write_atomically(self._path, text.encode(errors="backslashreplace"))
                self._unwritten, self._has_stood = None, True
            except OSError as error:
                cause = error.strerror or error
                self._notify(Unsaved(f"{self._path} could not be saved: {cause}."))

    def delete(self) -> bool:
        """Returns whether it is gone."""
        try:
            self._path.unlink()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._notify(f"{self._path} could not be deleted: {error.strerror or error}.")
            return False
        self._unwritten = None
        return True

    def _leave_alone(self, cause: str) -> None:
        self._usable = False
        self._notify(f"{self._path} is left untouched, so changes will not be saved: {cause}.")

    def _set_aside(self, cause: str) -> None:
        if kept := set_aside(self._path):
            self._has_stood = False
            self._notify(f"{self._path.name} is damaged: {cause}. It is kept as {kept}.")
        else:
            self._leave_alone(cause)


class Store(Generic[S]):
    """A stored value that falls back on defaults. Other windows may write its file too."""

    def __init__(self, path: Path, section: type[S], notify: Notify, usable: bool = True) -> None:
        self._file, self._section = StoredFile(path, section, notify, usable), section
        self.value = self._file.read() or section()

    def reread(self) -> S:
        self.value = self._file.read() or self.value
        return self.value

    def change(self, **changes: Any) -> None:
        """Change some keys, and merge them into the file, which keeps other windows' changes."""
        before, stored = self.value, self._file.read() or self.value
        self.value = self._section.checked(dict(before) | changes)
        merged = {
            key: _merged(getattr(before, key), getattr(self.value, key), getattr(stored, key))
            for key in changes
        }
        self._file.write(stored.model_copy(update=merged))


def _merged(before: Any, ours: Any, theirs: Any) -> Any:
    if not isinstance(ours, dict):
        return ours
    kept = {key: value for key, value in theirs.items() if key in ours or key not in before}
    return kept | {key: value for key, value in ours.items() if value != before.get(key)}


class Shelf(Generic[S]):
    """A folder with a file for each saved game."""

    def __init__(self, folder: Path, section: type[S], notify: Notify) -> None:
        self._folder, self._section, self._notify = folder, section, notify
        self._files: dict[Path, StoredFile[S]] = {}

    def read(self) -> dict[StoredFile[S], S]:
        """Every readable save. Temporary files that a crash left behind are skipped."""
        for path in sorted(self._folder.glob("[!.]*.json")):
            self._file_at(path)
        return {file: value for file in self._files.values() if (value := file.read())}

    def add(self, value: S) -> StoredFile[S]:
        """Save to a new file. Its name is partly random, so two windows never pick the same."""
        name = f"{datetime.now():%Y-%m-%d_%H-%M-%S}_{secrets.token_hex(4)}.json"
        file = self._file_at(self._folder / name)
        file.write(value)
        return file

    def _file_at(self, path: Path) -> StoredFile[S]:
        return self._files.setdefault(path, StoredFile(path, self._section, self._notify))
