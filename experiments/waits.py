"""Compare what a user waits for, in wall-clock time, with another checkout such as a release.

The two take turns, on all cores. A ratio over 1 means that this one is quicker. `--case` takes:
train (`--algo native` for each seed, against one `suave train` of the other's), balance (nothing
cached but the compile), compare (a second change to level 4), play and test (both on a cold cache).
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from suave_env.registry import GAMES

HERE = Path(__file__).parents[1]
PLAY = """
import os, sys, time
from suave_env.app.screens.play import PlayScreen
from suave_env.app.shell import App
from suave_env.cli.main import main
from suave_env.envs.replays.recorder import Recorder
import pygame

step, frame, times = Recorder.step, App.frame, []

def timed_step(run, action):
    step(run, action)
    if is_playing:
        times.append(time.time())
        if len(times) > 180 and times[-1] - times[-181] < 3 / 0.95:
            print(times[-181], flush=True)
            os._exit(0)

def hurried_frame(app, seconds):
    global is_playing
    is_playing = isinstance(app.screens[-1], PlayScreen)
    if not is_playing:  # past a story or a briefing
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            scancode, key = pygame.KSCAN_RETURN, pygame.K_RETURN
            pygame.event.post(pygame.Event(kind, key=key, scancode=scancode, mod=0, unicode=""))
    frame(app, seconds)

Recorder.step, App.frame, is_playing = timed_step, hurried_frame, False
main(["play", "--game", sys.argv[1], "--level", "1"])
"""
"""Prints when the first three seconds at 95% of full speed began."""
TEST = """
import importlib, sys, time
game = importlib.import_module(f"suave_env.games.{sys.argv[1]}.testing").scene()
assert not game.wait(seconds=1).terminated
print(time.time())
"""

Row = tuple[str, float, float]


class Checkout:
    def __init__(self, root: Path, home: Path) -> None:
        self.out = home / "out"
        self._variables = os.environ | {"PYTHONPATH": str(root.resolve()), "SUAVE_HOME": str(home)}

    def python(self, *arguments: str, **variables: str) -> str:
        command = [sys.executable, "-P", *arguments]
        done = subprocess.run(
            command, env=self._variables | variables, capture_output=True, text=True, check=False
        )
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
        return done.stdout

    def suave(self, line: str, **variables: str) -> float:
        start = time.perf_counter()
        self.python("-m", "suave_env", *line.split(), f"--out={self.out}", "--force", **variables)
        return time.perf_counter() - start

    def cold(self, script: str, game: str) -> float:
        with tempfile.TemporaryDirectory() as cache:
            start, dummies = time.time(), {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
            printed = self.python("-c", script, game, NUMBA_CACHE_DIR=cache, **dummies)
        return float(printed.split()[-1]) - start


def train(ours: Checkout, theirs: Checkout, args: argparse.Namespace) -> Iterator[Row]:
    ours.suave("train --algo native --steps 1 --episodes 1")
    theirs.suave("train --steps 1 --episodes 1")
    other = theirs.suave("train")
    for seed in range(args.seeds):
        seconds = ours.suave(f"train --algo native --seed {seed}")
        worst = pd.read_csv(ours.out / "curves.csv").groupby("level")["win_rate"].last().min()
        yield f"train, seed {seed}: {worst:.1%} on its worst level", other, seconds


def balance(ours: Checkout, theirs: Checkout, args: argparse.Namespace) -> Iterator[Row]:
    for game in args.game:
        seconds, episodes = [], []
        for each in (theirs, ours):
            each.suave(f"balance --game {game} --level 1 --episodes 1")
            seconds.append(each.suave(f"balance --game {game}", SUAVE_CACHE_MB="0"))
            played = pd.read_csv(each.out / "episodes.csv")
            episodes.append(
                played[~played["agent"].str.startswith("learned")].reset_index(drop=True)
            )
        same = "the same" if episodes[0].equals(episodes[1][episodes[0].columns]) else "OTHER"
        yield f"balance, {game}, with {same} episodes of bots", seconds[0], seconds[1]


def compare(ours: Checkout, theirs: Checkout, args: argparse.Namespace) -> Iterator[Row]:
    for hp in range(11, 15):
        other, own = (
            each.suave(f"compare --level 4 --set player.hp={hp}") for each in (theirs, ours)
        )
        if hp > 11:
            yield f"compare, player.hp={hp}", other, own


def play(ours: Checkout, theirs: Checkout, args: argparse.Namespace) -> Iterator[Row]:
    for game in args.game:
        yield f"first play, {game}", theirs.cold(PLAY, game), ours.cold(PLAY, game)


def test(ours: Checkout, theirs: Checkout, args: argparse.Namespace) -> Iterator[Row]:
    for game in args.game:
        yield f"first rule test, {game}", theirs.cold(TEST, game), ours.cold(TEST, game)


def main() -> None:
    cases = {case.__name__: case for case in (train, balance, compare, play, test)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="The root of the other checkout.")
    parser.add_argument("--case", nargs="+", choices=cases, default=[*cases])
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--seeds", type=int, default=10)
    args = parser.parse_args()
    print("| Case | There, s | Here, s | Sooner by |\n|---|---|---|---|")
    for name in args.case:
        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
            ours, theirs = Checkout(HERE, Path(one)), Checkout(args.other, Path(other))
            for case, there, here in cases[name](ours, theirs, args):
                print(f"| {case} | {there:.1f} | {here:.1f} | {there / here:.1f} |", flush=True)


if __name__ == "__main__":
    main()
