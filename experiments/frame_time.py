"""How long the real app takes over a frame of a busy level, and whether its memory stays flat.

The `scripted` bot plays at the keyboard's place, with every effect, the sound and the recording
on, in a 1280 x 720 window. A frame is all of the app's work: input, rules, drawing and handing
the picture to the display. Frames follow each other at once, so ten minutes of play take less.
Without a display, run it under `xvfb-run -s "-screen 0 1280x720x24"`.
"""

import argparse
import os
import tempfile
import time
from typing import Any

import gymnasium as gym
import numpy as np
import psutil
import pygame

import suave_env
from suave_env.app.launch import open_game
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.results import ResultsScreen

FRAME = 1 / 60
KEYS = {
    pygame.KSCAN_D: (0, 1),
    pygame.KSCAN_A: (0, -1),
    pygame.KSCAN_S: (1, 1),
    pygame.KSCAN_W: (1, -1),
}
LEVELS = {"suave": 4, "tenebris": 3, "oblivion": 10}
BUTTON_KEYS = {
    "suave": (pygame.KSCAN_SPACE,),
    "tenebris": (pygame.KSCAN_1, pygame.KSCAN_2, pygame.KSCAN_3),
    "oblivion": (pygame.KSCAN_Q, pygame.KSCAN_E),
}
"""For the buttons after `attack`."""


def post_input(game: str, action: Any, hero: tuple[float, float], held: dict[int, bool]) -> None:
    """A continuous action as the events of a keyboard and mouse."""
    wanted = {key: action[axis] * sign > 0 for key, (axis, sign) in KEYS.items()}
    wanted |= {key: action[5 + nth] > 0 for nth, key in enumerate(BUTTON_KEYS[game])}
    for key, down in wanted.items():
        if held.get(key, False) != down:
            held[key] = down
            pygame.event.post(pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, scancode=key))
    cursor = hero[0] + 80 * action[2], hero[1] + 80 * action[3]
    clicks = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) if action[4] > 0 else ()
    for kind in (pygame.MOUSEMOTION, *clicks):
        pygame.event.post(pygame.Event(kind, pos=cursor, button=1))


def play(game: str, minutes: float) -> tuple[list[float], list[float]]:
    """The seconds that each frame of play took, and the memory in MB after each tenth of them."""
    env = gym.make(f"{game.capitalize()}-v0", action_type="continuous")
    bot = suave_env.load_agent("scripted", env)
    app = open_game(lambda: suave_env.load_config(game), LEVELS[game], designing=True)
    frames, times, memory, held = round(minutes * 60 / FRAME), list[float](), [], dict[int, bool]()
    picture = app.view.picture()
    while len(times) < frames:
        screen = app.screens[-1]
        if not isinstance(screen, PlayScreen):
            if isinstance(screen, ResultsScreen):
                for kind in (pygame.KEYDOWN, pygame.KEYUP):
                    pygame.event.post(pygame.Event(kind, scancode=pygame.KSCAN_R))
            time.sleep(FRAME)
            app.frame(FRAME)
            continue
        hero = picture.hero_at(screen.run.moment)
        post_input(game, bot.predict(screen.run.observation)[0], hero, held)
        start = time.perf_counter()
        app.frame(FRAME)
        times.append(time.perf_counter() - start)
        if len(times) % max(1, frames // 10) == 0:
            memory.append(psutil.Process().memory_info().rss / 1e6)
    app.close()
    return times, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of play")
    parser.add_argument("--game", choices=LEVELS, default="suave")
    args = parser.parse_args()
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")  # mixes the sound, and plays none
    with tempfile.TemporaryDirectory() as home:
        os.environ["SUAVE_HOME"] = home
        times, memory = play(args.game, args.minutes)
    shares = np.array(times) / FRAME
    print(f"{len(times)} frames, {np.mean(shares <= 0.5):.2%} of them within half a 60 Hz frame")
    for name, percentile in (("median", 50), ("99th percentile", 99), ("longest", 100)):
        share = np.percentile(shares, percentile)
        print(f"{name:<16}{share:6.2f} of a frame ({share * FRAME * 1000:.1f} ms)")
    print("MB after each tenth:", *(f"{each:.0f}" for each in memory))


if __name__ == "__main__":
    main()
