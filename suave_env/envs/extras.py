"""Optional dependencies."""

import importlib.util


class InstallError(ImportError):
    """A dependency is missing or broken. The message gives the command that mends it."""


def require(module: str, extra: str, purpose: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise InstallError(
            f'{purpose} needs the "{extra}" extra. In your copy of the project, run: '
            f'pip install ".[{extra}]"'
        )
