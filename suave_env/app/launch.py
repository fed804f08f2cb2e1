"""Starting the app, to play or to watch."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pygame

from suave_env.app.campaign import ReadConfig
from suave_env.app.editor.files import DraftFile
from suave_env.app.editor.screen import EditorScreen
from suave_env.app.editor.start import EditorStart
from suave_env.app.screens.loading import open_when_ready
from suave_env.app.screens.modes import EndlessLobby
from suave_env.app.screens.play import start_level
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App
from suave_env.envs.replays.replay import Replay

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # no system has them all


def open_game(read_config: ReadConfig, level: int | None = None, *, designing: bool = False) -> App:
    """The app at its main menu, or already in `level`."""
    app = App(read_config, EditorStart, designing=designing)
    app.open(app.view.flow.home(app))
    if level is not None:
        start_level(app, level)
    return app


def start_endless(app: App, seed: int | None, *, daily: bool) -> None:
    app.open(lobby := EndlessLobby(app, seed, daily=daily))
    lobby.start()


def open_editor(app: App, file: Path | None, level: int | None) -> None:
    app.open(EditorStart(app))
    if file:
        opened = DraftFile.open(file, app.campaign.config.game, level, app.notices.add)
        app.open(EditorScreen(app, opened))


def open_viewer(replay: Replay, tick: int = 0) -> App:
    app = App(lambda: replay.config, EditorStart, designing=True)
    open_when_ready(app, lambda: ViewerScreen(app, replay, tick))
    return app


def run(app: App) -> None:
    """Run the app. A signal such as SIGTERM closes it normally, so the current run is saved."""
    try:
        with _quitting_on_signals() as received:
            app.run()
    except Exception:
        while app.compiling:  # see below; the error must still reach the caller
            time.sleep(0.1)
        raise
    if signal.SIGINT in received:
        raise KeyboardInterrupt
    if app.compiling:
        # A compile cannot be stopped, and can crash if the interpreter shuts down around it.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):  # the terminal may be gone
                stream.flush()
        os._exit(0)


@contextmanager
def _quitting_on_signals() -> Iterator[set[int]]:
    """Gives the set of signals received. One that is ignored, as under `nohup`, stays ignored."""
    received: set[int] = set()

    def request_quit(number: int, _: object) -> None:
        received.add(number)
        pygame.event.post(pygame.Event(pygame.QUIT))

    with ExitStack() as restore:
        for number in signal.Signals:
            if number.name in _ENDING_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
                restore.callback(signal.signal, number, signal.signal(number, request_quit))
        yield received
