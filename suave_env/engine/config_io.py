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
from suave_env.engine.config.packs import only_packed
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import ConfigKeyError
from suave_env.engine.errors import ConfigError, shown
from suave_env.engine.game import Game, shipped_games
from suave_env.engine.ids import plain_name, version_in
from suave_env.engine.records import fields_of
from suave_env.engine.text import folded, parse_toml, read_text

ConfigSource = str | os.PathLike[str] | Mapping[Any, Any] | GameConfig | None

WHOLE = "whole_config"
"""A mapping with only this key holds a complete config, so the defaults are not merged in."""

_SKILL = {
    "worst": {"delay": 0.6, "lost": 0.7, "aim_error": 45},
    "best": {"delay": 0.15, "lost": 0, "aim_error": 3},
}
_IF_FOREIGN = " (if this is for another game, use --game NAME)"


def load(
    game: Game,
    source: ConfigSource = None,
    overrides: object = None,
    *,
    named: str = "",
    called: str = "overrides",
) -> GameConfig:
    """Load the game's defaults, then apply `source`, then `overrides`.

    The defaults are those of the version in the id `named`, or else in `source`, or else -v0.
    `called` is the name that error messages give to `overrides`.
    """
    config: GameConfig | None = None
    layers: list[tuple[str, Any]] = []
    if isinstance(source, GameConfig):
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
    if config:
        asked = version_in(named)
        _game_key(game, "config", config.game, None if asked is None else _key_of(game, asked))
    config = config or _defaults_under(game, named, layers)
    return build(game, config.to_dict(), layers) if layers else config


def load_text(game: Game, text: str, folder: Path) -> GameConfig:
    """Load a config from TOML text, as if it were a file in `folder`."""
    layers = [_layer(game, "config", parse_toml(text), folder)]
    return build(game, _defaults_under(game, "", layers).to_dict(), layers)


def build(game: Game, tree: Tree, layers: list[tuple[str, Any]]) -> GameConfig:
    """Merge each layer, given as (name, keys), into `tree`, and validate the result."""
    trees = []
    for name, given in layers:
        if not isinstance(given, Mapping):
            raise ConfigError(f"{name} must be a path or a mapping of keys, not {shown(given)}")
        with _naming_source(name):
            layer = to_tree(given)
            key = _game_key(game, name, layer.get("game"), tree.get("game"))
            tree = only_packed(merged(tree, layer | {"game": key}), layer)
        trees.append((name, layer))
    try:
        return game.config.checked(tree)
    except ConfigKeyError as error:
        at = error.key
        name, _ = max(reversed(trees), key=lambda each: mentions(each[1], at))
        is_foreign = len(at) == 1 and not any("game" in layer for _, layer in trees)
        advice = _IF_FOREIGN if is_foreign and at[0] not in game.config.model_fields else ""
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


def _defaults_under(game: Game, named: str, layers: list[tuple[str, Any]]) -> GameConfig:
    if (version := version_in(named)) is not None:
        return _defaults(game, version)
    for name, given in layers:
        if isinstance(given, Mapping) and (own := game_named_in(given)):
            return _defaults(game, _checked_version(game, name, own))
    return _defaults(game, 0)


@cache
def _defaults(game: Game, version: int) -> GameConfig:
    if version:
        under, file = _defaults(game, version - 1).to_dict(), _changes_of(game, version)
        changes = _layer(game, str(file), _read_toml(file), game.folder)
        return build(game, under | {"game": _key_of(game, version)}, [changes])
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
    first = tables | {
        "skill": _SKILL,
        "levels": {} if mentions(to_tree(given), ("levels",)) else {"1": {}},
    }
    return build(game, first, [_layer(game, name, given, game.folder)])


def _layer(game: Game, name: str, given: object, folder: Path) -> tuple[str, Any]:
    """A user's keys, with map files read in. Stored configs skip this, so they open no file."""
    if not isinstance(given, Mapping) or not issubclass(game.config, MappedConfig):
        return name, given
    with _naming_source(name):
        tree = to_tree(given)
        _checked_version(game, name, tree.get("game", game.name))
        read_map_files(tree, None if "pack" in tree else folder)
    return name, tree


def _checked_version(game: Game, name: str, named: object) -> int:
    """The version in a config's `game` key, which must name this game. A plain name means -v0."""
    text = folded(named) if isinstance(named, str) else ""
    plain, version = plain_name(text), version_in(text) or 0
    if plain not in (game.name, game.name.replace("_", "")):
        advice = f"; use --game {plain if plain in shipped_games() else 'with its name or file'}"
        problem = f"this is a config for {shown(named)}, not {game.name!r}{advice}"
        raise ConfigError(f"{name}: game: {problem}")
    if version and not (game.is_shipped and _changes_of(game, version).exists()):
        raise ConfigError(f"{name}: game: this release has no {shown(named)}")
    return version


def _game_key(game: Game, name: str, own: object, under: str | None) -> str:
    """The `game` key after a layer whose key is `own` is merged into a config with `under`."""
    version = _checked_version(game, name, (under or game.name) if own is None else own)
    if under and version != (other := _checked_version(game, name, under)):
        title = game.name.title()
        problem = f"this is a config for {title}-v{version}, not {title}-v{other}"
        raise ConfigError(f"{name}: game: {problem}; name the same id in both, or in one only")
    return _key_of(game, version)


def _key_of(game: Game, version: int) -> str:
    return f"{game.name}-v{version}" if version else game.name


def _changes_of(game: Game, version: int) -> Path:
    return game.folder / f"v{version}.toml"


@contextmanager
def _naming_source(name: str) -> Iterator[None]:
    try:
        yield
    except ConfigKeyError as error:
        raise ConfigError(f"{name}: {error}") from None


def as_toml(tree: Tree) -> str:
    return tomlkit.dumps(with_maps_drawn(tree))


def with_maps_drawn(value: Any) -> Any:
    """Mark multi-line strings, such as maps, to be written as multi-line TOML strings."""
    if isinstance(value, dict):
        return {key: with_maps_drawn(each) for key, each in value.items()}
    if isinstance(value, str) and "\n" in value:
        return tomlkit.value(f"'''\n{value}'''")  # no glyph is a quote
    return value
