"""The `suave` command: its subcommands, and how it ends."""

import atexit
import gc
import logging
import os
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

import suave_env
from suave_env.cli.config import config
from suave_env.cli.edit import edit
from suave_env.cli.evaluate import evaluate
from suave_env.cli.export import export
from suave_env.cli.new import new
from suave_env.cli.play import play
from suave_env.cli.streams import forgiving_streams
from suave_env.cli.studies import balance, calibrate, campaign, compare, sweep, tune
from suave_env.cli.train import train
from suave_env.cli.watch import watch
from suave_env.engine.user_code import users_line
from suave_env.envs.extras import InstallError

BAD_INPUT, CRASHED, INTERRUPTED = 2, 3, 130

COMMANDS_BY_USER: dict[str, tuple[Callable[..., None], ...]] = {
    "players and testers": (play, watch),
    "level designers": (edit, config, balance, compare, sweep, tune, campaign, calibrate),
    "researchers": (train, evaluate, export),
    "game makers": (new,),
}


class _GroupedByUser(TyperGroup):
    """Typer groups commands only in its boxed help, and ours is plain text."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for users, commands in COMMANDS_BY_USER.items():
            names = (command.__name__ for command in commands)
            with formatter.section(f"Commands for {users}"):
                formatter.write_dl(
                    (name.ljust(width), self.commands[name].get_short_help_str(formatter.width))
                    for name in names
                )


app = typer.Typer(
    cls=_GroupedByUser,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in chain.from_iterable(COMMANDS_BY_USER.values()):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"suave {suave_env.__version__}")
        raise typer.Exit


@app.callback()
def _suave(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Action games that are also Gymnasium environments, with a lab that balances their levels.

    Each command has its own --help. The exit status is 0 when it is done, 1 when a level's target
    was missed, 2 after bad input, and 3 after a fault of our own.

    \b
    Examples:
      suave play
      suave balance --level 4
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Bad input ends in one plain message and exit status 2."""
    # Matplotlib gets by without a folder for its cache, but warns at length.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    atexit.register(gc.freeze)  # or Python's last collections take half a second
    with forgiving_streams():
        status = _run(arguments)
    if status == INTERRUPTED and threading.active_count() > 1:
        os._exit(INTERRUPTED)  # a thread that is compiling cannot be stopped, and takes a minute
    sys.exit(status)


def _run(arguments: Sequence[str] | None) -> int | str | None:
    try:
        # On Windows, Typer would turn the key `levels.*` into the file `levels.toml`.
        app(arguments, prog_name="suave", windows_expand_args=False)
    except SystemExit as ended:
        return ended.code
    except (ValueError, OSError, InstallError, MemoryError) as error:
        print(f"suave: {str(error) or repr(error)}", file=sys.stderr)
        return BAD_INPUT
    except Exception as error:  # Python would exit with 1, which means that a target was missed
        if place := users_line(error):
            print(f"suave: {place}: {type(error).__name__}: {error}", file=sys.stderr)
            return BAD_INPUT
        traceback.print_exc()
        return CRASHED
    return 0
