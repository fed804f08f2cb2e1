"""Running a study from the command line: in which folder, and what is printed."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from suave_env.cli.folders import check_writable, why_unwritable
from suave_env.cli.options import config_from, game_from, levels_from, skill_from
from suave_env.cli.progress import progress_bar
from suave_env.cli.quoting import quoted
from suave_env.cli.study_options import StudyOptions
from suave_env.cli.tables import print_table
from suave_env.engine.storage import FolderTakenError

if TYPE_CHECKING:
    import pandas as pd

_REPORTS = Path("reports")


def run_study(name: str, options: StudyOptions, **own: Any) -> "pd.DataFrame":
    """Run the function of `suave_env.balance` with this name, print its table, and return it."""
    if options.out:
        check_writable(options.out)
        return _run_in(options.out, name, options, own)
    folders = _default_folders(name)
    while True:  # the first folder that is free, which finds an interrupted study again
        with suppress(FolderTakenError):
            return _run_in(next(folders), name, options, own)


def _default_folders(name: str) -> Iterator[Path]:
    reports = _REPORTS
    if cause := why_unwritable(reports):
        reports = Path(tempfile.mkdtemp(prefix="suave-reports-"))
        print(f"suave: {_REPORTS} cannot be written ({cause}); using {reports}", file=sys.stderr)
    return (reports / f"{name}-{n}" for n in count(1))


def _run_in(out: Path, name: str, options: StudyOptions, own: dict[str, Any]) -> "pd.DataFrame":
    import suave_env.balance

    files = [options.file, own.get("baseline")]
    game = game_from(options.game, files, options.changes, options.agents or [])
    try:
        with progress_bar("Playing") as report:
            table: pd.DataFrame = getattr(suave_env.balance, name)(
                game,
                config_from(game, options.file, options.changes),
                level=levels_from(options.levels),
                agent=options.agents,
                skill=[skill_from(text) for text in options.skills or []],
                episodes=options.episodes,
                seed=options.seed,
                retrain=options.retrain,
                out=out,
                force=options.force and options.out is not None,
                threads=options.threads,
                cluster=options.cluster,
                progress=report,
                command=quoted("suave", *sys.argv[1:]),
                **own,
            )
    except KeyboardInterrupt:
        print(f"Stopped. To go on, run this again with {quoted('--out', out)}", file=sys.stderr)
        raise
    _print(table, out)
    return table


def _print(table: "pd.DataFrame", out: Path) -> None:
    from suave_env.balance.output import REPORT, TUNED

    for headings, rows, caption in table.attrs["tables"]:
        print(caption)
        print_table(headings, rows)
        print()
    print(*table.attrs["findings"], "", f"Report: {out / REPORT}", sep="\n")
    if "tuned" in table.attrs:
        print(f"Config: {out / TUNED}")
