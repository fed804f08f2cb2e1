"""Reading the zip files that hold networks, trusting no size that they state."""

import io
import zipfile
from collections.abc import Container
from pathlib import Path

from suave_env.engine.text import MB, read_bytes

DAMAGED = "it is cut short, damaged, or another kind of file"
MAX_MEMBERS = 1000

_MEMBER_MARK = b"PK\x01\x02"
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks any other kind whole


def read_members(path: Path, most: int, only: Container[str] | None = None) -> dict[str, bytes]:
    """The contents by name. Raises `ValueError`, as when all would unpack to over `most` bytes."""
    try:
        packed = read_bytes(path, most)
    except OSError as fault:
        raise ValueError(fault.strerror) from None
    if packed.count(_MEMBER_MARK) > MAX_MEMBERS:
        raise ValueError(f"it holds more files than the limit of {MAX_MEMBERS}")
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) <= most:
                wanted = (each for each in members if only is None or each.filename in only)
                return {member.filename: _content(archive, member) for member in wanted}
    except Exception:  # zipfile and zlib each raise their own
        raise ValueError(DAMAGED) from None
    raise ValueError(f"it unpacks to more than the limit of {most // MB} MB")


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in _BOUNDED:
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size)
