"""Make the manual's pictures of the games. Bots are playing in all of them."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import pygame
from PIL import Image

import suave_env
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.launch import open_game
from suave_env.app.monitor import pixels_of
from suave_env.app.view import Style
from suave_env.envs.single import GameEnv, moment_of
from suave_env.registry import load_view

CLIP = ["--agent=scripted", "--level=4", "--seed=5", "--start=3"]


class Still(NamedTuple):
    level: int
    scene: dict[str, Any]
    awaited: str  # the event to wait for, once the banner is gone
    ticks_after: int
    config: dict[str, Any] | None = None
    seed: int = 3


def dressed(hero_class: str, *parts: int) -> dict[str, Any]:
    look = dict(zip(("head", "torso", "legs", "skin", "hair"), parts, strict=True))
    return {"hero.class": hero_class, "look": look}


STILLS = {
    "tenebris": [
        Still(1, {"arena": 2, "hero": {"weapons": {"explosion": 1}}}, "burst", 9),
        Still(1, {"room": "emissary"}, "omen", 50),
        Still(2, {"room": "archon"}, "shot", 8),
        Still(3, {"room": "duel", "boss": {"rooms_left": []}}, "bolt", 30),
    ],
    "oblivion": [
        Still(2, {}, "windup", 14, dressed("mage", 2, 2, 1, 2, 3), seed=2),
        Still(4, {}, "swing", 4, dressed("knight", 3, 3, 3, 4, 1), seed=4),
        Still(7, {}, "slam", 25, dressed("archer", 4, 4, 2, 1, 4), seed=7),
        Still(10, {"enemies": [], "waiting": 0}, "ring", 35, dressed("mage", 2, 2, 1, 2, 3)),
    ],
    "alchemist": [
        Still(1, {"segment": 4}, "bite", 5),
        Still(2, {}, "dash", 7),
        Still(3, {"segment": 3}, "block", 22),
        Still(4, {"segment": 4}, "reflect", 20),
    ],
}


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


def four_stills(game: str, path: Path) -> None:
    frames = [frame_of(game, still) for still in STILLS[game]]
    sheet = np.vstack([np.hstack(frames[:2]), np.hstack(frames[2:])])
    Image.fromarray(sheet & 0b11111100).save(path, optimize=True)  # six bits make a smaller file


def frame_of(game: str, still: Still) -> Any:
    level, scene, awaited, ticks_after, config, seed = still
    env = GameEnv(game, level=level, config=config, frame_skip=1)
    picture = load_view(game).picture()
    bot = suave_env.load_agent("scripted", env)
    observation, _ = env.reset(seed=seed, options={"scene": scene})
    seen = over = False
    while ticks_after and not over:
        observation, _, over, _, _ = env.step(bot.predict(observation)[0])
        picture.advance(1 / 60)
        picture.follow(moment_of(env))
        ticks_after -= seen
        seen |= any(event.kind == awaited and event.tick > 160 for event in env.events)
    canvas = Canvas.of_width(640)
    picture.draw(canvas, moment_of(env), Style(shake=False))
    return pixels_of(canvas)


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
        for game in STILLS:
            four_stills(game, args.out / f"{game}.png")


if __name__ == "__main__":
    main()
