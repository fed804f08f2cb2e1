"""Finding out whether a folder can be written, before any work depends on it."""

import secrets
from pathlib import Path

from suave_env.engine.storage import check_folder


def check_writable(folder: Path) -> None:
    if cause := why_unwritable(folder):
        check_folder(folder)  # which names a file that is in the way
        raise OSError(f"the folder {folder.absolute()} cannot be written: {cause}")


def why_unwritable(folder: Path) -> str | None:
    """Why files cannot be made in `folder`, or None if they can. The folder need not exist."""
    try:  # trying is the only sure way: on Windows, `os.access` ignores permissions
        nearest = next((each for each in (folder, *folder.parents) if each.exists()), folder)
        probe = nearest / f".probe-{secrets.token_hex(4)}"
        probe.touch()
        probe.unlink()
    except OSError as error:
        return error.strerror
    return None
