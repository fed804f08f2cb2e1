"""`suave play`"""

from functools import partial
from typing import Annotated

import typer

from suave_env.cli.folders import why_unwritable
from suave_env.cli.options import (
    Changes,
    ConfigFile,
    GameName,
    PackName,
    config_from,
    file_from,
    game_from,
)
from suave_env.engine.storage import data_folder
from suave_env.envs.tasks import Task
from suave_env.registry import DEFAULT_GAME, GAMES, load_game, newest


def play(
    game: GameName = DEFAULT_GAME,
    level: Annotated[
        int | None, typer.Option(metavar="N", help="Go straight into this level.")
    ] = None,
    file: ConfigFile = None,
    pack: PackName = None,
    changes: Changes = None,
) -> None:
    """Play, with keyboard and mouse or a gamepad.

    With --level, --config or --set, this is the designer's mode: no level is locked, saved
    progress is left alone, and the file is read again at each retry.

    \b
    Examples:
      suave play
      suave play --config my_levels.toml --level 4
    """
    from suave_env.app import launch

    file = file_from(file, pack, game)
    game = game_from(game, [file], changes)
    designing = level is not None or file is not None or bool(changes)
    is_menus_own = not designing and game.lower() in GAMES
    read_config = partial(config_from, newest(game) if is_menus_own else game, file, changes)
    if level is not None:
        Task(load_game(game), level, read_config(), None)  # refuses a level that is not there
    app = launch.open_game(read_config, level, designing=designing)
    if cause := why_unwritable(data_folder()):
        app.notices.nothing_can_be_saved(f"{data_folder()} cannot be written ({cause})")
    launch.run(app)
