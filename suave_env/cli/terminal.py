"""What commands print: progress and tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

_LINES_IN_A_LOG = 10

_UNLIMITED_WIDTH = 10_000


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[..., None]]:
    """Yields `report(share done, note="")`. Where stderr is no terminal, it prints a few lines."""
    console, lines = Console(stderr=True, highlight=False), 0
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(escape(what), total=1.0)

        def report(share: float, note: str = "") -> None:
            nonlocal lines
            text = escape(f"{what}: {note}" if note else what)
            bar.update(task, completed=share, description=text)
            lines = min(lines, int(share * _LINES_IN_A_LOG))  # a new stage of the work starts at 0
            if not console.is_terminal and int(share * _LINES_IN_A_LOG) > lines:
                lines = int(share * _LINES_IN_A_LOG)
                console.print(f"{min(share, 1):4.0%} {text}", soft_wrap=True)

        yield report


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Every cell is plain text, and none is cut to fit a narrow terminal."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(Text(heading), justify="right")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console(width=_UNLIMITED_WIDTH, highlight=False).print(table)
