"""From a file and overrides to a checked config."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from suave_env.engine.config.layers import MAX_DEPTH, Tree, mentions, merged, to_tree
from suave_env.engine.config.maps import read_map_files
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import KeyFaultError
from suave_env.engine.faults import ConfigError, shown
from suave_env.engine.game import Game
from suave_env.engine.text import read_text

ConfigSource = str | os.PathLike[str] | Mapping[Any, Any] | GameConfig | None

_DECIMAL_COMMA = re.compile(r"=\s*-?\d+,\d")
# The TOML reader takes quadratic time over the parts of one key.
_ENDLESS_KEY = re.compile(r"^[^#\n.]*(?:\.[^#=\n.]*){200}", re.MULTILINE)


def load(game: Game, source: ConfigSource = None, overrides: object = None) -> GameConfig:
    """The game's defaults, changed by `source` and then by `overrides`."""
    config = _defaults(game)
    layers: list[tuple[str, Any]] = []
    if isinstance(source, GameConfig):
        _check_game(game, "config", source.game)
        config = source
    elif isinstance(source, str | os.PathLike):
        layers.append(_layer(game, os.fspath(source), read_toml(Path(source)), Path(source).parent))
    elif source is not None:
        layers.append(_layer(game, "config", source, Path()))
    if overrides is not None:
        layers.append(_layer(game, "overrides", overrides, Path()))
    return build(game, config.to_dict(), layers) if layers else config


def build(game: Game, tree: Tree, layers: list[tuple[str, Any]]) -> GameConfig:
    """Lay each named layer on `tree`, and check the result."""
    trees = []
    for name, given in layers:
        if not isinstance(given, Mapping):
            raise ConfigError(f"{name} must be a path or a mapping of keys, not {shown(given)}")
        with _blaming(name):
            layer = to_tree(given)
            _check_game(game, name, layer.get("game", game.name))
            tree = merged(tree, layer)
        trees.append((name, layer))
    try:
        return game.config.checked(tree)
    except KeyFaultError as fault:
        key = fault.key
        name, _ = max(reversed(trees), key=lambda each: mentions(each[1], key))
        raise ConfigError(f"{name}: {fault}") from None


def read_toml(path: Path) -> Tree:
    try:
        text = read_text(path)
    except OSError as fault:
        raise ConfigError(f"{path}: cannot be read: {fault.strerror}") from None
    except ValueError as fault:
        raise ConfigError(f"{path}: {fault}") from None
    too_deep = ConfigError(f"{path}: keys or lists nest deeper than the limit of {MAX_DEPTH}")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as fault:
        raise ConfigError(f"{path}: not valid TOML: {fault}{_quote(text, str(fault))}") from None


@cache
def _defaults(game: Game) -> GameConfig:
    path = game.package / "default.toml"
    return build(game, {}, [_layer(game, str(path), read_toml(path), game.package)])


def _layer(game: Game, name: str, given: object, folder: Path) -> tuple[str, Any]:
    """A user's keys, with the maps that they name. Stored configs skip this, and open no file."""
    if not isinstance(given, Mapping) or "maps" not in game.config.model_fields:
        return name, given
    with _blaming(name):
        tree = to_tree(given)
        read_map_files(tree, folder)
    return name, tree


def _check_game(game: Game, name: str, named: object) -> None:
    if str(named).strip().lower() != game.name:
        raise ConfigError(f"{name}: game: this is a config for {shown(named)}, not {game.name!r}")


def _quote(text: str, complaint: str) -> str:
    """The line that the TOML reader complains of, and the likely reason."""
    place = re.search(r"at line (\d+)", complaint)
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1].strip()
    hint = "; write decimals with a point, not a comma" if _DECIMAL_COMMA.search(line) else ""
    return f": {shown(line)}{hint}"


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except KeyFaultError as fault:
        raise ConfigError(f"{name}: {fault}") from None
