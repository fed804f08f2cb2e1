"""Loading a game's config by the game's name."""

from collections.abc import Mapping
from typing import Any

from suave_env.engine.config.loading import ConfigSource, load
from suave_env.engine.config.schema import GameConfig
from suave_env.registry import load_game


def load_config(
    game: str, source: ConfigSource = None, overrides: Mapping[Any, Any] | None = None
) -> GameConfig:
    """The checked, immutable config of `game`: its defaults, then `source`, then `overrides`.

    `source` is the path of a TOML file, a mapping, or another config. Mappings may be nested, or
    have dotted keys such as `{"player.hp": 20}`. Any fault raises `ConfigError`.
    """
    return load(load_game(game), source, overrides)
