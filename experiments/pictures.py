"""Make the manual's pictures of the game. Bots are playing in all of them."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import gymnasium as gym
import numpy as np
import pygame
from PIL import Image

import suave_env
from suave_env.app.launch import open_game

CLIP = ["--agent=scripted", "--level=4", "--seed=5", "--start=3"]


def level_4(path: Path) -> None:
    """The first moment with a strike in it and the air full of shots."""
    env = gym.make("Suave-v0", level=4, render_mode="rgb_array")
    bot, (observation, _) = suave_env.load_agent("scripted", env), env.reset(seed=5)
    game, struck = env.get_wrapper_attr, False
    while not struck or len(game("describe")()["projectiles"]) < 5:
        struck = any(event.kind == "strike" for event in game("events"))
        observation, *_ = env.step(bot.predict(observation)[0])
    Image.fromarray(env.render()).save(path)  # type: ignore[arg-type]


def pixels(path: Path) -> None:
    """What an agent sees on levels 2, 4 and 5, four times enlarged."""
    frames = []
    for level in (2, 4, 5):
        state, seen = (
            gym.make("Suave-v0", level=level, obs_type=each) for each in ("state", "pixels")
        )
        bot, (observation, _), (frame, _) = (
            suave_env.load_agent("scripted", state),
            state.reset(seed=5),
            seen.reset(seed=5),
        )
        for _ in range(75):
            action = bot.predict(observation)[0]
            observation, frame = state.step(action)[0], seen.step(action)[0]
        frames.append(np.pad(frame, ((1, 1), (1, 1), (0, 0)), constant_values=90))
    Image.fromarray(np.hstack(frames).repeat(4, axis=0).repeat(4, axis=1)).save(path)


def menu(path: Path) -> None:
    app, frames = open_game(lambda: suave_env.load_config("suave")), 0
    while frames < 240:
        app.frame(1 / 60)
        frames += app.warmup.done
    pygame.image.save(app.window.canvas().surface, path)
    app.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("docs/images"))
    parser.add_argument("--seconds", default="6", help="of the GIF")
    args = parser.parse_args()

    watch = [sys.executable, "-m", "suave_env", "watch", *CLIP, f"--seconds={args.seconds}"]
    subprocess.run([*watch, f"--video={args.out / 'play.gif'}", "--force"], check=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SUAVE_HOME=home, SDL_AUDIODRIVER="dummy")
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        level_4(args.out / "level-4.png")
        pixels(args.out / "pixels.png")
        menu(args.out / "menu.png")


if __name__ == "__main__":
    main()
