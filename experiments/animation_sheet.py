"""Write a sheet of every animation in Alchemist: `python experiments/animation_sheet.py FILE`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import pygame
import typer

from suave_env.app.drawing.raster import FEET, SMALL, Raster
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.alchemist.view import figures
from suave_env.games.alchemist.view.figures import Rig, animations_of, frames_of
from suave_env.games.alchemist.view.looks import PAPER
from suave_env.games.alchemist.view.scenery.regions import region_of
from suave_env.games.alchemist.world import KING_STATES

WIDTH, MOST_HEIGHT, GAP = 640, 3000, 10
GROUND = (86, 104, 128)
MINIONS = ("walker", "runt", "defender", "shooter", "sniper", "medusa_head", "hoverer")


def strips() -> Iterator[tuple[str, Sequence[Sprite]]]:
    for animation in figures.PLAYER_ANIMATIONS:
        yield animation, figures.player_frames(animation)
    yield "block", [figures.block(cracks) for cracks in range(figures.CRACKS)]
    for name in ("wife", "unmasked_king", "deer", "tendril", "machine", *figures.ITEMS):
        yield name, list(dict.fromkeys(figures.figure(name, step / 10) for step in range(8)))
    outfits = (
        figures.native(figures.OUTFITS.get(name, (name,)), region_of(level).key)
        for name in (*MINIONS, *KING_STATES)
        for level in (1, 2, 3, 4)
    )
    for rig in map(Rig, dict.fromkeys(outfits)):
        for animation in animations_of(rig):
            yield f"{rig.figures[0]} {animation}", frames_of(rig, animation)


def main(file: Annotated[Path, typer.Argument()] = Path("animations.png"), zoom: int = 2) -> None:
    sheet, x, top, bottom = Raster.of_size(WIDTH, MOST_HEIGHT), GAP, GAP, 0
    sheet.surface.fill(GROUND)
    for name, frames in strips():
        step, height = max(frame.width for frame in frames) + 2, max(f.height for f in frames)
        if x + max(step * len(frames), SMALL * len(name)) > WIDTH:
            x, top = GAP, bottom + GAP
        label = sheet.text(name.replace("_", " "), (x, top), SMALL, PAPER)
        for nth, frame in enumerate(frames):
            sheet.stamp(frame, (x + (nth + 0.5) * step, top + SMALL + height), FEET)
        x, bottom = x + GAP + max(step * len(frames), int(label)), max(bottom, top + SMALL + height)
    used = sheet.surface.subsurface(0, 0, WIDTH, bottom + GAP)
    pygame.image.save(pygame.transform.scale_by(used, zoom), file)


if __name__ == "__main__":
    typer.run(main)
