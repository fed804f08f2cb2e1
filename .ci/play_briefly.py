"""Run `suave play --level 1` for each game that is named, for half a second of the level."""

import sys
import time
from pathlib import Path

from suave_env import load_replay
from suave_env.app import launch
from suave_env.app.replay_folder import newest_first
from suave_env.app.screens.play import PlayScreen
from suave_env.app.shell import App
from suave_env.cli.main import main

TICKS = 30


def play_and_close(app: App) -> None:
    app.frame(1 / 60)  # which starts loading the rules
    while app.compiling:
        time.sleep(0.05)
    while not (isinstance(screen := app.screens[-1], PlayScreen) and screen.run.tick >= TICKS):
        app.frame(1 / 60)
    app.close()


if __name__ == "__main__":
    launch.run = play_and_close
    for game in sys.argv[1:]:
        try:
            main(["play", "--game", game, "--level", "1"])
        except SystemExit as ended:
            if ended.code:
                raise
        replay = load_replay(newest_first(Path(game).stem)[0])
        print(f"{game}: played and recorded {replay.ticks} ticks")
