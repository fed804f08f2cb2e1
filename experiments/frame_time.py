"""How long the real app takes over a frame of play, and whether its memory stays flat.

The `scripted` bot plays in a person's place, level after level, with every effect, the sound and
the recording on, in a 1280 x 720 window. A frame is all of the app's work: events, rules, drawing
and handing the picture to the display. Frames follow each other at once, so ten minutes of play
take less. Without a display, run it under `xvfb-run -s "-screen 0 1280x720x24"`.

With `--densest`, one level is played against the one of Suave's kinds that can have the most shots
in the air, and neither side can die.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any
from unittest.mock import patch

import gymnasium as gym
import numpy as np
import psutil

import suave_env
from suave_env.app.drawing.geometry import Point
from suave_env.app.input.steering import Steering
from suave_env.app.launch import open_game
from suave_env.app.screens.play import PlayScreen, start_level
from suave_env.app.shell import App
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import MAX_HP
from suave_env.registry import DEFAULT_GAME, GAMES

FRAME = 1 / 60

Clock = Callable[[], float]


class BotSteering(Steering):
    """The bot decides before a frame begins, so that its thinking is not timed."""

    decided: list[float]

    def action(self, player: Point) -> list[float]:
        return self.decided


def frame_times(app: App, levels: list[int], clock: Clock) -> Iterator[tuple[float, int]]:
    """Each in seconds, with the projectiles in the air, for as long as they are asked for."""
    env = gym.make(GAMES[app.game].env_id, action_type="continuous", frame_skip=1)
    steering = BotSteering(app.devices, app.bindings, buttons=())
    for level in cycle(levels):
        bot = suave_env.load_agent("scripted", env)
        start_level(app, level, closing=len(app.screens) - 1)
        screen = app.screens[-1]
        assert isinstance(screen, PlayScreen)
        with patch.object(screen, "new_steering", return_value=steering):
            screen.enter()
        while app.screens[-1] is screen:
            steering.decided = bot.predict(screen.run.observation)[0].tolist()
            start = clock()
            app.frame(FRAME)
            yield clock() - start, int(screen.run.world_view.world["projectile_count"])


def against_densest(config: Any, level: int) -> GameConfig:
    kind = max(config.enemies, key=lambda name: config.enemies[name].shots_in_flight(config.arena))
    print(f"The densest kind is {kind}.")
    changes = {f"levels.{level}": {"enemies": [kind], "count": 1}}
    endless = {"player.hp": MAX_HP, f"enemies.{kind}.hp": MAX_HP}
    return suave_env.load_config(config.game, config, changes | endless)


def play(
    config: GameConfig, level: int | None, frames: int, clock: Clock
) -> tuple[list[tuple[float, int]], list[float]]:
    """What `frame_times` gives, and the memory in MB after each tenth of the frames."""
    app = open_game(lambda: config, designing=True)
    while not app.warmup.done:
        time.sleep(FRAME)
        app.frame(FRAME)
    times, memory = list[tuple[float, int]](), []
    for frame in islice(frame_times(app, [level] if level else app.campaign.levels, clock), frames):
        times.append(frame)
        if len(times) % max(1, frames // 10) == 0:
            memory.append(psutil.Process().memory_info().rss / 1e6)
    app.close()
    return times, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of play")
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME)
    parser.add_argument("--level", type=int, help="to play this one alone")
    parser.add_argument("--pack", help="to play in place of the game's own levels")
    parser.add_argument("--densest", action="store_true", help="see above")
    parser.add_argument("--busy", action="store_true", help="count only this thread's own time")
    args = parser.parse_args()
    config = suave_env.load_pack(args.pack) if args.pack else suave_env.load_config(args.game)
    if args.densest:
        if config.game != "suave":
            parser.error("--densest is only for Suave")
        args.level = args.level or config.level_order[-1]
        config = against_densest(config, args.level)
    clock = time.thread_time if args.busy else time.perf_counter
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")  # mixes the sound, and plays none
    with tempfile.TemporaryDirectory() as home:
        os.environ["SUAVE_HOME"] = home
        frames, memory = play(config, args.level, round(args.minutes * 60 / FRAME), clock)
    times, shots = zip(*frames, strict=True)
    shares = np.array(times) / FRAME
    print(f"{len(times)} frames, {np.mean(shares <= 0.5):.2%} of them within half a 60 Hz frame")
    for name, percentile in (("median", 50), ("99th percentile", 99), ("longest", 100)):
        share = np.percentile(shares, percentile)
        print(f"{name:<16}{share:6.2f} of a frame ({share * FRAME * 1000:.1f} ms)")
    print(f"Projectiles in the air: {np.median(shots):.0f} at the median, and up to {max(shots)}")
    print("MB after each tenth:", *(f"{each:.0f}" for each in memory))


if __name__ == "__main__":
    main()
