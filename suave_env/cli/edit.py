"""`suave edit`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from suave_env.cli.options import GameName, PackName, config_from, file_from, game_from
from suave_env.envs.tasks import Task
from suave_env.registry import DEFAULT_GAME, GAMES, load_game, newest


def edit(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A config or a pack to open.")
    ] = None,
    game: GameName = DEFAULT_GAME,
    pack: PackName = None,
    level: Annotated[
        int | None, typer.Option(metavar="N", help="The level of that file to show first.")
    ] = None,
) -> None:
    """Make a level, and see how hard it is while you draw it.

    This opens the level editor. Without a file, it starts a new level pack that uses the newest
    version of the game.

    \b
    Examples:
      suave edit --game tenebris
      suave edit my_levels.toml --level 4
    """
    from suave_env.app import launch

    file = file_from(file, pack, game)
    game = game_from(game, [file])
    if file:
        config = config_from(game, file, None)
        Task(load_game(game), "all" if level is None else level, config, None)
        game = config.game
    elif level is not None:
        raise ValueError("--level needs a file to open")
    elif game.lower() in GAMES:
        game = newest(game)
    app = launch.open_game(partial(config_from, game, None, None))
    launch.open_editor(app, file, level)
    launch.run(app)
