"""Starting the app, to play or to watch."""

import os
import signal
import sys

import pygame

from suave_env.app.campaign import ReadConfig
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.play import start_level
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App
from suave_env.envs.replays.replay import Replay


def open_game(read_config: ReadConfig, level: int | None = None, *, designing: bool = False) -> App:
    """The app at its main menu, or already in `level`."""
    app = App(read_config, designing=designing)
    app.open(app.view.flow.home(app))
    if level is not None:
        start_level(app, level)
    return app


def open_viewer(replay: Replay) -> App:
    app = App(lambda: replay.config, designing=True)
    open_when_ready(app, lambda: ViewerScreen(app, replay))
    return app


def run(app: App) -> None:
    """A request to end the process closes the window, so that the run in progress is kept."""
    before = signal.signal(signal.SIGTERM, lambda *_: pygame.event.post(pygame.Event(pygame.QUIT)))
    try:
        app.run()
    finally:
        signal.signal(signal.SIGTERM, before)
    if app.compiling:
        # A compile cannot be stopped, and can crash if the interpreter shuts down around it.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)
