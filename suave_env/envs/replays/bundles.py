"""Many replays in one zip, as a tester hands them in."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from suave_env.engine.storage import replacing
from suave_env.engine.text import MB
from suave_env.envs.replays.files import MAX_BYTES

SUFFIX = ".zip"
MAX_RUNS = 5000
MAX_BUNDLE_BYTES = 500 * MB

_BYTES_PER_ENTRY = 1024  # more than a zip spends on a name


def write_bundle(replays: Iterable[Path], path: Path) -> int:
    """Pack the first of these that fit within the limits, and return how many."""
    room, count = MAX_BUNDLE_BYTES, 0
    with replacing(path) as draft, zipfile.ZipFile(draft, "w", strict_timestamps=False) as bundle:
        for replay in islice(replays, MAX_RUNS):
            room -= replay.stat().st_size + _BYTES_PER_ENTRY
            if room < 0:
                break
            bundle.write(replay, replay.name)
            count += 1
    return count


@contextmanager
def open_bundle(path: Path) -> Iterator[zipfile.ZipFile]:
    """A fault, or a zip past the limits, raises `ValueError`. Nothing is unpacked to disk."""
    if path.stat().st_size > MAX_BUNDLE_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BUNDLE_BYTES // MB} MB")
    with _as_value_error():
        bundle = zipfile.ZipFile(path)
    with bundle:
        # A Mac adds a hidden file beside each.
        if len(bundle.filelist) > 3 * MAX_RUNS:
            raise ValueError(f"it holds more than the limit of {MAX_RUNS:,} runs")
        yield bundle


def read_member(bundle: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MAX_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES // MB} MB")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unusual way; make an ordinary zip")
    with _as_value_error(), bundle.open(member) as file:
        return file.read(MAX_BYTES)


@contextmanager
def _as_value_error() -> Iterator[None]:
    try:
        yield
    except Exception:  # the reader raises faults of every kind
        raise ValueError("the zip is damaged, or has a password") from None
