"""The samples of the stored formats, where the app keeps each, and a run of the command."""

import shutil
from pathlib import Path

import pytest

from suave_env.app.campaign import Progress
from suave_env.app.modes import PackProgress, Scores
from suave_env.app.settings import Settings
from suave_env.cli.main import main
from suave_env.games.alchemist.view import campaign as alchemist
from suave_env.games.oblivion.view import saves as oblivion
from suave_env.games.tenebris.view import campaign as tenebris
from suave_env.registry import DEFAULT_GAME, GAMES

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
CONFIGS = SAMPLES / "configs"
MAPPED = [game for game in GAMES if (CONFIGS / f"{game}-map.txt").exists()]

STORES = {
    "settings.json": (DEFAULT_GAME, "settings.json", Settings),
    "progress.json": ("suave", "suave/progress.json", Progress),
    "endless.json": ("suave", "suave/endless.json", Scores),
    "pack-progress.json": ("suave", "suave/progress/mine.json", PackProgress),
    "tenebris-save.json": ("tenebris", "tenebris/saves/mine.json", tenebris.SavedGame),
    "oblivion-save.json": ("oblivion", "oblivion/saves/mine.json", oblivion.Profile),
    "oblivion-score.json": ("oblivion", "oblivion/scores/mine.json", oblivion.FinalScore),
    "alchemist-progress.json": ("alchemist", "alchemist/progress.json", alchemist.SavedGame),
}
"""For each sample, the game that reads it, its place in the data folder, and its form."""


def replay_of(game):
    return SAMPLES / ("bot.replay" if game == DEFAULT_GAME else f"{game}.replay")


def text_of(path):
    return path.read_text(encoding="utf-8")


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def furnish(home):
    put(home / "suave/packs/mine.toml", (SAMPLES / "pack.toml").read_bytes())
    for sample, (_, place, _) in STORES.items():
        put(home / place, (SAMPLES / sample).read_bytes())


def copy_of_samples(folder):
    return shutil.copytree(SAMPLES, folder / "samples")


def contents(folder):
    """Every file but the empty one that a study or a run locks."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def suave(*arguments):
    """The exit status."""
    with pytest.raises(SystemExit) as ended:
        main([str(each) for each in arguments])
    return ended.value.code
