"""Optional dependencies."""

import importlib.util


class MissingExtraError(ImportError):
    """An optional dependency is not installed. The message gives the command that installs it."""


def require(module: str, extra: str, purpose: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise MissingExtraError(
            f'{purpose} needs the "{extra}" extra. In your copy of the project, run: '
            f'pip install ".[{extra}]"'
        )
