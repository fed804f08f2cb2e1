"""Importing a user's code, and knowing which files it came from."""

import hashlib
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
from importlib.machinery import PathFinder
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

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    def is_on_disk(self) -> bool:
        try:
            return self.path.read_bytes() == self.content
        except OSError:
            return False


class _Importer:
    """Lets a user's file import what lies beside it, and keeps those modules fresh.

    Python imports a name once, so an edited helper would go on running as it was, and the
    `helper.py` of two folders would be taken for one. Only in those cases is a module dropped.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._imported: dict[Path, dict[str, Source]] = {}

    @contextmanager
    def importing(self, folder: Path, package: str = "") -> Iterator[dict[str, Source]]:
        """Import from `folder`. The dict then gets the user's modules, and those of `package`."""
        folder = folder.resolve()
        with self._lock:
            for other in list(self._imported):
                self._drop_if_stale(other, folder)
            before, imported = set(sys.modules), dict[str, Source]()
            sys.path.append(str(folder))  # as Python does for a script, but not for `suave`
            try:
                yield imported
            finally:
                sys.path.remove(str(folder))
                known = self._imported.setdefault(folder, {})
                for new in sys.modules.keys() - before:
                    file = file_of(sys.modules.get(new))
                    if file and (is_the_users(str(file)) or new.partition(".")[0] == package):
                        known[new] = Source.read(file)
                imported |= known

    def _drop_if_stale(self, folder: Path, wanted: Path) -> None:
        known = self._imported[folder]
        own = {name: source for name, source in known.items() if _lies_in(folder, name, source)}
        edited = [source for source in own.values() if not source.is_on_disk()]
        tops = {name.partition(".")[0] for name in own}
        clash = folder != wanted and any(PathFinder.find_spec(top, [str(wanted)]) for top in tops)
        if clash or (edited and folder == wanted):
            for name in own:
                sys.modules.pop(name, None)
                del known[name]
            for source in edited:  # Python's own check misses an edit within the same second
                with suppress(OSError):
                    Path(importlib.util.cache_from_source(str(source.path))).unlink()
            importlib.invalidate_caches()


importing = _Importer().importing


def _lies_in(folder: Path, name: str, source: Source) -> bool:
    """Whether this folder is where the module is imported from. Compiled ones cannot be dropped."""
    place = folder.joinpath(*name.split("."))
    return source.path in (place.with_suffix(".py"), place / "__init__.py")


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


def users_line(error: BaseException) -> str | None:
    """The last line of the user's own code that an exception passed through, once it was caught."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if is_the_users(each.filename)]
    return f"{own[-1].filename}:{own[-1].lineno}" if own else None


def located(error: BaseException) -> str:
    return f"{error!r} at {line}" if (line := users_line(error)) else repr(error)


def is_the_users(file: str) -> bool:
    return not file.startswith(_NOT_THE_USERS)
