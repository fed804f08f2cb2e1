"""`tuned.toml`: the user's own file with a change in it, and the rest as they wrote it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from suave_env.balance.changes import as_user_file
from suave_env.engine.config.layers import flat, to_tree
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import ConfigSource, as_toml, load_text
from suave_env.engine.text import parse_toml, read_text
from suave_env.engine.toml_edits import Table, entries, with_value
from suave_env.registry import load_game

_ROUNDS = 6


def rewritten(source: ConfigSource, tuned: GameConfig, out: Path) -> str:
    """The user's file, edited so that it loads as `tuned` from the folder `out`.

    If there is no file, or it cannot be edited, the text has only the keys that are not the
    defaults.
    """
    with suppress(OSError, ValueError, TypeError, TOMLKitError):
        if isinstance(source, Mapping):
            return _edited(as_toml(to_tree(source)), Path(), tuned, out)
        if isinstance(source, str | os.PathLike) and Path(source).is_file():
            return _edited(read_text(Path(source)), Path(source).parent, tuned, out)
    return as_toml(as_user_file(tuned))


def _edited(text: str, folder: Path, tuned: GameConfig, out: Path) -> str:
    """Edit until the text loads as `tuned`, since a change spreads to tables that are `like` it."""
    game = load_game(tuned.game)
    if "game" not in to_tree(parse_toml(text)):
        text = f'game = "{tuned.game}"\n\n{text}'
    for _ in range(_ROUNDS):
        if not (missing := _missing(load_text(game, text, folder), tuned)):
            _repoint_maps(document := tomlkit.parse(text), folder, out)
            return tomlkit.dumps(document)
        for key, value in missing.items():
            text = with_value(text, key, value)
    raise ValueError("the file cannot hold this change")


def _missing(loaded: GameConfig, tuned: GameConfig) -> dict[str, Any]:
    """The keys to write. An inherited override cannot be removed, so it is set back instead."""
    has, wanted = flat(loaded.to_dict()), flat(tuned.to_dict())
    inherited = {
        key: wanted.get(key.partition(".overrides.")[2]) for key in has.keys() - wanted.keys()
    }
    wanted |= {key: value for key, value in sorted(inherited.items()) if has[key] != {}}
    return {key: value for key, value in wanted.items() if has.get(key) != value}


def _repoint_maps(document: Table, folder: Path, out: Path) -> None:
    """Rewrite the maps' paths, which are relative to the config, for the folder `out`."""
    for key, table, name in list(entries(document)):
        path = table[name]
        if (
            key[-2:-1] == ("maps",)
            and isinstance(path, str)
            and (folder / path.strip()[:255]).is_file()
        ):
            there = (folder / path.strip()).resolve()
            with suppress(ValueError):  # on Windows, no relative path leads to another drive
                there = Path(os.path.relpath(there, out.resolve()))
            table[name] = there.as_posix()
