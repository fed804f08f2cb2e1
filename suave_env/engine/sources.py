"""Digests of source code, which decide whether machine code or a result can be used again."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def source_digest(folder: Path) -> str:
    """Of the Python files in a folder, its `view` aside.

    It is worked out once. Ask for it when the files are imported, so that it describes the code
    that is running even if they are edited later.
    """
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*.py")):
        if "view" not in name.split("/"):
            source = (folder / name).read_bytes().replace(b"\r\n", b"\n")
            digest.update(name.encode() + hashlib.sha256(source).digest())
    return digest.hexdigest()
