"""Make the pictures that `docs/images/pictures.toml` describes. Bots are playing in all of them."""

import argparse
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from playwright.sync_api import sync_playwright

import suave_env
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.editor.draft import Draft
from suave_env.app.editor.files import DraftFile
from suave_env.app.editor.screen import EditorScreen
from suave_env.app.launch import open_game, open_viewer
from suave_env.app.monitor import pixels_of
from suave_env.app.renderer import Style
from suave_env.app.screens.launcher import Launcher
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.engine.clock import to_seconds
from suave_env.envs.single import GameEnv, world_view_of
from suave_env.learning.episodes import Pilot
from suave_env.registry import load_view

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BANNER_TICKS = 160
_FILM_STEP = 0.1  # seconds


class Still(NamedTuple):
    level: int
    awaited: str  # the event to wait for, once the banner is gone
    ticks_after: int
    scene: dict[str, Any] | None = None
    config: dict[str, Any] | None = None
    seed: int = 3


def suave(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "suave_env", *arguments], check=True)


def clip(path: Path, **options: Any) -> None:
    flags = [f"--{name}={value}" for name, value in (options | {"video": path}).items()]
    suave("watch", *flags, "--force")


def sheet(
    path: Path, game: str, stills: list[dict[str, Any]], width: int = 640, pack: str = ""
) -> None:
    """Two stills to a row."""
    shared: dict[str, Any] = {"config": suave_env.load_pack(pack)} if pack else {}
    frames = [frame_of(game, Still(**shared | still), width) for still in stills]
    rows = [np.hstack(frames[first : first + 2]) for first in range(0, len(frames), 2)]
    six_bits = np.vstack(rows) & 0b11111100  # make a smaller file
    Image.fromarray(six_bits).save(path, optimize=True)


def frame_of(game: str, still: Still, width: int) -> NDArray[np.uint8]:
    level, awaited, ticks_after, scene, config, seed = still
    env = GameEnv(game, level=level, config=config, frame_skip=1)
    renderer = load_view(game).renderer()
    bot = suave_env.load_agent("scripted", env)
    observation, _ = env.reset(seed=seed, options={"scene": scene} if scene else None)
    seen = over = False
    while ticks_after and not over:
        observation, _, over, _, _ = env.step(bot.predict(observation)[0])
        renderer.advance(to_seconds(1))
        renderer.follow(world_view_of(env))
        ticks_after -= seen
        seen |= any(event.kind == awaited and event.tick > BANNER_TICKS for event in env.events)
    canvas = Canvas.of_width(width)
    renderer.draw(canvas, world_view_of(env), Style(shake=False))
    return pixels_of(canvas)


def observations(path: Path, game: str, levels: list[int], seed: int, steps: int) -> None:
    """What an agent sees on each level, four times enlarged."""
    frames = []
    for level in levels:
        state, seen = (GameEnv(game, level=level, obs_type=each) for each in ("state", "pixels"))
        bot = suave_env.load_agent("scripted", state)
        (observation, _), (frame, _) = state.reset(seed=seed), seen.reset(seed=seed)
        for _ in range(steps):
            action = bot.predict(observation)[0]
            observation, frame = state.step(action)[0], seen.step(action)[0]
        frames.append(np.pad(frame, ((1, 1), (1, 1), (0, 0)), constant_values=90))
    Image.fromarray(np.hstack(frames).repeat(4, axis=0).repeat(4, axis=1)).save(path)


def template(path: Path, level: int, seed: int, ticks: int) -> None:
    """The game that `suave new` writes, played by flapping when the next opening is above."""
    file = Path(suave_env.__file__).with_name("templates") / "flier.py"
    own_game(path, file, level, seed, ticks, lambda seen: int(seen["gate_below"] < -0.3))


def tutorial_game(path: Path, level: int, seed: int, ticks: int) -> None:
    """The game of "Write a game", played by moving towards the star."""
    with tempfile.TemporaryDirectory() as folder:
        file = saved_sample("write-a-game.md", Path(folder, "catch.py"))
        own_game(path, file, level, seed, ticks, lambda seen: 1 if seen["star_right"] > 0 else 5)


def own_game(
    path: Path, file: Path, level: int, seed: int, ticks: int, bot: Callable[[Any], int]
) -> None:
    env = GameEnv(suave_env.register_game(file), level=level, frame_skip=1, render_mode="rgb_array")
    observation, _ = env.reset(seed=seed)
    for _ in range(ticks):
        observation = env.step([bot(dict(zip(env.observation_names, observation, strict=True)))])[0]
    Image.fromarray(np.asarray(env.render())).resize((640, 360)).save(path, optimize=True)


