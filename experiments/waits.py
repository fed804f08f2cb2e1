"""Time what a user waits for, by the clock and on all cores.

Given another checkout, the two take turns, and a ratio over 1 means that this one is quicker.
`--case` takes: train (`--algo native`), balance (with nothing cached but the compiled rules),
compare (a second change to level 4), play and test (both before anything is compiled).
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from suave_env.registry import GAMES, newest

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

Row = tuple[str, float]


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


def train(checkout: Checkout, games: list[str]) -> Iterator[Row]:
    checkout.suave("train --algo native --steps 1 --episodes 1")
    yield "train", checkout.suave("train --algo native")


def balance(checkout: Checkout, games: list[str]) -> Iterator[Row]:
    for game in map(newest, games):
        checkout.suave(f"balance --game {game} --level 1 --episodes 1")
        yield f"balance, {game}", checkout.suave(f"balance --game {game}", SUAVE_CACHE_MB="0")


def compare(checkout: Checkout, games: list[str]) -> Iterator[Row]:
    checkout.suave("compare --level 4 --set player.hp=11")
    yield "compare", checkout.suave("compare --level 4 --set player.hp=12")


def play(checkout: Checkout, games: list[str]) -> Iterator[Row]:
    for game in games:
        yield f"first play, {game}", checkout.cold(PLAY, game)


def test(checkout: Checkout, games: list[str]) -> Iterator[Row]:
    for game in games:
        yield f"first rule test, {game}", checkout.cold(TEST, game)


def main() -> None:
    cases = {case.__name__: case for case in (train, balance, compare, play, test)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, nargs="?", help="The root of another checkout.")
    parser.add_argument("--case", nargs="+", choices=cases, default=[*cases])
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    args = parser.parse_args()
    roots = [HERE, args.other] if args.other else [HERE]
    for name in args.case:
        with tempfile.TemporaryDirectory() as homes:
            checkouts = (Checkout(root, Path(homes, str(n))) for n, root in enumerate(roots))
            timed = (cases[name](checkout, args.game) for checkout in checkouts)
            for (case, here), *others in zip(*timed, strict=True):
                ratios = (f", {there / here:.1f} times as quick" for _, there in others)
                print(f"{case}: {here:.1f} s{''.join(ratios)}", flush=True)


if __name__ == "__main__":
    main()
