"""Progress on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

_LINES_IN_A_LOG = 10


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
