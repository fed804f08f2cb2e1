"""Importing a user's code, and knowing which files it came from."""

import importlib
import importlib.util
import os
import site
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

_NOT_THE_USERS = (
    "<",
    f"{Path(__file__).parents[1]}{os.sep}",
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    site.getusersitepackages(),
)


class Source(NamedTuple):
    """A file, and what it held when it was read."""

    path: Path
    content: bytes

    @classmethod
    def read(cls, path: Path) -> "Source":
        return cls(path.parent.resolve() / path.name, path.read_bytes())

    def is_on_disk(self) -> bool:
        try:
            return self.path.read_bytes() == self.content
        except OSError:
            return False


class _Importer:
    """Imports a user's modules anew after an edit, or for code from another folder.

    Python imports a name once, so an edited helper would go on running as it was, and the
    `helper.py` of two folders would be taken for one.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._folder: Path | None = None
        self._sources: dict[str, Source] = {}

    @contextmanager
    def importing(self, name: str) -> Iterator[dict[str, Source]]:
        """Within this, the file or module `name` can import what lies beside it.

        Afterwards, the dict has the user's own modules that were imported in this way.
        """
        folder = (Path(name).parent if name.endswith(".py") else Path()).resolve()
        package = "" if name.endswith(".py") else name.partition(".")[0]
        with self._lock:
            if folder != self._folder or not all(map(Source.is_on_disk, self._sources.values())):
                self._forget()
            self._folder, before, imported = folder, set(sys.modules), dict[str, Source]()
            sys.path.append(str(folder))  # as Python does for a script, but not for `suave`
            try:
                yield imported
            finally:
                sys.path.remove(str(folder))
                for new in sys.modules.keys() - before:
                    file = file_of(sys.modules.get(new))
                    if file and (is_the_users(str(file)) or new.partition(".")[0] == package):
                        self._sources[new] = Source.read(file)
                imported |= self._sources

    def _forget(self) -> None:
        for name, source in self._sources.items():
            sys.modules.pop(name, None)
            if not source.is_on_disk():  # Python's own check misses an edit in the same second
                with suppress(OSError):
                    Path(importlib.util.cache_from_source(str(source.path))).unlink()
        self._sources = {}
        importlib.invalidate_caches()


importing = _Importer().importing


def module_at(name: str) -> ModuleType:
    """Import a module, or run a `.py` file anew."""
    if not name.endswith(".py"):
        return importlib.import_module(name)
    module = ModuleType(f"suave_user_bot_{Path(name).stem}")
    module.__file__ = str(Path(name).absolute())
    sys.modules[module.__name__] = module
    exec(compile(Path(name).read_bytes(), module.__file__, "exec"), vars(module))
    return module


def file_of(module: object) -> Path | None:
    # `getattr` would wake a module that loads its parts on first use.
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    return Path(file) if isinstance(file, str) and Path(file).is_file() else None


def located(error: BaseException) -> str:
    """An exception, and the last line of the user's own code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if is_the_users(each.filename)]
    return repr(error) + (f" at {own[-1].filename}:{own[-1].lineno}" if own else "")


def is_the_users(file: str) -> bool:
    return not file.startswith(_NOT_THE_USERS)
