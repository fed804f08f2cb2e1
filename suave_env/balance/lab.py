"""Running a study's jobs, and keeping the finished ones so that it can go on after a stop."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Executor, as_completed
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from filelock import FileLock, Timeout

from suave_env.balance.executors import executor_for
from suave_env.balance.jobs import Cell, Columns, Job, run_job
from suave_env.balance.options import Request
from suave_env.balance.output import PARTS, FolderTakenError, check_free
from suave_env.engine.storage import write_atomically
from suave_env.learning import seeds

Played = dict[Cell, pd.DataFrame]
"""Each cell's episodes, a row for each, in the order of their seeds."""


class Lab:
    def __init__(self, request: Request, folder: Path, executor: Executor) -> None:
        self.request, self.folder, self._executor = request, folder, executor

    def seeds(self, episodes: int | None = None, series: int = 0) -> range:
        return seeds.for_testing(self.request.seed, episodes or self.request.episodes, series)

    def play(self, cells: Sequence[Cell], test_seeds: range, note: str | None = "") -> Played:
        """Every cell plays the same seeds. `note` labels the progress, and None hides it."""
        jobs = {cell: {job.key: job for job in cell.jobs(test_seeds)} for cell in cells}
        wanted = {key: job for each in jobs.values() for key, job in each.items()}
        self._run({key: job for key, job in wanted.items() if self._read(key) is None}, note)
        return {cell: self._episodes(list(keys)) for cell, keys in jobs.items()}

    def _run(self, jobs: dict[str, Job], note: str | None) -> None:
        keys = {self._executor.submit(run_job, job): key for key, job in jobs.items()}
        try:
            for done, future in enumerate(as_completed(keys), start=1):
                write_atomically(self._part(keys.pop(future)), json.dumps(future.result()).encode())
                if note is not None:
                    self.request.progress(done / len(jobs), note)
        except CancelledError:
            raise ValueError("the cluster dropped the work; run this again to go on") from None

    def _episodes(self, keys: list[str]) -> pd.DataFrame:
        episodes = pd.concat([pd.DataFrame(self._read(key)) for key in keys], ignore_index=True)
        return episodes.astype({"outcome": "category"})

    def _read(self, key: str) -> Columns | None:
        try:
            return dict(json.loads(self._part(key).read_bytes()))
        except (OSError, ValueError, TypeError):  # not played yet, or damaged and so played again
            return None

    def _part(self, key: str) -> Path:
        return self.folder / PARTS / f"{key[:32]}.json"


@contextmanager
def open_lab(request: Request) -> Iterator[Lab]:
    """A folder holds a finished study once it has a summary. Until then, its parts are reused."""
    if request.out:
        check_free(request.out, force=request.force)
    with (
        executor_for(request.threads, request.cluster) as executor,
        tempfile.TemporaryDirectory() as scratch,
    ):
        lab = Lab(request, request.out or Path(scratch), executor)
        (lab.folder / PARTS).mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(lab.folder / PARTS / "lock").acquire(timeout=0)
        except Timeout:
            raise FolderTakenError(f"another study is running in {lab.folder}") from None
        with lock:
            yield lab
        shutil.rmtree(lab.folder / PARTS, ignore_errors=True)
