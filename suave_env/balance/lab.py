"""Running a study's jobs, and keeping the finished ones so that it can go on after a stop."""

import importlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from suave_env.balance.attempts import with_retries
from suave_env.balance.cache import Cache
from suave_env.balance.executors import Runner, runner_for
from suave_env.balance.jobs import Cell, Columns, Job, digest_of
from suave_env.balance.options import Request
from suave_env.balance.output import PARTS, check_free
from suave_env.balance.provenance import UserFiles
from suave_env.engine.storage import locked, write_atomically
from suave_env.learning import seeds

if TYPE_CHECKING:
    import pandas as pd

Played = dict[Cell, "pd.DataFrame"]
"""Each cell's episodes, a row for each, in the order of their seeds."""

_SLOW_IMPORTS = ("pandas", "scipy.special", "matplotlib.figure")
"""Imported while the first episodes run. Code that runs earlier must not import them."""


class Series(IntEnum):
    """Separate runs of seeds, so that nothing is judged on the episodes that chose it."""

    STUDY = 0
    SEARCH = 1
    FIRST_CHOICE, SECOND_CHOICE, THIRD_CHOICE = 2, 3, 4
    TUNED = 5
    CHECKS = 6
    LEVERS_SCREENED, LEVERS_CHECKED = 7, 8
    CAMPAIGN = 9


class Lab:
    def __init__(self, request: Request, folder: Path, runner: Runner) -> None:
        self.request, self.folder, self._runner = request, folder, runner
        self.cache, self._user_files = Cache(), UserFiles(folder / PARTS / "files")

    def seeds(self, episodes: int | None = None, series: int = Series.STUDY) -> range:
        return seeds.for_testing(self.request.seed, episodes or self.request.episodes, series)

    def play(self, cells: Sequence[Cell], test_seeds: range, note: str | None = "") -> Played:
        """Every cell plays the same seeds. `note` labels the progress, and None hides it."""
        plain = {cell: cell.jobs(test_seeds) for cell in cells if not cell.retries}
        played = self.play_jobs(plain, note)
        if retrying := [cell for cell in cells if cell.retries]:
            played |= with_retries(partial(self.run, note=note), retrying, test_seeds)
        return {cell: played[cell] for cell in cells}

    def play_jobs(self, jobs: Mapping[Cell, Sequence[Job]], note: str | None) -> Played:
        results = iter(self.run([job for own in jobs.values() for job in own], note))
        return {
            cell: _joined(
                [
                    next(results).assign(**{"skill": job.skill} if cell.testers else {})
                    for job in own
                ]
            )
            for cell, own in jobs.items()
        }

    def run(self, jobs: Sequence[Job], note: str | None) -> list["pd.DataFrame"]:
        """The episodes of each job. Jobs that are already on disk are not played again."""
        keys = list(map(self._key, jobs))
        wanted = dict(zip(keys, jobs, strict=True))
        self._run({key: job for key, job in wanted.items() if not self._is_done(key, job)}, note)
        import pandas as pd

        return [pd.DataFrame(self._read(key)) for key in keys]

    def play_on(self, played: Played, cells: Sequence[Cell], more: range, note: str) -> None:
        """Add the episodes of `more` seeds to those that each of these cells has played."""
        add_to(played, self.play(cells, more, note))

    def remembered(self, key: str, work: Callable[[], Columns]) -> Columns:
        """Cache the result of other slow work, such as fine-tuning, as a job's result is cached."""
        if (columns := self._read(key) or self.cache.get(key)) is None:
            self.cache.put(key, columns := work())
        self._write(key, columns)
        return columns

    def _key(self, job: Job) -> str:
        return (
            digest_of([job.key, self._user_files.token]) if job.player.runs_user_code else job.key
        )

    def _is_done(self, key: str, job: Job) -> bool:
        """A user's code may depend on anything, so its results never enter the shared cache."""
        if self._read(key) is not None:
            return True
        columns = None if job.player.runs_user_code else self.cache.get(key)
        if columns:
            self._write(key, columns)
        return bool(columns)

    def _run(self, jobs: dict[str, Job], note: str | None) -> None:
        results = self._runner(jobs)
        for module in _SLOW_IMPORTS:
            importlib.import_module(module)
        for done, (key, columns) in enumerate(results, start=1):
            if (player := jobs[key].player).runs_user_code:
                self._user_files.note(player.file.parent if player.file else Path.cwd())
            else:
                self.cache.put(key, columns)
            self._write(key, columns)
            if note is not None:
                self.request.progress(done / len(jobs), note)

    def _read(self, key: str) -> Columns | None:
        try:
            return dict(json.loads(self._part(key).read_bytes()))
        except (OSError, ValueError, TypeError):  # not played yet, or damaged and so played again
            return None

    def _write(self, key: str, columns: Columns) -> None:
        write_atomically(self._part(key), json.dumps(columns).encode())

    def _part(self, key: str) -> Path:
        return self.folder / PARTS / f"{key[:32]}.json"


def add_to(played: Played, more: Played) -> None:
    for cell, episodes in more.items():
        played[cell] = _joined([played[cell], episodes] if cell in played else [episodes])


def _joined(parts: list["pd.DataFrame"]) -> "pd.DataFrame":
    import pandas as pd

    return pd.concat(parts, ignore_index=True).astype({"outcome": "category"})


@contextmanager
def open_lab(request: Request) -> Iterator[Lab]:
    """Lock the study's folder and start the workers.

    A study is finished once its folder has a summary. Until then, a rerun reuses its finished jobs.
    """
    if request.out:
        check_free(request.out, force=request.force)
    with (
        runner_for(request.threads, request.cluster) as runner,
        tempfile.TemporaryDirectory() as scratch,
        locked(folder := request.out or Path(scratch)),
    ):
        check_free(folder, force=request.force)  # again, since another may just have finished
        lab = Lab(request, folder, runner)
        (folder / PARTS).mkdir(exist_ok=True)
        try:
            yield lab
        finally:
            lab.cache.trim()
        shutil.rmtree(folder / PARTS, ignore_errors=True)
