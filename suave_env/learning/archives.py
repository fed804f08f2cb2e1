"""Reading the zip files that hold networks, trusting no size that they state."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from suave_env.engine.text import MB, read_bytes

MAX_MEMBERS = 1000

_MEMBER_MARK = b"PK\x01\x02"
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks any other kind whole


class Archive:
    """Any fault raises `ValueError`, as when it would unpack to more than `most` bytes."""

    def __init__(self, path: Path, most: int) -> None:
        try:
            packed = read_bytes(path, most)
        except OSError as error:
            raise ValueError(error.strerror) from None
        if packed.count(_MEMBER_MARK) > MAX_MEMBERS:
            raise ValueError(f"it holds more files than the limit of {MAX_MEMBERS}")
        with as_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(packed))
        members = self._zip.infolist()
        if any(member.compress_type not in _BOUNDED for member in members):
            raise ValueError("it is packed by another method than the usual one, Deflate")
        if sum(member.file_size for member in members) > most:
            raise ValueError(f"it unpacks to more than the limit of {most // MB} MB")
        self.sizes = {member.filename: member.file_size for member in members}

    def read(self, name: str) -> bytes:
        with as_damage(), self._zip.open(name) as file:
            return file.read(self.sizes[name])


@contextmanager
def as_damage() -> Iterator[None]:
    """For libraries that raise all sorts of faults over a damaged file."""
    try:
        yield
    except Exception as error:
        raise ValueError("it is cut short, damaged, or another kind of file") from error
