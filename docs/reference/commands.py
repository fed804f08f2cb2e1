"""A MkDocs hook that fills `commands.md` from the `suave` command's own help."""

import html
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any

import typer

from suave_env.cli.main import COMMANDS_BY_USER, app

PLACE = "<!-- commands -->"


def on_page_markdown(markdown: str, **_: object) -> str:
    return markdown.replace(PLACE, "\n\n".join(_blocks())) if PLACE in markdown else markdown


def _blocks() -> Iterator[str]:
    suave: Any = typer.main.get_command(app)
    yield from _described("suave", suave)
    for users, functions in COMMANDS_BY_USER.items():
        yield f"## For {users}"
        for name in (function.__name__ for function in functions):
            yield f"### suave {name}"
            yield from _described(f"suave {name}", suave.commands[name])


def _described(line: str, command: Any) -> Iterator[str]:
    text, _, examples = inspect.cleandoc(command.help).partition("\b\n")
    yield html.escape(text, quote=False)
    if examples:
        heading, _, lines = examples.partition("\n")
        yield f"{heading}\n\n```sh\n{textwrap.dedent(lines)}\n```"
    context = typer.Context(command, info_name=line)
    records = filter(None, (each.get_help_record(context) for each in command.params))
    rows = (f"| `{usage}` | {html.escape(meaning, quote=False)} |" for usage, meaning in records)
    yield "\n".join(["| Option | Meaning |", "|---|---|", *rows])
