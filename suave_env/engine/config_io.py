"""Loading a config from its layers, and writing one as TOML that a person can edit."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import tomlkit

from suave_env.engine.config.layers import Tree, mentions, merged, to_tree
from suave_env.engine.config.maps import MappedConfig, read_map_files
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import ConfigKeyError
from suave_env.engine.errors import ConfigError, shown
from suave_env.engine.game import Game, shipped_games
from suave_env.engine.records import fields_of
from suave_env.engine.text import folded, parse_toml, read_text

ConfigSource = str | os.PathLike[str] | Mapping[Any, Any] | GameConfig | None

WHOLE = "whole_config"
"""A mapping with only this key holds a loaded config, which is not laid over the defaults."""

_SKILL = {
    "worst": {"delay": 0.6, "lost": 0.7, "aim_error": 45},
    "best": {"delay": 0.15, "lost": 0, "aim_error": 3},
}
_IF_FOREIGN = " (if this is for another game, use --game NAME)"


def load(
    game: Game, source: ConfigSource = None, overrides: object = None, *, called: str = "overrides"
) -> GameConfig:
    """The game's defaults, changed by `source` and then by `overrides`, so `called` in faults."""
    config = _defaults(game)
    layers: list[tuple[str, Any]] = []
    if isinstance(source, GameConfig):
        _check_game(game, "config", source.game)
        config = source
    elif isinstance(source, str | os.PathLike):
        path = Path(source)
        layers.append(_layer(game, os.fspath(source), _read_toml(path), path.parent))
    elif isinstance(source, Mapping) and list(source) == [WHOLE]:
        config = build(game, {}, [(WHOLE, source[WHOLE])])
    elif source is not None:
        layers.append(_layer(game, "config", source, Path()))
    if overrides is not None:
        layers.append(_layer(game, called, overrides, Path()))
    return build(game, config.to_dict(), layers) if layers else config


def load_text(game: Game, text: str, folder: Path) -> GameConfig:
    """As `load` would load a file in `folder` that holds this text."""
    return build(
        game, _defaults(game).to_dict(), [_layer(game, "config", parse_toml(text), folder)]
    )


def build(game: Game, tree: Tree, layers: list[tuple[str, Any]]) -> GameConfig:
    """Lay each named layer on `tree`, and check the result."""
    trees = []
    for name, given in layers:
        if not isinstance(given, Mapping):
            raise ConfigError(f"{name} must be a path or a mapping of keys, not {shown(given)}")
        with _blaming(name):
            layer = to_tree(given)
            _check_game(game, name, layer.get("game", game.name))
            tree = merged(tree, layer | {"game": game.name})
        trees.append((name, layer))
    try:
        return game.config.checked(tree)
    except ConfigKeyError as error:
        key = error.key
        name, _ = max(reversed(trees), key=lambda each: mentions(each[1], key))
        is_foreign = len(key) == 1 and not any("game" in layer for _, layer in trees)
        advice = _IF_FOREIGN if is_foreign and key[0] not in game.config.model_fields else ""
        raise ConfigError(f"{name}: {error}{advice}") from None


def game_named_in(source: ConfigSource) -> str | None:
    """The game that a config says it is for."""
    if isinstance(source, GameConfig):
        return source.game
    is_file = isinstance(source, str | os.PathLike) and Path(source).is_file()  # a pipe reads once
    given = _read_toml(Path(source)) if is_file else source  # type: ignore[arg-type]
    keys = given if isinstance(given, Mapping) else {}
    named = next((value for key, value in keys.items() if folded(str(key)) == "game"), None)
    return named if isinstance(named, str) else None


def _read_toml(path: Path) -> Tree:
    try:
        return parse_toml(read_text(path))
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise ConfigError(f"{path}: {error}") from None


@cache
def _defaults(game: Game) -> GameConfig:
    own = game.defaults
    name, given = (
        (str(own), _read_toml(own))
        if isinstance(own, Path)
        else (f"the defaults of {game.name}", own)
    )
    tables: Tree = {
        name: {}
        for name, field in fields_of(game.config).items()
        if field.is_record and name in game.config.model_fields
    }
    under = tables | {
        "skill": _SKILL,
        "levels": {} if mentions(to_tree(given), ("levels",)) else {"1": {}},
    }
    return build(game, under, [_layer(game, name, given, game.folder)])


def _layer(game: Game, name: str, given: object, folder: Path) -> tuple[str, Any]:
    """A user's keys, with the maps that they name. Stored configs skip this, and open no file."""
    if not isinstance(given, Mapping) or not issubclass(game.config, MappedConfig):
        return name, given
    with _blaming(name):
        tree = to_tree(given)
        _check_game(game, name, tree.get("game", game.name))
        read_map_files(tree, folder)
    return name, tree


def _check_game(game: Game, name: str, named: object) -> None:
    plain = folded(named).removesuffix("-v0") if isinstance(named, str) else ""
    if plain != game.name:
        advice = f"; use --game {plain if plain in shipped_games() else 'with its name or file'}"
        problem = f"this is a config for {shown(named)}, not {game.name!r}{advice}"
        raise ConfigError(f"{name}: game: {problem}")


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except ConfigKeyError as error:
        raise ConfigError(f"{name}: {error}") from None


def as_toml(tree: Tree) -> str:
    return tomlkit.dumps(_with_maps_drawn(tree))


def _with_maps_drawn(value: Any) -> Any:
    """Text of several lines is written as it looks."""
    if isinstance(value, dict):
        return {key: _with_maps_drawn(each) for key, each in value.items()}
    if isinstance(value, str) and "\n" in value:
        return tomlkit.value(f"'''\n{value}'''")  # no glyph is a quote
    return value
