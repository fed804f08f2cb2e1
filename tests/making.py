"""A user's own games, made with `suave new` and then edited."""

from pathlib import Path

import pytest

from suave_env.cli.main import main


def suave(line):
    """The exit status of a command."""
    with pytest.raises(SystemExit) as ended:
        main(line.split())
    return ended.value.code


def edit(path, edits):
    """Replace text that stands once in a file. Returns the line on which the last edit ends."""
    source, line = Path(path).read_text(encoding="utf-8"), 0
    for old, new in edits.items():
        assert source.count(old) == 1, old
        line = (source.partition(old)[0] + new).count("\n") + 1
        source = source.replace(old, new)
    Path(path).write_text(source, encoding="utf-8")
    return line