def saved_sample(tutorial: str, file: Path) -> Path:
    """Write the blocks of a tutorial that start with the file's name."""
    page = (IMAGES.with_name("tutorials") / tutorial).read_text(encoding="utf-8")
    blocks = re.findall(rf"^```\w+\n(# {file.name}.*?)^```", page, re.M | re.S)
    file.write_text("".join(blocks), encoding="utf-8")
    return file


def curves(path: Path) -> None:
    """The learning curves of "Train an agent"."""
    with tempfile.TemporaryDirectory() as out:
        suave("train", "--algo=native", f"--out={out}")
        shutil.copy(Path(out, "curves.png"), path)


def report(path: Path, level: int, heading: str) -> None:
    """One section of the report in "Balance a level"."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        config = saved_sample("balance-a-level.md", Path(folder, "ambush.toml"))
        suave("balance", f"--config={config}", f"--level={level}", f"--out={folder}/before")
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(Path(folder, "before", "report.html").as_uri())
        page.locator("section", has=page.get_by_role("heading", name=heading)).screenshot(path=path)


def menu(path: Path, game: str) -> None:
    app = open_game(lambda: suave_env.load_config(game))
    app.open(Launcher(app))
    while not app.warmup.done:
        app.frame(to_seconds(1))
    pygame.image.save(app.window.canvas().surface, path)
    app.close()


def viewer(path: Path, game: str, level: int, seed: int, tick: int) -> None:
    """The replay viewer, paused in a run of the scripted bot."""
    replay = Pilot("scripted", suave_env.load_config(game), level, seed).play_out()
    app = open_viewer(replay, tick)
    while not app.warmup.done or not isinstance(screen := app.screens[-1], ViewerScreen):
        app.frame(0)
    screen.paused = True
    screen.draw(canvas := Canvas.of_width(1280))
    Image.fromarray(pixels_of(canvas) & 0b11111100).save(path, optimize=True)
    app.close()


def editor(path: Path, game: str, strokes: list[dict[str, Any]], width: int = 880) -> None:
    """Each stroke is a `brush` and the `points` of a drag. Waits for the lab are cut short."""
    app, frames = open_game(lambda: suave_env.load_config(game)), list[Image.Image]()
    draft = Draft.new_pack(suave_env.load_config(game).game)
    draft.add_blank_level()
    app.open(screen := EditorScreen(app, DraftFile(draft, None, print)))

    def film(count: int = 1, until: Callable[[], object] = lambda: True) -> None:
        app.frame(_FILM_STEP)
        while not (until() and screen.problems is not None):
            time.sleep(0.01)
            app.frame(0)
        app.frame(0)
        still = Image.fromarray(pixels_of(app.window.canvas()))
        frames.extend([still.resize((width, width * 9 // 16), Image.Resampling.LANCZOS)] * count)

    def post(kind: int, x: float, y: float) -> None:
        pygame.event.post(pygame.Event(kind, button=1, pos=app.window.canvas().pixel(x, y)))

    def has_played(episodes: int) -> bool:
        return bool((verdict := screen.verdict.verdict) and verdict.episodes >= episodes)

    film(6, lambda: screen.view.portraits and has_played(400))
    for stroke in strokes:
        screen.view.brush, (first, last) = stroke["brush"], stroke["points"]
        post(pygame.MOUSEBUTTONDOWN, *first)
        for at in np.linspace(first, last, 2 + int(math.dist(first, last) / 40)):
            post(pygame.MOUSEMOTION, *at)
            film()
        post(pygame.MOUSEBUTTONUP, *last)
        for episodes in (16, 64, 160, 400) if stroke.get("waits") else ():
            film(12 if episodes == 400 else 3, partial(has_played, episodes))
    screen.view.ghost_seconds = 0.0
    while screen.view.ghost_seconds is not None:
        film()
    app.close()
    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 * _FILM_STEP, loop=0)


def main() -> None:
    pictures = tomllib.loads((IMAGES / "pictures.toml").read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=pictures, default=[*pictures])
    parser.add_argument("--out", type=Path, default=IMAGES)
    args = parser.parse_args()
    kinds = clip, sheet, observations, template, tutorial_game, curves, report, menu, viewer, editor
    makers: dict[str, Any] = {make.__name__: make for make in kinds}
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SUAVE_HOME=home, SDL_AUDIODRIVER="dummy")
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        for name in args.only:
            makers[pictures[name].pop("kind")](args.out / name, **pictures[name])


if __name__ == "__main__":
    main()
