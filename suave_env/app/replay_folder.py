"""The folder in which every run is kept."""

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from suave_env.app.formatting import spoken
from suave_env.engine.storage import data_folder
from suave_env.envs.replays import bundles
from suave_env.envs.replays.files import SUFFIX, save_replay
from suave_env.envs.replays.replay import Replay

_NAME = re.compile(r"([\d-]+)_(\d+)-(\d+)-\d+_(?:(.+)_)?level-(\d+)_([a-z]+)")


def keep(replay: Replay, mode: str = "", tag: str = "") -> Path:
    """Store a run under a name that says when and what it was, and ends in `tag`."""
    parts = f"{datetime.now():%Y-%m-%d_%H-%M-%S}", mode, f"level-{replay.level}", replay.result
    stem = "_".join(filter(None, parts)) + tag
    save_replay(replay, path := _free_name(_folder(replay.game), stem, SUFFIX))
    return path


def newest_first(*games: str) -> list[Path]:
    named = (path for game in games for path in _folder(game).glob(f"[!.]*{SUFFIX}"))
    found = filter(Path.is_file, named)
    return sorted(found, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def export(game: str) -> tuple[Path, int]:
    """Pack the newest runs into a zip among the user's downloads. Also returns how many."""
    places = platformdirs.user_downloads_path(), platformdirs.user_desktop_path()
    usual = next(filter(Path.is_dir, places), Path.home())
    folder = data_folder() if os.environ.get("SUAVE_HOME") else usual
    path = _free_name(folder, f"{game}-runs-{datetime.now():%Y-%m-%d_%H-%M-%S}", bundles.SUFFIX)
    return path, bundles.write_bundle(newest_first(game), path)


def described(path: Path, level_word: str) -> tuple[str, str]:
    """What a run was and when, from its name alone. A renamed file is shown by its name."""
    if not (parts := _NAME.match(path.stem)):
        return path.stem, ""
    day, hour, minute, mode, level, outcome = parts.groups()
    return (
        f"{spoken(mode, 10) if mode else level_word} {level}, {outcome}",
        f"{day}  {hour}:{minute}",
    )


def _free_name(folder: Path, stem: str, suffix: str) -> Path:
    names = (folder / f"{stem}{f'_{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(name for name in names if not name.exists())


def _folder(game: str) -> Path:
    return data_folder() / game / "replays"
