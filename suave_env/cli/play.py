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
from suave_env.registry import DEFAULT_GAME, GAMES, find, load_game, newest


def play(
    game: GameName = DEFAULT_GAME,
    level: Annotated[
        int | None, typer.Option(metavar="N", help="Go straight into this level.")
    ] = None,
    file: ConfigFile = None,
    pack: PackName = None,
    changes: Changes = None,
    endless: Annotated[
        bool, typer.Option("--endless", help="Start an endless run of generated stages.")
    ] = False,
    daily: Annotated[
        bool, typer.Option("--daily", help="Start the endless run whose seed is today's date.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=2**63,
            help="With --endless: the same seed gives the same stages.",
        ),
    ] = None,
) -> None:
    """Play, with keyboard and mouse or a gamepad.

    --level, --config, --set, or a --pack that is not installed starts the designer's mode. In that
    mode, every level is unlocked, your saved progress does not change, and the config file is read
    again at each retry.

    \b
    Examples:
      suave play
      suave play --game oblivion --endless --seed 7
      suave play --config my_levels.toml --level 4
    """
    from suave_env.app import launch
    from suave_env.app.screens.modes import PackLevels
    from suave_env.envs.packs import packs_of

    file = file_from(file, pack, game)
    game = game_from(game, [file], changes)
    rules, is_tuning = load_game(game), level is not None or bool(changes)
    if seed is not None and (daily or not endless):
        raise ValueError("--seed goes with --endless; the daily run's seed is the date")
    if (endless or daily) and (file or is_tuning):
        raise ValueError("an endless run makes its own levels: give no --level, config or pack")
    if (endless or daily) and not rules.generate:
        raise ValueError(f"{rules.name} has no level generator, and so no endless mode")
    installed = file if pack and not is_tuning and file in packs_of(rules.name) else None
    designing = is_tuning or (file is not None and not installed)
    if not designing and (installed or game.lower() in GAMES):
        game, file = newest(game), None
    read_config = partial(config_from, game, file, changes)
    if level is not None:
        Task(rules, level, read_config(), None)  # refuses a level that is not there
    app = launch.open_game(read_config, level, designing=designing)
    if (played := app.campaign.config.game) != newest(played):
        newer = find(newest(played)).env_id
        app.notices.add(f"These are {find(played).env_id}'s rules. The menus play {newer}.")
    if installed:
        app.open(PackLevels(app, installed))
    if endless or daily:
        launch.start_endless(app, seed, daily=daily)
    if cause := why_unwritable(data_folder()):
        app.notices.nothing_can_be_saved(f"{data_folder()} cannot be written ({cause})")
    launch.run(app)
