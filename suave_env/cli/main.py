"""The `suave` command: its subcommands, and how it ends."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from suave_env.cli.config import config
from suave_env.cli.play import play
from suave_env.cli.studies import balance, compare, sweep, tune
from suave_env.cli.train import train
from suave_env.cli.watch import watch
from suave_env.envs.extras import InstallError

BAD_INPUT = 2

app = typer.Typer(
    help="Action games that are also Gymnasium environments.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback()(lambda: None)
for command in (play, watch, train, balance, compare, sweep, tune, config):
    app.command()(command)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Bad input ends in one plain message and exit status 2."""
    try:
        app(arguments, prog_name="suave")
    except (ValueError, OSError, InstallError) as fault:
        print(f"suave: {fault}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    sys.exit(0)
