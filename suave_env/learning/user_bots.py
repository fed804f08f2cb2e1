"""An agent that a user wrote: `my_bot.py:Bot` or `package.module:Bot`."""

import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from suave_env.engine.faults import unknown
from suave_env.learning.protocol import Agent, located


def load_user_bot(name: str, env: Any) -> Agent:
    source, _, class_name = name.rpartition(":")
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise ValueError(f"{name}: there is no file {source}")
    try:
        with _importing_from(Path(source).parent if is_file else Path()):
            module = _run_file(Path(source)) if is_file else importlib.import_module(source)
    except (Exception, SystemExit) as fault:
        raise ValueError(f"{name}: importing {source} raised {located(fault)}") from fault
    if not callable(getattr(module, class_name, None)):
        classes = [key for key, value in vars(module).items() if hasattr(value, "predict")]
        raise ValueError(f"{name}: {unknown('class', class_name, classes)}")
    try:
        agent: Agent = getattr(module, class_name)(env)
    except Exception as fault:
        raise ValueError(f"{name}: calling {class_name}(env) raised {located(fault)}") from fault
    if not callable(getattr(agent, "predict", None)):
        raise ValueError(f"{name}: {class_name} has no predict method")
    return agent


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"suave_user_bot_{path.stem}", path)
    assert spec is not None and spec.loader is not None  # noqa: PT018  (true of any .py file)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Python does this for a script's folder, but not for the `suave` command."""
    entry = str(folder.resolve())
    sys.path.append(entry)
    try:
        yield
    finally:
        sys.path.remove(entry)
